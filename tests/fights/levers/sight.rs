//! Suppression, and turning from one target to the next.

use enfilade_runtime::{EventKind, Interruption};

use crate::scene::*;

const SUPPRESS: [&str; 2] = ["rifleman.suppress_time=3", "rifleman.warning_shots=1"];

#[test]
fn it_fires_on_at_the_last_seen_point_with_its_tickets_and_pauses() {
    let mut scene = Scene::set(&SUPPRESS, &[("rifleman", 20.0)]);
    scene.run(1.0).seen[0].sees_target = false;
    scene.director.teleport_target(scene.player, [-500.0, 0.0, 0.0]).unwrap();
    scene.run(2.0);
    assert!(scene.director.status(scene.id(0)).unwrap().is_suppressing);
    assert_eq!(scene.run(20.0).times(0, granted), [0.75, 3.55]);
    assert_eq!(scene.times(0, released), [1.55, 4.25]);
    assert_eq!((scene.shots().len(), scene.cuts()), (9 + 7, vec![Interruption::LostSight]));
    assert!(scene.shots().iter().all(|shot| shot.aim == [0.0; 3]));
}

#[test]
fn sight_that_returns_during_it_needs_no_recognition() {
    for (returns, grants, misses) in [(3.4, [0.75, 3.55], 1), (5.0, [0.75, 3.55], 2)] {
        let mut scene = Scene::set(&SUPPRESS, &[("rifleman", 20.0)]);
        scene.run(1.0).seen[0].sees_target = false;
        scene.run(returns).seen[0].sees_target = true;
        assert_eq!(scene.run(6.3).times(0, granted)[..2], grants);
        assert_eq!(scene.shots().iter().filter(|shot| shot.miss).count(), misses);
    }
}

#[test]
fn a_glimpse_is_not_suppressed_nor_is_a_target_that_it_has_left() {
    let mut scene = Scene::set(&SUPPRESS, &[("rifleman", 20.0); 2]);
    scene.run(0.4).seen[0].sees_target = false;
    scene.run(1.0).seen[1].target = scene.director.add_target([1.0; 3]).ok();
    scene.seen[1].sees_target = false;
    assert_eq!((scene.run(9.0).times(0, shot).len(), scene.times(1, shot).len()), (0, 3));
}

#[test]
fn suppression_uses_no_attack() {
    let cells = [SUPPRESS[0], "attacks.grenade.cooldown=0", "tickets.grenade.cooldown=0"];
    let mut scene = Scene::set(&cells, &[("grenadier", 20.0)]);
    scene.run(1.0).seen[0].sees_target = false;
    assert_eq!(scene.run(9.0).times(0, |kind| matches!(kind, EventKind::AttackEnded(_))), [1.25]);
    assert_eq!((scene.times(0, landed), scene.times(0, first_shot)), (vec![], vec![1.25, 4.05]));
}

#[test]
fn retarget_time_replaces_recognition_only_from_a_recognised_target_to_one_in_sight() {
    // When it turns, whether the first target is removed, when it sees the second, and the grant.
    let cases = [
        (4.5, false, 4.5, 4.7),
        (4.5, true, 4.5, 4.7),
        (0.5, false, 0.5, 1.25),
        (4.5, false, 4.6, 5.35),
    ];
    for (turns, is_removed, sees, expected) in cases {
        let cells = ["boss.retarget_time=0.2", "boss.min_time_between_bursts=0"];
        let mut scene = Scene::set(&cells, &[("boss", 20.0)]);
        let second = scene.run(turns).director.add_target([1.0; 3]).unwrap();
        if is_removed {
            scene.director.remove_target(scene.player).unwrap();
        }
        scene.director.refill(scene.id(0)).unwrap();
        (scene.seen[0].target, scene.seen[0].sees_target) = (Some(second), false);
        scene.run(sees).seen[0].sees_target = true;
        scene.events.clear();
        assert_eq!(scene.run(6.0).times(0, granted)[0], expected);
    }
}
