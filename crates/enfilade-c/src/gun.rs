//! What an archetype does with a weapon, for behaviour trees that do their own firing.

use std::ptr::{null, null_mut};

use enfilade_runtime::{AimHistory, Dispersion, Error, Gun, Pattern, Random};

use crate::aim::{EnfAim, EnfHistory, HISTORIES};
use crate::arguments::*;
use crate::body::{EnfBody, read_body};
use crate::error::*;
use crate::modifiers::{read_modifiers, scaled};
use crate::objects::Objects;
use crate::pattern::{flattening, read_up, shape_number};
use crate::spread::{Directions, EnfSpread, output_directions};
use crate::structs::*;
use crate::tables::{EnfTables, LoadedTables, TABLES};

/// What an archetype does with a weapon, under a difficulty and modifiers. It has no state, so all
/// the enemies of a kind can share one.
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

/// Whose gun is wanted, and in what world.
///
/// Start from `ENF_GUN_SETUP_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfGunSetup {
    /// `sizeof(EnfGunSetup)`.
    pub size: u32,
    /// A row of the Archetypes table.
    pub archetype: u32,
    /// A row of the Weapons table that it carries in place of its own, or `ENF_NONE`.
    pub weapon: u32,
    /// One of its attacks, for the gun as that fires it, or `ENF_NONE`. Such a burst has the
    /// attack's weapon and bullets, and no windup or pause of its own.
    pub attack: u32,
    /// A row of the Difficulties table, or `ENF_NONE`.
    pub difficulty: u32,
    /// How many of the game's units of length make a metre.
    pub units_per_metre: f32,
    /// Which way is up, for a flattened spread; in a 2D game, out of the plane. Zero stands for y.
    pub up: EnfVec3,
}

unsafe fn gun_of(
    tables: *const EnfTables,
    setup: EnfGunSetup,
    modifiers: *const u32,
    count: usize,
) -> Fallible<Gun> {
    TABLES.with(tables, |LoadedTables { keys, .. }| {
        let tables = &keys.tables;
        let added = unsafe { read_modifiers(keys, modifiers, count) }?;
        let holder = scaled(keys, setup.archetype, setup.difficulty, &added)?;
        let archetype = holder.written();
        let carried = keys.optional_row(tables.weapons(), setup.weapon)?;
        let attack = keys
            .optional_row(tables.attacks(), setup.attack)?
            .map(|id| (id, &tables.attacks()[id]));
        let weapon = match attack {
            Some((id, _)) if !archetype.attacks.contains(&id) => Err(Error::NoSuchMove)?,
            Some((_, attack)) => attack.weapon,
            None => carried.or(archetype.weapon).filter(|_| archetype.has_gun()),
        };
        let weapon = weapon.and_then(|id| tables.weapons().get(id)).ok_or_else(|| {
            let own = tables.archetypes().name(holder.stand_in());
            let name = attack.map_or(own, |(id, _)| tables.attacks().name(id));
            not_found(format_args!("gun for {name:?}"))
        })?;
        let gun = Gun::scaled(archetype, weapon, &holder.scales(), setup.units_per_metre)?
            .with_up(read_up(setup.up)?);
        Ok(if let Some((_, attack)) = attack { gun.with_bullets(attack.bullets) } else { gun })
    })
}

fn gun_of_row(
    tables: *const EnfTables,
    [archetype, weapon, difficulty]: [u32; 3],
    units_per_metre: f32,
) -> Fallible<Gun> {
    let (attack, up) = (ENF_NONE, EnfVec3::default());
    let setup = EnfGunSetup { size: 0, archetype, weapon, attack, difficulty, units_per_metre, up };
    unsafe { gun_of(tables, setup, null(), 0) }
}

fn spread_of(gun: &Gun) -> EnfSpread {
    let Dispersion { degrees, accuracy, max_bullet_spread, bullet_spread_scale } = gun.dispersion();
    let Pattern { shape, vertical_spread, up } = gun.pattern();
    EnfSpread {
        degrees,
        accuracy,
        max_bullet_spread,
        spread_scale: 1.0,
        bullet_spread_scale,
        spread_shape: shape_number(shape),
        flattening: flattening(vertical_spread),
        up: up.into(),
        ..EnfSpread::default()
    }
}

fn aim_of(gun: &Gun) -> EnfAim {
    let (lag, speed) = (gun.lag().as_secs_f64() as f32, gun.speed().unwrap_or(0.0));
    EnfAim { size: 0, lag, lead: gun.lead(), speed }
}

/// Makes a gun, under `count` modifiers besides its archetype's own. As in a director, the
/// difficulty's substitutes apply, and so does `ignores_difficulty`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_new(
    tables: *const EnfTables,
    setup: *const EnfGunSetup,
    modifiers: *const u32,
    count: usize,
    out: *mut *mut EnfGun,
) -> EnfResult {
    unsafe {
        let new = || GUNS.add(gun_of(tables, read_struct(setup, "setup")?, modifiers, count)?);
        output(out, null_mut(), new)
    }
}

/// A gun's spread, before `enf_gun_widening`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_spread(gun: *const EnfGun, out: *mut EnfSpread) -> EnfResult {
    unsafe { output_struct(out, || GUNS.with(gun, |gun| Ok(spread_of(gun)))) }
}

/// A gun's tracking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_aim(gun: *const EnfGun, out: *mut EnfAim) -> EnfResult {
    unsafe { output_struct(out, || GUNS.with(gun, |gun| Ok(aim_of(gun)))) }
}

/// As `enf_gun_new`, with no attack, no added modifiers, and y up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_gun_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut *mut EnfGun,
) -> EnfResult {
    let new = || GUNS.add(gun_of_row(tables, [archetype, weapon, difficulty], units_per_metre)?);
    unsafe { output(out, null_mut(), new) }
}

/// The spread of the gun that `enf_gun_from_row` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_spread_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut EnfSpread,
) -> EnfResult {
    let gun = || gun_of_row(tables, [archetype, weapon, difficulty], units_per_metre);
    unsafe { output_struct(out, || Ok(spread_of(&gun()?))) }
}

/// The tracking of the gun that `enf_gun_from_row` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_aim_from_row(
    tables: *const EnfTables,
    archetype: u32,
    weapon: u32,
    difficulty: u32,
    units_per_metre: f32,
    out: *mut EnfAim,
) -> EnfResult {
    let gun = || gun_of_row(tables, [archetype, weapon, difficulty], units_per_metre);
    unsafe { output_struct(out, || Ok(aim_of(&gun()?))) }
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

/// How many times wider it scatters at this distance, once it has been able to fire for this long
/// since it recognised its target. The time may be infinity. Multiply an `EnfSpread`'s
/// `bullet_spread_scale` by it.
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
