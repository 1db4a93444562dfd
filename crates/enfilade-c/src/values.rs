//! Fields and their values, the team's own included.

use std::ffi::c_char;
use std::ptr::null;

use enfilade_runtime::tables::{Field, Value, View};

use crate::arguments::*;
use crate::error::*;
use crate::keys::resolve;
use crate::structs::*;
use crate::tables::{EnfTable, EnfTables, Texts, with_view};

/// What a value holds.
///
/// One of `ENF_VALUE_*`.
pub type EnfValueKind = u32;
/// No reference, an optional field that is blank, or an absent number, such as a hitscan speed.
pub const ENF_VALUE_NOTHING: EnfValueKind = 0;
/// `number`, in its field's unit.
pub const ENF_VALUE_NUMBER: EnfValueKind = 1;
/// `integer`, which is in `number` too.
pub const ENF_VALUE_INTEGER: EnfValueKind = 2;
/// `integer` is 1 for yes and 0 for no.
pub const ENF_VALUE_FLAG: EnfValueKind = 3;
/// `text`: a text, a choice, or the name of a row.
pub const ENF_VALUE_TEXT: EnfValueKind = 4;
/// A list of `integer` items.
///
/// `enf_tables_item` gives them.
pub const ENF_VALUE_LIST: EnfValueKind = 5;

/// The value of a cell, or an item of a list.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EnfValue {
    /// `sizeof(EnfValue)`.
    pub size: u32,
    /// Which of the fields below hold it. The others are 0 or empty.
    pub kind: EnfValueKind,
    /// A number; or an item's weight or count, which is 1 in a plain list.
    pub number: f32,
    /// A whole number, a flag, or the length of a list.
    pub integer: i32,
    /// A text, which lasts until the tables are freed.
    pub text: *const c_char,
    /// In an item of `substitutes`, the row that fights in place of `text`.
    pub second_text: *const c_char,
    /// In a point of a curve, the metres at which it has the factor `number`.
    pub distance: f32,
}

fn value(kind: EnfValueKind, number: f32, integer: i32, text: *const c_char) -> EnfValue {
    let second_text = c"".as_ptr();
    EnfValue { size: 0, kind, number, integer, text, second_text, distance: 0.0 }
}

fn flatten(cell: &Value<'_>, texts: &mut Texts) -> EnfValue {
    let empty = c"".as_ptr();
    match *cell {
        Value::Nothing => value(ENF_VALUE_NOTHING, 0.0, 0, empty),
        Value::Number(it) => value(ENF_VALUE_NUMBER, it as f32, 0, empty),
        Value::Integer(it) => value(ENF_VALUE_INTEGER, it as f32, it as i32, empty),
        Value::Date(it) => value(ENF_VALUE_TEXT, 0.0, 0, texts.c_string(&it.to_string())),
        Value::Flag(it) => value(ENF_VALUE_FLAG, 0.0, it.into(), empty),
        Value::Text(it) => value(ENF_VALUE_TEXT, 0.0, 0, texts.c_string(it)),
        Value::List(ref it) => value(ENF_VALUE_LIST, 0.0, it.len() as i32, empty),
        Value::Map(ref it) => value(ENF_VALUE_LIST, 0.0, it.len() as i32, empty),
    }
}

fn item_of(cell: &Value<'_>, at: usize, texts: &mut Texts) -> Option<EnfValue> {
    let (key, item) = match cell {
        Value::List(items) => (items.get(at)?, &Value::Number(1.0)),
        Value::Map(entries) => entries.get(at).map(|(key, item)| (key, item))?,
        _ => return None,
    };
    let (key, item) = (flatten(key, texts), flatten(item, texts));
    Some(match (key.kind, item.kind) {
        (ENF_VALUE_TEXT, ENF_VALUE_TEXT) => EnfValue { number: 1.0, second_text: item.text, ..key },
        (ENF_VALUE_TEXT, _) => EnfValue { number: item.number, ..key },
        _ => EnfValue { distance: key.number, ..item },
    })
}

fn cell(view: View<'_>, row: u32, field: u32) -> Fallible<Value<'_>> {
    let at = resolve("row", row, |name| view.find(name))?;
    let cell = view.value(at, resolve("field", field, |name| view.find_field(name))?);
    cell.ok_or_else(|| not_found(format_args!("cell at row {row}, field {field}")))
}

fn field_at(view: View<'_>, field: u32) -> Fallible<Field<'_>> {
    let found = view.fields().nth(resolve("field", field, |name| view.find_field(name))?);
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
    let find = |view: View<'_>, _: &mut Texts| {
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
    let name = |view: View<'_>, texts: &mut Texts| Ok(texts.c_string(field_at(view, field)?.name));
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
    let find = |view: View<'_>, _: &mut Texts| {
        Ok(field_at(view, field)?.kind.refers_to().map_or(ENF_NONE, |it| it.index() as u32))
    };
    unsafe { output(out, ENF_NONE, || with_view(tables, table, find)) }
}

/// A row's value of a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_value(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, texts: &mut Texts| Ok(flatten(&cell(view, row, field)?, texts));
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// One item of a list: its name in `text`, and its weight or count in `number`. A point of a curve
/// has `distance` and `number`, and a substitution has `text` and `second_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_item(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    item: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, texts: &mut Texts| {
        let found = item_of(&cell(view, row, field)?, item as usize, texts);
        found.ok_or_else(|| not_found(format_args!("item {item} in that cell")))
    };
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}
