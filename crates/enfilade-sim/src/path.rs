//! Where the player is at any time: straight legs on the ground, which is the plane z = 0.

use std::f64::consts::TAU;

use enfilade_runtime::Random;

use crate::{Movement, Player};

const STRAFE_SECONDS: f64 = 2.0;
const WEAVE_SECONDS: (f64, f64) = (0.3, 0.8);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub start: f64,
    pub end: f64,
    from: [f64; 2],
    pub velocity: [f64; 2],
}

impl Leg {
    pub(crate) fn at(&self, time: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.from[axis] + self.velocity[axis] * (time - self.start))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// The last one never ends.
    legs: Vec<Leg>,
    pub speed: f64,
}

impl Path {
    /// A path that starts at the origin, and stops after some seconds.
    pub(crate) fn new(player: &Player, seconds: f64, mut random: Random) -> Self {
        let speed = if player.is_still() { 0.0 } else { player.speed.into() };
        let (mut legs, mut start, mut from) = (Vec::new(), 0.0, [0.0; 2]);
        while speed > 0.0 && start < seconds {
            let (velocity, length) = if player.movement == Movement::Strafe {
                ([0.0, if legs.len() % 2 == 0 { speed } else { -speed }], STRAFE_SECONDS)
            } else {
                let (sin, cos) = libm::sincos(TAU * f64::from(random.fraction()));
                let (least, most) = WEAVE_SECONDS;
                ([speed * cos, speed * sin], least + (most - least) * f64::from(random.fraction()))
            };
            let leg = Leg { start, end: start + length, from, velocity };
            (start, from) = (leg.end, leg.at(leg.end));
            legs.push(leg);
        }
        legs.push(Leg { start, end: f64::INFINITY, from, velocity: [0.0; 2] });
        Self { legs, speed }
    }

    /// The leg that a time is in, and all after it.
    pub(crate) fn from(&self, time: f64) -> &[Leg] {
        &self.legs[self.legs.partition_point(|leg| leg.end <= time).min(self.legs.len() - 1)..]
    }

    pub(crate) fn at(&self, time: f64) -> [f32; 3] {
        let [x, y] = self.from(time)[0].at(time);
        [x as f32, y as f32, 0.0]
    }
}
