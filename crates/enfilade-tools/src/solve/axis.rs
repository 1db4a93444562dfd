//! The values of one field that the search may try, and how far apart two of them are.

use crate::what_if::Tunable;

/// A value for each field. `None` leaves its cell as it is.
pub(super) type Point = Vec<Option<f64>>;

/// A range, measured by ratios where the values are large and by differences near 0: to a designer,
/// 100 is as far from 200 as 10 is from 20.
pub(super) struct Axis {
    present: Option<f64>,
    low: f64,
    high: f64,
    is_integer: bool,
    /// About where differences give way to ratios.
    knee: f64,
}

fn power_of_ten_within(size: f64) -> f64 {
    10f64.powi((size.log10() + 1e-9).floor() as i32)
}

impl Axis {
    pub(super) fn of(tunable: &Tunable) -> Self {
        Self::new(tunable.present, tunable.range, tunable.is_integer)
    }

    pub(super) fn new(present: Option<f64>, [low, high]: [f64; 2], is_integer: bool) -> Self {
        let span = (high - low).max(1e-9);
        let size = present.filter(|&value| value != 0.0);
        let knee = size.map_or(span.min(1.0).max(span / 100.0), |value| value.abs() / 2.0);
        Self { present, low, high, is_integer, knee }
    }

    fn warped(&self, value: f64) -> f64 {
        (value / self.knee).asinh()
    }

    /// The cell as it is, or else the end of the range that is nearest to that.
    pub(super) fn start(&self) -> Option<f64> {
        let outside = self.present.filter(|value| !(self.low..=self.high).contains(value));
        outside.map(|present| present.clamp(self.low, self.high))
    }

    /// How large a change a value is. To give a number to a field that has none counts as a large one.
    pub(super) fn distance(&self, value: Option<f64>) -> f64 {
        match (value, self.present) {
            (None, _) => 0.0,
            (Some(_), None) => 1.0,
            (Some(value), Some(present)) => (self.warped(value) - self.warped(present)).abs(),
        }
    }

    /// The value at a fraction of the range, rounded to about `digits` significant digits.
    pub(super) fn at(&self, part: f64, digits: i32) -> Option<f64> {
        let (low, high) = (self.warped(self.low), self.warped(self.high));
        self.rounded(self.knee * (low + part * (high - low)).sinh(), digits)
    }

    /// How far through the range a value is.
    pub(super) fn part(&self, value: Option<f64>) -> f64 {
        let (low, high) = (self.warped(self.low), self.warped(self.high));
        value
            .or(self.present)
            .map_or(0.5, |value| (self.warped(value) - low) / (high - low).max(1e-9))
    }

    /// A value moved by a fraction of the range, and at least to the next round value.
    pub(super) fn moved(&self, value: Option<f64>, by: f64, digits: i32) -> Option<f64> {
        let Some(from) = value.or(self.present) else { return self.at(0.5 + by, digits) };
        let length = self.warped(self.high) - self.warped(self.low);
        let to = self.knee * (self.warped(from) + by * length).sinh();
        let spacing = self.spacing(from, digits);
        self.rounded(from + (to - from).abs().max(spacing).copysign(by), digits)
    }

    /// The gap between neighbouring values. A narrow range gets more digits.
    fn spacing(&self, value: f64, digits: i32) -> f64 {
        let size = value.abs().max(self.knee / 2.0).min(self.high - self.low).max(1e-9);
        let spacing = power_of_ten_within(size) / 10f64.powi(digits - 1);
        if self.is_integer { spacing.max(1.0) } else { spacing }
    }

    fn rounded(&self, value: f64, digits: i32) -> Option<f64> {
        let spacing = self.spacing(value, digits);
        let steps = (value / spacing).round();
        // Dividing by a whole number gives the decimal itself, where 3 × 0.1 does not.
        let round = if spacing < 1.0 { steps / spacing.recip().round() } else { steps * spacing };
        Some(round.clamp(self.low, self.high) + 0.0).filter(|&value| Some(value) != self.present)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_round_and_in_range() {
        let accuracy = Axis::new(Some(0.33), [0.0, 1.0], false);
        assert_eq!([-1.0, 0.5, 2.0].map(|it| accuracy.at(it, 2)), [0.0, 0.26, 1.0].map(Some));
        assert_eq!(accuracy.moved(None, 1e-6, 2), Some(0.34));
        assert_eq!(accuracy.moved(Some(0.34), -1e-6, 2), None);
        assert_eq!(accuracy.moved(Some(0.34), -1e-6, 3), Some(0.339));
        assert_eq!(Axis::new(Some(9.0), [1.0, 90.0], true).moved(None, -1e-6, 3), Some(8.0));
        assert_eq!(Axis::new(Some(600.0), [600.0, 605.0], false).moved(None, 1e-6, 2), Some(600.1));
    }
}
