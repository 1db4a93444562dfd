//! What a designer says must stay true of a fight.

/// What a bound is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The median, in seconds.
    TimeToKill,
    /// The part of the runs that he outlives.
    Survival,
    /// Its p90.
    PeakDamage,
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
    /// The bounds of an encounter whose fields have these numbers.
    pub fn all(number: impl Fn(&str) -> Option<f64>) -> Vec<Self> {
        let fields = [
            ("min_time_to_kill", Figure::TimeToKill, true),
            ("max_time_to_kill", Figure::TimeToKill, false),
            ("min_survival", Figure::Survival, true),
            ("max_survival", Figure::Survival, false),
            ("max_peak_damage", Figure::PeakDamage, false),
        ];
        let bound =
            |(field, figure, is_min)| Some(Self { field, figure, is_min, value: number(field)? });
        fields.into_iter().filter_map(bound).collect()
    }

    /// Whether a figure keeps to it. The bound may have been through an `f32`.
    pub fn admits(&self, figure: f64) -> bool {
        let slack = 1e-7 * self.value;
        if self.is_min { figure >= self.value - slack } else { figure <= self.value + slack }
    }
}
