//! The life of a ticket: asked for, granted, opened with, and released.
//!
//! The ledger reads no clock. Its owner asks what is [due](Ledger::next_due), and makes the call
//! of that phase.
//!
//! A *member* is an enemy, by its slot. A *scope* is whose tickets are meant: 0 for those that all
//! targets share, and a higher number for each target. Each pool has a [`Subpool`] in each scope.

mod caches;
mod queries;

use alloc::vec::Vec;
use core::ops::Range;

use super::rules::Bid;
use super::subpool::Subpool;
use super::{Bidder, Denial, PoolRules, keep_least};
use crate::schedule::{Due, Schedule};
use crate::slots::{make_room, put, put_list};
use crate::time::{LastTime, NEVER, Time};

/// A member's request for the ticket of one move, such as its gun. It is kept while the member
/// is not asking too, with an empty span of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandingRequest {
    pub pool: u32,
    pub cost: u32,
    /// It stands between these times. They may be in the future, so that nothing has to wake an
    /// enemy when its pause is over or its sight runs out.
    pub from: Time,
    pub until: Time,
    /// The member's sight clock when it last gave back a ticket of this pool.
    pub served: Time,
}

impl StandingRequest {
    /// One that does not stand yet.
    #[inline]
    pub(crate) const fn new(pool: u32, cost: u32) -> Self {
        Self { pool, cost, from: NEVER, until: 0, served: 0 }
    }

    #[inline]
    pub(crate) fn stands(&self, now: Time) -> bool {
        self.from <= now && now < self.until
    }

    /// Whether it stands now, or will.
    #[inline]
    fn is_live(&self, now: Time) -> bool {
        self.from.max(now) < self.until
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket {
    pub pool: u32,
    pub cost: u32,
    pub has_opened_fire: bool,
}

/// A ticket that has just been given out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grant {
    pub slot: usize,
    /// Which of the member's requests won it.
    pub choice: usize,
    pub waited: Time,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    serial: u32,
    /// Its target's scope, for the pools that are per target.
    scope: u32,
    ticket: Option<Ticket>,
}

/// Every request and ticket of some pools.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pools: Vec<PoolRules>,
    /// By scope, and then by pool. A pool that is not per target takes tickets only from scope 0.
    subpools: Vec<Subpool>,
    members: Vec<Member>,
    requests: Vec<Vec<StandingRequest>>,
    /// A cache, by subpool: no request is due for rescoring any sooner.
    rescorings: Schedule,
    /// A cache, by member: when a free request stands, or a holder may open fire.
    members_due: Schedule,
    /// The best bids of the rescoring that is under way.
    bids: Vec<Bid>,
}

impl Ledger {
    /// Ranks the pools: when two are due at one instant, the smaller goes first, then the one
    /// that is listed first.
    pub(crate) fn new(mut pools: Vec<PoolRules>) -> Self {
        let mut order = Vec::from_iter(0..pools.len());
        order.sort_unstable_by_key(|&pool| (pools[pool].size, pool));
        (0..).zip(order).for_each(|(rank, pool)| pools[pool].rank = rank);
        let mut ledger = Self {
            pools,
            subpools: Vec::new(),
            members: Vec::new(),
            requests: Vec::new(),
            rescorings: Schedule::default(),
            members_due: Schedule::default(),
            bids: Vec::new(),
        };
        ledger.open_scope(0);
        ledger
    }

    /// Makes fresh subpools for a target. Nobody may be using that scope.
    pub(crate) fn open_scope(&mut self, scope: u32) -> Range<usize> {
        let first = scope as usize * self.pools.len();
        let subpools = first..first + self.pools.len();
        self.subpools.resize_with(subpools.end.max(self.subpools.len()), Subpool::default);
        self.rescorings.cover(self.subpools.len());
        self.subpools[subpools.clone()].fill_with(Subpool::default);
        self.subpools.iter_mut().for_each(|subpool| subpool.askers.cover(self.members.len()));
        subpools.clone().for_each(|subpool| self.schedule_rescoring(subpool, NEVER));
        subpools
    }

    /// Gives a slot, which may be one past the last, to a member with no ticket.
    #[inline]
    pub(crate) fn join(
        &mut self,
        slot: usize,
        serial: u32,
        requests: impl ExactSizeIterator<Item = StandingRequest>,
    ) {
        if slot == self.members.len() {
            self.subpools.iter_mut().for_each(|subpool| subpool.askers.cover(slot + 1));
        }
        put(&mut self.members, slot, Member { serial, scope: 0, ticket: None });
        self.members_due.cover(self.members.len());
        put_list(&mut self.requests, slot, requests);
    }

    /// Replaces what a member can ask for. It keeps its ticket.
    pub(crate) fn set_requests(
        &mut self,
        slot: usize,
        requests: impl ExactSizeIterator<Item = StandingRequest>,
        now: Time,
    ) {
        put_list(&mut self.requests, slot, requests);
        self.schedule_requests(slot, now);
    }

    /// Turns a member to another target's subpools. It must have no request or ticket, unless
    /// [`Self::rebuild`] follows.
    #[inline]
    pub(crate) fn set_scope(&mut self, slot: usize, scope: u32) {
        self.members[slot].scope = scope;
    }

    /// Says between what times each of a member's requests can be made, if at all. A request that
    /// already stands keeps its date.
    #[inline]
    pub(crate) fn ask(
        &mut self,
        slot: usize,
        now: Time,
        window: impl Fn(usize) -> Option<Range<Time>>,
    ) {
        for (choice, request) in self.requests[slot].iter_mut().enumerate() {
            let earliest = if request.stands(now) { request.from } else { now };
            (request.from, request.until) =
                window(choice).map_or((NEVER, 0), |times| (times.start.max(earliest), times.end));
        }
        self.schedule_requests(slot, now);
    }

    pub(crate) fn withdraw(&mut self, slot: usize, now: Time) {
        self.ask(slot, now, |_| None);
    }

    #[inline]
    pub(crate) fn next_due(&self) -> Due {
        self.rescorings.first().min(self.members_due.first())
    }

    /// `Phase::Request`: grants a member's first standing request that costs nothing.
    pub(crate) fn grant_free(&mut self, slot: usize, now: Time) -> Option<Grant> {
        let is_free = |request: &StandingRequest| request.stands(now) && self.is_free(request);
        let choice = self.requests[slot].iter().position(is_free);
        self.schedule_member(slot, now);
        choice.map(|choice| self.grant(slot, choice, now))
    }

    /// `Phase::Rescoring`: ranks a subpool's requests, for [`Self::grant_next`] to serve. If none
    /// stands yet, it only finds when one will.
    #[inline]
    pub(crate) fn rescore(&mut self, index: usize, now: Time, bidder: impl Fn(usize) -> Bidder) {
        let ((pool, scope), rules) = (self.place_of(index), *self.rules_of(index));
        let Self { subpools, members, requests, bids, .. } = self;
        let subpool = &mut subpools[index];
        let free = subpool.free(now, &rules);
        bids.clear();
        make_room(bids, members.len());
        let mut earliest = NEVER;
        subpool.askers.retain(|slot| {
            let (member, mut is_asker, mut may_bid) = (members[slot], false, free > 0);
            for (choice, request) in (0..).zip(&requests[slot]) {
                let is_here = request.pool == pool && (member.scope == scope || !rules.per_target);
                if is_here && request.is_live(now) && !rules.is_free(request.cost) {
                    (is_asker, earliest) = (true, earliest.min(request.from));
                    if may_bid && request.stands(now) && rules.refusal(request.cost).is_none() {
                        let score = rules.score(bidder(slot), request.served);
                        bids.push(Bid { score, serial: member.serial, slot: slot as u32, choice });
                        may_bid = false;
                    }
                }
            }
            is_asker
        });
        keep_least(bids, free as usize);
        if earliest <= now {
            subpool.note_rescoring(now, &rules);
        }
        let next = subpool.rescoring_for(earliest, &rules);
        self.schedule_rescoring(index, next);
    }

    /// Grants the best bid that is left. If that cannot be paid, the rest wait too: were it passed
    /// over, cheap requests would starve a costly one.
    pub(crate) fn grant_next(&mut self, subpool: usize, now: Time) -> Option<Grant> {
        let (slot, choice) = self.bids.pop().map(|bid| (bid.slot as usize, bid.choice as usize))?;
        let can_pay = self.requests[slot][choice].cost <= self.free(subpool, now);
        can_pay.then(|| {
            self.subpools[subpool].granted_at = LastTime::at(now);
            self.grant(slot, choice, now)
        })
    }

    fn grant(&mut self, slot: usize, choice: usize, now: Time) -> Grant {
        let StandingRequest { pool, cost, from, .. } = self.requests[slot][choice];
        self.hold(slot, Ticket { pool, cost, has_opened_fire: false });
        self.withdraw(slot, now);
        Grant { slot, choice, waited: now.saturating_sub(from) }
    }

    /// Gives a member a ticket, even if the subpool has none left.
    pub(crate) fn hold(&mut self, slot: usize, ticket: Ticket) {
        let index = self.subpool_of(slot, ticket.pool);
        let subpool = &mut self.subpools[index];
        subpool.held = subpool.held.saturating_add(ticket.cost);
        if !ticket.has_opened_fire && self.pools[ticket.pool as usize].staggers(ticket.cost) {
            subpool.queue.push_back(slot as u32);
        }
        self.members[slot].ticket = Some(ticket);
    }

    /// `Phase::FirstShot`: a holder opens fire, and the stagger counts from now.
    pub(crate) fn open(&mut self, slot: usize, now: Time) {
        let Some(ticket) = &mut self.members[slot].ticket else { return };
        ticket.has_opened_fire = true;
        let Ticket { pool, cost, .. } = *ticket;
        let subpool = self.subpool_of(slot, pool);
        if cost > 0 {
            self.subpools[subpool].opened_at = LastTime::at(now);
        }
        self.leave_queue(slot, subpool, now);
    }

    /// Books the next opening that the stagger allows, for a holder that could not use its own.
    pub(crate) fn reopen(&mut self, slot: usize, now: Time) -> Time {
        let is_staggered = |it: &Ticket| self.pools[it.pool as usize].staggers(it.cost);
        let Some(Ticket { pool, .. }) = self.members[slot].ticket.filter(is_staggered) else {
            return now;
        };
        let (subpool, stagger) = (self.subpool_of(slot, pool), self.pools[pool as usize].stagger);
        let opening = self.subpools[subpool].opened_at.plus(stagger).max(now);
        self.subpools[subpool].opened_at = LastTime::at(opening);
        self.leave_queue(slot, subpool, now);
        opening
    }

    /// Takes back a member's ticket, if it has one. Its wait in that pool starts again.
    pub(crate) fn release(&mut self, slot: usize, now: Time, sight_clock: Time) {
        let Some(Ticket { pool, cost, has_opened_fire }) = self.members[slot].ticket.take() else {
            return;
        };
        for request in self.requests[slot].iter_mut().filter(|request| request.pool == pool) {
            request.served = sight_clock;
        }
        let subpool = self.subpool_of(slot, pool);
        self.subpools[subpool].take_back(cost, has_opened_fire, now, &self.pools[pool as usize]);
        self.leave_queue(slot, subpool, now);
    }

    fn leave_queue(&mut self, slot: usize, subpool: usize, now: Time) {
        let queue = &mut self.subpools[subpool].queue;
        if let Some(place) = queue.iter().position(|&own| own as usize == slot) {
            queue.remove(place);
        }
        if let Some(&next) = queue.front() {
            self.schedule_member(next as usize, now);
        }
        self.schedule_member(slot, now);
    }
}
