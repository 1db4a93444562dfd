//! What widens a gun's circle beyond its dispersion: the range, and aim that has not settled.

use alloc::sync::Arc;

use crate::tables::Archetype;
use crate::time::{self, Time, micros};

#[derive(Clone, Debug)]
pub(super) struct Widening {
    /// Metres and factors.
    by_distance: Arc<[(f32, f32)]>,
    settle_time: Time,
    unsettled: f32,
}

impl Widening {
    pub(super) fn of(row: &Archetype) -> Self {
        Self {
            by_distance: row.spread_by_distance.clone(),
            settle_time: micros(row.aim_settle_time),
            unsettled: row.unsettled_spread,
        }
    }

    pub(super) fn at(&self, metres: f32, settled: Time) -> f32 {
        self.of_distance(metres) * self.of_time(settled)
    }

    fn of_distance(&self, metres: f32) -> f32 {
        let points = &self.by_distance;
        let (nearer, further) = points.split_at(points.partition_point(|point| point.0 <= metres));
        match (nearer.last(), further.first()) {
            (Some(&(a, low)), Some(&(b, high))) => low + (high - low) * (metres - a) / (b - a),
            (Some(&(_, level)), None) | (None, Some(&(_, level))) => level,
            (None, None) => 1.0,
        }
    }

    fn of_time(&self, settled: Time) -> f32 {
        match self.settle_time.saturating_sub(settled) {
            0 => 1.0,
            left => {
                1.0 + (self.unsettled - 1.0) * time::seconds(left) / time::seconds(self.settle_time)
            }
        }
    }
}
