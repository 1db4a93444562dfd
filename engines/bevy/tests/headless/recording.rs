//! Recording a fight in a file.

use std::path::Path;
use std::time::Duration;

use bevy_transform::prelude::*;
use enfilade_bevy::runtime::{Call, EventKind, Recording, Settings, Tables};
use enfilade_bevy::{Fight, FightEvent, Modifiers, RecordTo};
use tempfile::TempDir;

use crate::game::*;

fn load(path: &Path) -> Recording {
    Recording::load(&std::fs::read(path).unwrap(), &Tables::load(TIERS).unwrap()).unwrap()
}

/// A game that has been recording for no time.
fn recording_to(path: &Path) -> Game {
    let mut game = Game::with_tiers();
    game.app.insert_resource(RecordTo::new(path)).update();
    game
}

fn timeline(events: Vec<FightEvent>) -> Vec<(Duration, EventKind)> {
    Vec::from_iter(events.into_iter().map(|it| (it.time, it.kind)))
}

#[test]
fn the_file_gives_the_games_events_and_its_damage() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/bridge.enr");
    let mut game = recording_to(&path);
    let (soldier, officer, player) = (game.spawn("soldier"), game.spawn("officer"), game.player);
    let mut heard = Vec::new();
    for frame in 0..640 {
        game.entity(player).insert(Transform::from_xyz(-6.0, 0.0, (frame as f32 / 30.0).sin()));
        match frame {
            100 => drop(game.entity(soldier).insert(Modifiers::new(["elite"]))),
            200 => game.fight_mut().difficulty = Some("hard".into()),
            300 => game.entity(officer).despawn(),
            400 => {
                let target = game.fight().target(player).unwrap();
                game.fight_mut().director_mut().unwrap().report_damage(target, 9.0).unwrap();
            }
            _ => {}
        }
        heard.extend(game.play(1));
    }
    game.app.world_mut().remove_resource::<RecordTo>();
    heard.extend(game.play(1));
    assert!(shots(&heard) > 10 && !game.fight().director().unwrap().is_recording());
    assert_eq!(game.fight().recording_file(), Some(&*path));

    let recording = load(&path);
    let (mut director, mut replayed) = (recording.director(None), Vec::new());
    for call in recording.calls() {
        let events = call.apply(&mut director).unwrap();
        replayed.extend(events.iter().map(|it| (it.time, it.kind.clone())));
    }
    assert_eq!(replayed, timeline(heard));
    assert!(recording.calls().iter().any(|call| matches!(call, Call::ReportDamage(_, 9.0))));
    assert!(!recording.is_cut_short());
}

#[test]
fn a_crash_loses_a_quarter_of_a_second_and_an_exit_nothing() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("fight.enr");
    let mut game = recording_to(&path);
    for frames in 1..=40 {
        game.play(1);
        let so_far = load(&path);
        assert!(so_far.is_cut_short());
        assert!(TICK * frames - so_far.duration() < Duration::from_millis(250));
    }
    drop(game);
    assert_eq!((load(&path).is_cut_short(), load(&path).duration()), (false, TICK * 40));
}

#[test]
fn another_fight_has_another_file_and_new_tables_do_not() {
    let folder = TempDir::new().unwrap();
    let [first, second] = ["act.1.enr", "act.1-2.enr"].map(|name| folder.path().join(name));
    let mut game = recording_to(&first);
    game.bake("enemies.enf", SECOND);
    game.until(|game| {
        game.fight().director().unwrap().tables().archetypes().find("gunner").is_some()
    });
    let tables = game.fight().tables.clone();
    game.app.insert_resource(Fight::new(tables, Settings::new(8))).update();
    assert_eq!(game.fight().recording_file(), Some(&*second));
    assert!(!load(&first).is_cut_short() && load(&first).calls().contains(&Call::SetTables));
    assert_eq!(load(&second).director(None).settings().seed, 8);
}

#[test]
fn a_file_that_cannot_be_made_is_logged_once_and_the_fight_goes_on() {
    let folder = TempDir::new().unwrap();
    let mut game = recording_to(folder.path());
    game.spawn("soldier");
    assert!(shots(&game.play(256)) > 0 && !game.fight().director().unwrap().is_recording());
    assert_eq!(errors("cannot be recorded to").len(), 1);
    assert_eq!(game.fight().recording_file(), None);
}
