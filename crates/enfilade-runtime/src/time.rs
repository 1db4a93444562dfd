//! Time in whole microseconds, so that every frame rate and platform agrees on it.

use core::time::Duration;

use crate::decimal::decimal;

/// An instant since the start, or a length of time, in microseconds.
pub(crate) type Time = u64;

/// Later than every instant. Sums saturate, so they stay `NEVER`.
pub(crate) const NEVER: Time = Time::MAX;

/// The clock stops here, so that every fight can be saved and restored.
pub(crate) const LATEST: Time = NEVER / 2 - 1;

/// A step is cut to this, so that an absurdly long one still returns.
const LONGEST_STEP: Duration = Duration::from_secs(24 * 60 * 60);

/// As an `f32`, 0.2 s is 3 ns too long, which is enough to miss a rescoring.
pub(crate) fn micros(seconds: f32) -> Time {
    libm::round(decimal(seconds) * 1e6) as Time
}

pub(crate) fn seconds(time: Time) -> f32 {
    // Through i64, which converts in one instruction.
    (time.min(i64::MAX as Time) as i64) as f32 * 1e-6
}

pub(crate) fn of_duration(duration: Duration) -> Time {
    duration.as_micros().try_into().unwrap_or(NEVER)
}

/// When something last happened, if it ever has. Half the size of an `Option<Time>`, and sorts
/// like one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LastTime(pub u64);

impl LastTime {
    pub(crate) fn at(time: Time) -> Self {
        Self(time.saturating_add(1))
    }

    pub(crate) fn time(self) -> Option<Time> {
        self.0.checked_sub(1)
    }

    /// The end of a wait that began then; 0 if it never happened.
    #[inline]
    pub(crate) fn plus(self, wait: Time) -> Time {
        self.time().map_or(0, |time| time.saturating_add(wait))
    }
}

/// Adds up steps, and carries their odd nanoseconds so that it does not drift from the game's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub now: Time,
    pub nanos: u32,
}

impl Clock {
    /// The end of a step. The caller moves `now` there, from one due instant to the next.
    pub(crate) fn end_of(&mut self, step: Duration) -> Time {
        let nanos = step.min(LONGEST_STEP).as_nanos() as u64 + u64::from(self.nanos);
        self.nanos = (nanos % 1000) as u32;
        self.now.saturating_add(nanos / 1000).min(LATEST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_the_decimals_that_were_typed() {
        let typed = [0.2, 0.075, 100.1, 599.999, 0.000_000_4, 1.0 / 3.0];
        assert_eq!(typed.map(micros), [200_000, 75_000, 100_100_000, 599_999_000, 0, 333_333]);
    }

    #[test]
    fn the_clock_does_not_drift() {
        let mut clock = Clock::default();
        for _ in 0..144 * 60 {
            clock.now = clock.end_of(Duration::from_secs_f64(1.0 / 144.0));
        }
        assert!(clock.now.abs_diff(60_000_000) < 5);
    }
}
