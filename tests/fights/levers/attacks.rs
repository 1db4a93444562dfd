//! Committed attacks and blasts.

use std::time::Duration;

use enfilade_runtime::{EventKind, Interruption, Observation, Settings};

use crate::scene::*;

#[test]
fn a_committed_attack_lands_whatever_its_target_does_but_not_when_stunned() {
    let changes: [(fn(&mut Observation), _); 4] = [
        (|seen| seen.sees_target = false, Interruption::LostSight),
        (|seen| seen.muzzle[0] = 90.0, Interruption::OutOfRange),
        (|seen| seen.target = None, Interruption::TargetChanged),
        (|seen| seen.busy = true, Interruption::Busy),
    ];
    for (committed, (change, why)) in
        ["no", "yes"].into_iter().flat_map(|committed| changes.map(|c| (committed, c)))
    {
        let cell = format!("attacks.grenade.committed={committed}");
        let mut scene = Scene::set(&[&cell], &[("grenadier", 20.0)]);
        change(&mut scene.run(1.0).seen[0]);
        let outcome = (scene.run(3.0).times(0, landed), scene.cuts());
        if committed == "yes" && why != Interruption::Busy {
            assert_eq!((outcome, scene.times(0, released)), ((vec![1.55], vec![]), vec![2.15]));
        } else {
            assert_eq!(outcome, (vec![], vec![why]));
        }
    }
}

#[test]
fn a_blast_lands_where_the_target_was_at_its_start() {
    let tables = tables_set(&["attacks.grenade.blast_radius=3"]);
    let settings = Settings::new(1).with_units_per_metre(100.0);
    let mut scene = Scene::with(&tables, settings, &[("grenadier", 1000.0)]);
    scene.run(0.5);
    scene.director.move_target(scene.player, [0.0, 0.0, 50.0]).unwrap();
    scene.run(1.0);
    scene.director.move_target(scene.player, [0.0, 0.0, 500.0]).unwrap();
    scene.run(1.2);
    assert_eq!(scene.director.aim_point(scene.id(0)), Ok(Some([0.0, 0.0, 50.0])));
    let landing = scene.run(2.0).events.iter().find_map(|event| match event.kind {
        EventKind::AttackLanded { point, blast_radius, .. } => Some((point, blast_radius)),
        _ => None,
    });
    assert_eq!(landing, Some(([0.0, 0.0, 50.0], Some(300.0))));
}

#[test]
fn a_prolonged_attack_keeps_its_recovery() {
    let mut scene = Scene::of(&[("dog", 1.0)]);
    let id = scene.id(0);
    scene.run(0.5).director.prolong_windup(id, Duration::from_secs(1)).unwrap();
    assert_eq!((scene.run(3.0).times(0, landed), scene.times(0, released)), (vec![1.5], vec![2.1]));
}
