//! Attacks that fire a weapon.

use enfilade_runtime::{Director, EventKind, Interruption};

use crate::scene::*;

const SIDEARM: [&str; 3] =
    ["attacks.sidearm.weapon=pistol", "attacks.sidearm.bullets=3", "officer.min_fire_distance=15"];

fn ended(kind: &EventKind) -> bool {
    matches!(kind, EventKind::AttackEnded(_))
}

fn weapons(scene: &Scene) -> Vec<&str> {
    let rows = scene.director.tables().weapons();
    scene.shots().iter().map(|shot| rows.name(shot.weapon.unwrap())).collect()
}

#[test]
fn it_fires_after_its_windup_from_its_own_pool_and_magazine() {
    let mut scene = Scene::set(&SIDEARM, &[("officer", 10.0)]);
    scene.run(1.2);
    let status = scene.director.status(scene.id(0)).unwrap();
    assert_eq!(
        (status.ticket, status.rounds_left),
        (scene.director.tables().pools().find("duel"), 30)
    );
    // The pistol holds five, and its reload of 4 s outlasts the cooldown.
    assert_eq!(scene.run(8.0).times(0, shot), [1.15, 1.35, 1.55, 3.15, 3.35, 7.75, 7.95]);
    assert_eq!((scene.times(0, ended), scene.times(0, landed)), (vec![1.75, 3.75], vec![]));
    assert_eq!(
        (weapons(&scene), scene.cuts()),
        (vec!["pistol"; 7], vec![Interruption::EmptyMagazine])
    );
    assert!(scene.shots().iter().all(|shot| (shot.damage, shot.speed) == (6.0, Some(125.0))));
}

#[test]
fn each_gun_is_used_at_its_own_distances() {
    let mut scene = Scene::set(&SIDEARM, &[("officer", 20.0)]);
    scene.run(2.0).seen[0].muzzle[0] = 5.0;
    assert_eq!(weapons(scene.run(3.5)), [&["rifle"; 9][..], &["pistol"; 3]].concat());
}

#[test]
fn it_has_the_archetypes_aim() {
    let cells = [&SIDEARM[..], &["weapons.pistol.reload_time=0", "officer.warning_shots=1"]];
    let shots = Scene::set(&cells.concat(), &[("officer", 10.0)]).run(2000.0).shots();
    let widest =
        shots[1..].iter().map(|shot| shot.direction[1].hypot(shot.direction[2]).asin().tan());
    let (widest, rim) = (widest.fold(0.0, f32::max), 2f32.to_radians().tan() / 0.33);
    assert!(shots[0].miss && (widest / rim - 1.0).abs() < 0.01, "{widest} of {rim}");
}

#[test]
fn aim_does_not_settle_within_reach_of_one_whose_pool_is_off() {
    let slow =
        ["officer.aim_settle_time=4", "officer.unsettled_spread=5", "tickets.duel.tickets=0"];
    let [near, far] = [10.0, 50.0].map(|distance| {
        let mut scene = Scene::set(&[SIDEARM, slow].concat(), &[("officer", distance)]);
        scene.run(10.0).seen[0].muzzle[0] = 20.0;
        scene.run(10.5).shots()
    });
    assert!(!near.is_empty() && near == far);
}

#[test]
fn it_never_ends_before_its_last_shot_and_can_be_held() {
    let mut scene = Scene::set(&[SIDEARM[0], "attacks.sidearm.bullets=5"], &[("officer", 10.0)]);
    scene.run(1.2).seen[0].hold_fire = true;
    scene.run(2.0).seen[0].hold_fire = false;
    assert_eq!(scene.run(2.61).times(0, shot)[..5], [1.15, 2.0, 2.2, 2.4, 2.6]);
    assert_eq!(scene.times(0, ended), [2.6]);
}

#[test]
fn an_attack_with_its_own_gun_shares_that_magazine() {
    let cells = ["attacks.sidearm.weapon=rifle", SIDEARM[1], SIDEARM[2]];
    let mut scene = Scene::set(&cells, &[("officer", 10.0)]);
    scene.run(2.0);
    assert_eq!(scene.director.status(scene.id(0)).unwrap().rounds_left, 27);
}

#[test]
fn its_magazine_survives_a_save_but_another_weapon_ends_its_burst() {
    let mut scene = Scene::set(&SIDEARM, &[("officer", 10.0)]);
    let expected = scene.clone().run(20.0).events.clone();
    let save = scene.run(1.4).director.save();
    let mut swapped = scene.clone();
    scene.director = Director::restore(&save, scene.director.tables()).unwrap();
    assert!(scene.run(20.0).events == expected);

    let other = tables_set(&["attacks.sidearm.weapon=bolt", SIDEARM[2]]);
    swapped.director.set_tables(&other).unwrap();
    assert_eq!(swapped.run(1.5).cuts(), [Interruption::Refitted]);
}
