//! Allocation, and inputs that make no sense.

use std::time::Duration;

use enfilade_runtime::{Director, Error, EventKind, Observation, Reason, Settings};

use crate::scene::*;

#[test]
fn a_frame_allocates_nothing_after_warm_up() {
    frames_allocate_nothing(&[]);
    frames_allocate_nothing(&LEVERS);
}

fn frames_allocate_nothing(cells: &[&str]) {
    let kinds =
        ["rifleman", "shotgunner", "grenadier", "boss", "duellist", "sniper", "dog", "officer"];
    let mut scene =
        Scene::set(cells, &Vec::from_iter((0..64).map(|n| (kinds[n % 8], (n % 23) as f32))));
    let rifleman = scene.director.tables().archetypes().find("rifleman").unwrap();
    let modifiers = Vec::from_iter(scene.director.tables().modifiers().iter().map(|(id, _)| id));
    let mut play = |frames: std::ops::Range<usize>| {
        let Scene { director, player, seen, .. } = &mut scene;
        let mut events = 0;
        for frame in frames {
            director.move_target(*player, [0.0, (frame % 300) as f32 / 50.0, 0.0]).unwrap();
            seen[frame % 64].sees_target = frame % 7 > 0;
            if frame % 100 == 0 {
                director.despawn(seen[8].enemy).unwrap();
                seen[8].enemy = director.spawn(rifleman).unwrap();
            }
            if frame % 150 == 0 {
                director.order_burst(seen[0].enemy).unwrap();
                director.reload(seen[1].enemy).unwrap();
            }
            seen[frame % 64].hold_fire = frame % 11 == 0;
            if frame % 30 == 0 {
                let enemy = seen[frame / 30 % 4].enemy;
                director.add_modifier(enemy, modifiers[1]).unwrap();
                director.scaled(enemy).unwrap().scale_of("damage");
                director.shift_world([0.0; 3]).unwrap();
            }
            director.report_damage(*player, 0.3).unwrap();
            director.observe_all(seen).unwrap();
            events += director.step(Duration::from_micros(16_667)).len();
            director.status(seen[frame % 64].enemy).unwrap();
        }
        assert!(events > 100);
    };
    play(0..600);
    assert_eq!(allocation_counter::measure(|| play(600..12_000)).count_total, 0);
}

#[test]
fn a_stale_handle_is_an_error_and_never_someone_else() {
    let mut scene = Scene::of(&[("rifleman", 10.0), ("rifleman", 10.0)]);
    let (old, player) = (scene.id(0), scene.player);
    let director = &mut scene.director;
    let archetype = director.status(old).unwrap().archetype;
    director.despawn(old).unwrap();
    assert_eq!(director.spawn(archetype).unwrap().index(), old.index());
    assert_eq!(director.status(old), Err(Error::StaleHandle));
    assert_eq!(director.despawn(old), Err(Error::StaleHandle));
    assert_eq!(director.set_archetype(old, archetype), Err(Error::StaleHandle));
    assert_eq!(director.observe_all(&scene.seen), Err(Error::StaleHandle));
    assert!(
        director
            .step(Duration::from_secs(1))
            .iter()
            .all(|event| event.enemy == scene.seen[1].enemy)
    );
    assert!(!director.events().is_empty());

    director.remove_target(player).unwrap();
    director.add_target([0.0; 3]).unwrap();
    assert_eq!(director.move_target(player, [0.0; 3]), Err(Error::StaleTarget));
    assert_eq!(director.observe(scene.seen[1]), Err(Error::StaleTarget));
    assert_eq!(scene.reason(1), Some(Reason::NoTarget));
}

#[test]
fn nonsense_gives_no_panic_and_no_nan() {
    let odd = [0.0, f32::NAN, f32::INFINITY, f32::MIN, 1e-40, -1.0, 1e14];
    let warned = ["boss.warning_shots=1000", "shotgunner.spread_by_distance=1 m: 0, 2 m: 100"];
    let mut scene = Scene::set(&warned, &[("boss", 0.0), ("shotgunner", 0.0), ("dog", 0.0)]);
    let mut shots = 0;
    for (a, b) in odd.iter().flat_map(|&a| odd.map(|b| (a, b))) {
        assert_eq!(scene.director.move_target(scene.player, [b, 0.0, 0.0]).is_ok(), b.abs() < 1e15);
        for seen in &scene.seen {
            let seen =
                Observation::new(seen.enemy, [a, 0.0, 0.0], seen.target).with_spread_scale(b);
            scene.director.observe(seen).unwrap();
            assert!(scene.director.status(seen.enemy).unwrap().score.is_finite());
        }
        for length in [Duration::ZERO, Duration::from_nanos(1), Duration::from_secs(3600)] {
            for event in scene.director.step(length) {
                if let EventKind::Shot(shot) = event.kind {
                    assert!(
                        [shot.origin, shot.aim, shot.direction]
                            .as_flattened()
                            .iter()
                            .all(|axis| axis.is_finite())
                    );
                    shots += 1;
                }
            }
        }
    }
    assert!(shots > 100_000);
    assert!(Director::new(&tables(), Settings::new(0).with_units_per_metre(f32::NAN)).is_err());
}

#[test]
fn an_attack_that_takes_no_time_does_not_stop_the_clock() {
    let tables = tables_with(&[
        ("Name|TicketPool|MinDistance", "Name|TicketPool|TicketCost"),
        ("grenade|grenade|8", "grenade|grenade|1"),
        ("0.3|0.9|2|20", "0|0|0|20"),
    ]);
    let mut scene = Scene::with(&tables, Settings::new(1), &[("dog", 1.0)]);
    assert_eq!(scene.run(1.25).times(0, granted).len(), 1000);
    scene.director.despawn(scene.id(0)).unwrap();
    assert!(scene.director.step(Duration::MAX).len() <= 2);
}
