//! Attacks that land a while after they are thrown.

use std::time::Duration;

use enfilade_runtime::{Director, EventKind, Recording};

use crate::scene::*;

const GRENADE: [&str; 2] = ["attacks.grenade.fuse=3.5", "attacks.grenade.blast_radius=3"];

fn thrown(kind: &EventKind) -> bool {
    matches!(kind, EventKind::AttackThrown { .. })
}

fn landings(scene: &Scene) -> Vec<([f32; 3], f32)> {
    let landings = scene.events.iter().filter_map(|event| match event.kind {
        EventKind::AttackLanded { point, damage, .. } => Some((point, damage)),
        _ => None,
    });
    landings.collect()
}

#[test]
fn it_lands_where_the_target_stood_at_the_end_of_the_windup_and_frees_its_thrower() {
    let mut scene = Scene::set(&GRENADE, &[("grenadier", 15.0)]);
    let player = scene.player;
    scene.run(1.0).director.move_target(player, [0.0, 0.0, 2.0]).unwrap();
    scene.run(1.2);
    assert_eq!(scene.director.aim_point(scene.id(0)), Ok(Some([0.0, 0.0, 2.0])));
    scene.run(1.6).director.move_target(player, [0.0, 0.0, 7.0]).unwrap();
    scene.run(6.0);
    assert_eq!((scene.times(0, thrown), scene.times(0, landed)), (vec![1.55], vec![5.05]));
    assert_eq!(landings(&scene), [([0.0, 0.0, 2.0], 30.0)]);
    assert_eq!(scene.times(0, first_shot)[0], 2.15);
}

#[test]
fn its_landing_has_its_throwers_user_data_after_his_death_a_save_and_a_recording() {
    let mut scene = Scene::set(&GRENADE, &[("grenadier", 15.0)]);
    scene.director.start_recording();
    scene.director.set_user_data(scene.id(0), u64::MAX).unwrap();
    scene.run(2.0);
    scene.director.despawn(scene.seen.remove(0).enemy).unwrap();
    let (save, tables) = (scene.director.save(), scene.director.tables().clone());
    let recording = Recording::load(&scene.director.stop_recording(), &tables).unwrap();
    let mut replayed = recording.director(None);
    recording.calls().iter().for_each(|call| _ = call.apply(&mut replayed).unwrap());
    for mut director in [Director::restore(&save, &tables).unwrap(), replayed] {
        let landing = director.step(Duration::from_secs(4)).iter().find(|it| landed(&it.kind));
        assert_eq!(landing.unwrap().user_data, u64::MAX);
    }
}

#[test]
fn once_it_is_thrown_nothing_stops_it() {
    let mishaps: [fn(&mut Scene); 5] = [
        |scene| scene.director.despawn(scene.seen.remove(0).enemy).unwrap(),
        |scene| scene.seen[0].busy = true,
        |scene| scene.director.remove_target(scene.seen[0].target.take().unwrap()).unwrap(),
        |scene| scene.director.set_tables(&tables_with(&[("grenade", "bomb")])).unwrap(),
        |scene| {
            scene.director.despawn(scene.seen.remove(0).enemy).unwrap();
            scene.director = Director::restore(&scene.director.save(), &tables()).unwrap();
        },
    ];
    for mishap in mishaps {
        let mut scene = Scene::set(&GRENADE, &[("grenadier", 15.0)]);
        mishap(scene.run(1.6));
        scene.events.clear();
        assert!(scene.run(6.0).times(0, landed).contains(&5.05));
    }
}

#[test]
fn a_thrower_who_dies_in_his_windup_throws_nothing() {
    let mut scene = Scene::set(&GRENADE, &[("grenadier", 15.0)]);
    let thrower = scene.run(1.5).seen.remove(0).enemy;
    scene.director.despawn(thrower).unwrap();
    assert_eq!(landings(scene.run(9.0)), []);
}
