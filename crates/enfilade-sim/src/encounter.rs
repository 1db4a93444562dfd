//! Who fights whom, and from how far.

use enfilade_runtime::tables::{ArchetypeId, DifficultyId};

/// Some enemies round one player.
///
/// They are spaced evenly round him in the order given, keep their distance and bearing as he moves,
/// and see him from the start. Those less than 45° from the first one's bearing are on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// What to call it.
    pub name: String,
    /// The enemies.
    pub groups: Vec<Group>,
    /// With none, the rows apply as they are written.
    pub difficulty: Option<DifficultyId>,
    /// Whom they attack.
    pub player: Player,
}

/// Enemies of one archetype at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// What they are.
    pub archetype: ArchetypeId,
    /// How many there are.
    pub count: u32,
    /// Metres from the player; `None` for midway between their fire distances or, without a gun,
    /// those of their first attack.
    pub distance: Option<f32>,
}

/// A sphere that never shoots back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// How he moves.
    pub movement: Movement,
    /// Metres a second.
    pub speed: f32,
    /// The damage that kills him.
    pub health: f32,
    /// In metres.
    pub radius: f32,
}

/// How the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// Not at all.
    Still,
    /// To and fro across the first enemy's bearing, turning every 2 s.
    Strafe,
    /// On a new random heading every 0.3 to 0.8 s.
    Weave,
}

impl Movement {
    /// Every way to move.
    #[doc(hidden)]
    pub const ALL: &'static [Self] = &[Self::Still, Self::Strafe, Self::Weave];

    /// Its name in a sheet and on the command line.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Still => "still",
            Self::Strafe => "strafe",
            Self::Weave => "weave",
        }
    }

    /// The movement with this name, in any spelling.
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| enfilade_runtime::name::matches(it.name(), name))
    }
}

impl Default for Player {
    /// He stands still, with 100 health and a radius of 0.3 m. If he moves, it is at 5 m/s.
    fn default() -> Self {
        Self { movement: Movement::Still, speed: 5.0, health: 100.0, radius: 0.3 }
    }
}

impl Player {
    pub(crate) fn is_still(&self) -> bool {
        self.movement == Movement::Still || self.speed == 0.0
    }
}

impl Encounter {
    /// An encounter with the default player, no difficulty, and no enemies yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), groups: Vec::new(), difficulty: None, player: Player::default() }
    }

    /// This encounter, with one more [`Group`] of enemies.
    pub fn with(mut self, archetype: ArchetypeId, count: u32, distance: Option<f32>) -> Self {
        self.groups.push(Group { archetype, count, distance });
        self
    }

    /// This encounter, against a player who moves like this.
    pub fn against(mut self, movement: Movement) -> Self {
        self.player.movement = movement;
        self
    }

    /// This encounter, on a difficulty.
    pub fn on(self, difficulty: Option<DifficultyId>) -> Self {
        Self { difficulty, ..self }
    }
}
