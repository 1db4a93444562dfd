//! What a difficulty does to the other rows.

use super::{Archetype, Attack, Difficulty, PoolId, Row, Weapon};
use crate::time::decimal;

/// The product of the two decimals that were typed, kept within the field's range.
fn scaled<R: Row>(field: &str, value: f32, scale: f32) -> f32 {
    let field = R::FIELDS.iter().find(|it| it.name == field);
    let (min, max) = field.map_or((0.0, f32::MAX), |field| field.bounds());
    ((decimal(value) * decimal(scale)) as f32).max(min).min(max)
}

impl Archetype {
    /// This archetype as a difficulty scales it. `bullet_spread_scale` is no field of it: pass
    /// that to [`Spread::with_bullet_spread_scale`](crate::Spread::with_bullet_spread_scale).
    pub fn under(&self, difficulty: &Difficulty) -> Self {
        let scale = |field, value: Option<f32>, by| value.map(|it| scaled::<Self>(field, it, by));
        Self {
            accuracy: scale("accuracy", self.accuracy, difficulty.accuracy_scale),
            min_time_between_bursts: scale(
                "min_time_between_bursts",
                self.min_time_between_bursts,
                difficulty.burst_gap_scale,
            ),
            aim_tracking_lag: scale(
                "aim_tracking_lag",
                self.aim_tracking_lag,
                difficulty.tracking_lag_scale,
            ),
            muzzle_velocity_multiplier: scale(
                "muzzle_velocity_multiplier",
                self.muzzle_velocity_multiplier,
                difficulty.muzzle_velocity_scale,
            ),
            enemy_recognition_time: scaled::<Self>(
                "enemy_recognition_time",
                self.enemy_recognition_time,
                difficulty.recognition_time_scale,
            ),
            ..self.clone()
        }
    }
}

impl Weapon {
    /// This weapon as a difficulty scales it.
    pub fn under(&self, difficulty: &Difficulty) -> Self {
        Self { damage: scaled::<Self>("damage", self.damage, difficulty.damage_scale), ..*self }
    }
}

impl Attack {
    /// This attack as a difficulty scales it.
    pub fn under(&self, difficulty: &Difficulty) -> Self {
        Self { damage: scaled::<Self>("damage", self.damage, difficulty.damage_scale), ..*self }
    }
}

impl Difficulty {
    /// The size that this difficulty gives a pool, if it replaces the pool's own.
    pub fn tickets_of(&self, pool: PoolId) -> Option<u32> {
        self.tickets.iter().find(|&&(own, _)| own == pool).map(|&(_, size)| size)
    }
}
