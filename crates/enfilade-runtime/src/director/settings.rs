//! How a fight starts.

use crate::tables::DifficultyId;

/// How a fight starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed and inputs give the same events, bit for bit, on every platform.
    pub seed: u64,
    /// How many of the game's units of length make a metre: 100 for Unreal. From 0.001 to a million.
    pub units_per_metre: f32,
    /// With none, the rows apply as they are written.
    pub difficulty: Option<DifficultyId>,
    /// Which way is up, for weapons whose spread is flattened: y, unless it is set. In a 2D game it
    /// points out of the plane.
    pub up: [f32; 3],
}

impl Settings {
    /// A fight with this seed, in metres, with no difficulty.
    pub fn new(seed: u64) -> Self {
        Self { seed, units_per_metre: 1.0, difficulty: None, up: [0.0, 1.0, 0.0] }
    }

    /// These settings, in another unit of length.
    pub fn with_units_per_metre(self, units_per_metre: f32) -> Self {
        Self { units_per_metre, ..self }
    }

    /// These settings, in a world where another way is up.
    pub fn with_up(self, up: impl Into<[f32; 3]>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// These settings, with another difficulty.
    pub fn with_difficulty(self, difficulty: Option<DifficultyId>) -> Self {
        Self { difficulty, ..self }
    }
}
