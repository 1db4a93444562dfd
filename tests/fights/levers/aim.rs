//! Deliberate misses, and aim that settles or depends on the range.

use enfilade_runtime::{Body, Random, Settings};

use crate::scene::*;

type Point = [f32; 3];

fn dot(a: Point, b: Point) -> f32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn plus(a: Point, b: Point, times: f32) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * times)
}

/// How near a line from the origin comes to a capsule, by trying 2,001 points of its axis.
fn clearance(line: Point, centre: Point, radius: f32, half_axis: Point) -> f32 {
    let distances = (-1000..=1000).map(|step| {
        let point = plus(centre, half_axis, step as f32 / 1000.0);
        let aside = plus(point, line, -dot(point, line) / dot(line, line));
        dot(aside, aside).sqrt()
    });
    distances.fold(f32::MAX, f32::min) - radius
}

#[test]
fn a_near_miss_clears_any_body_from_any_angle_by_its_gap() {
    let (mut random, mut least, mut most) = (Random::new(5), f32::MAX, 0.0f32);
    for case in 0..3000 {
        let mut vector = |size: f32| [(); 3].map(|()| size * (2.0 * random.fraction() - 1.0));
        let (offset, velocity) = (vector([4.0, 60.0][case % 2]), vector(5.0));
        let half_axis =
            [[0.0; 3], [0.0, 0.6, 0.0], vector(1.0), offset.map(|axis| axis / 100.0)][case / 2 % 4];
        let speed = [None, Some(20.0), Some(300.0)][case % 3];
        if dot(offset, offset) < 9.0 {
            continue;
        }
        let body = Body::capsule(0.3, half_axis).unwrap();
        let direction = body.draw_near_miss(offset, velocity, speed, 1.0, &mut random);
        assert!((dot(direction, direction) - 1.0).abs() < 1e-5 && dot(direction, offset) > 0.0);
        let line = plus(direction, velocity, speed.map_or(0.0, |speed| -1.0 / speed));
        let gap = clearance(line, offset, 0.3, half_axis);
        (least, most) = (least.min(gap), most.max(gap));
    }
    assert!((0.2..0.25).contains(&least) && (0.75..0.8).contains(&most), "{least} to {most}");
}

#[test]
fn warning_shots_pass_beside_a_runner_in_the_games_units() {
    let tables = tables_set(&["shotgunner.warning_shots=3"]);
    let settings = Settings::new(1).with_units_per_metre(100.0);
    let mut scene = Scene::with(&tables, settings, &[("shotgunner", 1000.0)]);
    let (half_axis, velocity) = ([0.0, 60.0, 0.0], [0.0, 0.0, 200.0]);
    scene.director.set_target_body(scene.player, Body::capsule(30.0, half_axis).unwrap()).unwrap();
    for frame in 0..300 {
        scene
            .director
            .move_target(scene.player, velocity.map(|axis| axis * frame as f32 / 60.0))
            .unwrap();
        scene.run(f64::from(frame + 1) / 60.0);
    }
    let shots = scene.shots();
    assert_eq!(
        Vec::from_iter(shots.iter().step_by(8).map(|shot| shot.miss)),
        [true, true, true, false]
    );
    for (pellets, time) in shots.chunks(8).zip(scene.times(0, shot)).take(3) {
        for it in pellets {
            let centre = plus(it.origin.map(|axis| -axis), velocity, time as f32);
            let line = plus(it.direction, velocity, -1.0 / it.speed.unwrap());
            assert!((20.0..80.0).contains(&clearance(line, centre, 30.0, half_axis)));
            assert_eq!((it.damage, it.direction[1]), (0.0, 0.0));
        }
    }
}

#[test]
fn each_recognition_brings_new_warning_shots() {
    let mut scene = Scene::set(&["rifleman.warning_shots=2"], &[("rifleman", 20.0)]);
    for (until, sees) in [(2.0, false), (2.2, true), (5.0, false), (6.0, true), (7.2, true)] {
        scene.run(until).seen[0].sees_target = sees;
    }
    assert_eq!(
        scene.times(0, |kind| matches!(kind, enfilade_runtime::EventKind::Shot(shot) if shot.miss)),
        [0.75, 0.85, 6.75, 6.85]
    );
}

/// The widest that each shot's 255 pellets land, over what it would be with no lever.
fn widenings(cells: &[&str], distance: f32) -> Vec<f32> {
    let cells = [cells, &["weapons.rifle.pellets=255", "weapons.rifle.fire_rate=120"]].concat();
    let mut scene = Scene::set(&cells, &[("rifleman", distance)]);
    let tangent = |shot: &enfilade_runtime::Shot| {
        shot.direction[1].hypot(shot.direction[2]) / -shot.direction[0]
    };
    let widest = |pellets: &[_]| pellets.iter().map(tangent).fold(0.0, f32::max);
    let plain = 1f32.to_radians().tan() / 0.33;
    scene.run(4.0).shots().chunks(255).map(|pellets| widest(pellets) / plain).collect()
}

fn assert_near(measured: &[f32], expected: &[f32]) {
    let is_near = |(a, b): (&f32, &f32)| (0.985..1.0001).contains(&(a / b));
    assert!(
        measured.len() >= expected.len() && measured.iter().zip(expected).all(is_near),
        "{measured:?}"
    );
}

#[test]
fn aim_settles_from_the_end_of_recognition() {
    let measured = widenings(&["rifleman.aim_settle_time=2"], 20.0);
    assert_near(&measured, &[3.0, 2.5, 2.0, 1.5, 1.0, 1.0]);
}

#[test]
fn the_curve_is_linear_between_its_points_and_level_beyond() {
    let curve = "rifleman.spread_by_distance=4 m: 2, 8 m: 4, 16 m: 0.5";
    let measured =
        [1.0, 4.0, 5.0, 8.0, 12.0, 20.0].map(|distance| widenings(&[curve], distance)[0]);
    assert_near(&measured, &[2.0, 2.0, 2.5, 4.0, 2.25, 0.5]);
    let both = [curve, "rifleman.aim_settle_time=1", "rifleman.unsettled_spread=2"];
    assert_near(&widenings(&both, 5.0), &[5.0, 3.75, 2.5]);
}

#[test]
fn the_game_can_ask_where_anyone_aims() {
    let mut scene = Scene::of(&[("rifleman", 20.0), ("dog", 20.0), ("rifleman", 20.0)]);
    scene.seen[2].sees_target = false;
    for frame in 0..=20 {
        scene.director.move_target(scene.player, [0.0, 0.0, frame as f32 / 10.0]).unwrap();
        scene.run(f64::from(frame + 1) * 0.025);
    }
    let aims = [0, 1, 2].map(|enemy| scene.director.aim_point(scene.id(enemy)).unwrap());
    assert_eq!(aims, [Some([0.0, 0.0, 1.8]), Some([0.0, 0.0, 2.0]), None]);
}

#[test]
fn aim_settles_only_while_it_could_fire() {
    let cells =
        ["rifleman.aim_settle_time=4", "rifleman.unsettled_spread=5", "weapons.rifle.pellets=255"];
    let widening = |scene: &Scene| {
        let tangents = scene
            .shots()
            .into_iter()
            .take(255)
            .map(|shot| shot.direction[1].hypot(shot.direction[2]) / shot.direction[0].abs());
        tangents.fold(0.0, f32::max) / (1f32.to_radians().tan() / 0.33)
    };
    let obstacles: [fn(&mut enfilade_runtime::Observation); 3] =
        [|seen| seen.muzzle[0] = 50.0, |seen| seen.busy = true, |seen| seen.hold_fire = true];
    // From the start, and after it has been able to fire for 1 s.
    for (from, expected) in [(0.0, 5.0), (1.75, 4.0)] {
        for obstacle in obstacles {
            let mut scene = Scene::set(&cells, &[("rifleman", 20.0)]);
            let able = scene.run(from).seen[0];
            obstacle(&mut scene.seen[0]);
            scene.run(10.0).seen[0] = able;
            scene.events.clear();
            let found = widening(scene.run(10.05));
            assert!((found / expected - 1.0).abs() < 0.02, "{found} for {expected}");
        }
    }
}
