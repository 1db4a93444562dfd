//! Who fights whom, and from how far.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, DifficultyId, Scaled};

use crate::declare::SceneNumber;
use crate::error::{Error, within};
use crate::fields::{
    ARC, HOLD_FIRE_RADIUS, Player, USUAL_ENEMY_MOVEMENT, USUAL_HEIGHT, default_number,
};
use crate::group::Group;
use crate::movement::{EnemyMovement, Movement};
use crate::playtest::Playtest;

/// Some enemies round one player.
///
/// They stand evenly across an arc in front of the player, in the order given, and see him from the
/// start. Those less than 45° from where he faces are on screen.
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
    /// The degrees from the first enemy to the last. At 360 they make a ring with the
    /// first in front.
    pub arc: f32,
    /// How they move.
    pub enemy_movement: EnemyMovement,
    /// One holds its fire while another stands within so many metres of its line of fire.
    pub hold_fire_radius: Option<f32>,
    /// How many metres a second one unit of the team's `move_speed` is. It is needed only where
    /// that field is declared in another unit.
    pub move_speed_unit: Option<f32>,
    /// With one, the groups are its enemies, and it says where everyone is. See [`Self::recorded`].
    pub playtest: Option<Playtest>,
}

impl Encounter {
    /// An encounter with the default player, no difficulty, and no enemies yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            groups: Vec::new(),
            difficulty: None,
            player: Player::default(),
            arc: default_number(&ARC).unwrap_or_default(),
            enemy_movement: USUAL_ENEMY_MOVEMENT,
            hold_fire_radius: None,
            move_speed_unit: None,
            playtest: None,
        }
    }

    /// Sets one of the [`scene_numbers`](crate::fields::scene_numbers). `None` clears a number
    /// that is optional, and leaves any other as it is.
    pub fn set_number(&mut self, field: &str, number: Option<f32>) {
        if field == ARC.name {
            self.arc.assign(number);
        } else if field == HOLD_FIRE_RADIUS.name {
            self.hold_fire_radius.assign(number);
        } else {
            self.player.set_number(field, number);
        }
    }

    /// Checks that the scene's numbers are in their fields' ranges, and fit each other.
    pub fn check_scene(&self) -> Result<(), Error> {
        let player = &self.player;
        let own = [(&ARC, Some(self.arc)), (&HOLD_FIRE_RADIUS, self.hold_fire_radius)];
        for (field, number) in own.into_iter().chain(player.numbers()) {
            if let Some(number) = number {
                within(field.name, number, field.min, field.max)?;
            }
        }
        let width = 2.0 * player.radius;
        // The usual height gives way to a wider body, which is then a sphere.
        if let Some(height) = player.height.filter(|&it| it < width && it != USUAL_HEIGHT as f32) {
            return Err(Error(format!(
                "the player's height is {height} m, which is less than the width of {width} m"
            )));
        }
        if player.exposed_time.is_some() != player.cover_time.is_some() {
            return Err(Error("cover needs both player_exposed_time and player_cover_time".into()));
        }
        Ok(())
    }

    /// This encounter, with one more [`Group`] of enemies.
    pub fn with(mut self, archetype: ArchetypeId, count: u32, distance: Option<f32>) -> Self {
        self.groups.push(Group { count, distance, ..Group::one(archetype) });
        self
    }

    /// This encounter, against a player who moves like this.
    pub fn against(mut self, movement: Movement) -> Self {
        self.player.movement = movement;
        self
    }

    /// One of a group as it spawns, on this encounter's difficulty.
    pub fn scaled<'a>(&self, group: &'a Group, tables: &'a Tables) -> Option<Scaled<'a>> {
        tables.scaled(group.archetype, self.difficulty, &group.modifiers)
    }

    /// This encounter, on a difficulty.
    pub fn on(self, difficulty: Option<DifficultyId>) -> Self {
        Self { difficulty, ..self }
    }
}
