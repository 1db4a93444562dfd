//! A number over time, kept as the corners of a line.

use serde::{Serialize, Serializer};

/// Millimetres and milliseconds are enough to draw with, and keep a page small.
pub(crate) fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3
}

/// How far the line may stray from a sample.
const TOLERANCE: f64 = 0.002;

#[derive(Clone, Debug, Default)]
pub(crate) struct Track {
    /// Seconds and values.
    corners: Vec<[f64; 2]>,
    /// The slopes between which the last stretch stays close to every sample that it replaces.
    slopes: [f64; 2],
}

impl Track {
    /// Samples must come in order of time.
    pub(crate) fn push(&mut self, time: f64, value: f64) {
        let slopes_from = |[start, from]: [f64; 2]| {
            [-TOLERANCE, 0.0, TOLERANCE].map(|slack| (value + slack - from) / (time - start))
        };
        if let [.., before, last] = &mut self.corners[..] {
            let ([low, slope, high], [least, most]) = (slopes_from(*before), self.slopes);
            if (least..=most).contains(&slope) {
                (*last, self.slopes) = ([time, value], [least.max(low), most.min(high)]);
                return;
            }
        }
        if let Some([low, _, high]) = self.corners.last().copied().map(slopes_from) {
            self.slopes = [low, high];
        }
        self.corners.push([time, value]);
    }

    /// Holds the last value up to this time, and then takes another at once.
    pub(crate) fn jump(&mut self, time: f64, value: f64) {
        let Some(&[last_time, last]) = self.corners.last() else { return self.push(time, value) };
        if time > last_time {
            self.push(time, last);
        }
        self.corners.push([time.max(last_time), value]);
        // No slope is between these, so the jump's corners stay.
        self.slopes = [f64::INFINITY, f64::NEG_INFINITY];
    }

    /// Drops the corners that the line from this time on does not need.
    pub(crate) fn forget_before(&mut self, time: f64) {
        let next = self.corners.partition_point(|corner| corner[0] <= time);
        self.corners.drain(..next.saturating_sub(2));
    }

    /// There must be a sample. Outside their times, the nearest holds.
    pub(crate) fn at(&self, time: f64) -> f64 {
        let next = self.corners.partition_point(|corner| corner[0] <= time).max(1);
        let [start, from] = self.corners[next - 1];
        let between =
            |[end, to]: &[f64; 2]| from + (to - from) * (time - start).max(0.0) / (end - start);
        self.corners.get(next).map_or(from, between)
    }
}

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.corners.iter().map(|corner| corner.map(rounded)))
    }
}

#[test]
fn straight_stretches_keep_only_their_ends_and_a_curve_stays_close() {
    let times = || (0..=240).map(|frame| f64::from(frame) / 60.0);
    let (mut zigzag, mut curve) = (Track::default(), Track::default());
    for time in times() {
        zigzag.push(time, 5.0 * (time - 2.0).abs());
        curve.push(time, time.sin());
    }
    assert_eq!(zigzag.corners, [[0.0, 10.0], [2.0, 0.0], [4.0, 10.0]]);
    assert!(curve.corners.len() < 60);
    assert!(times().all(|time| (curve.at(time) - time.sin()).abs() <= TOLERANCE));
}

#[test]
fn a_jump_has_no_values_between_its_two() {
    let mut health = Track::default();
    health.push(0.0, 100.0);
    health.push(1.0, 100.0);
    health.jump(1.5, 55.0);
    health.push(2.0, 55.0);
    health.jump(2.0, 10.0);
    health.push(2.0, 10.0);
    health.push(3.0, 10.0);
    let times = [1.25, 1.499, 1.5, 1.999, 2.0, 2.5];
    assert_eq!(times.map(|time| health.at(time)), [100.0, 100.0, 55.0, 55.0, 10.0, 10.0]);
}
