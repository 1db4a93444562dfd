//! Where bullets land.

use enfilade_runtime::{Dispersion, Pattern, Random, Spread};

use crate::arguments::*;
use crate::error::*;
use crate::pattern::*;
use crate::structs::*;

/// How widely an enemy scatters its shots. Up to `bullet_spread_scale`, a value that is negative or
/// not a number counts as 0.
///
/// Start from `ENF_SPREAD_INIT` or `enf_spread_from_row`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfSpread {
    /// `sizeof(EnfSpread)`.
    pub size: u32,
    /// The weapon's spread: half the cone's width, in degrees.
    pub degrees: f32,
    /// The degrees that recoil adds just now.
    pub recoil: f32,
    /// From 0 to 1.
    pub accuracy: f32,
    /// A radius that is added at any distance, in the game's units.
    pub max_bullet_spread: f32,
    /// The game's own factor on the cone, as for moving or aiming down sights. Zero is refused.
    pub spread_scale: f32,
    /// Scales the whole radius, as a difficulty does.
    pub bullet_spread_scale: f32,
    /// Where in their circle its shots land most.
    pub spread_shape: EnfSpreadShape,
    /// 1 minus the sheet's `vertical_spread`: at 0 the spread is round, and at 1 every shot is level.
    pub flattening: f64,
    /// Which way is up, for a flattened spread; in a 2D game, out of the plane. Zero stands for y.
    pub up: EnfVec3,
}

unsafe fn read_spread(spread: *const EnfSpread) -> Fallible<Spread> {
    let given = unsafe { read_struct(spread, "spread") }?;
    if given.spread_scale == 0.0 {
        return Err(fail(
            ENF_ERROR_INVALID,
            "`spread_scale` is 0, as in a spread that was never set up",
        ));
    }
    let EnfSpread { degrees, accuracy, max_bullet_spread, bullet_spread_scale, .. } = given;
    let dispersion = Dispersion { degrees, accuracy, max_bullet_spread, bullet_spread_scale };
    let pattern = Pattern {
        shape: read_shape(given.spread_shape)?,
        vertical_spread: vertical_spread(given.flattening)?,
        up: read_up(given.up)?,
    };
    Ok(dispersion.spread(given.recoil, given.spread_scale).with_pattern(pattern))
}

/// The radius of the disc that shots land in, at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_radius(
    spread: *const EnfSpread,
    distance: f32,
    out: *mut f32,
) -> EnfResult {
    unsafe { output(out, 0.0, || Ok(read_spread(spread)?.radius(distance))) }
}

/// The chance that one pellet hits a still, round target that it is aimed at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_hit_chance(
    spread: *const EnfSpread,
    distance: f32,
    target_radius: f32,
    out: *mut f32,
) -> EnfResult {
    unsafe { output(out, 0.0, || Ok(read_spread(spread)?.hit_chance(distance, target_radius))) }
}

/// The directions, of length 1, of one shot's `count` pellets. The same `seed` and `shot` give the
/// same directions, so count `shot` up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_draw(
    spread: *const EnfSpread,
    muzzle: EnfVec3,
    aim_point: EnfVec3,
    seed: u64,
    shot: u64,
    directions: *mut EnfVec3,
    count: usize,
) -> EnfResult {
    let draw = |pellets: Directions| {
        let cone = unsafe { read_spread(spread) }?.aim(muzzle, aim_point);
        let mut random = Random::stream(seed, shot);
        unsafe { pellets.fill(|| Ok(cone.draw(&mut random))) }
    };
    unsafe { output_directions(directions, count, draw) }
}

/// The caller's array for the directions of one shot.
#[derive(Clone, Copy)]
pub(crate) struct Directions(*mut EnfVec3, usize);

impl Directions {
    pub(crate) unsafe fn fill(self, mut draw: impl FnMut() -> Fallible<[f32; 3]>) -> Fallible {
        (0..self.1).try_for_each(|at| {
            draw().map(|way| unsafe { self.0.add(at).write_unaligned(way.into()) })
        })
    }
}

/// Runs a call that draws directions, which are left zero if it fails.
pub(crate) unsafe fn output_directions(
    directions: *mut EnfVec3,
    count: usize,
    body: impl FnOnce(Directions) -> Fallible,
) -> EnfResult {
    guard(|| {
        check_array(directions, count, "directions")?;
        let pellets = Directions(directions, count);
        body(pellets).or_else(|failure| unsafe { pellets.fill(|| Ok([0.0; 3])) }.and(Err(failure)))
    })
}
