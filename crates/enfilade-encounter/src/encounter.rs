//! Who fights whom, and from how far.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, DifficultyId};

use crate::{Movement, Player};

/// Some enemies round one player.
///
/// They stand evenly across an arc in front of him, in the order given, and see him from the start.
/// Those less than 45° from where he faces are on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    /// What to call it.
    pub name: String,
    /// The enemies.
    pub groups: Vec<Group>,
    /// With none, the rows apply as they are written.
    pub difficulty: Option<DifficultyId>,
    /// Whom they attack.
    pub player: Player,
    /// The degrees from the first enemy to the last. At 360, the default, they make a ring with the
    /// first in front.
    pub arc: f32,
    /// How they move.
    pub enemy_movement: EnemyMovement,
    /// How many metres a second one unit of the team's `move_speed` is. It is needed only where
    /// that field is declared in another unit.
    pub move_speed_unit: Option<f32>,
}

/// Enemies of one archetype at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// What they are.
    pub archetype: ArchetypeId,
    /// How many there are.
    pub count: u32,
    /// Metres from the player; `None` for midway between their fire distances or, without a gun,
    /// those of their first attack.
    pub distance: Option<f32>,
}

/// How the enemies move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EnemyMovement {
    /// They keep their distance and bearing as he moves.
    #[default]
    Follow,
    /// They stay put.
    Stand,
    /// They go straight at him or away, as the director advises, at their archetype's `move_speed`.
    Advised,
}

impl EnemyMovement {
    /// Every way to move.
    pub const ALL: &'static [Self] = &[Self::Follow, Self::Stand, Self::Advised];

    /// Its name in a sheet and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Follow => "follow",
            Self::Stand => "stand",
            Self::Advised => "advised",
        }
    }

    /// The movement with this name, in any spelling.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| enfilade_runtime::name::matches(it.name(), name))
    }
}

impl Encounter {
    /// An encounter with the default player, no difficulty, and no enemies yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            groups: Vec::new(),
            difficulty: None,
            player: Player::default(),
            arc: 360.0,
            enemy_movement: EnemyMovement::Follow,
            move_speed_unit: None,
        }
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

    /// Who fights in place of a group's archetype on this encounter's difficulty.
    pub fn stand_in(&self, group: &Group, tables: &Tables) -> ArchetypeId {
        let difficulty = self.difficulty.and_then(|id| tables.difficulties().get(id));
        difficulty.map_or(group.archetype, |it| it.stand_in(group.archetype, tables))
    }

    /// This encounter, on a difficulty.
    pub fn on(self, difficulty: Option<DifficultyId>) -> Self {
        Self { difficulty, ..self }
    }
}
