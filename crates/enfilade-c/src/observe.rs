//! What the game reports each frame: where the targets are, and what each enemy sees.

use std::ops::Range;

use enfilade_runtime::{Director, EnemyId, Error, Observation, TargetId};

use crate::arguments::*;
use crate::body::{EnfBody, read_body};
use crate::director::{DIRECTORS, EnfDirector, HeldDirector, with_director};
use crate::error::*;
use crate::roster::EnfEnemy;
use crate::structs::*;

/// Something that one director's enemies can attack. 0 is none.
pub type EnfTarget = u64;

/// What one enemy sees. It holds until it is replaced.
///
/// Start from `ENF_OBSERVATION_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfObservation {
    /// `sizeof(EnfObservation)`.
    pub size: u32,
    /// A flag: it has a line of sight to its target.
    pub sees_target: u8,
    /// A flag: it is on its target's screen.
    pub on_screen: u8,
    /// A flag: it is stunned, vaulting, or in a cutscene.
    pub busy: u8,
    /// Who sees it.
    pub enemy: EnfEnemy,
    /// Whom it wants to attack, or 0. A switch gives back its ticket and restarts recognition.
    pub target: EnfTarget,
    /// Where its shots start. It does not fire while this is not finite.
    pub muzzle: EnfVec3,
    /// Scales its cone of fire: 1 as a rule, and more while it runs, say. Zero stands for 1.
    pub spread_scale: f32,
    /// A flag: it must not shoot just now. Its burst waits and keeps its ticket, for up to the pool's
    /// `max_hold_time`.
    pub hold_fire: u8,
}

fn target_id(target: EnfTarget) -> Result<TargetId, Error> {
    TargetId::from_bits(target).ok_or(Error::StaleTarget)
}

fn with_target(
    director: *mut EnfDirector,
    target: EnfTarget,
    work: impl FnOnce(&mut Director, TargetId) -> Result<(), Error>,
) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(work(fight, target_id(target)?)?)))
}

/// Adds something to attack. The position is the point to aim at, such as a player's chest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_add_target(
    director: *mut EnfDirector,
    position: EnfVec3,
    out: *mut EnfTarget,
) -> EnfResult {
    unsafe {
        output(out, 0, || {
            with_director(director, |fight| Ok(fight.add_target(position)?.to_bits()))
        })
    }
}

/// Says where a target is from the start of the next step. Call it after stepping by the time just
/// gone, and before observing.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_move_target(
    director: *mut EnfDirector,
    target: EnfTarget,
    position: EnfVec3,
) -> EnfResult {
    with_target(director, target, |fight, id| fight.move_target(id, position))
}

/// Gives a target's velocity, in units a second, for enemies to lead it by. It holds until it is
/// replaced or cleared.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_set_target_velocity(
    director: *mut EnfDirector,
    target: EnfTarget,
    velocity: EnfVec3,
) -> EnfResult {
    with_target(director, target, |fight, id| fight.set_target_velocity(id, Some(velocity.into())))
}

/// Has a target's velocity worked out from its positions, as it is at first.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_clear_target_velocity(
    director: *mut EnfDirector,
    target: EnfTarget,
) -> EnfResult {
    with_target(director, target, |fight, id| fight.set_target_velocity(id, None))
}

/// Gives a target's shape, for deliberate misses to pass. At first it is a sphere of radius 1 m.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_set_target_body(
    director: *mut EnfDirector,
    target: EnfTarget,
    body: *const EnfBody,
) -> EnfResult {
    let set = |fight: &mut Director| {
        Ok(fight.set_target_body(target_id(target)?, unsafe { read_body(body) }?)?)
    };
    guard(|| with_director(director, set))
}

/// Says that a target has just taken this much damage, from anything, for pools that show mercy.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_report_damage(
    director: *mut EnfDirector,
    target: EnfTarget,
    damage: f32,
) -> EnfResult {
    with_target(director, target, |fight, id| fight.report_damage(id, damage))
}

/// Moves a target in one jump. Enemies aim at its old place until their lag has passed, and never at
/// the way between.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_teleport_target(
    director: *mut EnfDirector,
    target: EnfTarget,
    position: EnfVec3,
) -> EnfResult {
    with_target(director, target, |fight, id| fight.teleport_target(id, position))
}

/// Removes a target. Those who had it are left with none.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_remove_target(
    director: *mut EnfDirector,
    target: EnfTarget,
) -> EnfResult {
    with_target(director, target, Director::remove_target)
}

/// Reports what one enemy sees, or many. A stale enemy or target gives `ENF_ERROR_STALE`, but the
/// other observations are still taken. `enf_director_stale_observations` says which were stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_observe(
    director: *mut EnfDirector,
    observations: *const EnfObservation,
    count: usize,
) -> EnfResult {
    let observe = |HeldDirector { director, stale, .. }: &mut HeldDirector| {
        stale.clear();
        unsafe { check_structs(observations, count, "observations") }?;
        let (mut first, mut from) = (Ok(()), 0);
        while let Err((at, error)) =
            unsafe { observe_until_stale(director, observations, from..count) }
        {
            stale.push(at as u32);
            (first, from) = (first.and(Err((at, error))), at + 1);
        }
        first
            .map_err(|(at, error)| fail(ENF_ERROR_STALE, format_args!("observation {at}: {error}")))
    };
    guard(|| DIRECTORS.with(director, observe))
}

/// Lists the positions of the stale ones among the observations of the latest `enf_director_observe`. If
/// `capacity` is too small, it gives `ENF_ERROR_TOO_SMALL` and the `length` that is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_stale_observations(
    director: *const EnfDirector,
    buffer: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let list = || DIRECTORS.with(director, |held| Ok(held.stale.clone()));
    unsafe { output_list(buffer, capacity, length, list) }
}

/// A function of its own, so that the loop over a crowd keeps all it needs in registers.
#[inline(never)]
unsafe fn observe_until_stale(
    director: &mut Director,
    observations: *const EnfObservation,
    positions: Range<usize>,
) -> Result<(), (usize, Error)> {
    for at in positions {
        let seen = unsafe { observations.add(at).read_unaligned() };
        observation(&seen).and_then(|seen| director.observe(seen)).map_err(|error| (at, error))?;
    }
    Ok(())
}

#[inline]
fn observation(given: &EnfObservation) -> Result<Observation, Error> {
    let enemy = EnemyId::from_bits(given.enemy).ok_or(Error::StaleHandle)?;
    Ok(Observation::new(enemy, given.muzzle, TargetId::from_bits(given.target))
        .with_sight(given.sees_target != 0)
        .with_on_screen(given.on_screen != 0)
        .with_busy(given.busy != 0)
        .with_hold_fire(given.hold_fire != 0)
        .with_spread_scale(if given.spread_scale == 0.0 { 1.0 } else { given.spread_scale }))
}
