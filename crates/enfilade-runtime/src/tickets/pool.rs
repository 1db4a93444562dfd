//! A ticket pool on its own, for a game whose behaviour trees do their own firing.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::once;
use core::mem::{replace, take};
use core::time::Duration;

use super::{Answer, Bidder, Denial, Ledger, PoolRules, Request, StandingRequest};
use crate::schedule::{Due, Phase, Schedule};
use crate::sight::Sight;
use crate::slots::{Serials, Slots, put};
use crate::tables::{Pool, plain};
use crate::time::{Clock, NEVER, Time};
use crate::{Error, MemberId};

/// Limits how many enemies attack at once.
///
/// ```
/// use core::time::Duration;
/// use enfilade_runtime::{Answer, Request, TicketPool, tables::Pool};
///
/// let mut pool = TicketPool::new(&Pool::new(2))?;
/// let rifleman = pool.join()?;
/// assert_eq!(pool.request(rifleman, Request::new(20.0, true))?, Answer::Waiting);
/// pool.step(Duration::from_millis(16));
/// assert_eq!(pool.request(rifleman, Request::new(20.0, true))?, Answer::Granted);
/// pool.release(rifleman)?;
/// # Ok::<(), enfilade_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TicketPool {
    ledger: Ledger,
    clock: Clock,
    serials: Serials,
    slots: Slots<MemberId>,
    members: Vec<PoolMember>,
    /// The ledger's scope for each of the game's target numbers. Target 0 has scope 0.
    scopes: BTreeMap<u32, u32>,
    /// When each ticket will be taken back.
    expiries: Schedule,
}

#[derive(Clone, Debug)]
struct PoolMember {
    request: Request,
    sight: Sight,
    /// Its ticket was taken back, and it has not heard so yet.
    has_expired: bool,
}

impl PoolMember {
    fn bidder(&self, now: Time) -> Bidder {
        let Request { priority, on_screen, distance, .. } = self.request;
        Bidder { priority, sight_clock: self.sight.clock(now), on_screen, metres: distance }
    }
}

impl TicketPool {
    /// A pool with the rules of a row of the Tickets table, or of [`Pool::new`].
    pub fn new(rules: &Pool) -> Result<Self, Error> {
        plain::check(rules)?;
        Ok(Self {
            ledger: Ledger::new(vec![PoolRules::new(rules, rules.tickets)]),
            clock: Clock::default(),
            serials: Serials::default(),
            slots: Slots::default(),
            members: Vec::new(),
            scopes: BTreeMap::new(),
            expiries: Schedule::default(),
        })
    }

    /// Changes the rules mid-fight. If the pool shrinks, holders keep their tickets.
    pub fn set_rules(&mut self, rules: &Pool) -> Result<(), Error> {
        plain::check(rules)?;
        self.ledger.pools_mut()[0] = PoolRules::new(rules, rules.tickets);
        (0..self.members.len()).for_each(|slot| self.face_target(slot));
        self.ledger.rebuild(self.clock.now);
        Ok(())
    }

    /// Adds an enemy. Ties go to those who joined first.
    pub fn join(&mut self) -> Result<MemberId, Error> {
        let id = self.slots.issue(&mut self.serials)?;
        let sight = Sight { since: self.clock.now, until: NEVER, earlier_total: 0 };
        let member = PoolMember { request: Request::new(0.0, false), sight, has_expired: false };
        put(&mut self.members, id.index(), member);
        self.ledger.join(id.index(), id.serial(), once(StandingRequest::new(0, 1)));
        self.expiries.cover(self.members.len());
        Ok(id)
    }

    /// Removes an enemy that has died or despawned, and takes back its ticket.
    pub fn leave(&mut self, id: MemberId) -> Result<(), Error> {
        self.release(id)?;
        self.slots.free(id);
        Ok(())
    }

    /// Asks for a ticket, or hears what became of the request. Call it each frame of the Fire task.
    pub fn request(&mut self, id: MemberId, request: Request) -> Result<Answer, Error> {
        if !(request.distance >= 0.0 && request.distance.is_finite()) {
            return Err(Error::OutOfRange("distance"));
        }
        if !(request.priority > 0.0 && request.priority <= 100.0) {
            return Err(Error::OutOfRange("priority"));
        }
        let (slot, now) = (self.slot(id)?, self.clock.now);
        if replace(&mut self.members[slot].request, request).target != request.target {
            self.release_slot(slot);
            self.face_target(slot);
        }
        if take(&mut self.members[slot].has_expired) {
            return Ok(Answer::Denied(Denial::Expired));
        }
        if self.ledger.ticket(slot).is_none() {
            let standing = StandingRequest { cost: request.cost, ..self.ledger.requests(slot)[0] };
            self.ledger.set_requests(slot, once(standing), now);
            self.ledger.ask(slot, now, |_| Some(0..NEVER));
            self.grant_free(slot);
        }
        Ok(match self.ledger.ticket(slot) {
            Some(ticket) if ticket.has_opened_fire => Answer::Granted,
            Some(_) => Answer::Waiting,
            None => self.ledger.denial(slot, 0).map_or(Answer::Waiting, Answer::Denied),
        })
    }

    /// Gives back the ticket, or withdraws the request. Call it when the burst ends, and when the
    /// enemy can no longer fire. It does no harm if there is neither.
    pub fn release(&mut self, id: MemberId) -> Result<(), Error> {
        self.slot(id).map(|slot| self.release_slot(slot))
    }

    /// Says whether an enemy has its target in sight. Until the first call, it has. Only time in
    /// sight counts as waiting, and losing sight [releases](Self::release) its ticket or request.
    pub fn set_sight(&mut self, id: MemberId, in_sight: bool) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.members[slot].sight.update(in_sight, self.clock.now, 0);
        if in_sight { Ok(()) } else { self.release(id) }
    }

    /// An enemy's score, for debugging: 0 unless it is asking.
    pub fn score(&self, id: MemberId) -> Result<f32, Error> {
        let (slot, now) = (self.slot(id)?, self.clock.now);
        let standing = self.ledger.requests(slot)[0];
        let score = self.rules().score(self.members[slot].bidder(now), standing.served);
        Ok(if standing.stands(now) { score } else { 0.0 })
    }

    /// How many tickets are out, over all targets.
    pub fn held(&self) -> u32 {
        self.ledger.held()
    }

    /// Lets a frame pass. Rescorings, staggers and expiries happen at their exact times in it.
    pub fn step(&mut self, duration: Duration) {
        let end = self.clock.end_of(duration);
        while let Due { time: now, phase, slot, .. } =
            self.ledger.next_due().min(self.expiries.first())
            && now < end
        {
            self.clock.now = now;
            let slot = slot as usize;
            match phase {
                Phase::Action => {
                    self.release_slot(slot);
                    self.members[slot].has_expired = true;
                }
                Phase::Request => self.grant_free(slot),
                Phase::Rescoring => {
                    self.ledger.rescore(slot, now, |bidder| self.members[bidder].bidder(now));
                    while self.ledger.grant_next(slot, now).is_some() {}
                }
                Phase::FirstShot => {
                    self.ledger.open(slot, now);
                    self.expire_at(slot, now.saturating_add(self.rules().max_hold_time));
                }
                // Only a director has these.
                Phase::Expiry | Phase::Landing | Phase::Fallback => {}
            }
        }
        self.clock.now = end;
    }

    /// Checks its caches, as [`Director::validate`](crate::Director::validate) does.
    pub fn validate(&self) -> Result<(), &'static str> {
        self.ledger.validate(self.clock.now)
    }

    fn rules(&self) -> &PoolRules {
        &self.ledger.pools()[0]
    }

    fn slot(&self, id: MemberId) -> Result<usize, Error> {
        if self.slots.has(id) { Ok(id.index()) } else { Err(Error::StaleHandle) }
    }

    fn face_target(&mut self, slot: usize) {
        let (target, next) = (self.members[slot].request.target, self.scopes.len() as u32 + 1);
        let is_shared = target == 0 || !self.rules().per_target;
        let scope = if is_shared { 0 } else { *self.scopes.entry(target).or_insert(next) };
        if scope == next {
            self.ledger.open_scope(scope);
        }
        self.ledger.set_scope(slot, scope);
    }

    /// A ticket that costs nothing keeps nobody waiting, so it never expires.
    fn grant_free(&mut self, slot: usize) {
        if self.ledger.grant_free(slot, self.clock.now).is_some() {
            self.ledger.open(slot, self.clock.now);
        }
    }

    fn release_slot(&mut self, slot: usize) {
        let (now, member) = (self.clock.now, &mut self.members[slot]);
        member.has_expired = false;
        self.ledger.release(slot, now, member.sight.clock(now));
        self.ledger.withdraw(slot, now);
        self.expire_at(slot, NEVER);
    }

    fn expire_at(&mut self, slot: usize, time: Time) {
        self.expiries.set(Due::new(time, Phase::Action, 0, slot));
    }
}
