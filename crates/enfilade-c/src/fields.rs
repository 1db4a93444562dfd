//! The fields of a table, the team's own included.

use std::ffi::c_char;
use std::ptr::null;

use enfilade_runtime::tables::{Field, View};

use crate::arguments::*;
use crate::error::*;
use crate::keys::Keys;
use crate::tables::{EnfTable, EnfTables, LoadedTables, with_view};

/// A field and its position.
pub(crate) fn field_at<'a>(
    keys: &Keys,
    view: View<'a>,
    field: u32,
) -> Fallible<(usize, Field<'a>)> {
    let found = view.fields().enumerate().nth(keys.field(view, field)?);
    found.ok_or_else(|| not_found(format_args!("field {field}")))
}

/// How many fields a table has: the built-in ones, and then the team's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_field_count(
    tables: *const EnfTables,
    table: EnfTable,
    out: *mut u32,
) -> EnfResult {
    unsafe {
        output(out, 0, || with_view(tables, table, |view, _| Ok(view.fields().count() as u32)))
    }
}

/// The field with this name, in any spelling, built in or the team's own. Look it up once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_find_field(
    tables: *const EnfTables,
    table: EnfTable,
    name: *const c_char,
    out: *mut u32,
) -> EnfResult {
    let find = |view: View<'_>, _: &mut LoadedTables| {
        let name = unsafe { text(name) }?;
        Ok(view.find_field(name).ok_or_else(|| not_found(format_args!("field {name:?}")))? as u32)
    };
    unsafe { output(out, ENF_NONE, || with_view(tables, table, find)) }
}

/// A field's name. It lasts until the tables are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_field_name(
    tables: *const EnfTables,
    table: EnfTable,
    field: u32,
    out: *mut *const c_char,
) -> EnfResult {
    let name = |view: View<'_>, LoadedTables { keys, texts }: &mut LoadedTables| {
        Ok(texts.c_string(field_at(keys, view, field)?.1.name))
    };
    unsafe { output(out, null(), || with_view(tables, table, name)) }
}

/// The table whose rows a field names, or `ENF_NONE` if it names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_refers_to(
    tables: *const EnfTables,
    table: EnfTable,
    field: u32,
    out: *mut EnfTable,
) -> EnfResult {
    let find = |view: View<'_>, loaded: &mut LoadedTables| {
        Ok(field_at(&loaded.keys, view, field)?
            .1
            .kind
            .refers_to()
            .map_or(ENF_NONE, |it| it.index() as u32))
    };
    unsafe { output(out, ENF_NONE, || with_view(tables, table, find)) }
}
