//! Turns an enemy's news into the times at which it will ask and act.

use super::agenda::{Due, Phase};
use super::enemy::Stage;
use super::{Advice, Director, EventKind};
use crate::TargetId;
use crate::time::NEVER;

impl Director {
    /// Reads what a review will. Done for all the news at once, the waits for memory overlap.
    pub(super) fn prefetch(&self, slot: usize) {
        let enemy = &self.enemies[slot];
        let first = enemy.stances.first().map(|stance| stance.asks_from);
        core::hint::black_box((first, enemy.advice, self.enemies_due.has(slot)));
    }

    /// Takes in an enemy's latest observation. With nothing new in that, it changes nothing.
    pub(super) fn review(&mut self, slot: usize) {
        let (now, watch) = (self.clock.now, self.watches[slot]);
        if watch.target != self.enemies[slot].target {
            // The turn ends first, so that its last events still name the old target.
            if let Some(turn) = &mut self.enemies[slot].turn {
                turn.cut = true;
                return self.schedule(slot);
            }
            self.switch_target(slot, watch.target);
        }
        let enemy = &mut self.enemies[slot];
        let was_broken = !enemy.sight.holds(now);
        if was_broken {
            enemy.stances.iter_mut().for_each(|stance| stance.asks_from = NEVER);
        }
        enemy.sight.update(watch.sees_target() && watch.target.is_some(), now, enemy.loadout.grace);

        let distance = self.watches.distance_squared(slot, &self.targets);
        let moves = if watch.target.is_some() { &enemy.loadout.moves[..] } else { &[] };
        self.watches.set_limits(slot, distance, moves);
        if let Some(turn) = &mut enemy.turn {
            turn.cut = was_broken
                || watch.is_busy()
                || !enemy.loadout.moves[turn.choice as usize].reaches(distance);
        }
        let advice = watch.target.map_or(Advice::Hold, |_| enemy.loadout.advice(distance));
        if core::mem::replace(&mut enemy.advice, advice) != advice {
            self.emit(slot, EventKind::Advice(advice));
        }
        self.plan(slot);
    }

    /// Sight of the old target is no sight of the new one, whatever the grace.
    pub(super) fn switch_target(&mut self, slot: usize, target: Option<TargetId>) {
        let enemy = &mut self.enemies[slot];
        enemy.sight.until = enemy.sight.until.min(self.clock.now);
        enemy.target = target;
    }

    /// Dates an enemy's requests, and has their pools expect them.
    pub(super) fn plan(&mut self, slot: usize) {
        let (now, busy) = (self.clock.now, self.watches[slot].is_busy());
        let distance = self.watches.distance_squared(slot, &self.targets);
        self.watches[slot].is_silent = true;
        for choice in 0..self.enemies[slot].stances.len() {
            let enemy = &mut self.enemies[slot];
            let it = &enemy.loadout.moves[choice];
            let is_able =
                enemy.turn.is_none() && !busy && enemy.sight.holds(now) && it.reaches(distance);
            // A request that already stands keeps its date.
            let standing = enemy.stances[choice].asks_from.min(now);
            let from = if is_able { enemy.ready_at(choice).max(standing) } else { NEVER };
            enemy.stances[choice].asks_from = from;
            if from < enemy.sight.until && !it.is_free {
                let (pool, target) = (it.pool, enemy.target);
                self.watches[slot].is_silent = false;
                self.expect_request(self.lane_of(pool, target), from);
            }
        }
        self.schedule(slot);
    }

    /// Puts an enemy in the agenda if it holds a ticket, or needs none.
    pub(super) fn schedule(&mut self, slot: usize) {
        let enemy = &self.enemies[slot];
        let (time, phase) = match enemy.turn {
            Some(turn) if turn.cut => (0, Phase::Action),
            Some(turn) => {
                let phase =
                    if turn.stage == Stage::Granted { Phase::FirstShot } else { Phase::Action };
                (turn.next, phase).min((enemy.sight.until, Phase::Action))
            }
            None => {
                let free = enemy.moves().filter(|(_, it, _)| it.is_free);
                let from = free.map(|(_, _, stance)| stance.asks_from.max(self.clock.now)).min();
                (from.filter(|&from| enemy.sight.holds(from)).unwrap_or(NEVER), Phase::Request)
            }
        };
        let rank = self.watches[slot].enemy.map_or(0, |id| id.serial());
        self.enemies_due.set(Due {
            time: time.max(self.clock.now),
            phase,
            rank,
            slot: slot as u32,
        });
    }
}
