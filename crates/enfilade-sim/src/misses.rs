//! The shots that miss on purpose, and when they matter.

/// A lever decides the figures once it spoils this part of the shots that would have been aimed.
const DECISIVE: f64 = 0.1;

/// Pellets that missed on purpose, by their reason.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Misses {
    /// An enemy's first, once it has recognised the player.
    pub warning_shots: f64,
    /// Those of a pool that has hurt the player enough for now.
    pub mercy: f64,
    /// Those of an enemy without a ticket.
    pub fallback_fire: f64,
}

impl Misses {
    /// For all reasons.
    pub fn total(&self) -> f64 {
        self.warning_shots + self.mercy + self.fallback_fire
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.warning_shots += other.warning_shots;
        self.mercy += other.mercy;
        self.fallback_fire += other.fallback_fire;
    }

    pub(crate) fn per(self, whole: f64) -> Self {
        Self {
            warning_shots: self.warning_shots / whole,
            mercy: self.mercy / whole,
            fallback_fire: self.fallback_fire / whole,
        }
    }

    /// What these come to, among so many pellets in all.
    pub(crate) fn restraint(&self, pellets: f64) -> Restraint {
        let part = |count: f64| Some(count / (pellets - self.fallback_fire));
        let [mercy, warning_shots] =
            [self.mercy, self.warning_shots].map(|it| part(it).filter(|&part| part >= DECISIVE));
        Restraint { mercy, warning_shots }
    }
}

/// The levers that decide a fight's figures by making enemies miss. Each has the part that it
/// spoils of the pellets fired with a ticket, or is `None` where that is under a tenth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Restraint {
    /// A pool's `mercy_damage`.
    pub mercy: Option<f64>,
    /// An archetype's `warning_shots`.
    pub warning_shots: Option<f64>,
}

impl Restraint {
    /// The names of those that decide.
    pub fn names(&self) -> Vec<&'static str> {
        let levers = [("mercy", self.mercy), ("warning_shots", self.warning_shots)];
        levers.into_iter().filter_map(|(name, part)| part.and(Some(name))).collect()
    }
}
