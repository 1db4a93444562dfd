//! Loading tables, and finding them and their rows.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use enfilade_runtime::Tables;
use enfilade_runtime::tables::View;

use crate::arguments::*;
use crate::error::*;
use crate::keys::Keys;
use crate::modifiers::scaled;
use crate::objects::Objects;

/// A loaded `.enf` file. The numbers of its tables, rows, fields and tasks count from 0 and belong
/// to it: to hold one through a swap, use an `EnfKey`.
pub struct EnfTables(());

/// A built-in table, or one of the team's own.
///
/// One of `ENF_TABLE_*`, a number from `enf_tables_find_table`, or the `EnfKey` of a table's name.
pub type EnfTable = u32;
/// The kinds of enemy.
pub const ENF_TABLE_ARCHETYPES: EnfTable = 0;
/// The guns.
pub const ENF_TABLE_WEAPONS: EnfTable = 1;
/// The ticket pools.
pub const ENF_TABLE_TICKETS: EnfTable = 2;
/// Grenades, melee, and second guns.
pub const ENF_TABLE_ATTACKS: EnfTable = 3;
/// The difficulties.
pub const ENF_TABLE_DIFFICULTIES: EnfTable = 4;
/// The scales over one enemy.
pub const ENF_TABLE_MODIFIERS: EnfTable = 5;

pub(crate) static TABLES: Objects<EnfTables, LoadedTables> = Objects::new("tables");

pub(crate) struct LoadedTables {
    pub keys: Arc<Keys>,
    pub texts: Texts,
}

/// The texts that C has asked for, each with a zero after it.
#[derive(Default)]
pub(crate) struct Texts(BTreeMap<Box<str>, Vec<u8>>);

impl Texts {
    pub(crate) fn c_string(&mut self, text: &str) -> *const c_char {
        if !self.0.contains_key(text) {
            self.0.insert(text.into(), [text.as_bytes(), &[0]].concat());
        }
        self.0[text].as_ptr().cast()
    }
}

pub(crate) fn with_view<R>(
    tables: *const EnfTables,
    table: EnfTable,
    work: impl FnOnce(View<'_>, &mut LoadedTables) -> Fallible<R>,
) -> Fallible<R> {
    TABLES.with(tables, |loaded| work(loaded.keys.clone().table(table)?, loaded))
}

pub(crate) fn keys_of(tables: *const EnfTables) -> Fallible<Arc<Keys>> {
    TABLES.with(tables, |loaded| Ok(loaded.keys.clone()))
}

/// Loads a baked file from memory of any alignment, and checks all of it.
///
/// Call it as `enf_tables_load`, which passes `ENF_ABI` for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_load_checked(
    abi: u32,
    data: *const u8,
    length: usize,
    out: *mut *mut EnfTables,
) -> EnfResult {
    let load = || {
        check_abi(abi)?;
        let tables = Tables::load(unsafe { bytes(data, length) }?)?;
        TABLES.add(LoadedTables { keys: Arc::new(Keys::new(tables)), texts: Texts::default() })
    };
    unsafe { output(out, null_mut(), load) }
}

/// Another handle to the same tables, to be freed apart. It copies nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_clone(
    tables: *const EnfTables,
    out: *mut *mut EnfTables,
) -> EnfResult {
    let clone = || TABLES.add(LoadedTables { keys: keys_of(tables)?, texts: Texts::default() });
    unsafe { output(out, null_mut(), clone) }
}

/// Frees tables, and the texts that they gave. Directors keep their own share. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn enf_tables_free(tables: *mut EnfTables) -> EnfResult {
    TABLES.free(tables)
}

/// How many tables there are: the built-in ones, and then the team's own, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_table_count(
    tables: *const EnfTables,
    out: *mut u32,
) -> EnfResult {
    let count = |loaded: &mut LoadedTables| Ok(loaded.keys.tables.views().count() as u32);
    unsafe { output(out, 0, || TABLES.with(tables, count)) }
}

/// The table with this name, in any spelling, built in or the team's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_find_table(
    tables: *const EnfTables,
    name: *const c_char,
    out: *mut EnfTable,
) -> EnfResult {
    let find = |loaded: &mut LoadedTables| {
        let name = unsafe { text(name) }?;
        let view = loaded.keys.tables.find_view(name);
        Ok(view.ok_or_else(|| not_found(format_args!("table {name:?}")))?.id().index() as u32)
    };
    unsafe { output(out, ENF_NONE, || TABLES.with(tables, find)) }
}

/// A table's name. It lasts until the tables are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_table_name(
    tables: *const EnfTables,
    table: EnfTable,
    out: *mut *const c_char,
) -> EnfResult {
    let name = |view: View<'_>, loaded: &mut LoadedTables| Ok(loaded.texts.c_string(view.title()));
    unsafe { output(out, null(), || with_view(tables, table, name)) }
}

/// How many rows a table has. They are sorted by name; numbered rows keep the sheet's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_row_count(
    tables: *const EnfTables,
    table: EnfTable,
    out: *mut u32,
) -> EnfResult {
    unsafe { output(out, 0, || with_view(tables, table, |view, _| Ok(view.names().len() as u32))) }
}

/// The row with this name, in any spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_find_row(
    tables: *const EnfTables,
    table: EnfTable,
    name: *const c_char,
    out: *mut u32,
) -> EnfResult {
    let find = |view: View<'_>, _: &mut LoadedTables| {
        let name = unsafe { text(name) }?;
        Ok(view.find(name).ok_or_else(|| not_found(format_args!("row {name:?}")))? as u32)
    };
    unsafe { output(out, ENF_NONE, || with_view(tables, table, find)) }
}

/// The number of the row that a key stands for. A row's number stands for itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_row_number(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    out: *mut u32,
) -> EnfResult {
    let find =
        |view: View<'_>, loaded: &mut LoadedTables| Ok(loaded.keys.position(view, row)? as u32);
    unsafe { output(out, ENF_NONE, || with_view(tables, table, find)) }
}

/// A row's name as the designer spelled it. It lasts until the tables are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_row_name(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    out: *mut *const c_char,
) -> EnfResult {
    let name = |view: View<'_>, LoadedTables { keys, texts }: &mut LoadedTables| {
        Ok(texts.c_string(view.name(keys.position(view, row)?).unwrap_or_default()))
    };
    unsafe { output(out, null(), || with_view(tables, table, name)) }
}

/// The row that fights in place of an archetype, on a difficulty or `ENF_NONE`: its own, as a
/// rule. Read the team's own fields from that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_stand_in(
    tables: *const EnfTables,
    archetype: u32,
    difficulty: u32,
    out: *mut u32,
) -> EnfResult {
    let find = |loaded: &mut LoadedTables| {
        Ok(scaled(&loaded.keys, archetype, difficulty, &[])?.stand_in().index() as u32)
    };
    unsafe { output(out, ENF_NONE, || TABLES.with(tables, find)) }
}

/// How many different fallback tasks the archetypes list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_task_count(
    tables: *const EnfTables,
    out: *mut u32,
) -> EnfResult {
    unsafe {
        output(out, 0, || TABLES.with(tables, |loaded| Ok(loaded.keys.tasks.names.len() as u32)))
    }
}

/// The fallback task with this name, in any spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_find_task(
    tables: *const EnfTables,
    name: *const c_char,
    out: *mut u32,
) -> EnfResult {
    let find = |loaded: &mut LoadedTables| {
        let name = unsafe { text(name) }?;
        loaded.keys.tasks.find(name).ok_or_else(|| not_found(format_args!("task {name:?}")))
    };
    unsafe { output(out, ENF_NONE, || TABLES.with(tables, find)) }
}

/// A fallback task's name. It lasts until the tables are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_task_name(
    tables: *const EnfTables,
    task: u32,
    out: *mut *const c_char,
) -> EnfResult {
    let name =
        |LoadedTables { keys, texts }: &mut LoadedTables| Ok(texts.c_string(keys.task(task)?));
    unsafe { output(out, null(), || TABLES.with(tables, name)) }
}
