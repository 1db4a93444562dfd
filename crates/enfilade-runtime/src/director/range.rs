//! The distances at which a move can be made, and the advice that follows from them. Distances
//! here are squared, in the game's units.

use super::Advice;

/// Distances are inclusive, give or take this many metres.
const SLACK: f32 = 0.001;

/// The squared distances from `near` to `far`, inclusive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub near: f32,
    pub far: f32,
}

impl Band {
    /// Every finite distance.
    pub(super) const ALL: Self = Self { near: 0.0, far: f32::MAX };
    pub(super) const EMPTY: Self = Self { near: f32::MAX, far: 0.0 };

    fn of_metres(min: f32, max: f32, units_per_metre: f32) -> Self {
        let edges = [(min - SLACK).max(0.0), max + SLACK];
        let [near, far] = edges.map(|metres| metres * units_per_metre).map(|units| units * units);
        Self { near, far }
    }

    #[inline]
    pub(super) fn contains(self, distance: f32) -> bool {
        (self.near <= distance) & (distance <= self.far)
    }

    /// Narrows this band round `distance`, so that it crosses neither edge of `other`.
    #[inline]
    pub(super) fn clear_of(self, other: Self, distance: f32) -> Self {
        let (near, far) = if distance < other.near {
            (0.0, other.near.next_down())
        } else if distance > other.far {
            (other.far.next_up(), f32::MAX)
        } else {
            (other.near, other.far)
        };
        Self { near: self.near.max(near), far: self.far.min(far) }
    }
}

/// A move's distances. With only one band, an enemy that follows a target along its edge would
/// stop and start in every frame, and finish nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// Where the move can start.
    pub start: Band,
    /// Wider: where it goes on once it has started.
    pub leeway: Band,
    /// Narrower: where an enemy that is advised to move can stop.
    pub stop: Band,
}

impl Reach {
    pub(super) fn new(min: f32, max: f32, units_per_metre: f32) -> Self {
        let outward = |edge: f32| (0.1 * edge).max(0.5);
        let inward = |edge: f32| (0.1 * edge).max(1.0).min((max - min).max(0.0) / 3.0);
        Self {
            start: Band::of_metres(min, max, units_per_metre),
            leeway: Band::of_metres(min - outward(min), max + outward(max), units_per_metre),
            stop: Band::of_metres(min + inward(min), max - inward(max), units_per_metre),
        }
    }

    /// Whether an enemy that was given this advice can stop at this distance.
    #[inline]
    fn satisfies(&self, advice: Advice, distance: f32) -> bool {
        self.start.contains(distance)
            && match advice {
                Advice::Hold => true,
                Advice::Advance => distance <= self.stop.far,
                Advice::Retreat => distance >= self.stop.near,
            }
    }
}

/// How an enemy should move to have its target within one of these reaches. `last` is the advice
/// that it is following.
#[inline]
pub(super) fn advise<'a>(
    mut reaches: impl Iterator<Item = &'a Reach> + Clone,
    distance: f32,
    last: Advice,
) -> Advice {
    if !distance.is_finite() || reaches.clone().any(|reach| reach.satisfies(last, distance)) {
        Advice::Hold
    } else if reaches.clone().any(|reach| reach.start.contains(distance)) {
        last
    } else if reaches.any(|reach| distance > reach.start.far) {
        Advice::Advance
    } else {
        Advice::Retreat
    }
}
