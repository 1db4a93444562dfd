//! What difficulties and modifiers do to the other rows.

use alloc::vec::Vec;
use core::ops::Mul;

use super::{
    Archetype, ArchetypeId, Attack, Difficulty, Modifier, Pool, PoolId, Row, Tables, Weapon,
};
use crate::decimal::decimal;

macro_rules! shared_scales {
    ($($scale:ident),*) => {
        /// The scales of a [`Difficulty`] or a [`Modifier`], or the product of several. They are the
        /// decimals that were typed, so that a product is rounded only once.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Scales {
            $(#[doc = concat!("See [`Difficulty::", stringify!($scale), "`].")] pub $scale: f64,)*
        }

        impl Scales {
            /// The scales that change nothing.
            pub const ONE: Self = Self { $($scale: 1.0),* };
        }

        impl Mul for Scales {
            type Output = Self;

            fn mul(self, other: Self) -> Self {
                Self { $($scale: self.$scale * other.$scale),* }
            }
        }

        impl From<&Difficulty> for Scales {
            fn from(row: &Difficulty) -> Self {
                Self { $($scale: decimal(row.$scale)),* }
            }
        }

        impl From<&Modifier> for Scales {
            fn from(row: &Modifier) -> Self {
                Self { $($scale: decimal(row.$scale)),* }
            }
        }
    };
}

shared_scales! {
    accuracy_scale, bullet_spread_scale, recognition_time_scale, burst_gap_scale, tracking_lag_scale,
    muzzle_velocity_scale, damage_scale, windup_scale, mercy_damage_scale
}

/// What one scale does to one field of a row.
#[derive(Clone, Copy, Debug)]
pub struct Scaling {
    /// The row's field.
    pub field: &'static str,
    /// The field of the difficulty or the modifier.
    pub scale: &'static str,
    /// The scale's value.
    pub by: f32,
    /// The row's value as it is written.
    pub before: f32,
    /// Its value once it is scaled.
    pub after: f32,
}

/// The product with the decimal that was typed, kept within the field's range.
fn scaled<R: Row>(field: &str, value: f32, scale: f64) -> f32 {
    if scale == 1.0 {
        return value;
    }
    let field = R::FIELDS.iter().find(|it| it.name == field);
    let (min, max) = field.map_or((0.0, f32::MAX), |field| field.bounds());
    ((decimal(value) * scale) as f32).max(min).min(max)
}

macro_rules! scales {
    ($($(#[$doc:meta])* $row:ident $(unless $exempt:ident)? { $($field:ident * $scale:ident,)* })*) => {$(
        impl $row {
            $(#[$doc])*
            pub fn under(&self, difficulty: &Difficulty) -> Self {
                $(if self.$exempt { return self.clone() })?
                self.scaled(&difficulty.into())
            }

            /// This row, with each field multiplied by its scale.
            pub fn scaled(&self, scales: &Scales) -> Self {
                let mut row = self.clone();
                $(if let Some(value) = Option::<&mut f32>::from(&mut row.$field) {
                    *value = scaled::<Self>(stringify!($field), *value, scales.$scale);
                })*
                row
            }

            /// What [`Self::scaled`] does, field by field.
            pub fn scalings(&self, scales: &Scales) -> Vec<Scaling> {
                let each = [$(Option::<f32>::from(self.$field).map(|before| {
                    let (field, by) = (stringify!($field), scales.$scale);
                    let after = scaled::<Self>(field, before, by);
                    Scaling { field, scale: stringify!($scale), by: by as f32, before, after }
                }),)*];
                each.into_iter().flatten().collect()
            }
        }
    )*};
}

scales! {
    /// This archetype as a difficulty scales it. `bullet_spread_scale` is no field of it:
    /// [`Gun`](crate::Gun) applies that.
    Archetype unless ignores_difficulty {
        accuracy * accuracy_scale,
        min_time_between_bursts * burst_gap_scale,
        max_time_between_bursts * burst_gap_scale,
        enemy_recognition_time * recognition_time_scale,
        retarget_time * recognition_time_scale,
        burst_windup * windup_scale,
        off_screen_windup * windup_scale,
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
        windup * windup_scale,
    }

    /// This pool as a difficulty scales it. For its size, see [`Difficulty::tickets_of`].
    Pool {
        mercy_damage * mercy_damage_scale,
    }
}

/// The substitute of a row, the substitute of that, and so on. `pairs` is how many substitutions there
/// are. If they form a circle, it stops after one more than that.
pub fn substitutes_of<T: Copy>(
    row: T,
    pairs: usize,
    next: impl Fn(T) -> Option<T>,
) -> impl Iterator<Item = T> {
    core::iter::successors(next(row), move |&row| next(row)).take(pairs + 1)
}

impl Difficulty {
    /// Who fights in place of an archetype on this difficulty: itself, as a rule. A substitute may
    /// have a substitute in turn, and an archetype that ignores difficulty has none.
    pub fn stand_in(&self, archetype: ArchetypeId, tables: &Tables) -> ArchetypeId {
        let is_exempt = |id| tables.archetypes().get(id).is_some_and(|it| it.ignores_difficulty);
        let next =
            |id| self.substitutes.iter().find(|it| it.0 == id && !is_exempt(id)).map(|it| it.1);
        // The bake refuses a circle, but a file may come from elsewhere.
        substitutes_of(archetype, self.substitutes.len(), next).last().unwrap_or(archetype)
    }

    /// The size that this difficulty gives a pool, if it replaces the pool's own.
    pub fn tickets_of(&self, pool: PoolId) -> Option<u32> {
        self.tickets.iter().find(|&&(own, _)| own == pool).map(|&(_, size)| size)
    }
}
