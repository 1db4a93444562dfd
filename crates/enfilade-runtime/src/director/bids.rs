//! The search of a crowd for a rescoring's few winners, and for who gets the next fallback tasks.

use super::Director;
use crate::EnemyId;
use crate::tickets::{Bid, Rules};
use crate::time::{NEVER, Past, Time};

impl Director {
    /// Shortlists the best requests and the enemies longest without a fallback task, and gives
    /// the time from which the earliest request will stand, or any time from which one already does.
    #[inline(never)]
    pub(super) fn collect_bids(&mut self, lane: usize, rules: &Rules) -> Time {
        let (now, pool, crowd) = (self.clock.now, self.pool_of(lane), self.enemies.len());
        let target = (lane / self.pools.len()).checked_sub(1).map(|slot| self.targets[slot].id);
        let free = self.lanes[lane].booth.free(now, rules) as usize;
        // Some of them will have won a ticket, here or elsewhere, by the time of their fallback.
        let fallbacks =
            rules.rescore_interval.checked_div(rules.stagger).map_or(crowd, |it| it as usize + 8);
        self.bids.start(free, crowd);
        self.idlers.start(fallbacks + free, crowd);

        let (mut earliest, mut from) = (NEVER, 0);
        loop {
            // Until a request is known to stand, any enemy may have the earliest.
            let next = if earliest <= now { self.next_contender(from, free, rules) } else { from };
            let Some(enemy) = self.enemies.get(next) else { return earliest };
            from = next + 1;
            let is_here = target.is_none_or(|target| enemy.target == target);
            let Some(id) = self.watches[next].enemy.filter(|_| is_here) else { continue };

            let (mut has_bid, mut is_idle) = (false, false);
            for (choice, it, stance) in
                enemy.moves().filter(|(_, it, _)| it.pool == pool && !it.is_free)
            {
                if enemy.sight.holds(stance.asks_from.max(now)) {
                    earliest = earliest.min(stance.asks_from);
                }
                if enemy.is_asking(stance, now) {
                    is_idle |= it.counts;
                    if rules.refusal(it.cost).is_none() && !core::mem::replace(&mut has_bid, true) {
                        let score = self.score(next, enemy.waited(stance, now), rules);
                        self.bids.offer(Bid::new(score, id.serial(), next, choice, it.cost));
                    }
                }
            }
            if is_idle && enemy.may_fall_back(now) {
                self.idlers.offer((enemy.last_fallback, id));
            }
        }
    }

    #[inline]
    pub(super) fn score(&self, slot: usize, waited: Time, rules: &Rules) -> f32 {
        let distance = libm::sqrtf(self.watches.distance_squared(slot, &self.targets));
        let metres = distance * self.settings.units_per_metre.recip();
        let priority = self.enemies[slot].loadout.priority;
        rules.score(priority, waited, self.watches[slot].is_on_screen(), metres)
    }

    /// The next slot that could make either list, or the end. Most of a crowd is ruled out by
    /// its watch alone, and so is never fetched from memory.
    #[inline(never)]
    fn next_contender(&self, from: usize, free: usize, rules: &Rules) -> usize {
        let now = self.clock.now;
        let to_beat =
            if free == 0 { f32::INFINITY } else { self.bids.cutoff().map_or(0.0, Bid::score) };
        let reach = rules.reach(self.top_priority, now, to_beat) * self.settings.units_per_metre;
        let may_idle = |slot: usize, id: EnemyId| {
            self.idlers.has_room_for(&(Past::default(), id))
                && self.enemies[slot].may_fall_back(now)
                && self.idlers.has_room_for(&(self.enemies[slot].last_fallback, id))
        };
        let may_win =
            |slot| self.score(slot, self.enemies[slot].sight.total(now), rules) >= to_beat;
        for (slot, watch, distance) in self.watches.distances_squared(from, &self.targets) {
            let is_out = distance > reach * reach.abs() || watch.is_silent;
            if watch.enemy.is_some_and(|id| !is_out && may_win(slot) || may_idle(slot, id)) {
                return slot;
            }
        }
        self.watches.len()
    }
}
