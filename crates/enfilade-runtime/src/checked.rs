//! The game's vectors, refused unless they are finite and safe to square.

use glam::Vec3;

use crate::Error;

/// Past this, the square of a distance could overflow.
const FURTHEST: f32 = 1e15;

#[inline]
pub(crate) fn is_in_range(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(FURTHEST)).all()
}

#[inline]
pub(crate) fn position(position: impl Into<[f32; 3]>) -> Result<Vec3, Error> {
    let position = Vec3::from(position.into());
    if is_in_range(position) { Ok(position) } else { Err(Error::OutOfRange("position")) }
}

/// A remembered position, once the world has moved.
pub(crate) fn shifted(position: Vec3, offset: Vec3) -> Vec3 {
    (position + offset).clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST))
}

/// A vector at length 1, unless it has no direction.
#[inline]
pub(crate) fn unit(vector: Vec3) -> Option<Vec3> {
    let squared = vector.length_squared();
    squared.is_normal().then(|| vector / libm::sqrtf(squared))
}

pub(crate) fn velocity(velocity: impl Into<[f32; 3]>) -> Result<Vec3, Error> {
    position(velocity).or(Err(Error::OutOfRange("velocity")))
}
