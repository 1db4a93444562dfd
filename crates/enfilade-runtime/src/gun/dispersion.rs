//! The one place where a spread is put together from its parts.

use crate::Spread;
use crate::tables::{Archetype, Weapon};

/// The parts of a spread that stay the same from shot to shot. The C ABI hands them to the game.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Dispersion {
    pub degrees: f32,
    pub accuracy: f32,
    pub max_bullet_spread: f32,
    pub bullet_spread_scale: f32,
}

impl Dispersion {
    /// In metres, with no difficulty.
    pub(crate) fn of(archetype: &Archetype, weapon: &Weapon) -> Self {
        Self {
            degrees: weapon.spread,
            accuracy: archetype.accuracy.unwrap_or(0.0),
            max_bullet_spread: archetype.max_bullet_spread,
            bullet_spread_scale: 1.0,
        }
    }

    #[inline]
    pub fn spread(&self, recoil: f32, spread_scale: f32) -> Spread {
        Spread::new(self.degrees.max(0.0) + recoil.max(0.0), self.accuracy)
            .with_max_bullet_spread(self.max_bullet_spread)
            .with_spread_scale(spread_scale)
            .with_bullet_spread_scale(self.bullet_spread_scale)
    }
}
