//! A target's shape.

use enfilade_runtime::Body;

use crate::arguments::EnfVec3;
use crate::error::Fallible;
use crate::structs::*;

/// A capsule round a target's position, in the game's units, for deliberate misses to pass.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfBody {
    /// `sizeof(EnfBody)`.
    pub size: u32,
    /// How far it reaches from its axis.
    pub radius: f32,
    /// From the position to either end of the axis. Zero makes a sphere.
    pub half_axis: EnfVec3,
}

pub(crate) unsafe fn read_body(body: *const EnfBody) -> Fallible<Body> {
    let body = unsafe { read_struct(body, "body") }?;
    Ok(Body::capsule(body.radius, body.half_axis)?)
}
