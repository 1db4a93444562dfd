//! Where bullets land.

use enfilade_runtime::{Dispersion, Random, Spread};

use crate::arguments::*;
use crate::error::*;
use crate::gun::gun;
use crate::sized::{Growable, fill, read};
use crate::tables::EnfTables;

/// How widely an enemy scatters its shots. Start from `ENF_SPREAD_INIT` or `enf_spread_from_row`.
/// A value that is negative or not a number counts as 0.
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
    /// Scales the cone: the game's say, for moving or aiming down sights.
    pub spread_scale: f32,
    /// Scales the whole radius, as a difficulty does.
    pub bullet_spread_scale: f32,
}

unsafe impl Growable for EnfSpread {
    const FIRST_SIZE: usize = 28;
}

unsafe fn read_spread(spread: *const EnfSpread) -> Outcome<Spread> {
    let it = unsafe { read(spread, "spread") }?;
    let EnfSpread { degrees, accuracy, max_bullet_spread, bullet_spread_scale, .. } = it;
    let dispersion = Dispersion { degrees, accuracy, max_bullet_spread, bullet_spread_scale };
    Ok(dispersion.spread(it.recoil, it.spread_scale))
}

/// An archetype's spread, before `enf_gun_widening`. The arguments are as for `enf_gun_from_row`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut EnfSpread,
) -> EnfResult {
    let spread = || {
        let Dispersion { degrees, accuracy, max_bullet_spread, bullet_spread_scale } =
            gun(tables, [archetype, weapon, difficulty], units_per_metre)?.dispersion();
        Ok(EnfSpread {
            degrees,
            accuracy,
            max_bullet_spread,
            spread_scale: 1.0,
            bullet_spread_scale,
            ..EnfSpread::default()
        })
    };
    unsafe { fill(out, spread) }
}

/// The radius of the disc that shots land in, at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_radius(
    spread: *const EnfSpread,
    distance: f32,
    out: *mut f32,
) -> EnfResult {
    unsafe { give(out, 0.0, || Ok(read_spread(spread)?.radius(distance))) }
}

/// The chance that one pellet hits a still, round target that it is aimed at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_hit_chance(
    spread: *const EnfSpread,
    distance: f32,
    target_radius: f32,
    out: *mut f32,
) -> EnfResult {
    unsafe { give(out, 0.0, || Ok(read_spread(spread)?.hit_chance(distance, target_radius))) }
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
    let draw = |pellets: Pellets| {
        let cone = unsafe { read_spread(spread) }?.aim(muzzle, aim_point);
        let mut random = Random::stream(seed, shot);
        unsafe { pellets.fill(|| Ok(cone.draw(&mut random))) }
    };
    unsafe { give_pellets(directions, count, draw) }
}

/// The caller's array for the directions of one shot.
#[derive(Clone, Copy)]
pub(crate) struct Pellets(*mut EnfVec3, usize);

impl Pellets {
    pub(crate) unsafe fn fill(self, mut draw: impl FnMut() -> Outcome<[f32; 3]>) -> Outcome {
        (0..self.1).try_for_each(|at| {
            draw().map(|it| unsafe { self.0.add(at).write_unaligned(it.into()) })
        })
    }
}

/// Runs a call that draws directions, which are left zero if it fails.
pub(crate) unsafe fn give_pellets(
    directions: *mut EnfVec3,
    count: usize,
    body: impl FnOnce(Pellets) -> Outcome,
) -> EnfResult {
    guard(|| {
        array(directions, count, size_of::<EnfVec3>(), "directions")?;
        let pellets = Pellets(directions, count);
        body(pellets).or_else(|failure| unsafe { pellets.fill(|| Ok([0.0; 3])) }.and(Err(failure)))
    })
}
