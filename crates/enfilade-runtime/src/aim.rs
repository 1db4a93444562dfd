//! Where a target was, and so where an enemy with tracking lag and lead aims.

use alloc::vec::Vec;
use core::time::Duration;

use glam::Vec3;

use crate::save::{saved_as, saved_struct};
use crate::time::{self, Time};
use crate::{Error, checked};

/// Samples are kept this far apart on average, so that a fixed number of them reaches back past
/// the longest lag, 2 s, at any frame rate. At 60 fps and below every frame is kept.
const SPACING: Time = 16_000;
const SAMPLES: usize = 136;

/// Velocity is taken over this long, which evens out positions that come a frame early or late.
const VELOCITY_WINDOW: Time = 100_000;

/// A position that repeats for less than this is waiting for the next physics tick or packet. For
/// longer, and the target has stopped.
const LONGEST_TICK: Time = 150_000;

/// Over less time than this, a change of position is mostly rounding.
const SHORTEST_SLOPE: Time = 1000;

/// A target is led in full up to this part of the bullet's speed, which is a lead of 42° at most.
const FASTEST_LED: f32 = 2.0 / 3.0;

saved_struct! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Sample {
        pub time: Time,
        pub position: Vec3,
        /// `None` unless the game gave it.
        pub velocity: Option<Vec3>,
        /// The target's latest teleport. Nothing is interpolated across one.
        pub jumped_at: Time = 0,
    }
}

/// The last two seconds of one target's movement. It never allocates.
///
/// ```
/// use core::time::Duration;
///
/// let mut history = enfilade_runtime::AimHistory::new();
/// history.record(Duration::from_secs(0), [0.0, 0.0, 20.0])?;
/// history.record(Duration::from_secs(1), [4.0, 0.0, 20.0])?;
/// let (now, lag) = (Duration::from_secs(1), Duration::from_millis(250));
/// assert_eq!(history.aim_point(now, [0.0; 3], lag, 0.0, None), Some([3.0, 0.0, 20.0]));
/// # Ok::<(), enfilade_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AimHistory {
    ring: [Sample; SAMPLES],
    newest: usize,
    count: usize,
}

impl Default for AimHistory {
    fn default() -> Self {
        Self::new()
    }
}

saved_as! { AimHistory => Vec<Sample>,
    blank: Self::new(),
    to: |history| history.samples().copied().collect(),
    from: |samples| {
        let mut history = Self::new();
        samples.iter().for_each(|&sample| history.push(sample));
        samples.is_sorted_by(|earlier, later| earlier.time < later.time).then_some(history)
    }
}

impl AimHistory {
    /// A history with nothing in it.
    pub fn new() -> Self {
        Self { ring: [Sample::default(); SAMPLES], newest: 0, count: 0 }
    }

    /// Notes where the target is, once a frame, even if its position changes less often. A position
    /// that is not finite is refused, and a time before the last one starts the history afresh.
    pub fn record(&mut self, time: Duration, position: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.note(time::of_duration(time), checked::position(position)?, None, false);
        Ok(())
    }

    /// As [`Self::record`], with the velocity to lead by, in units a second.
    pub fn record_with_velocity(
        &mut self,
        time: Duration,
        position: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        let velocity = Some(checked::velocity(velocity)?);
        self.note(time::of_duration(time), checked::position(position)?, velocity, false);
        Ok(())
    }

    /// As [`Self::record`], for a target that has just teleported. Enemies aim at its old place until
    /// their lag has passed, and never at the way between.
    pub fn record_teleport(
        &mut self,
        time: Duration,
        position: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        self.note(time::of_duration(time), checked::position(position)?, None, true);
        Ok(())
    }

    /// Adds an offset to every position, when the world's origin moves.
    pub fn shift(&mut self, offset: impl Into<[f32; 3]>) -> Result<(), Error> {
        let offset = checked::position(offset)?;
        for sample in &mut self.ring {
            sample.position = checked::shifted(sample.position, offset);
        }
        Ok(())
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Where to aim a shot fired `now`: at where the target was `lag` ago, plus `lead` times the
    /// way that it would go from there until the bullet meets it. A target that is nearly as fast as
    /// the bullet is led less. `speed` is `None` for hitscan.
    /// Gives `None` if nothing has been recorded.
    pub fn aim_point(
        &self,
        now: Duration,
        muzzle: impl Into<[f32; 3]>,
        lag: Duration,
        lead: f32,
        speed: Option<f32>,
    ) -> Option<[f32; 3]> {
        let (now, lag) = (time::of_duration(now), time::of_duration(lag));
        self.aim(now, muzzle.into().into(), lag, lead, speed).map(Vec3::into)
    }

    /// Takes a sample, unless it only repeats where a moving target last was.
    #[inline]
    pub(crate) fn note(&mut self, time: Time, position: Vec3, velocity: Option<Vec3>, jumps: bool) {
        let Some(newest) = self.back(0).filter(|newest| newest.time <= time) else {
            self.clear();
            return self.push(Sample { time, position, velocity, jumped_at: 0 });
        };
        let jumped_at = if jumps { time } else { newest.jumped_at };
        let (sample, before) = (Sample { time, position, velocity, jumped_at }, self.back(1));
        if !jumps
            && sample.position == newest.position
            && before.is_some_and(|before| before.position != newest.position)
            && sample.time - newest.time < LONGEST_TICK
            && sample.velocity != Some(Vec3::ZERO)
        {
            return;
        }
        let is_crowded = |before: &Sample| {
            newest.time - before.time < SPACING && sample.time - before.time < 2 * SPACING
        };
        let replaces = newest.time == sample.time || before.is_some_and(is_crowded);
        if replaces { self.ring[self.newest] = sample } else { self.push(sample) }
    }

    /// Keeps a sample as it is. It must be later than the last.
    #[inline]
    fn push(&mut self, sample: Sample) {
        self.newest = if self.newest + 1 < SAMPLES { self.newest + 1 } else { 0 };
        self.count = (self.count + 1).min(SAMPLES);
        self.ring[self.newest] = sample;
    }

    #[inline]
    fn back(&self, steps: usize) -> Option<&Sample> {
        let place = if steps <= self.newest { self.newest } else { self.newest + SAMPLES };
        (steps < self.count).then(|| &self.ring[place - steps])
    }

    /// Oldest first.
    pub(crate) fn samples(&self) -> impl Iterator<Item = &Sample> {
        (0..self.count).rev().filter_map(|steps| self.back(steps))
    }

    pub(crate) fn aim(
        &self,
        now: Time,
        muzzle: Vec3,
        lag: Time,
        lead: f32,
        speed: Option<f32>,
    ) -> Option<Vec3> {
        let then = now.saturating_sub(lag);
        let seen = self.at(then)?;
        if lead == 0.0 {
            return Some(seen.position);
        }
        let velocity = self.velocity_at(seen);
        let behind = time::seconds(lag.min(time::LATEST) + age(seen, then));
        let offset = seen.position + velocity * behind - muzzle;
        let flight = speed.map_or(0.0, |speed| lead_time(offset, velocity, speed));
        let led = seen.position + velocity * (lead * (behind + flight));
        Some(if checked::is_in_range(led) { led } else { seen.position })
    }

    /// Where the target is now, with no lag, and its velocity.
    pub(crate) fn present(&self, now: Time) -> Option<(Vec3, Vec3)> {
        let seen = self.at(now)?;
        let velocity = self.velocity_at(seen);
        Some((seen.position + velocity * time::seconds(age(seen, now)), velocity))
    }

    /// The target at an instant, or else at the nearest one that is known.
    fn at(&self, time: Time) -> Option<Sample> {
        let mut later = self.back(0)?;
        for earlier in (1..self.count).map_while(|steps| self.back(steps)) {
            if later.time <= time {
                break;
            }
            if earlier.time < time && earlier.time < later.jumped_at {
                return Some(if time < later.jumped_at {
                    *earlier
                } else {
                    Sample { time, ..*later }
                });
            }
            if earlier.time < time {
                // Written so that a target that stands still keeps its exact position.
                let part = (time - earlier.time) as f32 / (later.time - earlier.time) as f32;
                let position = earlier.position + (later.position - earlier.position) * part;
                return Some(Sample { time, position, ..*earlier });
            }
            later = earlier;
        }
        Some(*later)
    }

    fn velocity_at(&self, seen: Sample) -> Vec3 {
        let measured = || {
            let before = self.at(seen.time.saturating_sub(VELOCITY_WINDOW).max(seen.jumped_at))?;
            let span = seen.time.checked_sub(before.time).filter(|&span| span >= SHORTEST_SLOPE)?;
            Some((seen.position - before.position) / time::seconds(span))
        };
        seen.velocity.or_else(measured).unwrap_or(Vec3::ZERO)
    }
}

/// How old a sample is, up to one tick of the game's physics: any older, and the target has stopped.
fn age(sample: Sample, now: Time) -> Time {
    now.saturating_sub(sample.time).min(LONGEST_TICK)
}

/// The seconds of its movement by which to lead a target at this offset: the time until a bullet meets
/// it. That time has no bound as the target nears the bullet's speed, so a fast target is led less.
fn lead_time(offset: Vec3, velocity: Vec3, speed: f32) -> f32 {
    let part = (FASTEST_LED * FASTEST_LED / (velocity / speed).length_squared()).min(1.0);
    let distance = libm::sqrtf(offset.length_squared());
    // The lesser root of |offset + velocity · t| = speed · t, in the form that keeps its precision.
    let relative = velocity * part / speed;
    let away = offset.dot(relative) / distance;
    let closing = libm::sqrtf(away * away + 1.0 - relative.length_squared()) - away;
    part * distance / speed / if closing > 0.0 { closing } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three seconds of running along x at 5 m/s, 30 m from the origin.
    fn running(frame: Time) -> AimHistory {
        let mut history = AimHistory::new();
        for time in (0..=3_000_000).step_by(frame as usize) {
            let position = Vec3::new(time as f32 * 5e-6, 0.0, 30.0);
            history.note(time, position, None, false);
        }
        history
    }

    #[test]
    fn the_longest_lag_is_remembered_at_any_frame_rate() {
        for frame in [100, 1000, 8000, 15_000, 40_000, 1_000_000] {
            let aim = running(frame).aim(3_000_000, Vec3::ZERO, 2_000_000, 0.0, None).unwrap();
            assert!((aim.x - 5.0).abs() < 1e-4, "{frame} µs: {aim}");
        }
    }

    #[test]
    fn lead_covers_the_lag_and_the_flight() {
        let muzzle = Vec3::new(16.0, 0.0, 0.0);
        let aim =
            |lead, speed| running(10_000).aim(3_000_000, muzzle, 100_000, lead, speed).unwrap().x;
        for (lead, speed, x) in
            [(1.0, None, 15.0), (1.0, Some(150.0), 16.0), (0.5, Some(150.0), 15.25)]
        {
            assert!((aim(lead, speed) - x).abs() < 1e-3, "{lead} {speed:?}");
        }
        assert_eq!(aim(1.0, Some(0.0)), aim(0.0, None));
    }

    #[test]
    fn a_teleport_leaves_no_trail() {
        let mut history = running(10_000);
        history.note(3_010_000, Vec3::Y, None, true);
        let aim = |now, lead| history.aim(now, Vec3::ZERO, 500_000, lead, Some(9.0)).unwrap();
        assert_eq!(aim(3_509_999, 0.0), Vec3::new(15.0, 0.0, 30.0));
        assert_eq!(aim(3_510_000, 1.0), Vec3::Y);
    }
}
