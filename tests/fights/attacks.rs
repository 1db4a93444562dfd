//! Grenades and melee.

use enfilade_runtime::{Advice, Denial, EventKind, Reason};

use crate::scene::*;

fn stages(scene: &Scene, enemy: usize) -> [Vec<f64>; 3] {
    [
        scene.times(enemy, |kind| matches!(kind, EventKind::AttackStarted(_))),
        scene.times(enemy, |kind| matches!(kind, EventKind::AttackLanded { .. })),
        scene.times(enemy, |kind| matches!(kind, EventKind::AttackEnded(_))),
    ]
}

#[test]
fn an_attack_starts_lands_ends_and_cools_down() {
    let mut scene = Scene::of(&[("dog", 1.0), ("dog", 9.0)]);
    assert_eq!(stages(scene.run(5.0), 0), [[0.25, 3.15], [0.55, 3.45], [1.15, 4.05]]);
    assert_eq!(scene.director.status(scene.id(1)).unwrap().advice, Advice::Advance);
}

#[test]
fn an_attack_that_is_dodged_does_not_land() {
    let mut scene = Scene::of(&[("dog", 1.0)]);
    scene.run(0.4).seen[0].muzzle[0] = 3.0;
    assert_eq!(stages(scene.run(2.0), 0), [vec![0.25], vec![], vec![0.4]]);
}

#[test]
fn the_smaller_pool_goes_first_and_its_ticket_rests() {
    let mut scene = Scene::of(&[("grenadier", 10.0), ("grenadier", 20.0)]);
    assert_eq!(scene.run(1.0).reason(0), Some(Reason::Attacking));
    scene.run(12.0);
    assert_eq!((scene.times(0, first_shot)[0], scene.times(1, first_shot)[0]), (2.15, 0.75));
    assert_eq!(stages(&scene, 0)[0], [0.75]);
    assert!(matches!(stages(&scene, 1)[0][..], [thrown] if (2.15 + 8.0..11.0).contains(&thrown)));
}

#[test]
fn in_one_pool_an_attack_comes_before_the_gun() {
    let tables = tables_with(&[("grenade|grenade|8", "grenade|fire|8")]);
    let mut scene =
        Scene::with(&tables, enfilade_runtime::Settings::new(1), &[("grenadier", 10.0)]);
    assert_eq!(
        (stages(scene.run(3.0), 0)[0].clone(), scene.times(0, first_shot)),
        (vec![0.75], vec![2.15])
    );
}

#[test]
fn an_attack_that_is_switched_off_causes_no_fallbacks() {
    let mut scene = Scene::of(&[("grenadier", 10.0)]);
    scene.set_difficulty("easy");
    assert!(scene.run(30.0).times(0, fallback).is_empty() && stages(&scene, 0)[0].is_empty());
    assert_eq!((scene.times(0, shot)[0], scene.shots()[0].damage), (1.5, 4.0));
}

#[test]
fn a_resting_ticket_is_given_as_the_reason() {
    let tables = tables_with(&[("melee|1", "melee|1|30")]);
    let mut scene = Scene::with(&tables, enfilade_runtime::Settings::new(1), &[("dog", 1.0)]);
    assert_eq!(scene.run(5.0).reason(0), Some(Reason::Denied(Denial::CoolingDown)));
}

#[test]
fn an_enemy_without_a_gun_closes_in_for_the_attack_that_is_on() {
    for attacks in ["|bite, grenade", "|grenade, bite"] {
        let tables = tables_with(&[("||bite", &format!("|{attacks}"))]);
        let mut scene = Scene::with(&tables, enfilade_runtime::Settings::new(1), &[("dog", 10.0)]);
        scene.set_difficulty("easy");
        assert!(scene.run(5.0).times(0, fallback).is_empty());
        assert_eq!(scene.director.status(scene.id(0)).unwrap().advice, Advice::Advance);
    }
}
