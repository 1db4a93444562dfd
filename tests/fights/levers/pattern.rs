//! Spread that is centred or flattened.

use enfilade_runtime::{Body, Pattern, Random, Settings, Spread, SpreadShape};

use crate::scene::*;

#[test]
fn a_zombieman_hits_as_often_as_in_doom() {
    let cells = [
        "weapons.rifle.spread=22.4",
        "weapons.rifle.spread_shape=centred",
        "weapons.rifle.vertical_spread=0",
        "weapons.rifle.pellets=20",
        "rifleman.accuracy=1",
    ];
    for (distance, in_doom) in [(5.0, 0.445), (10.0, 0.239), (20.0, 0.124)] {
        let shots = Scene::set(&cells, &[("rifleman", distance)]).run(1000.0).shots();
        assert!(shots.iter().all(|shot| shot.direction[1] == 0.0));
        let hits = shots.iter().filter(|shot| shot.direction[2].abs() * distance < 0.5).count();
        let rate = hits as f32 / shots.len() as f32;
        assert!((rate / in_doom - 1.0).abs() < 0.07, "{rate} at {distance} m");
    }
}

#[test]
fn shots_keep_inside_the_flattened_rim_and_hit_as_often_as_hit_chance_says() {
    let mut random = Random::new(1);
    for shape in [SpreadShape::Even, SpreadShape::Centred] {
        for vertical_spread in [1.0, 0.4, 0.01] {
            let pattern = Pattern { shape, vertical_spread, up: [0.0, 0.0, 5.0] };
            let spread = Spread::new(20.0, 1.0).with_pattern(pattern);
            let (cone, radius) = (spread.aim([0.0; 3], [1.0, 0.0, 0.0]), spread.radius(1.0));
            let hits = (0..40_000).filter(|_| {
                let [x, y, z] = cone.draw(&mut random);
                assert!((x.hypot(y).hypot(z) - 1.0).abs() < 1e-5);
                assert!((y / x).hypot(z / x / vertical_spread) < radius * 1.0001);
                (y / x).hypot(z / x) < 0.15
            });
            let (rate, chance) = (hits.count() as f32 / 40_000.0, spread.hit_chance(1.0, 0.15));
            assert!((rate - chance).abs() < 0.008, "{pattern:?}: {rate} for {chance}");
        }
    }
}

#[test]
fn in_a_2d_game_every_miss_is_level_and_clears_the_body() {
    let cells = ["weapons.rifle.vertical_spread=0", "rifleman.warning_shots=1000"];
    let settings = Settings::new(1).with_up([0.0, 0.0, 1.0]);
    for half_axis in [[0.0; 3], [0.0, 0.6, 0.0], [0.6, 0.0, 0.0], [0.4, -0.4, 0.0]] {
        let mut scene = Scene::with(&tables_set(&cells), settings, &[("rifleman", 4.0)]);
        scene
            .director
            .set_target_body(scene.player, Body::capsule(0.3, half_axis).unwrap())
            .unwrap();
        let shots = scene.run(60.0).shots();
        for shot in &shots {
            let [x, y, z] = shot.direction;
            let [one, other] =
                [1.0, -1.0].map(|end| (end * half_axis[0] - 4.0) * y - end * half_axis[1] * x);
            let gap = one.abs().min(other.abs()) - 0.3;
            assert!(shot.miss && z == 0.0 && one * other > 0.0, "{half_axis:?}: {shot:?}");
            assert!((0.2..=0.8).contains(&gap), "{half_axis:?}: {gap}");
        }
        let left = shots.iter().filter(|shot| shot.direction[1] > 0.0).count();
        assert!((35..=65).contains(&(100 * left / shots.len())));
    }
}

#[test]
fn up_must_be_a_direction_and_a_shot_along_it_still_has_one() {
    for up in [[0.0; 3], [f32::NAN; 3]] {
        assert!(enfilade_runtime::Director::new(&tables(), Settings::new(1).with_up(up)).is_err());
    }
    let level =
        Spread::new(5.0, 1.0).with_pattern(Pattern { vertical_spread: 0.0, ..Pattern::default() });
    assert!(level.aim([0.0; 3], [0.0, 9.0, 0.0]).draw(&mut Random::new(1))[1] > 0.99);
}
