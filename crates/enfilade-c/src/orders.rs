//! What the game can tell an enemy to do, between steps.

use enfilade_runtime::Director;

use crate::arguments::*;
use crate::director::{EnfDirector, with_director, with_keys};
use crate::error::*;
use crate::keys::Keys;
use crate::roster::{EnfEnemy, enemy_id};

/// Has an enemy drop what it is doing, and fire one burst from the start of the next step. It needs
/// no ticket, recognition or pause, but it winds up, and finishes a reload first.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_order_burst(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.order_burst(enemy_id(enemy)?)?)))
}

/// As `enf_director_order_burst`, for a row of the Attacks table that its archetype lists, whatever
/// its cooldown.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_order_attack(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    attack: u32,
) -> EnfResult {
    let order = |fight: &mut Director, keys: &Keys| {
        let (attack, _) = keys.row(keys.tables.attacks(), attack)?;
        Ok(fight.order_attack(enemy_id(enemy)?, attack)?)
    };
    guard(|| with_keys(director, order))
}

/// Keeps the windup of a burst or an attack going for at least this long from now, and gives a
/// flag: there is one. Each call replaces the last, so give infinity when an animation starts, and
/// 0 when it is ready. At its pool's `max_hold_time` the turn ends instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_prolong_windup(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    seconds: f64,
    out: *mut u32,
) -> EnfResult {
    let prolong = |fight: &mut Director| {
        Ok(fight.prolong_windup(enemy_id(enemy)?, duration_or_forever(seconds)?)?.into())
    };
    unsafe { output(out, 0, || with_director(director, prolong)) }
}

/// Has an enemy reload its own gun now, which ends its burst. With a full magazine, nothing happens.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_reload(director: *mut EnfDirector, enemy: EnfEnemy) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.reload(enemy_id(enemy)?)?)))
}

/// Fills all of an enemy's magazines at once.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_refill(director: *mut EnfDirector, enemy: EnfEnemy) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.refill(enemy_id(enemy)?)?)))
}
