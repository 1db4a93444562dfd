//! Where a target was, and so where to aim.

use std::ptr::null_mut;

use enfilade_runtime::{AimHistory, Error};

use crate::arguments::*;
use crate::error::*;
use crate::objects::Objects;
use crate::structs::*;

/// The last two seconds of one target's movement.
pub struct EnfHistory(());

pub(crate) static HISTORIES: Objects<EnfHistory, AimHistory> = Objects::new("history");

/// How an enemy tracks its target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfAim {
    /// `sizeof(EnfAim)`.
    pub size: u32,
    /// It aims where the target was this long ago.
    pub lag: f32,
    /// How far it aims ahead: 1 makes up for all its lag and the bullet's flight.
    pub lead: f32,
    /// The bullet's speed in the game's units, or 0 for hitscan.
    pub speed: f32,
}

/// Makes an empty history.
///
/// Call it as `enf_history_new`, which passes `ENF_ABI` for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_history_new_checked(abi: u32, out: *mut *mut EnfHistory) -> EnfResult {
    unsafe {
        output(out, null_mut(), || check_abi(abi).and_then(|()| HISTORIES.add(AimHistory::new())))
    }
}

/// Frees a history. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_free(history: *mut EnfHistory) -> EnfResult {
    HISTORIES.free(history)
}

/// Notes where the target is, once a frame. A time before the last one starts afresh.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_record(
    history: *mut EnfHistory,
    time: f64,
    position: EnfVec3,
) -> EnfResult {
    guard(|| HISTORIES.with(history, |history| Ok(history.record(duration(time)?, position)?)))
}

/// As `enf_history_record`, with the velocity to lead by, in units a second.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_record_with_velocity(
    history: *mut EnfHistory,
    time: f64,
    position: EnfVec3,
    velocity: EnfVec3,
) -> EnfResult {
    let record = |history: &mut AimHistory| {
        Ok(history.record_with_velocity(duration(time)?, position, velocity)?)
    };
    guard(|| HISTORIES.with(history, record))
}

/// As `enf_history_record`, for a target that has just teleported. Enemies aim at its old place
/// until their lag has passed, and never at the way between.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_record_teleport(
    history: *mut EnfHistory,
    time: f64,
    position: EnfVec3,
) -> EnfResult {
    let record = |history: &mut AimHistory| Ok(history.record_teleport(duration(time)?, position)?);
    guard(|| HISTORIES.with(history, record))
}

/// Adds an offset to every position, when the world's origin moves.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_shift(history: *mut EnfHistory, offset: EnfVec3) -> EnfResult {
    guard(|| HISTORIES.with(history, |history| Ok(history.shift(offset)?)))
}

/// Forgets everything.
#[unsafe(no_mangle)]
pub extern "C" fn enf_history_clear(history: *mut EnfHistory) -> EnfResult {
    let clear = |history: &mut AimHistory| {
        history.clear();
        Ok(())
    };
    guard(|| HISTORIES.with(history, clear))
}

/// Where to aim a shot that is fired `now`. `ENF_ERROR_NOT_FOUND` if nothing has been recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_history_aim_point(
    history: *const EnfHistory,
    aim: *const EnfAim,
    now: f64,
    muzzle: EnfVec3,
    out: *mut EnfVec3,
) -> EnfResult {
    let point = |history: &mut AimHistory| {
        let aim = unsafe { read_struct(aim, "aim") }?;
        if !(aim.lead.is_finite() && aim.speed >= 0.0) {
            return Err(Error::OutOfRange("lead or speed").into());
        }
        // Rounded to microseconds, because an f32 is a little off the decimal that was typed.
        let lag = duration((f64::from(aim.lag) * 1e6).round() / 1e6)?;
        let point = history.aim_point(duration(now)?, muzzle, lag, aim.lead, speed(aim.speed));
        Ok(point.ok_or_else(|| not_found("recorded position"))?.into())
    };
    unsafe { output(out, EnfVec3::default(), || HISTORIES.with(history, point)) }
}
