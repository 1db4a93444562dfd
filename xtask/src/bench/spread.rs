//! Drawing a shot's direction, against the well-known recipe of a random pitch and yaw.

use std::hint::black_box;

use enfilade_runtime::{Random, Spread};

use super::scene::Point;
use super::{Goal, race, speed};

const SHOTS: usize = 4096;
const DEGREES: f32 = 1.0;
const ACCURACY: f32 = 0.33;

pub(super) fn run() {
    let mut random = Random::new(1);
    let mut point = || std::array::from_fn(|_| 40.0 * random.fraction() - 20.0);
    let lines: Vec<(Point, Point)> = (0..SHOTS).map(|_| (point(), point())).collect();
    let (mut ours, mut theirs) = (Random::new(2), Random::new(2));
    // Both keep the tangent of the weapon's spread from shot to shot, and aim once for all the
    // pellets of a shot.
    let spread = black_box(Spread::new(DEGREES, ACCURACY));
    let slope = black_box(DEGREES.to_radians().tan() / ACCURACY);

    for (work, pellets, goal) in [("one spread sample", 1, 2.5), ("eight pellets", 8, 2.0)] {
        let (a, b) = race(
            201,
            || {
                for &(muzzle, target) in &lines {
                    let cone = spread.aim(muzzle, target);
                    for _ in 0..pellets {
                        black_box(cone.draw(&mut ours));
                    }
                }
            },
            || {
                for &(muzzle, target) in &lines {
                    let recipe = Recipe::aim(muzzle, target, slope);
                    for _ in 0..pellets {
                        black_box(recipe.draw(&mut theirs));
                    }
                }
            },
        );
        speed(work, (a / SHOTS as f64, b / SHOTS as f64), Goal::AtLeast(goal));
    }
}

/// Takes the angle to a point one radius above the target, and adds that much random pitch and yaw.
struct Recipe {
    yaw: f32,
    pitch: f32,
    angle: f32,
}

impl Recipe {
    fn aim(muzzle: Point, target: Point, slope: f32) -> Self {
        let [x, y, z] = std::array::from_fn(|axis| target[axis] - muzzle[axis]);
        let flat = x * x + y * y;
        let distance = (flat + z * z).sqrt();
        let raised = z + distance * slope;
        let angle = ((flat + z * raised) / (distance * (flat + raised * raised).sqrt())).acos();
        Self { yaw: y.atan2(x), pitch: (z / distance).asin(), angle }
    }

    fn draw(&self, random: &mut Random) -> Point {
        let yaw = self.yaw + self.angle * (2.0 * random.fraction() - 1.0);
        let pitch = self.pitch + self.angle * (2.0 * random.fraction() - 1.0);
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (yaw.sin_cos(), pitch.sin_cos());
        [cos_pitch * cos_yaw, cos_pitch * sin_yaw, sin_pitch]
    }
}
