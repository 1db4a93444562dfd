use bevy_math::Vec3;
use bevy_transform::prelude::*;
use enfilade_bevy::runtime::{EventKind, Interruption, Reason, Settings, Shot};
use enfilade_bevy::{Fight, FightEvent, Senses, Teleported};

use crate::game::{Game, shots};

fn fired(events: Vec<FightEvent>) -> Vec<Shot> {
    let shot = |it: FightEvent| if let EventKind::Shot(shot) = it.kind { Some(shot) } else { None };
    events.into_iter().filter_map(shot).collect()
}

#[test]
fn a_fuse_lands_after_its_thrower_is_despawned_where_the_world_has_moved() {
    let mut game = Game::with_tiers();
    let (enemy, player) = (game.spawn("soldier"), game.player);
    game.entity(enemy).insert(Transform::from_xyz(10.0, 0.0, 0.0));
    let mut events = (0..640).flat_map(|_| game.play(1));
    let thrown = events.find(|it| matches!(it.kind, EventKind::AttackThrown { .. })).unwrap();
    game.entity(enemy).despawn();
    game.entity(player).insert(Transform::from_xyz(1000.0, 0.0, 0.0));
    game.fight_mut().director_mut().unwrap().shift_world(Vec3::X * 1000.0).unwrap();

    let last = game.play(640).pop().unwrap();
    assert!(matches!(last.kind, EventKind::AttackLanded { point: [1000.0, 0.0, 0.0], .. }));
    assert_eq!((last.enemy, last.target), (enemy, Some(player)));
    assert_eq!((last.time - thrown.time).as_secs_f64(), 3.5);
}

#[test]
fn a_shot_names_its_weapon() {
    let mut game = Game::with_tiers();
    game.spawn("officer");
    let shots = fired(game.play(128));
    let weapons = game.fight().director().unwrap().tables().weapons();
    let names = Vec::from_iter(shots.iter().map(|it| weapons.name(it.weapon.unwrap())));
    assert_eq!(names[..4], ["pistol", "pistol", "pistol", "rifle"]);
}

#[test]
fn held_fire_keeps_its_ticket_for_a_time() {
    let mut game = Game::with_tiers();
    let enemy = game.spawn("soldier");
    assert!((0..640).any(|_| shots(&game.play(1)) > 0));
    game.entity(enemy).get_mut::<Senses>().unwrap().hold_fire = true;
    assert_eq!(game.play(32), []);
    assert_eq!(game.status(enemy).reason, Some(Reason::HoldingFire));
    assert_eq!(game.play(200)[0].cut_short, Some(Interruption::HeldTooLong));
}

#[test]
fn flat_spread_stays_in_the_plane_of_a_2d_game() {
    let mut game = Game::with_tiers();
    let settings = Settings::new(1).with_up(Vec3::Z);
    game.app.insert_resource(Fight::new(game.fight().tables.clone(), settings));
    game.spawn("zombie");
    let shots = fired(game.play(400));
    assert!(shots.len() > 5 && shots[0].miss);
    assert!(shots.iter().all(|it| it.direction[2] == 0.0 && it.direction[1] != 0.0));
}

#[test]
fn aim_keeps_its_lag_over_a_teleport_and_never_takes_the_way_between() {
    let mut game = Game::with_tiers();
    let (enemy, player) = (game.spawn("zombie"), game.player);
    game.play(64);
    game.entity(player).insert((Teleported, Transform::from_xyz(0.0, 0.0, 5.0)));
    // Its lag is 16 ticks.
    for tick in 0..32 {
        game.play(1);
        let fight = game.fight();
        let aim = fight.director().unwrap().aim_point(fight.enemy(enemy).unwrap()).unwrap();
        assert_eq!(aim, Some([0.0, 0.0, if tick < 16 { 0.0 } else { 5.0 }]), "{tick}");
    }
    assert!(!game.entity(player).contains::<Teleported>());
}
