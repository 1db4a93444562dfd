//! What a debug overlay wants to know of an enemy.

use enfilade_runtime::{Director, EnemyId, Reason};

use crate::arguments::{ENF_NONE, EnfVec3, not_null, output, output_list};
use crate::director::{EnfDirector, with_director};
use crate::error::{EnfResult, unmapped};
use crate::event::{EnfAdvice, advice};
use crate::keys::{EnfKey, key_of};
use crate::pool::{EnfAnswer, denial};
use crate::roster::{EnfEnemy, enemy_id};
use crate::structs::*;

/// Why an enemy is not firing.
///
/// One of `ENF_REASON_*`.
pub type EnfReason = u32;
/// It is in a burst.
pub const ENF_REASON_NONE: EnfReason = 0;
/// The game has given it no target.
pub const ENF_REASON_NO_TARGET: EnfReason = 1;
/// Its muzzle's position is not finite.
pub const ENF_REASON_BAD_POSITION: EnfReason = 2;
/// The game has marked it busy.
pub const ENF_REASON_BUSY: EnfReason = 3;
/// It cannot see its target.
pub const ENF_REASON_NO_SIGHT: EnfReason = 4;
/// It has not yet seen its target for long enough.
pub const ENF_REASON_RECOGNISING: EnfReason = 5;
/// Its target is too far away.
pub const ENF_REASON_TOO_FAR: EnfReason = 6;
/// Its target is too near.
pub const ENF_REASON_TOO_NEAR: EnfReason = 7;
/// It has a ticket for an attack.
pub const ENF_REASON_ATTACKING: EnfReason = 8;
/// It is reloading.
pub const ENF_REASON_RELOADING: EnfReason = 9;
/// It is between bursts, or its attack is cooling down.
pub const ENF_REASON_RESTING: EnfReason = 10;
/// It has asked for a ticket, and no rescoring has come yet.
pub const ENF_REASON_WAITING: EnfReason = 11;
/// It was denied a ticket, and its request stands.
pub const ENF_REASON_DENIED: EnfReason = 12;
/// It has a ticket, and waits so as not to open fire together with another.
pub const ENF_REASON_STAGGERED: EnfReason = 13;
/// It is warning of a burst.
pub const ENF_REASON_WINDING_UP: EnfReason = 14;
/// The game holds its fire.
pub const ENF_REASON_HOLDING_FIRE: EnfReason = 15;
/// The call failed, so nothing is known.
pub const ENF_REASON_UNKNOWN: EnfReason = 16;

/// An enemy at the end of the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfStatus {
    /// `sizeof(EnfStatus)`.
    pub size: u32,
    /// Its row of the Archetypes table.
    pub archetype: u32,
    /// How long its request has stood.
    pub waited: f64,
    /// Why it is not firing.
    pub reason: EnfReason,
    /// With `ENF_REASON_DENIED`, which denial; otherwise 0.
    pub denial: EnfAnswer,
    /// Its score in its pool; 0 if it cannot fire.
    pub score: f32,
    /// The shots of its current burst so far.
    pub bullets_fired: u32,
    /// The shots that are left in its magazine; 0 while it reloads.
    pub rounds_left: u32,
    /// The row of the Tickets table whose ticket it holds, or `ENF_NONE`.
    pub ticket: u32,
    /// How it should move.
    pub advice: EnfAdvice,
    /// The key of `archetype`.
    pub archetype_key: EnfKey,
    /// The key of `ticket`, or `ENF_NONE`.
    pub ticket_key: EnfKey,
    /// The row that fights in place of `archetype` on this difficulty, which is `archetype` unless
    /// it has a substitute. Read the team's own fields from it.
    pub stand_in: u32,
    /// The key of `stand_in`.
    pub stand_in_key: EnfKey,
    /// A flag: it has lost sight of its target, and fires on at where it last saw it.
    pub is_suppressing: u32,
    /// Its user data.
    pub user_data: u64,
    /// With `ENF_REASON_DENIED`, one of those who hold the tickets that it wants; otherwise 0.
    ///
    /// `enf_director_holders` lists them all.
    pub holder: EnfEnemy,
    /// With `ENF_REASON_DENIED`, how many hold them; otherwise 0.
    pub holder_count: u32,
}

impl EnfStatus {
    /// Zeros would say that an enemy of the first archetype is firing.
    fn unknown() -> Self {
        Self {
            reason: ENF_REASON_UNKNOWN,
            archetype: ENF_NONE,
            archetype_key: ENF_NONE,
            stand_in: ENF_NONE,
            stand_in_key: ENF_NONE,
            ticket: ENF_NONE,
            ticket_key: ENF_NONE,
            ..Self::default()
        }
    }
}

pub(crate) fn reason(reason: Reason) -> EnfReason {
    match reason {
        Reason::NoTarget => ENF_REASON_NO_TARGET,
        Reason::BadPosition => ENF_REASON_BAD_POSITION,
        Reason::Busy => ENF_REASON_BUSY,
        Reason::NoSight => ENF_REASON_NO_SIGHT,
        Reason::Recognising => ENF_REASON_RECOGNISING,
        Reason::TooFar => ENF_REASON_TOO_FAR,
        Reason::TooNear => ENF_REASON_TOO_NEAR,
        Reason::Attacking => ENF_REASON_ATTACKING,
        Reason::Reloading => ENF_REASON_RELOADING,
        Reason::Resting => ENF_REASON_RESTING,
        Reason::Waiting => ENF_REASON_WAITING,
        Reason::Denied(_) => ENF_REASON_DENIED,
        Reason::Staggered => ENF_REASON_STAGGERED,
        Reason::WindingUp => ENF_REASON_WINDING_UP,
        Reason::HoldingFire => ENF_REASON_HOLDING_FIRE,
        _ => unmapped(&reason),
    }
}

/// An enemy's score, the bullets of its burst, and why it is not firing. If the call fails, the reason is
/// `ENF_REASON_UNKNOWN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_status(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    out: *mut EnfStatus,
) -> EnfResult {
    let status = |fight: &mut Director| {
        let (tables, status) = (fight.tables(), fight.status(enemy_id(enemy)?)?);
        let is_denied = matches!(status.reason, Some(Reason::Denied(_)));
        let mut holders =
            fight.holders(enemy_id(enemy)?)?.take(if is_denied { usize::MAX } else { 0 });
        let holder = holders.next();
        Ok(EnfStatus {
            size: 0,
            archetype: status.archetype.index() as u32,
            waited: status.waited.as_secs_f64(),
            reason: status.reason.map_or(ENF_REASON_NONE, reason),
            denial: if let Some(Reason::Denied(why)) = status.reason { denial(why) } else { 0 },
            score: status.score,
            bullets_fired: status.bullets_fired,
            rounds_left: status.rounds_left,
            ticket: status.ticket.map_or(ENF_NONE, |pool| pool.index() as u32),
            advice: advice(status.advice),
            archetype_key: key_of(tables.archetypes().name(status.archetype)),
            ticket_key: status.ticket.map_or(ENF_NONE, |pool| key_of(tables.pools().name(pool))),
            stand_in: status.stand_in.index() as u32,
            stand_in_key: key_of(tables.archetypes().name(status.stand_in)),
            is_suppressing: status.is_suppressing.into(),
            user_data: status.user_data,
            holder: holder.map_or(0, EnemyId::to_bits),
            holder_count: holder.into_iter().chain(holders).count() as u32,
        })
    };
    unsafe { output_struct_or(out, EnfStatus::unknown(), || with_director(director, status)) }
}

/// Lists who holds the tickets that an enemy's status is about. If `capacity` is too small, it gives
/// `ENF_ERROR_TOO_SMALL` and the `length` that is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_holders(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    buffer: *mut EnfEnemy,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let list =
        |fight: &mut Director| Ok(fight.holders(enemy_id(enemy)?)?.map(EnemyId::to_bits).collect());
    unsafe { output_list(buffer, capacity, length, || with_director(director, list)) }
}

/// Where an enemy aims, for a laser, a turret or a head. `out` is a flag: it aims at all. Until it
/// has seen its target, the flag and `point` are zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_aim_point(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    point: *mut EnfVec3,
    out: *mut u32,
) -> EnfResult {
    let aim = || {
        not_null(point, "point")?;
        unsafe { point.write_unaligned(EnfVec3::default()) };
        let found = with_director(director, |fight| Ok(fight.aim_point(enemy_id(enemy)?)?))?;
        unsafe { point.write_unaligned(found.unwrap_or_default().into()) };
        Ok(found.is_some().into())
    };
    unsafe { output(out, 0, aim) }
}
