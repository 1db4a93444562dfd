//! The fields of the Encounters table, which is tested and not baked.
//!
//! A number of the player is declared here and nowhere else. Its member of [`Player`], its default,
//! its range check, the reading of its cell and its flag of `sim` all follow.

use enfilade_runtime::tables::Preset::{Name, Nothing, Number};
use enfilade_runtime::tables::TableKind::{Archetypes, Difficulties};
use enfilade_runtime::tables::{Field, Kind, Scalar};

use crate::declare::{SceneNumber, player};
use crate::movement::{EnemyMovement, Movement};

/// Every field, in the order of the table's columns.
pub const FIELDS: &[Field<'static>] = &{
    const SCENE: &[Field] =
        &[ENEMIES, DISTANCE, DIFFICULTY, ARC, ENEMY_MOVEMENT, HOLD_FIRE_RADIUS, PLAYER_MOVEMENT];
    const BOUNDS: &[Field] = &[
        MIN_TIME_TO_KILL,
        MAX_TIME_TO_KILL,
        MIN_SURVIVAL,
        MAX_SURVIVAL,
        MAX_PEAK_DAMAGE,
        MIN_DAMAGE_TAKEN,
        MAX_DAMAGE_TAKEN,
        MIN_TIME_TO_CLEAR,
        MAX_TIME_TO_CLEAR,
    ];
    const RECORDED: &[Field] = &[RECORDING, RECORDING_TARGET];
    let mut all = [ENEMIES; SCENE.len() + PLAYER_NUMBERS.len() + BOUNDS.len() + RECORDED.len()];
    let (scene, rest) = all.split_at_mut(SCENE.len());
    let (player, rest) = rest.split_at_mut(PLAYER_NUMBERS.len());
    let (bounds, recorded) = rest.split_at_mut(BOUNDS.len());
    scene.copy_from_slice(SCENE);
    player.copy_from_slice(PLAYER_NUMBERS);
    bounds.copy_from_slice(BOUNDS);
    recorded.copy_from_slice(RECORDED);
    all
};

/// The fields that [`Encounter::set_number`](crate::Encounter::set_number) takes.
pub fn scene_numbers() -> impl Iterator<Item = &'static Field<'static>> {
    [&ARC, &HOLD_FIRE_RADIUS].into_iter().chain(PLAYER_NUMBERS)
}

/// What a blank cell of a numeric field means.
pub fn default_number(field: &Field<'_>) -> Option<f32> {
    if let Some(Number(number)) = field.default { Some(number as f32) } else { None }
}

pub(crate) const USUAL_ENEMY_MOVEMENT: EnemyMovement = EnemyMovement::Follow;
pub(crate) const USUAL_HEIGHT: f64 = 1.8;
const USUAL_MOVEMENT: Movement = Movement::Still;

/// The seconds for which a balance test waits for a fight to be decided.
pub const LONGEST_FIGHT: f64 = 600.0;

const TIME_TO_CLEAR: Field = Field::number("s", 0.0, LONGEST_FIGHT).or(Nothing);
const DAMAGE: Field = Field::number("", 0.0, 1e9).or(Nothing);
const TIME_TO_KILL: Field = Field::number("s", 0.0, 3600.0).or(Nothing);
const SURVIVAL: Field = Field::number("ratio", 0.0, 1.0).or(Nothing);
const STAY: Field = Field::number("s", 0.01, 3600.0).or(Nothing);
const RATE: Field = Field::number("/s", 0.0, 1e9).or(Number(0.0));

pub const ENEMIES: Field =
    Field::of(Kind::Map(Scalar::row_of(Archetypes), Scalar::Integer)).within(1.0, 1000.0).named(
        "enemies",
        "These enemies attack: `rifleman:3@20m, sniper@70m` is three riflemen at 20 m and a \
         sniper at 70 m. Modifiers follow a plus: `rifleman+elite:2`. An archetype may come \
         twice.",
    );
pub const RECORDING: Field = Field { files: "*", ..Field::of(Kind::TEXT) }.or(Nothing).named(
    "recording",
    "This recorded fight replaces the enemies and the scene. Give its path in the project, \
         such as `playtests/bridge.enr`. The player's health and healing still come from this \
         row.",
);
pub const RECORDING_TARGET: Field =
    Field::of(Kind::INTEGER).within(1.0, 1e6).or(Number(1.0)).named(
        "recording_target",
        "The player is this target of the recording, counting from 1 in the order that the game \
         added them.",
    );
pub const DISTANCE: Field = Field::positive("m", 10_000.0).or(Nothing).named(
    "distance",
    "Enemies with no `@` stand this far away or, with none, midway between their fire \
         distances.",
);
pub const DIFFICULTY: Field = Field::of(Kind::Scalar(Scalar::row_of(Difficulties)))
    .or(Nothing)
    .named("difficulty", "The fight is on this difficulty. With none, nothing is scaled.");
pub const ARC: Field = Field::number("deg", 0.0, 360.0).or(Number(60.0)).named(
    "arc",
    "The enemies stand evenly across this arc in front of the player. 360 is a ring.",
);
pub const ENEMY_MOVEMENT: Field =
    Field::choice("follow\nstand\nadvised").or(Name(USUAL_ENEMY_MOVEMENT.name())).named(
        "enemy_movement",
        "With `follow` enemies keep their distance and bearing, and with `advised` they move as \
         the director advises. Neither outruns a `move_speed` that you declare in Fields.",
    );
pub const HOLD_FIRE_RADIUS: Field =
    Field::number("m", 0.001, 100.0).usually(0.0, 5.0).or(Nothing).named(
        "hold_fire_radius",
        "An enemy holds its fire while a nearer one stands this close to its line of fire. With \
         none, they shoot through each other.",
    );
pub const PLAYER_MOVEMENT: Field =
    Field::choice("still\nstrafe\nweave").or(Name(USUAL_MOVEMENT.name())).named(
        "player_movement",
        "`strafe` turns every 2 s or so, and `weave` takes a random heading every half second or so.",
    );

player! {
    /// The player moves this fast.
    speed: f32 = Field::number("m/s", 0.0, 100.0).or(Number(5.0));
    /// This much damage kills the player.
    health: f32 = Field::number("", 0.001, 1e9).or(Number(100.0));
    /// This is half the player's width.
    radius: f32 = Field::number("m", 0.001, 100.0).usually(0.0, 5.0).or(Number(0.3));
    /// The player is a capsule this tall or, with none, a sphere.
    height: Option<f32> = Field::number("m", 0.002, 1000.0).usually(0.0, 20.0).or(Number(USUAL_HEIGHT)).or_none();
    /// The player starts to heal after this long unhurt.
    regen_delay: f32 = Field::number("s", 0.0, 3600.0).or(Number(0.0));
    /// The player then heals this much a second.
    regen_rate: f32 = RATE;
    /// The player takes cover after this long, give or take a quarter.
    exposed_time: Option<f32> = STAY;
    /// The player stays in cover this long: unseen, safe from bullets, and not shooting.
    cover_time: Option<f32> = STAY;
    /// Out of cover, the player deals this to the nearest enemy, whose `health` you declare in
    /// Fields.
    damage_per_second: f32 = RATE;
    /// A moving player starts to flee a blast this long after it is aimed or, with none, ignores
    /// it.
    reaction_time: Option<f32> = Field::number("s", 0.0, 60.0).usually(0.0, 5.0).or(Number(0.25)).or_none();
}

pub const MIN_TIME_TO_KILL: Field = TIME_TO_KILL
    .named("min_time_to_kill", "The test fails if the player usually dies sooner than this.");
pub const MAX_TIME_TO_KILL: Field = TIME_TO_KILL
    .named("max_time_to_kill", "The test fails if the player usually lives longer than this.");
pub const MIN_SURVIVAL: Field = SURVIVAL.named(
    "min_survival",
    "The test fails if the player survives a smaller share of fights: by winning or, if \
         unarmed, by lasting a minute.",
);
pub const MAX_SURVIVAL: Field = SURVIVAL
    .named("max_survival", "The test fails if the player survives a greater share of fights.");
pub const MAX_PEAK_DAMAGE: Field = DAMAGE.named(
    "max_peak_damage",
    "The test fails if the player takes more than this in one second, in over 1 fight of 10.",
);
pub const MIN_DAMAGE_TAKEN: Field = DAMAGE.named(
    "min_damage_taken",
    "The test fails if the player takes less than this in an average fight.",
);
pub const MAX_DAMAGE_TAKEN: Field = DAMAGE.named(
    "max_damage_taken",
    "The test fails if the player takes more than this in an average fight.",
);
pub const MIN_TIME_TO_CLEAR: Field = TIME_TO_CLEAR.named(
    "min_time_to_clear",
    "The test fails if a player who survives usually wins sooner than this.",
);
pub const MAX_TIME_TO_CLEAR: Field = TIME_TO_CLEAR.named(
    "max_time_to_clear",
    "The test fails if a player who survives usually wins later than this.",
);

impl Player {
    pub fn shoots(&self) -> bool {
        self.damage_per_second > 0.0
    }

    /// The height, unless the player is a sphere.
    pub fn upright_height(&self) -> Option<f32> {
        self.height.filter(|&height| height >= 2.0 * self.radius)
    }

    pub fn is_still(&self) -> bool {
        self.movement == Movement::Still || self.speed == 0.0
    }

    /// The seconds in the open and in cover, if the player takes any.
    pub fn cover(&self) -> Option<[f64; 2]> {
        Some([self.exposed_time?, self.cover_time?].map(f64::from))
    }
}
