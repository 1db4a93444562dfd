//! Orders and reloads, and why a turn was cut short.

use enfilade_runtime::{Error, EventKind, Interruption};

use crate::scene::*;

#[test]
fn an_order_needs_no_ticket_recognition_or_pause() {
    let mut scene = Scene::set(&["rifleman.warning_shots=1"], &[("rifleman", 20.0)]);
    let id = scene.id(0);
    scene.set_difficulty("truce");
    for time in [0.0, 0.85, 1.0] {
        scene.run(time).director.order_burst(id).unwrap();
    }
    // Only the weapon's own rate holds it back.
    assert_eq!(scene.run(3.0).times(0, first_shot), [0.0, 0.9, 1.0]);
    assert_eq!(scene.times(0, |kind| *kind == EventKind::BurstEnded), [0.8, 1.0, 1.8]);
    assert_eq!((scene.times(0, granted), scene.cuts()), (vec![], vec![Interruption::Ordered]));
    assert!(scene.shots().iter().all(|shot| shot.damage == 8.0));
}

#[test]
fn an_ordered_attack_takes_the_place_of_a_turn_and_ignores_its_cooldown() {
    let mut scene = Scene::of(&[("grenadier", 20.0), ("dog", 50.0)]);
    let attack = |name| tables().attacks().find(name).unwrap();
    let (grenadier, dog) = (scene.id(0), scene.id(1));
    scene.run(2.5).director.order_attack(grenadier, attack("grenade")).unwrap();
    assert_eq!(scene.run(4.0).times(0, landed), [1.55, 3.3]);
    assert_eq!(
        (scene.times(0, released), scene.cuts()),
        (vec![2.15, 2.5], vec![Interruption::Ordered])
    );

    assert_eq!(scene.director.order_attack(grenadier, attack("bite")), Err(Error::NoSuchMove));
    assert_eq!(scene.director.order_burst(dog), Err(Error::NoSuchMove));
    scene.director.order_attack(dog, attack("bite")).unwrap();
    let last = scene.run(4.1).events.iter().rfind(|event| event.enemy == dog).unwrap();
    assert_eq!(
        (&last.kind, last.cut_short),
        (&EventKind::AttackEnded(attack("bite")), Some(Interruption::OutOfRange))
    );
}

#[test]
fn a_reload_ends_the_burst_and_a_refill_ends_the_reload() {
    let reloads =
        |scene: &Scene| scene.times(0, |kind| matches!(kind, EventKind::ReloadStarted(_)));
    let mut scene = Scene::set(&["weapons.rifle.reload_time=5"], &[("rifleman", 20.0)]);
    let id = scene.id(0);
    for time in [0.5, 1.0, 1.5] {
        scene.run(time).director.reload(id).unwrap();
    }
    let mut refilled = scene.run(4.0).clone();
    assert_eq!(scene.run(7.0).times(0, first_shot), [0.75, 6.0]);
    assert_eq!((reloads(&scene), scene.cuts()), (vec![1.0], vec![Interruption::Reloaded]));
    refilled.director.refill(id).unwrap();
    assert_eq!(refilled.director.status(id).unwrap().rounds_left, 30);
    assert_eq!(refilled.run(5.0).times(0, first_shot), [0.75, 4.0]);
}

#[test]
fn an_ending_says_why_a_burst_was_cut_short() {
    let after = |change: fn(&mut Scene)| {
        let mut scene = Scene::of(&[("rifleman", 20.0)]);
        change(scene.run(1.0));
        scene.run(2.0).cuts()
    };
    assert_eq!(after(|_| {}), []);
    assert_eq!(
        after(|scene| scene.director.despawn(scene.seen.remove(0).enemy).unwrap()),
        [Interruption::Despawned]
    );
    assert_eq!(
        after(|scene| scene.director.set_arms(scene.id(0), Default::default()).unwrap()),
        [Interruption::Refitted]
    );
    assert_eq!(Scene::of(&[("rifleman", 20.0)]).run(10.0).cuts(), [Interruption::EmptyMagazine]);
}
