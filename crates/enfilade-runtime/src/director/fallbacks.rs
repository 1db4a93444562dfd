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
            let (enemy, loadout) = (&enemies.states[slot], &enemies.loadouts[slot]);
            if let Some(id) = enemies.slots.handles()[slot]
                && self.shortlist.has_room_for(&(enemy.last_fallback, id))
                && enemy.may_fall_back(loadout, now)
                && tickets.passed_over(slot, stock, now).any(|choice| loadout.moves[choice].counts)
            {
                self.shortlist.offer((enemy.last_fallback, id));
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
        let is_idle = |slot: usize| {
            enemies.states[slot].may_fall_back(&enemies.loadouts[slot], now)
                && tickets.passed_over(slot, stock, now).next().is_some()
        };
        let queue = &mut self.queues[stock];
        let called = queue.idlers.pop().filter(|&id| enemies.slot(id).is_ok_and(is_idle));
        if called.is_some() {
            queue.last_fallback = Past::at(now);
        }
        self.reschedule(stock, tickets, now);
        called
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
