//! Spread against its closed form.

use enfilade_runtime::{Random, Spread};

type Point = [f64; 3];

fn dot(a: Point, b: Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Where shots cross the plane through the aim point, relative to that point.
fn landings(spread: Spread, line: [f32; 3], count: usize) -> Vec<Point> {
    let (cone, mut random) = (spread.aim([0.0; 3], line), Random::new(1));
    let line = line.map(f64::from);
    let landing = |direction: Point| {
        assert!((dot(direction, direction) - 1.0).abs() < 1e-6);
        let along = dot(line, line) / dot(direction, line);
        std::array::from_fn(|axis| direction[axis] * along - line[axis])
    };
    (0..count).map(|_| landing(cone.draw(&mut random).map(f64::from))).collect()
}

#[test]
fn shots_fill_the_disc_evenly_in_every_direction_at_every_distance() {
    const SHOTS: usize = 4000;
    let axes =
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.6, 0.0, 0.8], [0.48, 0.6, -0.64]];
    let spread = Spread::new(1.0, 0.33).with_max_bullet_spread(0.05);
    for axis in axes {
        for distance in [0.1, 1.0, 20.0, 1000.0, -0.1, -1000.0f32] {
            let far = f64::from(distance.abs());
            let radius = (0.05 + far * 1f64.to_radians().tan() / 0.33).min(far);
            assert!((f64::from(spread.radius(distance.abs())) / radius - 1.0).abs() < 1e-5);

            let shots = landings(spread, axis.map(|part| part * distance), SHOTS);
            let within = |part: f64| {
                shots.iter().filter(|&&point| dot(point, point).sqrt() <= part * radius).count()
                    as f64
                    / SHOTS as f64
            };
            assert_eq!(within(1.001), 1.0, "{axis:?} at {distance}");
            for part in [0.25, 0.5, 0.75, 0.95] {
                assert!((within(part) - part * part).abs() < 0.03, "{axis:?} at {distance}");
            }
            // Round and centred: along any line across it, a disc has mean 0 and variance R²/4.
            for across in &shots[..4] {
                let along = shots
                    .iter()
                    .map(|&point| dot(point, *across) / dot(*across, *across).sqrt() / radius);
                let (sum, squares) = along.fold((0.0, 0.0), |(sum, squares), offset| {
                    (sum + offset, squares + offset * offset)
                });
                assert!(
                    (sum / SHOTS as f64).abs() < 0.03
                        && (squares / SHOTS as f64 - 0.25).abs() < 0.02
                );
            }
        }
    }
}

#[test]
fn five_centimetres_stay_five_at_a_kilometre() {
    let spread = Spread::new(0.0, 1.0).with_max_bullet_spread(0.05);
    let shots = landings(spread, [480.0, 600.0, -640.0], 4000);
    let widest = shots.iter().map(|&point| dot(point, point).sqrt()).fold(0.0, f64::max);
    assert!((widest - 0.05).abs() < 0.0005, "{widest}");
}

#[test]
fn the_radius_has_its_limits_and_scales() {
    assert_eq!(Spread::new(0.0, 0.0).with_spread_scale(0.0).radius(20.0), 20.0);
    assert_eq!(Spread::new(0.0, 0.1).radius(20.0), 0.0);
    assert!((Spread::new(80.0, 1.0).with_spread_scale(0.5).radius(20.0) - 10.0).abs() < 1e-4);
    let spread = Spread::new(1.0, 1.0).with_max_bullet_spread(1.0);
    assert_eq!(spread.with_bullet_spread_scale(2.0).radius(20.0), 2.0 * spread.radius(20.0));
    assert!(
        (spread.with_units_per_metre(100.0).radius(2000.0) - 100.0 * spread.radius(20.0)).abs()
            < 1e-3
    );
}

#[test]
fn no_input_gives_nan() {
    let odd = [0.0, -1.0, 1e-30, 1.0, 1e30, f32::MAX, f32::INFINITY, f32::NAN];
    let mut random = Random::new(2);
    for (a, b, c) in odd.iter().flat_map(|&a| odd.iter().flat_map(move |&b| odd.map(|c| (a, b, c))))
    {
        let spread = Spread::new(a, b).with_max_bullet_spread(c).with_bullet_spread_scale(a);
        let direction = spread.aim([a, 0.0, 0.0], [b, c, 0.0]).draw(&mut random).map(f64::from);
        assert!((dot(direction, direction) - 1.0).abs() < 1e-5, "{a} {b} {c}");
        assert!(!spread.radius(b).is_nan() && (0.0..=1.0).contains(&spread.hit_chance(b, c)));
    }
}
