//! The fields of the Encounters table, which is tested and not baked.

use enfilade_runtime::tables::Preset::{Name, Nothing, Number};
use enfilade_runtime::tables::TableKind::{Archetypes, Difficulties};
use enfilade_runtime::tables::{Field, Kind};

/// How far from the player an enemy stands.
pub const DISTANCE: Field = Field::positive("m", 10_000.0).or(Nothing);
const TIME_TO_KILL: Field = Field::number("s", 0.0, 3600.0).or(Nothing);
const SURVIVAL: Field = Field::number("ratio", 0.0, 1.0).or(Nothing);
const TURN: Field = Field::number("s", 0.01, 3600.0).or(Nothing);
const RATE: Field = Field::number("/s", 0.0, 1e9).or(Number(0.0));

pub const FIELDS: &[Field<'static>] = &[
    Field::of(Kind::Counts(Archetypes)).within(1.0, 1000.0).named(
        "enemies",
        "Who attacks, how many, and from how far: `rifleman:3@20m, sniper@70m`. An archetype may \
         come twice, at different distances.",
    ),
    DISTANCE.named(
        "distance",
        "How far away those stand who have no `@`. With none, each is midway between its own fire \
         distances.",
    ),
    Field::of(Kind::Reference(Difficulties))
        .or(Nothing)
        .named("difficulty", "With none, the rows apply as they are written."),
    Field::number("deg", 0.0, 360.0).or(Number(360.0)).named(
        "arc",
        "They stand evenly across this arc in front of the player. 360 is a ring round him.",
    ),
    Field::choice("follow\nstand\nadvised").or(Name("follow")).named(
        "enemy_movement",
        "`follow` keeps their distance and bearing as he moves. `advised` moves them on the \
         director's advice, at a `move_speed` that you declare in Fields.",
    ),
    Field::choice("still\nstrafe\nweave").or(Name("still")).named(
        "player_movement",
        "`strafe` turns every 2 s or so, and `weave` takes a random heading every half second or so.",
    ),
    Field::number("m/s", 0.0, 100.0).or(Number(5.0)).named("player_speed", "How fast he moves."),
    Field::number("", 0.001, 1e9)
        .or(Number(100.0))
        .named("player_health", "The damage that kills him."),
    Field::number("m", 0.001, 100.0)
        .usually(0.0, 5.0)
        .or(Number(0.3))
        .named("player_radius", "Half his width."),
    Field::number("m", 0.002, 1000.0).usually(0.0, 20.0).or(Nothing).named(
        "player_height",
        "He is an upright capsule, this tall in all. With none, he is a sphere.",
    ),
    Field::number("s", 0.0, 3600.0)
        .or(Number(0.0))
        .named("player_regen_delay", "He starts to heal once he has been unhurt for this long."),
    RATE.named("player_regen_rate", "The health that he then regains in a second."),
    TURN.named(
        "player_exposed_time",
        "How long he stays in the open before he takes cover, give or take a quarter.",
    ),
    TURN.named(
        "player_cover_time",
        "How long he then stays in cover: unseen, safe from bullets, and not shooting.",
    ),
    RATE.named(
        "player_damage_per_second",
        "What he deals to the nearest enemy while in the open. It dies after a `health` that you \
         declare in Fields.",
    ),
    TIME_TO_KILL
        .named("min_time_to_kill", "The test fails if the player usually dies sooner than this."),
    TIME_TO_KILL
        .named("max_time_to_kill", "The test fails if the player usually lives longer than this."),
    SURVIVAL.named(
        "min_survival",
        "The test fails if he outlives a smaller part of the runs, which last a minute.",
    ),
    SURVIVAL.named("max_survival", "The test fails if he outlives a greater part of them."),
    Field::number("", 0.0, 1e9).or(Nothing).named(
        "max_peak_damage",
        "The test fails if over a tenth of the runs have a second in which he takes more than this.",
    ),
];
