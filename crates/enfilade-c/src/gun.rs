//! What an archetype does with a weapon, for behaviour trees that do their own firing.

use std::ptr::null_mut;

use enfilade_runtime::{AimHistory, Dispersion, Gun, Random};

use crate::aim::{EnfAim, EnfHistory, HISTORIES};
use crate::arguments::*;
use crate::body::{EnfBody, read_body};
use crate::error::*;
use crate::keys::{optional_row, row};
use crate::objects::Objects;
use crate::spread::{Directions, EnfSpread, output_directions};
use crate::structs::*;
use crate::tables::{EnfTables, LoadedTables, TABLES, stand_in};

/// What an archetype does with a weapon, under a difficulty. It has no state, so all the enemies of
/// a kind can share one.
pub struct EnfGun(());

static GUNS: Objects<EnfGun, Gun> = Objects::new("gun");

/// The timing of one burst.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfBurst {
    /// `sizeof(EnfBurst)`.
    pub size: u32,
    /// How many shots it has.
    pub shots: u32,
    /// The warning before the first.
    pub windup: f64,
    /// The time between two of them.
    pub shot_interval: f64,
    /// The rest after the last.
    pub pause: f64,
}

fn gun_of(
    tables: *const EnfTables,
    [archetype, weapon, difficulty]: [u32; 3],
    units_per_metre: f32,
) -> Fallible<Gun> {
    TABLES.with(tables, |LoadedTables { tables, .. }| {
        let (id, difficulty) = stand_in(tables, archetype, difficulty)?;
        let (_, archetype) = row(tables.archetypes(), id.index() as u32)?;
        let own = archetype.weapon.and_then(|id| tables.weapons().get(id));
        let weapon = optional_row(tables.weapons(), weapon)?.map(|(_, row)| row).or(own);
        let name = tables.archetypes().name(id);
        let weapon = weapon.filter(|_| archetype.has_gun());
        let weapon = weapon.ok_or_else(|| not_found(format_args!("gun for {name:?}")))?;
        Ok(Gun::new(archetype, weapon, difficulty, units_per_metre)?)
    })
}

/// Makes an archetype's gun. `weapon` is `ENF_NONE` for its own, and `difficulty` for none. As in a
/// director, the difficulty's substitutes apply, and so does `ignores_difficulty`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut *mut EnfGun,
) -> EnfResult {
    let new = || GUNS.add(gun_of(tables, [archetype, weapon, difficulty], units_per_metre)?);
    unsafe { output(out, null_mut(), new) }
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
            gun_of(tables, [archetype, weapon, difficulty], units_per_metre)?.dispersion();
        Ok(EnfSpread {
            degrees,
            accuracy,
            max_bullet_spread,
            spread_scale: 1.0,
            bullet_spread_scale,
            ..EnfSpread::default()
        })
    };
    unsafe { output_struct(out, spread) }
}

/// An archetype's tracking. The arguments are as for `enf_gun_from_row`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_aim_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut EnfAim,
) -> EnfResult {
    let aim = || {
        let gun = gun_of(tables, [archetype, weapon, difficulty], units_per_metre)?;
        let (lag, speed) = (gun.lag().as_secs_f64() as f32, gun.speed().unwrap_or(0.0));
        Ok(EnfAim { size: 0, lag, lead: gun.lead(), speed })
    };
    unsafe { output_struct(out, aim) }
}

/// Frees a gun. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn enf_gun_free(gun: *mut EnfGun) -> EnfResult {
    GUNS.free(gun)
}

/// Draws the timing of a burst that starts on its target's screen, or off it. The same `seed` and
/// `burst` give the same one, so count `burst` up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_draw_burst(
    gun: *const EnfGun,
    on_screen: u32,
    seed: u64,
    burst: u64,
    out: *mut EnfBurst,
) -> EnfResult {
    let draw = |gun: &mut Gun| {
        let mut random = Random::stream(seed, burst);
        Ok(EnfBurst {
            size: 0,
            shots: gun.draw_burst_length(&mut random),
            windup: gun.windup(on_screen != 0).as_secs_f64(),
            shot_interval: gun.shot_interval().as_secs_f64(),
            pause: gun.draw_pause(&mut random).as_secs_f64(),
        })
    };
    unsafe { output_struct(out, || GUNS.with(gun, draw)) }
}

/// How many shots after each recognition miss on purpose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_warning_shots(gun: *const EnfGun, out: *mut u32) -> EnfResult {
    unsafe { output(out, 0, || GUNS.with(gun, |gun| Ok(gun.warning_shots()))) }
}

/// How many times wider it scatters at this distance, this long after it recognised its target.
/// The time may be infinity. Multiply an `EnfSpread`'s `bullet_spread_scale` by it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_widening(
    gun: *const EnfGun,
    distance: f32,
    since_recognition: f64,
    out: *mut f32,
) -> EnfResult {
    let widening =
        |gun: &mut Gun| Ok(gun.widening(distance, duration_or_forever(since_recognition)?));
    unsafe { output(out, 0.0, || GUNS.with(gun, widening)) }
}

/// As `enf_spread_draw`, for a shot that is fired `now` to pass just beside the target of a history.
/// `ENF_ERROR_NOT_FOUND` if nothing has been recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_draw_near_miss(
    gun: *const EnfGun,
    history: *const EnfHistory,
    body: *const EnfBody,
    now: f64,
    muzzle: EnfVec3,
    seed: u64,
    shot: u64,
    directions: *mut EnfVec3,
    count: usize,
) -> EnfResult {
    let draw = |pellets: Directions, gun: &Gun, history: &AimHistory| {
        let (body, now) = (unsafe { read_body(body) }?, duration(now)?);
        let mut random = Random::stream(seed, shot);
        let pellet = || {
            let direction = gun.draw_near_miss(history, &body, now, muzzle, &mut random);
            direction.ok_or_else(|| not_found("recorded position"))
        };
        unsafe { pellets.fill(pellet) }
    };
    let lock =
        |pellets| GUNS.with(gun, |gun| HISTORIES.with(history, |past| draw(pellets, gun, past)));
    unsafe { output_directions(directions, count, lock) }
}
