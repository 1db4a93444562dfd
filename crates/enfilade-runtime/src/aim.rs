//! Where a target was, and so where an enemy with tracking lag and lead aims.

use core::time::Duration;

use glam::Vec3;

use crate::Error;
use crate::time::{self, Time};

/// Samples are kept at least this far apart, so that a fixed number of them reaches back past the
/// longest lag, 2 s, at any frame rate. At 60 fps and below every frame is kept.
const SPACING: Time = 16_000;
const SAMPLES: usize = 128;

/// Over less time than this, a change of position is mostly rounding.
const SHORTEST_SLOPE: Time = 1000;

/// Past this, the square of a distance could overflow.
const FURTHEST: f32 = 1e15;

pub(crate) fn is_a_place(position: Vec3) -> bool {
    position.to_array().iter().all(|axis| axis.abs() <= FURTHEST)
}

pub(crate) fn place(position: impl Into<[f32; 3]>) -> Result<Vec3, Error> {
    Some(Vec3::from(position.into()))
        .filter(|&it| is_a_place(it))
        .ok_or(Error::OutOfRange("position"))
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub time: Time,
    pub position: Vec3,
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

impl AimHistory {
    /// A history with nothing in it.
    pub fn new() -> Self {
        Self { ring: [Sample::default(); SAMPLES], newest: 0, count: 0 }
    }

    /// Notes where the target is, once a frame. A position that is not finite is refused, and a
    /// time before the last one starts the history afresh.
    pub fn record(&mut self, time: Duration, position: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.push(Sample { time: time::of_duration(time), position: place(position)? });
        Ok(())
    }

    /// Forgets everything. Call it on a teleport, so that nobody aims at the way between.
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Where to aim a shot fired `now`: at where the target was `lag` ago, plus `lead` times the
    /// way that it would go in the lag and the bullet's flight. `speed` is `None` for hitscan.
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

    pub(crate) fn push(&mut self, sample: Sample) {
        if self.back(0).is_some_and(|newest| sample.time < newest.time) {
            self.clear();
        }
        let replaces = match (self.back(0), self.back(1)) {
            (Some(newest), _) if newest.time == sample.time => true,
            (Some(newest), Some(before)) => newest.time - before.time < SPACING,
            _ => false,
        };
        if !replaces {
            self.newest = (self.newest + 1) % SAMPLES;
            self.count = (self.count + 1).min(SAMPLES);
        }
        self.ring[self.newest] = sample;
    }

    fn back(&self, steps: usize) -> Option<&Sample> {
        (steps < self.count).then(|| &self.ring[(self.newest + SAMPLES - steps) % SAMPLES])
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
        let (seen, velocity) = match now.checked_sub(lag) {
            Some(then) => self.motion_at(then)?,
            None => (self.samples().next()?.position, Vec3::ZERO),
        };
        let flight = speed.map_or(0.0, |speed| libm::sqrtf(seen.distance_squared(muzzle)) / speed);
        let led = seen + velocity * (lead * (time::seconds(lag) + flight));
        Some(if is_a_place(led) { led } else { seen })
    }

    /// The position and velocity at an instant. Nothing is extrapolated.
    fn motion_at(&self, time: Time) -> Option<(Vec3, Vec3)> {
        let newest = self.back(0)?;
        let steps =
            (1..self.count).find(|&steps| self.back(steps).is_some_and(|it| it.time <= time));
        let Some(steps) = steps else { return Some((self.samples().next()?.position, Vec3::ZERO)) };
        let (a, b) = (self.back(steps)?, self.back(steps - 1)?);

        let position = if time >= newest.time {
            newest.position
        } else {
            // In this form a still target stays exact.
            let part = (time - a.time) as f32 / (b.time - a.time) as f32;
            a.position + (b.position - a.position) * part
        };
        let from = self.back(steps + 1).filter(|_| b.time - a.time < SHORTEST_SLOPE).unwrap_or(a);
        Some((position, (b.position - from.position) / time::seconds(b.time - from.time)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three seconds of running along x at 5 m/s, 30 m from the origin.
    fn running(frame: Time) -> AimHistory {
        let mut history = AimHistory::new();
        for time in (0..=3_000_000).step_by(frame as usize) {
            history.push(Sample { time, position: Vec3::new(time as f32 * 5e-6, 0.0, 30.0) });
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
        let muzzle = Vec3::new(14.5, 0.0, 0.0);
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
        history.clear();
        history.push(Sample { time: 3_010_000, position: Vec3::Y });
        assert_eq!(history.aim(3_010_000, Vec3::ZERO, 500_000, 1.0, Some(9.0)), Some(Vec3::Y));
    }
}
