//! How long an enemy has had its target in sight.

use crate::save::saved_struct;
use crate::time::{NEVER, Time};

saved_struct! {
    /// The latest unbroken sight of the target, which gaps shorter than the grace do not end.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Sight {
        pub since: Time,
        /// `NEVER` while the target is in view; otherwise when the grace ends, or ended.
        pub until: Time,
        /// The total time in sight before `since`.
        pub earlier_total: Time,
    }
}

impl Sight {
    #[inline]
    pub(crate) fn holds(&self, now: Time) -> bool {
        now < self.until
    }

    #[inline]
    pub(crate) fn is_in_view(&self) -> bool {
        self.until == NEVER
    }

    /// A clock that runs only while the target is in sight. Waiting for a ticket is timed by it.
    #[inline]
    pub(crate) fn clock(&self, now: Time) -> Time {
        self.earlier_total.saturating_add(now.min(self.until).saturating_sub(self.since))
    }

    #[inline]
    pub(crate) fn update(&mut self, in_view: bool, now: Time, grace: Time) {
        if in_view && !self.holds(now) {
            *self = Self { since: now, until: NEVER, earlier_total: self.clock(now) };
        } else if in_view {
            self.until = NEVER;
        } else if self.is_in_view() {
            self.until = now.saturating_add(grace);
        }
    }
}
