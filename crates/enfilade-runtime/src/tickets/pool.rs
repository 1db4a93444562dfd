//! A ticket pool on its own, for a game whose behaviour trees do their own firing.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::time::Duration;

use super::member::{Member, State};
use super::{Answer, Bid, Booth, Denial, Request, Rules, Shortlist};
use crate::handle::Serials;
use crate::tables::{Pool, plain};
use crate::time::{Clock, NEVER, Past, Time};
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
    rules: Rules,
    clock: Clock,
    serials: Serials,
    members: Vec<Option<Member>>,
    vacant: Vec<usize>,
    booths: BTreeMap<u32, Booth>,
    bids: Shortlist<Bid>,
}

impl TicketPool {
    /// A pool with the rules of a row of the Tickets table, or of [`Pool::new`].
    pub fn new(rules: &Pool) -> Result<Self, Error> {
        plain::check(rules)?;
        Ok(Self {
            rules: Rules::new(rules, rules.tickets),
            clock: Clock::default(),
            serials: Serials::default(),
            members: Vec::new(),
            vacant: Vec::new(),
            booths: BTreeMap::new(),
            bids: Shortlist::default(),
        })
    }

    /// Changes the rules mid-fight. If the pool shrinks, holders keep their tickets.
    pub fn set_rules(&mut self, rules: &Pool) -> Result<(), Error> {
        plain::check(rules)?;
        self.rules = Rules::new(rules, rules.tickets);
        for member in self.members.iter_mut().flatten() {
            member.move_to(booth_of(&member.request, &self.rules), &mut self.booths);
        }
        Ok(())
    }

    /// Adds an enemy. Ties go to those who joined first.
    pub fn join(&mut self) -> Result<MemberId, Error> {
        let slot = self.vacant.last().copied().unwrap_or(self.members.len());
        let id = MemberId(self.serials.issue(slot)?);
        if self.vacant.pop().is_none() {
            self.members.push(None);
        }
        let (request, waiting_since) = (Request::new(0.0, false), self.clock.now);
        self.members[slot] =
            Some(Member { id, state: State::Idle, request, booth: 0, waited: 0, waiting_since });
        Ok(id)
    }

    /// Removes an enemy that has died or despawned, and takes back its ticket.
    pub fn leave(&mut self, id: MemberId) -> Result<(), Error> {
        self.release(id)?;
        self.members[id.index()] = None;
        self.vacant.push(id.index());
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
        let (now, rules) = (self.clock.now, self.rules);
        let member = find(&mut self.members, id)?;
        let is_asking = matches!(member.state, State::Asking { .. });
        if member.request.target != request.target || is_asking && request.cost == 0 {
            member.release(self.booths.entry(member.booth).or_default(), now, &rules);
        }
        if member.state == State::Idle {
            member.booth = booth_of(&request, &rules);
            member.state = match (request.cost, rules.refusal(request.cost)) {
                (0, None) => State::Holding { until: NEVER },
                _ => State::Asking { since: now },
            };
            member.request.cost = request.cost;
        }
        let is_asking = matches!(member.state, State::Asking { .. });
        member.request =
            Request { cost: if is_asking { request.cost } else { member.request.cost }, ..request };

        let booth = self.booths.entry(member.booth).or_default();
        Ok(match member.state {
            State::Asking { since } => {
                booth.denial(since, request.cost, &rules).map_or(Answer::Waiting, Answer::Denied)
            }
            State::Holding { .. } => Answer::Granted,
            State::Expired => {
                member.state = State::Idle;
                Answer::Denied(Denial::Expired)
            }
            State::Idle | State::InLine => Answer::Waiting,
        })
    }

    /// Gives back the ticket, or withdraws the request. Call it when the burst ends, and when the
    /// enemy can no longer fire. It does no harm if there is neither.
    pub fn release(&mut self, id: MemberId) -> Result<(), Error> {
        let member = find(&mut self.members, id)?;
        member.release(self.booths.entry(member.booth).or_default(), self.clock.now, &self.rules);
        Ok(())
    }

    /// Says whether an enemy has its target in sight, as it is taken to from when it joins. Only
    /// time in sight counts as waiting, and losing sight [releases](Self::release).
    pub fn set_sight(&mut self, id: MemberId, in_sight: bool) -> Result<(), Error> {
        let (now, member) = (self.clock.now, find(&mut self.members, id)?);
        (member.waited, member.waiting_since) =
            (member.waited(now), if in_sight { now } else { NEVER });
        if in_sight { Ok(()) } else { self.release(id) }
    }

    /// An enemy's score, for debugging: 0 unless it is asking.
    pub fn score(&self, id: MemberId) -> Result<f32, Error> {
        let member = self.members.get(id.index()).and_then(Option::as_ref).filter(|it| it.id == id);
        let member = member.ok_or(Error::StaleHandle)?;
        let is_asking = matches!(member.state, State::Asking { .. });
        Ok(if is_asking { member.score(self.clock.now, &self.rules) } else { 0.0 })
    }

    /// How many tickets are out, over all targets.
    pub fn held(&self) -> u32 {
        self.booths.values().fold(0, |held, booth| held.saturating_add(booth.held))
    }

    /// Lets a frame pass. Rescorings, staggers and expiries happen at their exact times in it.
    pub fn step(&mut self, duration: Duration) {
        let end = self.clock.end_of(duration);
        while let Some(now) = self.next_due().filter(|&due| due < end) {
            self.clock.now = now;
            self.expire(now);
            self.rescore(now);
            self.open(now);
        }
        self.clock.now = end;
    }

    fn next_due(&self) -> Option<Time> {
        let now = self.clock.now;
        let due = |member: &Member| match member.state {
            State::Asking { .. } => {
                Some(self.booths.get(&member.booth)?.rescoring_for(now, &self.rules))
            }
            State::InLine => Some(self.booths.get(&member.booth)?.next_opening(now, &self.rules)),
            State::Holding { until } => Some(until),
            State::Idle | State::Expired => None,
        };
        self.members.iter().flatten().filter_map(due).min()
    }

    fn expire(&mut self, now: Time) {
        for member in self.members.iter_mut().flatten() {
            if matches!(member.state, State::Holding { until } if until <= now) {
                member.release(self.booths.entry(member.booth).or_default(), now, &self.rules);
                member.state = State::Expired;
            }
        }
    }

    fn rescore(&mut self, now: Time) {
        let rules = &self.rules;
        for (&key, booth) in
            self.booths.iter_mut().filter(|(_, it)| it.rescoring_for(now, rules) == now)
        {
            let is_asking =
                |it: &&Member| it.booth == key && matches!(it.state, State::Asking { .. });
            let mut asking = self.members.iter().flatten().filter(is_asking).peekable();
            if asking.peek().is_none() {
                continue;
            }
            self.bids.start(booth.free(now, rules) as usize, self.members.len());
            for member in asking.filter(|it| rules.refusal(it.request.cost).is_none()) {
                let (id, cost) = (member.id, member.request.cost);
                self.bids.offer(Bid::new(
                    member.score(now, rules),
                    id.serial(),
                    id.index(),
                    0,
                    cost,
                ));
            }
            for winner in booth.award(self.bids.finish(), now, rules) {
                booth.line.push_back(winner.slot);
                self.members[winner.slot as usize]
                    .iter_mut()
                    .for_each(|it| it.state = State::InLine);
            }
        }
    }

    fn open(&mut self, now: Time) {
        let holding = State::Holding { until: now.saturating_add(self.rules.max_hold_time) };
        for booth in self.booths.values_mut() {
            while booth.next_opening(now, &self.rules) == now
                && let Some(slot) = booth.line.pop_front()
            {
                booth.opened_at = Past::at(now);
                self.members[slot as usize].iter_mut().for_each(|member| member.state = holding);
            }
        }
    }
}

fn booth_of(request: &Request, rules: &Rules) -> u32 {
    if rules.per_target { request.target } else { 0 }
}

fn find(members: &mut [Option<Member>], id: MemberId) -> Result<&mut Member, Error> {
    let member = members.get_mut(id.index()).and_then(Option::as_mut);
    member.filter(|member| member.id == id).ok_or(Error::StaleHandle)
}
