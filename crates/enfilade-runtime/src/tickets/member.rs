//! Where one enemy stands with a [`TicketPool`](super::TicketPool).

use alloc::collections::BTreeMap;

use super::{Booth, Request, Rules};
use crate::MemberId;
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Idle,
    Asking { since: Time },
    InLine,
    Holding { until: Time },
    Expired,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: MemberId,
    pub state: State,
    pub request: Request,
    /// The key of the booth that it asks at.
    pub booth: u32,
    /// The time that it had waited when it last lost sight.
    pub waited: Time,
    /// Since when it has waited on top of that; `NEVER` while its target is out of sight.
    pub waiting_since: Time,
}

impl Member {
    pub(super) fn waited(&self, now: Time) -> Time {
        self.waited + now.saturating_sub(self.waiting_since)
    }

    pub(super) fn score(&self, now: Time, rules: &Rules) -> f32 {
        let Request { priority, on_screen, distance, .. } = self.request;
        rules.score(priority, self.waited(now), on_screen, distance)
    }

    /// Takes its request or its ticket to another booth.
    pub(super) fn move_to(&mut self, key: u32, booths: &mut BTreeMap<u32, Booth>) {
        let (old, slot) = (core::mem::replace(&mut self.booth, key), self.id.index());
        let has_ticket = matches!(self.state, State::InLine | State::Holding { .. });
        let cost = if has_ticket { self.request.cost } else { 0 };
        if let Some(booth) = booths.get_mut(&old).filter(|_| old != key) {
            booth.held -= cost;
            booth.leave_line(slot);
            let booth = booths.entry(key).or_default();
            booth.held += cost;
            booth.line.extend((self.state == State::InLine).then_some(slot as u32));
        }
    }

    /// Withdraws its request, or gives back its ticket.
    pub(super) fn release(&mut self, booth: &mut Booth, now: Time, rules: &Rules) {
        let state = core::mem::replace(&mut self.state, State::Idle);
        if matches!(state, State::InLine | State::Holding { .. }) {
            booth.leave_line(self.id.index());
            booth.give_back(self.request.cost, state != State::InLine, now, rules);
            (self.waited, self.waiting_since) = (0, self.waiting_since.max(now));
        }
    }
}
