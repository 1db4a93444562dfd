//! One enemy and its gun.

use enfilade_runtime::tables::Weapon;
use enfilade_runtime::{Advice, Arms, Error, EventKind, Observation, Reason, Settings};

use crate::scene::*;

#[test]
fn worked_example_of_one_rifleman() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    scene.run(12.0);
    assert_eq!(scene.shots().len(), 37);
    assert_eq!(scene.times(0, granted), [0.75, 3.55, 6.35, 9.15, 11.35]);
    assert_eq!(scene.times(0, first_shot), scene.times(0, granted));
    assert_eq!(scene.times(0, released), [1.55, 4.35, 7.15, 9.35]);
    assert_eq!(scene.times(0, |kind| matches!(kind, EventKind::ReloadStarted(_))), [9.35]);
    assert_eq!((scene.shots()[0].speed, scene.shots()[0].aim), (Some(150.0), [0.0; 3]));
}

#[test]
fn status_says_why_it_is_not_firing() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    assert_eq!(scene.reason(0), Some(Reason::NoTarget));
    assert_eq!(scene.run(0.5).reason(0), Some(Reason::Recognising));
    scene.run(1.0);
    let status = scene.director.status(scene.id(0)).unwrap();
    assert_eq!((status.reason, status.bullets_fired, status.rounds_left), (None, 3, 27));
    assert_eq!(scene.run(2.0).reason(0), Some(Reason::Resting));
    assert_eq!(scene.director.status(scene.id(0)).unwrap().score, 0.0);
    assert_eq!(scene.run(10.0).reason(0), Some(Reason::Reloading));
    scene.seen[0].sees_target = false;
    assert_eq!(scene.run(11.0).reason(0), Some(Reason::NoSight));
    scene.seen[0].busy = true;
    assert_eq!(scene.run(12.0).reason(0), Some(Reason::Busy));
}

#[test]
fn a_gap_in_sight_counts_only_from_the_grace_on() {
    for (gap, first) in [(0.249_999, 0.75), (0.25, 0.2 + 0.25 + 0.75)] {
        let mut scene = Scene::of(&[("rifleman", 20.0)]);
        scene.run(0.2).seen[0].sees_target = false;
        scene.run(0.2 + gap).seen[0].sees_target = true;
        assert_eq!(scene.run(2.0).times(0, first_shot), [first]);
    }
}

#[test]
fn a_burst_ends_when_the_enemy_can_no_longer_fire() {
    let ends = |change: fn(&mut Observation)| {
        let mut scene = Scene::of(&[("rifleman", 20.0)]);
        change(&mut scene.run(1.0).seen[0]);
        (scene.run(3.0).times(0, released), scene.shots().len())
    };
    assert_eq!(ends(|seen| seen.sees_target = false), (vec![1.25], 5));
    assert_eq!(ends(|seen| seen.busy = true), (vec![1.0], 3));
    assert_eq!(ends(|seen| seen.target = None), (vec![1.0], 3));
    assert_eq!(ends(|seen| seen.muzzle[0] = 22.002), (vec![1.0], 3));
    assert_eq!(ends(|seen| seen.muzzle[0] = 22.0009), (vec![1.55], 9));
}

#[test]
fn a_switch_of_target_restarts_recognition() {
    let mut scene = Scene::of(&[("rifleman", 10.0)]);
    scene.run(0.5).seen[0].target = scene.director.add_target([1.0, 0.0, 0.0]).ok();
    assert_eq!(scene.run(2.0).times(0, first_shot), [1.25]);
    assert_eq!(scene.shots()[0].aim, [1.0, 0.0, 0.0]);
}

#[test]
fn a_sniper_holds_his_ticket_for_one_shots_interval() {
    let mut scene = Scene::of(&[("sniper", 50.0)]);
    assert_eq!(scene.run(3.0).times(0, released), [2.25]);
    assert_eq!((scene.times(0, shot), scene.shots()[0].speed), (vec![0.75, 2.75], None));
}

#[test]
fn advice_follows_a_target_that_moves_while_nobody_is_observed() {
    let mut scene = Scene::of(&[("sniper", 10.0)]);
    assert_eq!(scene.run(1.0).reason(0), Some(Reason::TooNear));
    scene.seen.clear();
    for (x, until) in [(-30.0, 2.0), (-90.0, 3.0)] {
        scene.director.move_target(scene.player, [x, 0.0, 0.0]).unwrap();
        scene.run(until);
    }
    let advice = scene.events.iter().filter_map(|event| {
        if let EventKind::Advice(advice) = event.kind { Some(advice) } else { None }
    });
    assert_eq!(Vec::from_iter(advice), [Advice::Retreat, Advice::Hold, Advice::Advance]);
    assert_eq!(scene.times(0, shot), [1.0]);
}

#[test]
fn recoil_builds_to_its_limit_and_fades_between_bursts() {
    let tables = tables_with(&[("4|200|70|6|3.5|5|8|", "4|200|70|6|3.5|5|255|"), ("0.33", "1")]);
    let mut scene = Scene::with(&tables, Settings::new(1), &[("shotgunner", 10.0)]);
    let shots = scene.run(5.0).shots();
    // 1.5° a shot up to 2°, less 1° in the 2 s between the bursts.
    assert_eq!(shots.len(), 4 * 255);
    for (pellets, degrees) in shots.chunks(255).zip([4.0, 5.5, 5.0, 6.0]) {
        let widest = pellets
            .iter()
            .map(|pellet| (-pellet.direction[0]).acos().to_degrees())
            .fold(0.0, f32::max);
        assert!(widest <= degrees + 0.01 && widest > degrees - 0.1, "{widest} against {degrees}");
    }
}

#[test]
fn aim_lags_behind_a_running_target() {
    let mut scene = Scene::of(&[("rifleman", 10.0)]);
    for frame in 0..100 {
        scene.director.move_target(scene.player, [0.0, frame as f32 * 0.04, 0.0]).unwrap();
        scene.run(f64::from(frame + 1) * 0.01);
    }
    assert!((scene.shots()[0].aim[1] - 4.0 * (0.75 - 0.075)).abs() < 1e-4);
    scene.director.teleport_target(scene.player, [0.0, -5.0, 0.0]).unwrap();
    let shots = scene.run(1.16).shots();
    assert!((shots[3].aim[1] - 3.9).abs() < 1e-4 && shots[4].aim == [0.0, -5.0, 0.0]);
}

#[test]
fn centimetres_give_the_same_fight() {
    let tables = tables();
    let [metres, centimetres] = [1.0, 100.0].map(|units| {
        let settings = Settings::new(1).with_units_per_metre(units);
        let enemies = [20.0, 5.0, 12.0, 21.0].map(|metres| ("rifleman", metres * units));
        Scene::with(&tables, settings, &enemies).run(20.0).clone()
    });
    let who_and_when =
        |scene: &Scene| Vec::from_iter(scene.events.iter().map(|event| (event.time, event.enemy)));
    assert_eq!(who_and_when(&metres), who_and_when(&centimetres));
    assert_eq!(centimetres.shots()[0].speed, Some(15_000.0));
    assert!((metres.shots()[0].direction[1] - centimetres.shots()[0].direction[1]).abs() < 1e-6);
}

#[test]
fn the_game_can_hand_over_a_weapon() {
    let mut scene = Scene::of(&[]);
    let unarmed = scene.director.tables().archetypes().find("unarmed").unwrap();
    assert_eq!(scene.director.spawn(unarmed), Err(Error::NoWeapon("unarmed".into())));
    let pistol = |rate| Arms::Custom(Weapon::new(2.0, Some(100.0), rate, 2, 1.0, 11.0));
    assert_eq!(
        scene.director.spawn_armed(unarmed, pistol(0.0)),
        Err(Error::OutOfRange("fire_rate"))
    );

    let enemy = scene.director.spawn_armed(unarmed, pistol(120.0)).unwrap();
    scene.seen.push(Observation::new(enemy, [5.0, 0.0, 0.0], Some(scene.player)));
    assert_eq!((scene.run(2.0).times(0, shot), scene.shots()[0].damage), (vec![0.75, 1.25], 11.0));
    let bolt = scene.director.tables().weapons().find("bolt").unwrap();
    scene.director.set_arms(enemy, Arms::Row(bolt)).unwrap();
    assert_eq!(scene.run(4.0).shots()[2].damage, 45.0);
}

#[test]
fn a_ticket_is_released_against_the_target_that_it_was_granted_for() {
    let mut scene = Scene::of(&[("duellist", 10.0)]);
    scene.run(1.0).seen[0].target = scene.director.add_target([0.0; 3]).ok();
    let release = scene.run(2.0).events.iter().find(|event| released(&event.kind)).unwrap().target;
    assert_eq!((release, scene.times(0, granted)), (Some(scene.player), vec![0.75]));
}
