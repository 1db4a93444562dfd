//! What a designer says must stay true of a fight.

use enfilade_runtime::tables::Field;

use crate::fields;

/// What a bound is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The median, in seconds.
    TimeToKill,
    /// The part of the runs that the player wins or, if he does not shoot, outlives.
    Survival,
    /// Its p90.
    PeakDamage,
    /// The mean of a run.
    DamageTaken,
    /// The median, in seconds, of the runs in which the player does not die.
    TimeToClear,
}

impl Figure {
    /// Its key in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TimeToKill => "time_to_kill",
            Self::Survival => "survival",
            Self::PeakDamage => "peak_damage",
            Self::DamageTaken => "damage_taken",
            Self::TimeToClear => "time_to_clear",
        }
    }
}

/// One of an encounter's bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// Its field of Encounters.
    pub field: &'static str,
    /// What it is on.
    pub figure: Figure,
    /// Whether the figure must be at least the value, rather than at most.
    pub is_min: bool,
    /// The designer's number.
    pub value: f64,
}

impl Bound {
    /// Each field that sets a bound, its figure, and whether it is a minimum.
    pub const FIELDS: [(Field<'static>, Figure, bool); 9] = [
        (fields::MIN_TIME_TO_KILL, Figure::TimeToKill, true),
        (fields::MAX_TIME_TO_KILL, Figure::TimeToKill, false),
        (fields::MIN_SURVIVAL, Figure::Survival, true),
        (fields::MAX_SURVIVAL, Figure::Survival, false),
        (fields::MAX_PEAK_DAMAGE, Figure::PeakDamage, false),
        (fields::MIN_DAMAGE_TAKEN, Figure::DamageTaken, true),
        (fields::MAX_DAMAGE_TAKEN, Figure::DamageTaken, false),
        (fields::MIN_TIME_TO_CLEAR, Figure::TimeToClear, true),
        (fields::MAX_TIME_TO_CLEAR, Figure::TimeToClear, false),
    ];

    /// The bounds of an encounter whose fields have these numbers.
    pub fn all(number: impl Fn(&str) -> Option<f64>) -> Vec<Self> {
        let mut bounds = Vec::new();
        for (Field { name: field, .. }, figure, is_min) in Self::FIELDS {
            bounds.extend(number(field).map(|value| Self { field, figure, is_min, value }));
        }
        bounds
    }

    /// Whether a figure keeps to it. The bound may have been through an `f32`.
    pub fn admits(&self, figure: f64) -> bool {
        let slack = 1e-7 * self.value;
        if self.is_min { figure >= self.value - slack } else { figure <= self.value + slack }
    }
}
