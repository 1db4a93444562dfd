//! What the ledger works out from its requests and tickets, so that no frame has to: who asks at
//! each subpool, and what is due when.

use alloc::vec::Vec;

use super::{Ledger, Ticket};
use crate::schedule::{Due, Phase};
use crate::slots::SlotSet;
use crate::time::{NEVER, Time};

impl Ledger {
    /// Works out every cache afresh, after a restore or a change of rules. Queues keep their order.
    pub(crate) fn rebuild(&mut self, now: Time) {
        let mut order = Vec::new();
        for index in 0..self.subpools.len() {
            let subpool = &mut self.subpools[index];
            order.extend(subpool.queue.drain(..).map(|slot| slot as usize));
            (subpool.held, subpool.askers) = (0, SlotSet::default());
            subpool.askers.cover(self.members.len());
            self.schedule_rescoring(index, NEVER);
        }
        let mut tickets = Vec::from_iter(self.members.iter().map(|member| member.ticket));
        for slot in order.into_iter().chain(0..tickets.len()) {
            if let Some(ticket) = tickets.get_mut(slot).and_then(Option::take) {
                self.hold(slot, ticket);
            }
        }
        (0..self.members.len()).for_each(|slot| self.schedule_requests(slot, now));
    }

    /// Names the first cache that disagrees with a rebuilt one.
    pub(crate) fn validate(&self, now: Time) -> Result<(), &'static str> {
        let mut fresh = self.clone();
        fresh.rebuild(now);
        for (index, (own, right)) in self.subpools.iter().zip(&fresh.subpools).enumerate() {
            if (own.held, &own.queue) != (right.held, &right.queue) {
                return Err("a subpool's holders");
            }
            if !right.askers.iter().all(|slot| own.askers.contains(slot)) {
                return Err("a subpool's askers");
            }
            if self.rescorings.time_of(index) > fresh.rescorings.time_of(index) {
                return Err("the time of a rescoring");
            }
        }
        let agrees = |slot| self.members_due.time_of(slot) == fresh.members_due.time_of(slot);
        if (0..self.members.len()).all(agrees) { Ok(()) } else { Err("when a member is due") }
    }

    /// Lists a member as an asker wherever it has a request, and brings those rescorings forward.
    #[inline]
    pub(super) fn schedule_requests(&mut self, slot: usize, now: Time) {
        for choice in 0..self.requests[slot].len() {
            let request = self.requests[slot][choice];
            let rules = &self.pools[request.pool as usize];
            if request.is_live(now) && !rules.is_free(request.cost) {
                let subpool = self.subpool_of(slot, request.pool);
                self.subpools[subpool].askers.insert(slot);
                let due = self.subpools[subpool].rescoring_for(request.from.max(now), rules);
                if due < self.rescorings.time_of(subpool) {
                    self.schedule_rescoring(subpool, due);
                }
            }
        }
        self.schedule_member(slot, now);
    }

    pub(super) fn schedule_rescoring(&mut self, subpool: usize, time: Time) {
        self.rescorings.set(Due::new(time, Phase::Rescoring, self.rules_of(subpool).rank, subpool));
    }

    #[inline]
    pub(super) fn schedule_member(&mut self, slot: usize, now: Time) {
        let (time, phase) = match self.members[slot].ticket {
            Some(ticket) => (self.opening(slot, ticket), Phase::FirstShot),
            None => {
                let mut earliest = NEVER;
                for request in &self.requests[slot] {
                    if request.is_live(now) && self.is_free(request) {
                        earliest = earliest.min(request.from);
                    }
                }
                (earliest, Phase::Request)
            }
        };
        self.members_due.set(Due::new(time.max(now), phase, self.members[slot].serial, slot));
    }

    /// When a holder may open fire; `NEVER` if it has, or while others are ahead of it.
    fn opening(&self, slot: usize, ticket: Ticket) -> Time {
        let rules = &self.pools[ticket.pool as usize];
        let subpool = &self.subpools[self.subpool_of(slot, ticket.pool)];
        match ticket.has_opened_fire {
            false if !rules.staggers(ticket.cost) => 0,
            false if subpool.queue.front() == Some(&(slot as u32)) => {
                subpool.opened_at.plus(rules.stagger)
            }
            _ => NEVER,
        }
    }
}
