//! What a difficulty does to the other rows.

use alloc::vec::Vec;

use super::{Archetype, Attack, Difficulty, PoolId, Row, Weapon};
use crate::time::decimal;

/// What one of a difficulty's scales does to one field of a row.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Scaling {
    pub field: &'static str,
    pub scale: &'static str,
    pub by: f32,
    pub before: f32,
    pub after: f32,
}

/// The product of the two decimals that were typed, kept within the field's range.
fn scaled<R: Row>(field: &str, value: f32, scale: f32) -> f32 {
    let field = R::FIELDS.iter().find(|it| it.name == field);
    let (min, max) = field.map_or((0.0, f32::MAX), |field| field.bounds());
    ((decimal(value) * decimal(scale)) as f32).max(min).min(max)
}

macro_rules! scales {
    ($($(#[$doc:meta])* $row:ident { $($field:ident * $scale:ident,)* })*) => {$(
        impl $row {
            $(#[$doc])*
            pub fn under(&self, difficulty: &Difficulty) -> Self {
                let mut row = self.clone();
                $(if let Some(value) = Option::<&mut f32>::from(&mut row.$field) {
                    *value = scaled::<Self>(stringify!($field), *value, difficulty.$scale);
                })*
                row
            }

            /// What `under` does, field by field.
            #[doc(hidden)]
            pub fn scalings(&self, difficulty: &Difficulty) -> Vec<Scaling> {
                let each = [$(Option::<f32>::from(self.$field).map(|before| {
                    let (field, by) = (stringify!($field), difficulty.$scale);
                    let after = scaled::<Self>(field, before, by);
                    Scaling { field, scale: stringify!($scale), by, before, after }
                }),)*];
                each.into_iter().flatten().collect()
            }
        }
    )*};
}

scales! {
    /// This archetype as a difficulty scales it. `bullet_spread_scale` is no field of it:
    /// [`Gun`](crate::Gun) applies that.
    Archetype {
        accuracy * accuracy_scale,
        min_time_between_bursts * burst_gap_scale,
        enemy_recognition_time * recognition_time_scale,
        aim_tracking_lag * tracking_lag_scale,
        muzzle_velocity_multiplier * muzzle_velocity_scale,
    }

    /// This weapon as a difficulty scales it.
    Weapon {
        damage * damage_scale,
    }

    /// This attack as a difficulty scales it.
    Attack {
        damage * damage_scale,
    }
}

impl Difficulty {
    /// The size that this difficulty gives a pool, if it replaces the pool's own.
    pub fn tickets_of(&self, pool: PoolId) -> Option<u32> {
        self.tickets.iter().find(|&&(own, _)| own == pool).map(|&(_, size)| size)
    }
}
