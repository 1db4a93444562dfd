//! The `recording` cell of Encounters.

use enfilade_bake::files::Recordings;
use enfilade_bake::{Options, Outcome};
use enfilade_sim::{Encounter, Runs, Simulation};

use crate::support::*;

const DIFFICULTIES: &str = "Name|DamageScale\neasy|0.5\nhard|2";

/// Two seconds of the rifleman, on easy.
pub(crate) fn duel() -> Vec<u8> {
    let tables =
        baked(sheets(&[("Archetypes", &enemies("", "")), ("Difficulties", DIFFICULTIES)])).tables;
    let duel = Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, Some(10.0));
    let duel = duel.on(tables.difficulties().find("easy"));
    let runs = Runs { seconds: 2.0, ..Runs::default() };
    Simulation::new(&tables, &duel, runs).unwrap().record().unwrap()
}

/// A bake in which every file has these bytes.
fn with_file(bytes: Vec<u8>, archetypes: &str, encounters: &str) -> Outcome {
    let mut options = Options::default();
    options.settings.recordings = Recordings::new("".as_ref(), move |_| Ok(bytes.clone()));
    let sheets =
        [("Archetypes", archetypes), ("Difficulties", DIFFICULTIES), ("Encounters", encounters)];
    enfilade_bake::bake(&[book(sheets.map(|(name, grid)| worksheet(name, grid)))], &options)
}

pub(crate) fn naming(bytes: Vec<u8>) -> Outcome {
    with_file(bytes, &enemies("", ""), "Name|Recording\nbridge|bridge.enr")
}

#[test]
fn it_takes_the_place_of_the_enemies_and_the_scene_but_not_of_his_health() {
    let encounters = "Name|Inherits|Enemies|Recording|Difficulty|PlayerHealth|PlayerMovement\n\
                      _default||||hard|250|strafe\n\
                      bridge|||bridge.enr\n\
                      harder|bridge|||hard\n\
                      staged|bridge|rifleman:3|none";
    let baked = baked(with_file(duel(), &enemies("", ""), encounters));
    let found = baked.encounters.iter().map(|it| {
        let difficulty = baked.tables.difficulties().name(it.difficulty.unwrap());
        (it.groups[0].count, it.movement_name(), it.player.health, difficulty)
    });
    let wanted = [
        (1, "recorded", 250.0, "easy"),
        (1, "recorded", 250.0, "hard"),
        (3, "strafe", 250.0, "hard"),
    ];
    assert_eq!(Vec::from_iter(found), wanted);
}

#[test]
fn whatever_keeps_it_from_being_played_is_blamed_on_its_cell() {
    let (cell, own) = ("unplayable-recording Encounters!B2", enemies("", ""));
    let mut damaged = duel();
    let middle = damaged.len() - 30;
    damaged[middle] ^= 1;
    assert_says(naming(damaged), cell, "the file is damaged");
    assert_says(naming(b"version https://git-lfs.github.com".to_vec()), cell, "git lfs pull");
    let renamed =
        with_file(duel(), &own.replace("rifleman", "soldier"), "Name|Recording\nbridge|a.enr");
    assert_says(renamed, cell, "\"rifleman\", which the tables lack");
    let second = with_file(duel(), &own, "Name|Recording|RecordingTarget\nbridge|a.enr|2");
    assert_says(second, cell, "no target 2");
    let cleared = with_file(duel(), &own, "Name|Recording|MaxTimeToClear\nbridge|a.enr|20");
    assert_says(cleared, "conflicting-values Encounters!C2", "when the recording says");
    let neither =
        with_file(duel(), &own, "Name|Enemies|Recording|PlayerHealth\na||a.enr|50\nb|||50");
    assert_eq!(problems(&neither), ["missing-value Encounters!B3"]);
}
