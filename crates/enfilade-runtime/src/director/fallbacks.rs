//! Who gets the next fallback tasks: those who lost a rescoring, the longest without one first.

use alloc::vec::Vec;
use core::ops::Range;

use super::enemies::Enemies;
use crate::EnemyId;
use crate::schedule::{Due, Phase, Schedule};
use crate::tickets::{Ledger, Shortlist};
use crate::time::{NEVER, Past, Time};

#[derive(Clone, Debug, Default)]
pub(super) struct Fallbacks {
    /// One for each of the ledger's stocks.
    pub queues: Vec<Queue>,
    /// When each enemy last had one.
    pub latest: Vec<Past>,
    /// A cache: when each queue's next is due.
    pub schedule: Schedule,
    shortlist: Shortlist<(Past, EnemyId)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// The first last.
    pub idlers: Vec<EnemyId>,
    pub last_fallback: Past,
}

impl Fallbacks {
    /// Makes empty queues for these stocks.
    pub(super) fn open(&mut self, stocks: Range<usize>, tickets: &Ledger) {
        self.queues.resize_with(tickets.stocks().len(), Queue::default);
        self.schedule.cover(self.queues.len());
        for stock in stocks {
            self.queues[stock] = Queue::default();
            self.reschedule(stock, tickets, 0);
        }
    }

    /// Queues up as many of a stock's askers as can be served before its next rescoring.
    pub(super) fn line_up(&mut self, stock: usize, tickets: &Ledger, enemies: &Enemies, now: Time) {
        let (rules, crowd) = (tickets.rules_of(stock), enemies.states.len());
        // Some of them will have won a ticket, here or elsewhere, by the time of their fallback.
        let spare = 8 + tickets.free(stock, now) as usize;
        let served = rules.rescore_interval.checked_div(rules.stagger);
        self.shortlist.start(served.map_or(crowd, |count| count as usize + spare), crowd);
        for slot in tickets.askers(stock) {
            let is_heeded = |choice: usize| enemies.loadouts[slot].moves[choice].is_heeded;
            if let Some(id) = enemies.slots.handles()[slot]
                && self.shortlist.has_room_for(&(self.latest[slot], id))
                && self.is_due(slot, tickets, enemies, now)
                && tickets.passed_over(slot, stock, now).any(is_heeded)
            {
                self.shortlist.offer((self.latest[slot], id));
            }
        }
        let idlers = &mut self.queues[stock].idlers;
        idlers.clear();
        idlers.extend(self.shortlist.finish().iter().map(|&(_, id)| id));
        self.reschedule(stock, tickets, now);
    }

    /// [`Phase::Fallback`]: the next of a stock's queue, if it is still denied.
    pub(super) fn call_next(
        &mut self,
        stock: usize,
        tickets: &Ledger,
        enemies: &Enemies,
        now: Time,
    ) -> Option<EnemyId> {
        let next = self.queues[stock].idlers.pop();
        let is_idle = |slot: usize| {
            self.is_due(slot, tickets, enemies, now)
                && tickets.passed_over(slot, stock, now).next().is_some()
        };
        let called = next.filter(|&id| enemies.slot(id).is_ok_and(is_idle));
        if let Some(id) = called {
            self.latest[id.index()] = Past::at(now);
            self.queues[stock].last_fallback = Past::at(now);
        }
        self.reschedule(stock, tickets, now);
        called
    }

    fn is_due(&self, slot: usize, tickets: &Ledger, enemies: &Enemies, now: Time) -> bool {
        let loadout = &enemies.loadouts[slot];
        let has_one = if loadout.fallback_fire > 0.0 {
            !(enemies.states[slot].has_fired_for_show && self.has_missed_a_grant(slot, tickets))
        } else {
            loadout.fallback_weight > 0.0
        };
        has_one && self.latest[slot].plus(loadout.fallback_interval) <= now
    }

    /// Whether the latest ticket of its gun's pool went out while fallback fire had it away. It
    /// then stays for the next: else it could be away for every one, and starve.
    fn has_missed_a_grant(&self, slot: usize, tickets: &Ledger) -> bool {
        tickets.claims(slot).last().is_some_and(|claim| {
            let granted_at = tickets.stocks()[tickets.stock_of(slot, claim.pool)].granted_at;
            let can_win = tickets.pools()[claim.pool as usize].refusal(claim.cost).is_none();
            can_win && self.latest[slot] < granted_at && granted_at < Past::at(claim.from)
        })
    }

    pub(super) fn due_at(&self, stock: usize, tickets: &Ledger, now: Time) -> Time {
        let Queue { idlers, last_fallback } = &self.queues[stock];
        let stagger = tickets.rules_of(stock).stagger;
        if idlers.is_empty() { NEVER } else { last_fallback.plus(stagger).max(now) }
    }

    pub(super) fn reschedule(&mut self, stock: usize, tickets: &Ledger, now: Time) {
        let (time, rank) = (self.due_at(stock, tickets, now), tickets.rules_of(stock).rank);
        self.schedule.set(Due::new(time, Phase::Fallback, rank, stock));
    }
}
