//! The fields of the Encounters table, which is tested and not baked.

use enfilade_runtime::tables::Preset::{Name, Nothing, Number};
use enfilade_runtime::tables::TableKind::{Archetypes, Difficulties};
use enfilade_runtime::tables::{Field, Kind};

use super::choice;

const BOUND: Field = Field::number("s", 0.0, 3600.0).or(Nothing);

pub(super) const FIELDS: &[Field<'static>] = &[
    Field::of(Kind::Counts(Archetypes))
        .within(1.0, 1000.0)
        .named("enemies", "Who attacks, spaced evenly round the player: `rifleman:3, sniper`."),
    Field::positive("m", 10_000.0).or(Nothing).named(
        "distance",
        "How far away they stand. With none, each is midway between its own fire distances.",
    ),
    Field::of(Kind::Reference(Difficulties))
        .or(Nothing)
        .named("difficulty", "With none, the rows apply as they are written."),
    choice("still\nstrafe\nweave").or(Name("still")).named(
        "player_movement",
        "`strafe` turns every 2 s, and `weave` takes a random heading every half second or so.",
    ),
    Field::number("m/s", 0.0, 100.0).or(Number(5.0)).named("player_speed", "How fast he moves."),
    Field::number("", 0.001, 1e9)
        .or(Number(100.0))
        .named("player_health", "The damage that kills him."),
    Field::number("m", 0.001, 100.0)
        .usually(0.0, 5.0)
        .or(Number(0.3))
        .named("player_radius", "He is a sphere of this radius."),
    BOUND.named("min_time_to_kill", "The test fails if the player usually dies sooner than this."),
    BOUND.named("max_time_to_kill", "The test fails if the player usually lives longer than this."),
];
