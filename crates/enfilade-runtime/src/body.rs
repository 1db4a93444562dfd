//! A target's shape, and how to miss it narrowly.

use core::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use crate::checked::unit;
use crate::save::saved_as;
use crate::{Error, Pattern, Random, checked};

/// How many metres a deliberate miss passes clear by. It keeps a little inside the promised 0.2 to
/// 0.8, since the target's velocity is only an estimate.
const CLEARANCE: (f32, f32) = (0.22, 0.78);

/// A capsule round a target's position, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(crate) radius: f32,
    pub(crate) half_axis: Vec3,
}

saved_as! { Body => (f32, Vec3),
    blank: Self { radius: 0.0, half_axis: Vec3::ZERO },
    to: |body| (body.radius, body.half_axis),
    from: |(radius, half_axis)| Self::capsule(radius, half_axis).ok()
}

impl Body {
    /// A sphere. It has no sides, so misses pass all round it.
    pub fn sphere(radius: f32) -> Result<Self, Error> {
        Self::capsule(radius, [0.0; 3])
    }

    /// All within `radius` of the line from `position - half_axis` to `position + half_axis`. A
    /// person 1.8 m tall, with y up, is `Body::capsule(0.3, [0.0, 0.6, 0.0])`.
    pub fn capsule(radius: f32, half_axis: impl Into<[f32; 3]>) -> Result<Self, Error> {
        let half_axis = checked::position(half_axis).or(Err(Error::OutOfRange("half_axis")))?;
        let is_a_length = radius >= 0.0 && checked::position([radius; 3]).is_ok();
        if is_a_length { Ok(Self { radius, half_axis }) } else { Err(Error::OutOfRange("radius")) }
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// From its middle to one end of its line.
    pub fn half_axis(&self) -> [f32; 3] {
        self.half_axis.into()
    }

    /// The direction, of length 1, of one pellet that passes 0.2 to 0.8 m to the side of this body
    /// if the body keeps its velocity. `offset` goes from the muzzle to the body, and `speed` is
    /// `None` for hitscan. From too near for that, the pellet goes off at a right angle.
    pub fn draw_near_miss(
        &self,
        offset: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
        speed: Option<f32>,
        units_per_metre: f32,
        random: &mut Random,
    ) -> [f32; 3] {
        let round = Pattern::default();
        self.draw_near_miss_in(&round, offset, velocity, speed, units_per_metre, random)
    }

    /// As [`Self::draw_near_miss`], and as much nearer to level as the pattern is flattened.
    pub fn draw_near_miss_in(
        &self,
        pattern: &Pattern,
        offset: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
        speed: Option<f32>,
        units_per_metre: f32,
        random: &mut Random,
    ) -> [f32; 3] {
        let offset = Vec3::from(offset.into());
        let forward = unit(offset).unwrap_or(Vec3::Z);
        let gap = CLEARANCE.0 + (CLEARANCE.1 - CLEARANCE.0) * random.fraction();
        let side = self.side(forward, pattern, random.fraction());
        let reach = self.radius + gap * units_per_metre;
        let sine = self.sine_past(offset.dot(forward), forward, side, reach);
        let past = forward * libm::sqrtf(1.0 - sine * sine) + side * sine;
        // `past` is relative to the moving body: add its velocity, and keep the pellet's speed.
        let carried = speed.map_or(Vec3::ZERO, |speed| Vec3::from(velocity.into()) / speed);
        let along = past.dot(carried);
        let own = libm::sqrtf(along * along + 1.0 - carried.length_squared()) - along;
        unit(past * own + carried).filter(|_| own > 0.0).unwrap_or(past).into()
    }

    /// The side to pass on, for a draw from 0 to 1.
    fn side(&self, forward: Vec3, pattern: &Pattern, turn: f32) -> Vec3 {
        let across = forward.cross(self.half_axis);
        // Seen along its axis a capsule has no sides, and `across` is only rounding error.
        let has_sides = across.length_squared() > 1e-6 * self.half_axis.length_squared();
        let side = match unit(across).filter(|_| has_sides) {
            Some(side) if turn < 0.5 => side,
            Some(side) => -side,
            None => {
                let (right, up) = forward.any_orthonormal_pair();
                right * libm::cosf(TAU * turn) + up * libm::sinf(TAU * turn)
            }
        };
        if pattern.height() == 1.0 {
            return side;
        }
        let (level, up) = pattern.axes(forward);
        let flattened = level * side.dot(level) + up * (side.dot(up) * pattern.height());
        unit(flattened).unwrap_or(if turn < 0.5 { level } else { -level })
    }

    /// The sine of the angle, towards a side, of the line that stays `reach` from the body's axis.
    fn sine_past(&self, distance: f32, forward: Vec3, side: Vec3, reach: f32) -> f32 {
        let (lean, aside) = (self.half_axis.dot(forward), self.half_axis.dot(side));
        if aside * aside > 4e-6 * self.half_axis.length_squared() {
            // It lies across the way, as a capsule may in a 2D game, so the line goes round an end.
            let [one, other] =
                [(distance + lean, aside), (distance - lean, -aside)].map(|(x, y)| {
                    libm::atan2f(y, x) + libm::asinf((reach / libm::sqrtf(x * x + y * y)).min(1.0))
                });
            return libm::sinf(one.max(other).min(FRAC_PI_2));
        }
        let height_squared = forward.cross(self.half_axis).length_squared();
        // Seen from above or below, the line comes nearest to the part of the axis that leans in.
        let part = -reach * reach * lean / (distance * height_squared);
        let part = if part.is_nan() { 0.0 } else { part.clamp(-1.0, 1.0) };
        let width = libm::sqrtf(reach * reach - part * part * height_squared);
        (width / (distance + part * lean).max(0.0)).min(1.0)
    }
}
