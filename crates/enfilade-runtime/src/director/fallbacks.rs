//! Who gets the next fallback tasks: those who lost a rescoring, the longest without one first.

use alloc::vec::Vec;
use core::ops::Range;

use super::enemies::Enemies;
use crate::EnemyId;
use crate::save::saved_struct;
use crate::schedule::{Due, Phase, Schedule};
use crate::slots::make_room;
use crate::tickets::{Ledger, keep_least};
use crate::time::{LastTime, NEVER, Time};

#[derive(Clone, Debug, Default)]
pub(super) struct Fallbacks {
    /// One for each of the ledger's subpools.
    pub queues: Vec<FallbackQueue>,
    /// When each enemy last had a fallback.
    pub latest: Vec<LastTime>,
    /// A cache: when each queue's next fallback is due.
    pub schedule: Schedule,
    shortlist: Vec<(LastTime, EnemyId)>,
}

saved_struct! {
    #[derive(Clone, Debug)]
    pub(super) struct FallbackQueue {
        /// Those who are to get a fallback, in reverse order.
        pub waiting: Vec<EnemyId>,
        pub last_fallback: LastTime,
    }
}

impl Fallbacks {
    /// Makes empty queues for these subpools.
    pub(super) fn open(&mut self, subpools: Range<usize>, tickets: &Ledger) {
        self.queues.resize_with(tickets.subpools().len(), FallbackQueue::default);
        self.schedule.cover(self.queues.len());
        for subpool in subpools {
            self.queues[subpool] = FallbackQueue::default();
            self.reschedule(subpool, tickets, 0);
        }
    }

    /// Queues up as many of a subpool's askers as can be served before its next rescoring.
    pub(super) fn line_up(
        &mut self,
        subpool: usize,
        tickets: &Ledger,
        enemies: &Enemies,
        now: Time,
    ) {
        let (rules, crowd) = (tickets.rules_of(subpool), enemies.states.len());
        // Some of them will have won a ticket, here or elsewhere, by the time of their fallback.
        let spare = 8 + tickets.free(subpool, now) as usize;
        let served = rules.rescore_interval.checked_div(rules.stagger);
        self.shortlist.clear();
        make_room(&mut self.shortlist, crowd);
        for slot in tickets.askers(subpool) {
            let is_wanted = |choice: usize| enemies.loadouts[slot].moves[choice].is_wanted;
            if let Some(id) = enemies.slots.handles()[slot]
                && self.is_due(slot, tickets, enemies, now)
                && tickets.passed_over(slot, subpool, now).any(is_wanted)
            {
                self.shortlist.push((self.latest[slot], id));
            }
        }
        keep_least(&mut self.shortlist, served.map_or(crowd, |count| count as usize + spare));
        let waiting = &mut self.queues[subpool].waiting;
        waiting.clear();
        waiting.extend(self.shortlist.iter().map(|&(_, id)| id));
        self.reschedule(subpool, tickets, now);
    }

    /// [`Phase::Fallback`]: takes the next enemy from a subpool's queue, if it is still denied.
    pub(super) fn call_next(
        &mut self,
        subpool: usize,
        tickets: &Ledger,
        enemies: &Enemies,
        now: Time,
    ) -> Option<EnemyId> {
        let next = self.queues[subpool].waiting.pop();
        let is_idle = |slot: usize| {
            self.is_due(slot, tickets, enemies, now)
                && tickets.passed_over(slot, subpool, now).next().is_some()
        };
        let called = next.filter(|&id| enemies.slot(id).is_ok_and(is_idle));
        if let Some(id) = called {
            self.latest[id.index()] = LastTime::at(now);
            self.queues[subpool].last_fallback = LastTime::at(now);
        }
        self.reschedule(subpool, tickets, now);
        called
    }

    fn is_due(&self, slot: usize, tickets: &Ledger, enemies: &Enemies, now: Time) -> bool {
        let loadout = &enemies.loadouts[slot];
        let has_one = if loadout.fallback_fire > 0.0 {
            !(enemies.states[slot].was_firing_to_miss && self.has_missed_a_grant(slot, tickets))
        } else {
            loadout.fallback_weight > 0.0
        };
        has_one && self.latest[slot].plus(loadout.fallback_interval) <= now
    }

    /// Whether its gun's pool last granted a ticket while it was busy with fallback fire. If so, it
    /// gets no fallback until the next grant. Otherwise it could miss every grant, and starve.
    fn has_missed_a_grant(&self, slot: usize, tickets: &Ledger) -> bool {
        tickets.requests(slot).last().is_some_and(|request| {
            let granted_at = tickets.subpools()[tickets.subpool_of(slot, request.pool)].granted_at;
            let can_win = tickets.pools()[request.pool as usize].refusal(request.cost).is_none();
            can_win && self.latest[slot] < granted_at && granted_at < LastTime::at(request.from)
        })
    }

    pub(super) fn due_at(&self, subpool: usize, tickets: &Ledger, now: Time) -> Time {
        let FallbackQueue { waiting, last_fallback } = &self.queues[subpool];
        let stagger = tickets.rules_of(subpool).stagger;
        if waiting.is_empty() { NEVER } else { last_fallback.plus(stagger).max(now) }
    }

    pub(super) fn reschedule(&mut self, subpool: usize, tickets: &Ledger, now: Time) {
        let (time, rank) = (self.due_at(subpool, tickets, now), tickets.rules_of(subpool).rank);
        self.schedule.set(Due::new(time, Phase::Fallback, rank, subpool));
    }
}
