//! Whom the enemies attack.

/// By default a sphere that stays in the open, and neither heals nor shoots back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// How he moves.
    pub movement: Movement,
    /// Metres a second.
    pub speed: f32,
    /// The damage that kills him.
    pub health: f32,
    /// In metres.
    pub radius: f32,
    /// With one, he is an upright capsule of this many metres in all. They aim at its centre.
    pub height: Option<f32>,
    /// He starts to heal once he has been unhurt for this many seconds.
    pub regen_delay: f32,
    /// The health that he then regains in a second.
    pub regen_rate: f32,
    /// The seconds that he stays in the open, give or take a quarter. He starts there.
    pub exposed_time: Option<f32>,
    /// The seconds that he then stays in cover: unseen, safe from bullets, and not shooting.
    pub cover_time: Option<f32>,
    /// What he deals to the nearest enemy while he is in the open. It dies after its archetype's
    /// `health`.
    pub damage_per_second: f32,
}

/// How the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Not at all.
    Still,
    /// To and fro across his front, turning every 1.6 to 2.4 s.
    Strafe,
    /// On a new random heading every 0.3 to 0.8 s.
    Weave,
}

impl Movement {
    /// Every way to move.
    pub const ALL: &'static [Self] = &[Self::Still, Self::Strafe, Self::Weave];

    /// Its name in a sheet and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Still => "still",
            Self::Strafe => "strafe",
            Self::Weave => "weave",
        }
    }

    /// The movement with this name, in any spelling.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| enfilade_runtime::name::matches(it.name(), name))
    }
}

impl Default for Player {
    /// He stands still, with 100 health and a radius of 0.3 m. If he moves, it is at 5 m/s.
    fn default() -> Self {
        Self {
            movement: Movement::Still,
            speed: 5.0,
            health: 100.0,
            radius: 0.3,
            height: None,
            regen_delay: 0.0,
            regen_rate: 0.0,
            exposed_time: None,
            cover_time: None,
            damage_per_second: 0.0,
        }
    }
}

impl Player {
    pub fn is_still(&self) -> bool {
        self.movement == Movement::Still || self.speed == 0.0
    }

    /// His seconds in the open and in cover, if he takes any.
    pub fn cover(&self) -> Option<[f64; 2]> {
        Some([self.exposed_time?, self.cover_time?].map(f64::from))
    }
}
