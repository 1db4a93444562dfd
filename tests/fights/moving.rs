//! Game loops in which things move.

use std::time::Duration;

use enfilade_runtime::{Advice, AimHistory, EventKind, Random, Settings, Shot};

use crate::scene::*;

/// One enemy, with some cells of its row and the rifle's replaced.
fn marksman(lag: f32, lead: f32, muzzle_velocity: &str, distance: f32) -> Scene {
    let row = format!("AimLead\nmarksman||rifle|1|100||0.13|0|1|1|{lag}|0||||{lead}\n");
    let rifle = format!("rifle|0|{muzzle_velocity}|600|3000");
    let tables = tables_with(&[
        ("FallbackTasks\n", &format!("FallbackTasks|{row}")),
        ("rifle|1|300|600|30", &rifle),
    ]);
    Scene::with(&tables, Settings::new(1), &[("marksman", distance)])
}

/// Plays frames, with the player's position as the game knows it, and gives each shot its time.
fn play(
    scene: &mut Scene,
    fps: f64,
    seconds: f64,
    mut frame: impl FnMut(&mut Scene, f64),
) -> Vec<(f64, Shot)> {
    for n in 0..(seconds * fps) as u32 {
        frame(scene, f64::from(n) / fps);
        scene.run_in(&[u64::MAX], f64::from(n + 1) / fps);
    }
    scene.times(0, shot).into_iter().zip(scene.shots()).collect()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

/// At 4 m/s, turning every 2 s.
fn strafe(time: f64) -> [f32; 3] {
    [0.0, 0.0, 4.0 * ((time % 4.0) - 2.0).abs() as f32]
}

/// How often a sniper hits a strafing player whose position comes at this rate, up to so many
/// ticks late.
fn hit_rate(fps: f64, hertz: f64, jitter: f64, gives_velocity: bool) -> f64 {
    let mut scene = marksman(0.15, 0.9, "hitscan", 50.0);
    let (mut random, mut tick, mut arrives) = (Random::new(3), 0.0, 0.0);
    let shots = play(&mut scene, fps, 60.0, |scene, now| {
        while arrives <= now + 1e-9 {
            scene.director.move_target(scene.player, strafe(tick / hertz)).unwrap();
            let velocity = [0.0, 0.0, if tick / hertz % 4.0 < 2.0 { -4.0 } else { 4.0 }];
            let velocity = gives_velocity.then_some(velocity);
            scene.director.set_target_velocity(scene.player, velocity).unwrap();
            tick += 1.0;
            arrives = (tick + jitter * f64::from(random.fraction())) / hertz;
        }
    });
    let hits = shots.iter().filter(|(time, shot)| distance(shot.aim, strafe(*time)) < 0.3);
    hits.count() as f64 / shots.len() as f64
}

#[test]
fn a_position_that_changes_less_often_than_the_frame_is_tracked_as_well() {
    for fps in [60.0, 144.0] {
        let smooth = hit_rate(fps, fps, 0.0, false);
        assert!(smooth > 0.85, "{smooth}");
        for hertz in [20.0, 30.0, 50.0] {
            for (jitter, gives_velocity) in [(0.0, false), (0.3, false), (0.3, true)] {
                let rate = hit_rate(fps, hertz, jitter, gives_velocity);
                assert!(rate > 0.9 * smooth, "{fps} fps, {hertz} Hz, {jitter}: {rate} of {smooth}");
            }
        }
    }
}

#[test]
fn a_given_velocity_is_the_one_that_is_led_by() {
    let mut scene = marksman(0.25, 1.0, "hitscan", 20.0);
    scene.director.set_target_velocity(scene.player, Some([0.0, 0.0, 4.0])).unwrap();
    assert_eq!(scene.run(1.0).shots().last().unwrap().aim, [0.0, 0.0, 1.0]);
    scene.director.set_target_velocity(scene.player, None).unwrap();
    assert_eq!(scene.run(2.0).shots().last().unwrap().aim, [0.0; 3]);
    assert!(scene.director.set_target_velocity(scene.player, Some([f32::NAN; 3])).is_err());
}

#[test]
fn a_target_that_stops_is_no_longer_led() {
    let mut scene = marksman(0.0, 1.0, "50", 20.0);
    let shots = play(&mut scene, 60.0, 2.0, |scene, now| {
        scene.director.move_target(scene.player, [0.0, 0.0, 5.0 * now.min(1.0) as f32]).unwrap();
    });
    let late = Vec::from_iter(shots.iter().filter(|(time, _)| *time > 1.2));
    assert!(late.len() > 4 && late.iter().all(|(_, shot)| shot.aim == [0.0, 0.0, 5.0]));
}

#[test]
fn a_full_lead_meets_a_target_that_closes_or_retreats() {
    for velocity in [[4.0, 0.0, 4.0], [-4.0, 0.0, 4.0], [-6.0, 1.0, 2.0], [0.0, 0.0, 7.0]] {
        for (lag, speed) in [(0.0, "30"), (0.075, "150"), (0.3, "20")] {
            let place = |time: f64| velocity.map(|axis: f32| axis * time as f32);
            let mut scene = marksman(lag, 1.0, speed, 20.0);
            let shots = play(&mut scene, 60.0, 2.0, |scene, now| {
                scene.director.move_target(scene.player, place(now)).unwrap();
            });
            assert!(shots.len() > 10);
            for (time, shot) in shots.iter().filter(|(time, _)| *time > 0.5) {
                let flight = distance(shot.origin, shot.aim) / shot.speed.unwrap();
                let error = distance(shot.aim, place(time + f64::from(flight)));
                assert!(error < 0.01, "{velocity:?}, {speed} m/s: {error}");
            }
        }
    }
}

/// An enemy follows its advice for 30 s, after a player who backs away.
fn chase(name: &str, start: f32, speed: f32, players_speed: f32) -> Scene {
    let mut scene = Scene::of(&[(name, start)]);
    play(&mut scene, 60.0, 30.0, |scene, now| {
        scene.director.move_target(scene.player, [-players_speed * now as f32, 0.0, 0.0]).unwrap();
        if scene.director.status(scene.id(0)).unwrap().advice == Advice::Advance {
            scene.seen[0].muzzle[0] -= speed / 60.0;
        }
    });
    scene
}

#[test]
fn a_rifleman_who_follows_his_advice_keeps_firing() {
    let still = chase("rifleman", 20.0, 4.0, 0.0).shots().len();
    for players_speed in [0.5, 1.0, 2.0] {
        let scene = chase("rifleman", 20.0, 4.0, players_speed);
        let advice = scene.times(0, |kind| matches!(kind, EventKind::Advice(_))).len();
        assert!(scene.shots().len() * 100 >= still * 95, "{players_speed} m/s");
        assert!((10..=35).contains(&advice), "{players_speed} m/s: {advice}");
    }
}

#[test]
fn a_melee_enemy_lands_its_blows_on_a_walker() {
    let scene = chase("dog", 10.0, 6.0, 0.5);
    let started = scene.times(0, |kind| matches!(kind, EventKind::AttackStarted(_))).len();
    let landed = scene.times(0, |kind| matches!(kind, EventKind::AttackLanded { .. })).len();
    assert_eq!((started, landed), (10, 10));
}

#[test]
fn advice_holds_until_the_enemy_is_well_inside_its_distances() {
    let mut scene = Scene::of(&[("sniper", 50.0)]);
    let walk = [(80.0, Advice::Hold), (81.0, Advice::Advance), (73.0, Advice::Advance)];
    let back = [(72.0, Advice::Hold), (14.0, Advice::Retreat), (16.0, Advice::Retreat)];
    for (distance, advice) in walk.into_iter().chain(back).chain([(16.5, Advice::Hold)]) {
        scene.seen[0].muzzle[0] = distance;
        scene.director.observe_all(&scene.seen).unwrap();
        scene.director.step(Duration::from_millis(10));
        assert_eq!(scene.director.status(scene.id(0)).unwrap().advice, advice, "{distance} m");
    }
}

#[test]
fn a_burst_has_leeway_but_does_not_start_in_it() {
    let mut scene = Scene::of(&[("rifleman", 20.0009), ("rifleman", 20.002)]);
    scene.run(1.0).seen[0].muzzle[0] = 22.0;
    assert_eq!(scene.run(10.0).shots().len(), 9);
}

#[test]
fn within_the_grace_it_follows_what_it_saw_to_where_it_last_saw_him() {
    let mut scene = Scene::of(&[("rifleman", 10.0)]);
    let shots = play(&mut scene, 50.0, 2.0, |scene, now| {
        scene.director.move_target(scene.player, [0.0, 0.0, 5.0 * now as f32]).unwrap();
        scene.seen[0].sees_target = now < 1.01;
    });
    let blind = shots.iter().filter(|(time, _)| *time > 1.02).map(|(_, shot)| shot.aim);
    assert_eq!(Vec::from_iter(blind), [4.875, 5.0, 5.0].map(|z| [0.0, 0.0, z]));
}

#[test]
fn a_gap_in_sight_never_puts_its_aim_ahead_of_its_lag() {
    for fps in [30.0, 60.0, 144.0] {
        let mut scene = marksman(0.4, 0.0, "hitscan", 20.0);
        let shots = play(&mut scene, fps, 10.0, |scene, now| {
            scene.director.move_target(scene.player, [0.0, 0.0, 5.0 * now as f32]).unwrap();
            scene.seen[0].sees_target = (now * fps).round() % 12.0 != 11.0;
        });
        assert!(shots.len() > 70);
        for (time, shot) in shots.iter().filter(|(time, _)| *time > 0.5) {
            assert!((f64::from(shot.aim[2]) - 5.0 * (time - 0.4)).abs() < 1e-3, "{fps}, {time}");
        }
    }
}

#[test]
fn after_a_teleport_it_aims_at_the_old_place_until_its_lag_has_passed() {
    for (fps, lead) in [(50.0, 0.0), (50.0, 1.0), (1000.0, 1.0)] {
        let mut scene = marksman(0.4, lead, "100", 20.0);
        let shots = play(&mut scene, fps, 3.0, |scene, now| {
            if now == 1.0 {
                scene.director.teleport_target(scene.player, [0.0, 0.0, 30.0]).unwrap();
            }
        });
        assert!(shots.len() > 20);
        for (time, shot) in shots {
            assert_eq!(shot.aim, [0.0, 0.0, if time < 1.4 { 0.0 } else { 30.0 }], "{time}");
        }
    }
}

#[test]
fn the_lead_on_a_target_that_outruns_the_bullet_is_bounded_and_never_jumps() {
    for degrees in (0..=180).step_by(15).map(|degrees| degrees as f32) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let leads = Vec::from_iter((0..600).map(|tenths| {
            let (speed, mut history) = (tenths as f32 / 10.0, AimHistory::new());
            let now = Duration::ZERO;
            history
                .record_with_velocity(now, [20.0, 0.0, 0.0], [speed * cos, 0.0, speed * sin])
                .unwrap();
            let [x, _, z] = history.aim_point(now, [0.0; 3], now, 1.0, Some(20.0)).unwrap();
            z.atan2(x).to_degrees()
        }));
        assert!(leads.iter().all(|lead| lead.abs() < 42.0), "{degrees}");
        assert!(leads.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.5), "{degrees}");
    }
}

#[test]
fn a_world_that_shifts_gives_the_same_fight_in_its_new_place() {
    let enemies = [("grenadier", 16.0), ("boss", 16.0), ("officer", 8.0)];
    for shifts_at in [1.0, 1.75] {
        let [still, shifted] = [0.0, 1024.0].map(|offset| {
            let (mut scene, mut origin) = (Scene::set(&LEVERS, &enemies), 0.0);
            play(&mut scene, 64.0, 8.0, |scene, now| {
                if now == shifts_at {
                    scene.director.shift_world([0.0, offset, 0.0]).unwrap();
                    scene.seen.iter_mut().for_each(|seen| seen.muzzle[1] = offset);
                    scene.events.clear();
                    origin = offset;
                }
                scene.director.move_target(scene.player, [0.0, origin, now as f32]).unwrap();
                scene.seen[1].sees_target = now < 0.8;
            });
            let back = |point: &mut [f32; 3]| point[1] -= offset;
            for event in &mut scene.events {
                match &mut event.kind {
                    EventKind::Shot(shot) => {
                        [&mut shot.origin, &mut shot.aim].into_iter().for_each(back)
                    }
                    EventKind::AttackLanded { point, .. }
                    | EventKind::AttackThrown { point, .. } => back(point),
                    _ => {}
                }
            }
            scene
        });
        assert!(!still.times(0, landed).is_empty() && !still.times(1, shot).is_empty());
        assert!(still.events == shifted.events, "{shifts_at}");
    }
}
