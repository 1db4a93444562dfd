//! The state of a burst or an attack that is under way.

use glam::Vec3;

use super::Interruption;
use crate::enums::named_enum;
use crate::save::saved_struct;
use crate::time::{NEVER, Time};

saved_struct! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Turn {
        pub cause: TurnCause,
        pub stage: Stage,
        /// When the stage ends; `NEVER` if the ledger or the game will say.
        pub next: Time,
        /// When the windup started. A burst's first shot moves it on.
        pub opened_at: Time,
        /// When the windup ends, unless the game prolongs it.
        pub windup_ends: Time,
        /// Where the target was when the attack started, or was thrown.
        pub point: Vec3,
        /// The index of the move in its loadout.
        pub choice: u32,
        /// The shots of this burst so far.
        pub fired: u16,
        /// This burst has this many shots fewer than the longest.
        pub shortfall: u16,
        /// How long the game has delayed its earlier stages.
        pub delay: Time = 0,
    } + unsaved {
        /// Why it must end at once.
        pub interruption: Option<Interruption> = None,
    }
}

named_enum! {
    /// Why an enemy is taking a turn.
    pub(super) enum TurnCause {
        Ticket = "ticket",
        Order = "order",
        /// It was denied a ticket, and fires to miss.
        Fallback = "fallback",
    }
}

named_enum! {
    pub(super) enum Stage {
        /// Waiting for the stagger or, with an order, for its gun to be ready.
        Granted = "granted",
        WindingUp = "winding_up",
        /// Before its next shot.
        Firing = "firing",
        /// After the last shot, or the landing.
        Finishing = "finishing",
    }
}

impl Turn {
    pub(super) fn new(cause: TurnCause, choice: usize, now: Time) -> Self {
        Self {
            cause,
            stage: Stage::Granted,
            next: if cause == TurnCause::Ticket { NEVER } else { now },
            opened_at: now,
            windup_ends: now,
            choice: choice as u32,
            ..Self::default()
        }
    }

    pub(super) fn has_started(&self) -> bool {
        self.stage != Stage::Granted
    }

    /// Whether it is an order that has not started. A change of target or sight does not end that.
    pub(super) fn is_new_order(&self) -> bool {
        self.cause == TurnCause::Order && !self.has_started()
    }

    /// When the stage would end, had the game not delayed it.
    #[inline]
    pub(super) fn due(&self) -> Time {
        if self.stage == Stage::WindingUp { self.windup_ends } else { self.next }
    }

    /// Counts how late its stage ends.
    #[inline]
    pub(super) fn note_delay(&mut self, end: Time) {
        self.delay = self.delay.saturating_add(end.saturating_sub(self.due()));
    }

    pub(super) fn has_shots_left(&self, longest_burst: u32) -> bool {
        u32::from(self.fired) + u32::from(self.shortfall) < longest_burst
    }
}
