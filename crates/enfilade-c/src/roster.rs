//! Enemies come, go, and change their archetypes and weapons.

use enfilade_runtime::tables::Weapon;
use enfilade_runtime::{Arms, Director, EnemyId, Error};

use crate::arguments::*;
use crate::director::{EnfDirector, with_director, with_keys};
use crate::error::*;
use crate::keys::Keys;
use crate::pattern::{EnfSpreadShape, read_shape, vertical_spread};
use crate::structs::*;

/// An enemy of one director. It is never 0. Its low 32 bits are a small number that no other live
/// enemy has. An event may come after its enemy has gone, so tell whose it is by its user data.
pub type EnfEnemy = u64;

/// A weapon of the game's own, in the workbook's units.
///
/// Start from `enf_weapon_default`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfWeapon {
    /// `sizeof(EnfWeapon)`.
    pub size: u32,
    /// Half the cone's width, in degrees.
    pub spread: f32,
    /// Metres a second, or 0 for hitscan.
    pub muzzle_velocity: f32,
    /// Shots a minute within a burst.
    pub fire_rate: f32,
    /// Shots between reloads.
    pub magazine_size: u32,
    /// How long a reload takes.
    pub reload_time: f32,
    /// Damage of each pellet.
    pub damage: f32,
    /// Pellets in each shot.
    pub pellets: u32,
    /// The degrees that each shot adds to the next one's spread.
    pub recoil_per_shot: f32,
    /// The most degrees that recoil can add.
    pub max_recoil: f32,
    /// The degrees a second by which recoil fades between bursts.
    pub recoil_recovery: f32,
    /// Where in their circle its shots land most.
    pub spread_shape: EnfSpreadShape,
    /// 1 minus the sheet's `vertical_spread`: at 0 the spread is round, and at 1 every shot is level.
    pub flattening: f64,
}

pub(crate) fn enemy_id(enemy: EnfEnemy) -> Fallible<EnemyId> {
    Ok(EnemyId::from_bits(enemy).ok_or(Error::StaleHandle)?)
}

unsafe fn arms(keys: &Keys, weapon: u32, custom: *const EnfWeapon) -> Fallible<Arms> {
    match (keys.optional_row(keys.tables.weapons(), weapon)?, custom.is_null()) {
        (None, true) => Ok(Arms::Own),
        (Some(id), true) => Ok(Arms::Row(id)),
        (Some(_), false) => Err(fail(ENF_ERROR_INVALID, "give `weapon` or `custom`, not both")),
        (None, false) => {
            let given = unsafe { read_struct(custom, "custom") }?;
            let mut weapon = Weapon::new(
                given.spread,
                speed(given.muzzle_velocity),
                given.fire_rate,
                given.magazine_size,
                given.reload_time,
                given.damage,
            );
            (weapon.pellets, weapon.recoil_per_shot) = (given.pellets, given.recoil_per_shot);
            (weapon.max_recoil, weapon.recoil_recovery) = (given.max_recoil, given.recoil_recovery);
            weapon.spread_shape = read_shape(given.spread_shape)?;
            weapon.vertical_spread = vertical_spread(given.flattening)?;
            Ok(Arms::Custom(weapon))
        }
    }
}

/// A weapon with the defaults from `pellets` on. The fields before that are 0, for the game to set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_weapon_default(out: *mut EnfWeapon) -> EnfResult {
    let weapon = || {
        let Weapon { pellets, recoil_per_shot, max_recoil, recoil_recovery, .. } =
            Weapon::new(0.0, None, 0.0, 0, 0.0, 0.0);
        Ok(EnfWeapon {
            pellets,
            recoil_per_shot,
            max_recoil,
            recoil_recovery,
            ..EnfWeapon::default()
        })
    };
    unsafe { output_struct(out, weapon) }
}

/// Adds an enemy, loaded and rested. It carries the row `weapon`, or else `custom`; with
/// `ENF_NONE` and null, its archetype's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_spawn(
    director: *mut EnfDirector,
    archetype: u32,
    weapon: u32,
    custom: *const EnfWeapon,
    out: *mut EnfEnemy,
) -> EnfResult {
    let spawn = |fight: &mut Director, keys: &Keys| {
        let (archetype, _) = keys.row(keys.tables.archetypes(), archetype)?;
        Ok(fight.spawn_armed(archetype, unsafe { arms(keys, weapon, custom) }?)?.to_bits())
    };
    unsafe { output(out, 0, || with_keys(director, spawn)) }
}

/// Gives an enemy a number of the game's own, such as an index or a pointer. Its events and its status
/// give that back, and a save keeps it. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_set_user_data(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    user_data: u64,
) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.set_user_data(enemy_id(enemy)?, user_data)?)))
}

/// Removes an enemy. The release of its ticket comes with the next step.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_despawn(director: *mut EnfDirector, enemy: EnfEnemy) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.despawn(enemy_id(enemy)?)?)))
}

/// Changes an enemy's archetype, for a boss's next phase. It keeps its timers and its magazine.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_set_archetype(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    archetype: u32,
) -> EnfResult {
    let set = |fight: &mut Director, keys: &Keys| {
        let (archetype, _) = keys.row(keys.tables.archetypes(), archetype)?;
        Ok(fight.set_archetype(enemy_id(enemy)?, archetype)?)
    };
    guard(|| with_keys(director, set))
}

/// Hands an enemy another weapon, chosen as in `enf_director_spawn`. Its turn ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_set_weapon(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    weapon: u32,
    custom: *const EnfWeapon,
) -> EnfResult {
    let set = |fight: &mut Director, keys: &Keys| {
        Ok(fight.set_arms(enemy_id(enemy)?, unsafe { arms(keys, weapon, custom) }?)?)
    };
    guard(|| with_keys(director, set))
}

/// Lists every enemy. If `capacity` is too small, it gives `ENF_ERROR_TOO_SMALL` and the `length`
/// that is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_enemies(
    director: *const EnfDirector,
    buffer: *mut EnfEnemy,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let list = |fight: &mut Director| Ok(fight.enemies().map(EnemyId::to_bits).collect());
    unsafe { output_list(buffer, capacity, length, || with_director(director, list)) }
}
