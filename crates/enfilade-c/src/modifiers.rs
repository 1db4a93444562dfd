//! Adding modifiers to an enemy, and reading the team's own fields as they are scaled.

use enfilade_runtime::tables::{Archetype, ModifierId, Row, Scaled, TableKind, Value};
use enfilade_runtime::{Director, Error};

use crate::arguments::*;
use crate::director::{EnfDirector, with_director, with_keys};
use crate::error::*;
use crate::fields::field_at;
use crate::keys::{Keys, key_of};
use crate::roster::{EnfEnemy, enemy_id};
use crate::structs::*;
use crate::tables::{EnfTables, LoadedTables, TABLES, Texts};
use crate::values::EnfValue;

/// Gives an enemy a row of the Modifiers table, for its `duration` or until it is removed. Adding
/// one that it has starts the duration again. An enemy can have eight added at once.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_add_modifier(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    modifier: u32,
) -> EnfResult {
    let add = |fight: &mut Director, keys: &Keys| {
        let (modifier, _) = keys.row(keys.tables.modifiers(), modifier)?;
        Ok(fight.add_modifier(enemy_id(enemy)?, modifier)?)
    };
    guard(|| with_keys(director, add))
}

/// Takes away a modifier that was added, if it was. An archetype's own always stay.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_remove_modifier(
    director: *mut EnfDirector,
    enemy: EnfEnemy,
    modifier: u32,
) -> EnfResult {
    let remove = |fight: &mut Director, keys: &Keys| {
        let (modifier, _) = keys.row(keys.tables.modifiers(), modifier)?;
        Ok(fight.remove_modifier(enemy_id(enemy)?, modifier)?)
    };
    guard(|| with_keys(director, remove))
}

/// Gives a flag: the enemy has this modifier, as its archetype's own or added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_has_modifier(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    modifier: u32,
    out: *mut u32,
) -> EnfResult {
    let has = |fight: &mut Director, keys: &Keys| {
        let (modifier, _) = keys.row(keys.tables.modifiers(), modifier)?;
        Ok(fight.scaled(enemy_id(enemy)?)?.modifiers().any(|it| it == modifier).into())
    };
    unsafe { output(out, 0, || with_keys(director, has)) }
}

/// Lists the keys of an enemy's modifiers: its archetype's own, and then those that were added. If
/// `capacity` is too small, it gives `ENF_ERROR_TOO_SMALL` and the `length` that is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_modifiers(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    buffer: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let list = |fight: &mut Director| {
        let (scaled, rows) = (fight.scaled(enemy_id(enemy)?)?, fight.tables().modifiers());
        Ok(scaled.modifiers().map(|id| key_of(rows.name(id))).collect())
    };
    unsafe { output_list(buffer, capacity, length, || with_director(director, list)) }
}

/// An enemy's value of one of the team's own numeric fields of Archetypes, in 64 bits: that of its
/// stand-in, times each scale for it of the difficulty and the modifiers. A whole number is rounded.
/// Any other field gives `ENF_ERROR_INVALID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_scaled_value(
    director: *const EnfDirector,
    enemy: EnfEnemy,
    field: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read =
        |fight: &mut Director, keys: &Keys| value(keys, fight.scaled(enemy_id(enemy)?)?, field);
    unsafe { output_struct(out, || with_keys(director, read)) }
}

/// As `enf_director_scaled_value`, for an archetype on a difficulty or `ENF_NONE`, with `count`
/// modifiers besides its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_scaled_value(
    tables: *const EnfTables,
    archetype: u32,
    difficulty: u32,
    field: u32,
    modifiers: *const u32,
    count: usize,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |LoadedTables { keys, .. }: &mut LoadedTables| {
        let added = unsafe { read_modifiers(keys, modifiers, count) }?;
        value(keys, scaled(keys, archetype, difficulty, &added)?, field)
    };
    unsafe { output_struct(out, || TABLES.with(tables, read)) }
}

pub(crate) unsafe fn read_modifiers(
    keys: &Keys,
    modifiers: *const u32,
    count: usize,
) -> Fallible<Vec<ModifierId>> {
    check_array(modifiers, count, "modifiers")?;
    let numbers = (0..count).map(|at| unsafe { modifiers.add(at).read_unaligned() });
    numbers.map(|number| Ok(keys.row(keys.tables.modifiers(), number)?.0)).collect()
}

/// An archetype as it fights on a difficulty, which may be `ENF_NONE`.
pub(crate) fn scaled<'a>(
    keys: &'a Keys,
    archetype: u32,
    difficulty: u32,
    added: &'a [ModifierId],
) -> Fallible<Scaled<'a>> {
    let tables = &keys.tables;
    let (archetype, _) = keys.row(tables.archetypes(), archetype)?;
    let difficulty = keys.optional_row(tables.difficulties(), difficulty)?;
    Ok(tables.scaled(archetype, difficulty, added).ok_or(Error::ForeignRow)?)
}

fn value(keys: &Keys, scaled: Scaled<'_>, field: u32) -> Fallible<EnfValue> {
    let (position, field) = field_at(keys, keys.tables.view(TableKind::Archetypes), field)?;
    match scaled.custom_by_name(field.name).filter(|_| position >= Archetype::FIELDS.len()) {
        // These have no texts, which only tables could keep.
        Some(value @ (Value::Nothing | Value::Number(_) | Value::Integer(_))) => {
            Ok(EnfValue::new(&value, &mut Texts::default()))
        }
        _ => {
            let message = format!("{:?} is not one of the team's own numeric fields", field.name);
            Err(fail(ENF_ERROR_INVALID, message))
        }
    }
}
