//! The life of a ticket: asked for, granted, opened with, and released.
//!
//! The ledger reads no clock. Its owner asks what is [due](Ledger::next_due), and makes the call
//! of that phase.

mod caches;
mod queries;

use alloc::vec::Vec;
use core::ops::Range;

use super::rules::Bid;
use super::stock::Stock;
use super::{Bidder, Denial, Rules, Shortlist};
use crate::schedule::{Due, Schedule};
use crate::slots::{SlotLists, put};
use crate::time::{NEVER, Past, Time};

/// One thing that a member can ask for: a ticket for its gun, say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub pool: u32,
    pub cost: u32,
    /// Its request stands between these times. They may be to come, so that nothing has to wake
    /// an enemy when its pause is over or its sight runs out.
    pub from: Time,
    pub until: Time,
    /// The member's sight clock when it last gave back a ticket of this pool.
    pub served: Time,
}

impl Claim {
    /// With no request yet.
    #[inline]
    pub(crate) const fn new(pool: u32, cost: u32) -> Self {
        Self { pool, cost, from: NEVER, until: 0, served: 0 }
    }

    #[inline]
    pub(crate) fn stands(&self, now: Time) -> bool {
        self.from <= now && now < self.until
    }

    /// Whether its request stands now, or will.
    #[inline]
    fn is_live(&self, now: Time) -> bool {
        self.from.max(now) < self.until
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket {
    pub pool: u32,
    pub cost: u32,
    /// Its holder has opened fire.
    pub is_used: bool,
}

/// A ticket that has just been given out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grant {
    pub slot: usize,
    /// Which of the member's claims won it.
    pub choice: usize,
    pub waited: Time,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    serial: u32,
    /// Which target's stocks it uses in a per-target pool.
    row: u32,
    ticket: Option<Ticket>,
}

/// Every request and ticket of some pools.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pools: Vec<Rules>,
    /// Rows of a stock for each pool. A pool that is not per target uses only row 0.
    stocks: Vec<Stock>,
    members: Vec<Member>,
    claims: SlotLists<Claim>,
    /// A cache, by stock: no request is due for rescoring any sooner.
    rescorings: Schedule,
    /// A cache, by member: when a free request stands, or a holder may open fire.
    members_due: Schedule,
    /// The best bids of the rescoring that is under way.
    bids: Shortlist<Bid>,
}

impl Ledger {
    /// Of pools that are due at one instant the smaller goes first, then the earlier.
    pub(crate) fn new(mut pools: Vec<Rules>) -> Self {
        let mut order = Vec::from_iter(0..pools.len());
        order.sort_unstable_by_key(|&pool| (pools[pool].size, pool));
        (0..).zip(order).for_each(|(rank, pool)| pools[pool].rank = rank);
        let mut ledger = Self {
            pools,
            stocks: Vec::new(),
            members: Vec::new(),
            claims: SlotLists::default(),
            rescorings: Schedule::default(),
            members_due: Schedule::default(),
            bids: Shortlist::default(),
        };
        ledger.open_row(0);
        ledger
    }

    /// Makes fresh stocks for a target. Nobody may be using that row.
    pub(crate) fn open_row(&mut self, row: u32) -> Range<usize> {
        let first = row as usize * self.pools.len();
        let stocks = first..first + self.pools.len();
        self.stocks.resize_with(stocks.end.max(self.stocks.len()), Stock::default);
        self.rescorings.cover(self.stocks.len());
        self.stocks[stocks.clone()].fill_with(Stock::default);
        self.stocks.iter_mut().for_each(|stock| stock.askers.cover(self.members.len()));
        stocks.clone().for_each(|stock| self.schedule_rescoring(stock, NEVER));
        stocks
    }

    /// Gives a slot, which may be one past the last, to a member with no ticket.
    #[inline]
    pub(crate) fn join(
        &mut self,
        slot: usize,
        serial: u32,
        claims: impl ExactSizeIterator<Item = Claim>,
    ) {
        if slot == self.members.len() && slot.is_multiple_of(64) {
            self.stocks.iter_mut().for_each(|stock| stock.askers.cover(slot + 1));
        }
        put(&mut self.members, slot, Member { serial, row: 0, ticket: None });
        self.members_due.cover(self.members.len());
        self.claims.set(slot, claims);
    }

    /// Replaces what a member can ask for. It keeps its ticket.
    pub(crate) fn set_claims(
        &mut self,
        slot: usize,
        claims: impl ExactSizeIterator<Item = Claim>,
        now: Time,
    ) {
        self.claims.set(slot, claims);
        self.expect(slot, now);
    }

    /// Turns a member to another target's stocks. It must have no request or ticket, unless
    /// [`Self::rebuild`] follows.
    #[inline]
    pub(crate) fn set_row(&mut self, slot: usize, row: u32) {
        self.members[slot].row = row;
    }

    /// Says between what times each of a member's claims can be made, if at all. A request that
    /// already stands keeps its date.
    #[inline]
    pub(crate) fn ask(
        &mut self,
        slot: usize,
        now: Time,
        window: impl Fn(usize) -> Option<Range<Time>>,
    ) {
        for (choice, claim) in self.claims[slot].iter_mut().enumerate() {
            let earliest = if claim.stands(now) { claim.from } else { now };
            (claim.from, claim.until) =
                window(choice).map_or((NEVER, 0), |it| (it.start.max(earliest), it.end));
        }
        self.expect(slot, now);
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
        let is_free = |it: &Claim| it.stands(now) && self.pools[it.pool as usize].is_free(it.cost);
        let choice = self.claims[slot].iter().position(is_free);
        self.schedule_member(slot, now);
        choice.map(|choice| self.grant(slot, choice, now))
    }

    /// `Phase::Rescoring`: ranks a stock's requests, for [`Self::grant_next`] to serve. If none
    /// stands yet, it only finds when one will.
    #[inline]
    pub(crate) fn rescore(&mut self, index: usize, now: Time, bidder: impl Fn(usize) -> Bidder) {
        let ((pool, row), rules) = (self.place_of(index), *self.rules_of(index));
        let Self { stocks, members, claims, bids, .. } = self;
        let stock = &mut stocks[index];
        let free = stock.free(now, &rules);
        bids.start(free as usize, members.len());
        let mut earliest = NEVER;
        stock.askers.retain(|slot| {
            let (member, mut is_asker, mut may_bid) = (members[slot], false, free > 0);
            for (choice, claim) in (0..).zip(&claims[slot]) {
                let is_here = claim.pool == pool && (member.row == row || !rules.per_target);
                if is_here && claim.is_live(now) && !rules.is_free(claim.cost) {
                    (is_asker, earliest) = (true, earliest.min(claim.from));
                    if may_bid && claim.stands(now) && rules.refusal(claim.cost).is_none() {
                        let score = rules.score(bidder(slot), claim.served);
                        bids.offer(Bid { score, serial: member.serial, slot: slot as u32, choice });
                        may_bid = false;
                    }
                }
            }
            is_asker
        });
        bids.finish();
        if earliest <= now {
            stock.note_rescoring(now, &rules);
        }
        let next = stock.rescoring_for(earliest, &rules);
        self.schedule_rescoring(index, next);
    }

    /// Grants the best bid that is left. If that cannot be paid, the rest wait too: were it passed
    /// over, cheap requests would starve a costly one.
    pub(crate) fn grant_next(&mut self, stock: usize, now: Time) -> Option<Grant> {
        let (slot, choice) = self.bids.pop().map(|it| (it.slot as usize, it.choice as usize))?;
        let can_pay = self.claims[slot][choice].cost <= self.free(stock, now);
        can_pay.then(|| {
            self.stocks[stock].granted_at = Past::at(now);
            self.grant(slot, choice, now)
        })
    }

    fn grant(&mut self, slot: usize, choice: usize, now: Time) -> Grant {
        let Claim { pool, cost, from, .. } = self.claims[slot][choice];
        self.hold(slot, Ticket { pool, cost, is_used: false });
        self.withdraw(slot, now);
        Grant { slot, choice, waited: now.saturating_sub(from) }
    }

    /// Gives a member a ticket, whatever the stock has left.
    pub(crate) fn hold(&mut self, slot: usize, ticket: Ticket) {
        let index = self.stock_of(slot, ticket.pool);
        let stock = &mut self.stocks[index];
        stock.held = stock.held.saturating_add(ticket.cost);
        if !ticket.is_used && self.pools[ticket.pool as usize].staggers(ticket.cost) {
            stock.queue.push_back(slot as u32);
        }
        self.members[slot].ticket = Some(ticket);
    }

    /// `Phase::FirstShot`: a holder opens fire, and the stagger counts from now.
    pub(crate) fn open(&mut self, slot: usize, now: Time) {
        let Some(ticket) = &mut self.members[slot].ticket else { return };
        ticket.is_used = true;
        let Ticket { pool, cost, .. } = *ticket;
        let stock = self.stock_of(slot, pool);
        if cost > 0 {
            self.stocks[stock].opened_at = Past::at(now);
        }
        self.leave_queue(slot, stock, now);
    }

    /// Takes back a member's ticket, if it has one. Its wait in that pool starts again.
    pub(crate) fn release(&mut self, slot: usize, now: Time, sight_clock: Time) {
        let Some(Ticket { pool, cost, is_used }) = self.members[slot].ticket.take() else { return };
        for claim in self.claims[slot].iter_mut().filter(|it| it.pool == pool) {
            claim.served = sight_clock;
        }
        let stock = self.stock_of(slot, pool);
        self.stocks[stock].take_back(cost, is_used, now, &self.pools[pool as usize]);
        self.leave_queue(slot, stock, now);
    }

    fn leave_queue(&mut self, slot: usize, stock: usize, now: Time) {
        let queue = &mut self.stocks[stock].queue;
        if let Some(place) = queue.iter().position(|&own| own as usize == slot) {
            queue.remove(place);
        }
        if let Some(&next) = queue.front() {
            self.schedule_member(next as usize, now);
        }
        self.schedule_member(slot, now);
    }
}
