//! The values of cells.

use std::ffi::c_char;

use enfilade_runtime::tables::{Value, View};

use crate::arguments::*;
use crate::error::*;
use crate::structs::*;
use crate::tables::{EnfTable, EnfTables, LoadedTables, Texts, with_view};

/// What a value holds.
///
/// One of `ENF_VALUE_*`.
pub type EnfValueKind = u32;
/// No reference, an optional field that is blank, or an absent number, such as a hitscan speed.
pub const ENF_VALUE_NOTHING: EnfValueKind = 0;
/// `number64`, in its field's unit, and `number`.
pub const ENF_VALUE_NUMBER: EnfValueKind = 1;
/// `integer64` and `integer`, which are in `number64` and `number` too.
pub const ENF_VALUE_INTEGER: EnfValueKind = 2;
/// `integer` is 1 for yes and 0 for no.
pub const ENF_VALUE_FLAG: EnfValueKind = 3;
/// `text`: a text, a choice, a file, or the name of a row.
pub const ENF_VALUE_TEXT: EnfValueKind = 4;
/// A list or a map of `integer` items.
///
/// `enf_tables_item` gives them.
pub const ENF_VALUE_LIST: EnfValueKind = 5;
/// A date: `text` in ISO 8601, and `integer64` seconds since the start of 1970.
pub const ENF_VALUE_DATE: EnfValueKind = 6;

/// The value of a cell, or an item of a list.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EnfValue {
    /// `sizeof(EnfValue)`.
    pub size: u32,
    /// Which of the fields below hold it. Of the others, a number is NaN, a whole number is the
    /// least of its type, and a text is empty. In a blank, all numbers are 0.
    pub kind: EnfValueKind,
    /// A number, rounded; or an item's weight or count, which is 1 in a list of texts or names.
    pub number: f32,
    /// A whole number, a flag, or the length of a list.
    pub integer: i32,
    /// A text, which lasts until the tables are freed.
    pub text: *const c_char,
    /// In an item of `substitutes`, the row that fights in place of `text`.
    pub second_text: *const c_char,
    /// In a point of a curve, the metres at which it has the factor `number`.
    pub distance: f32,
    /// `number`, with all its digits.
    pub number64: f64,
    /// `integer`, however large; or the seconds of a date.
    pub integer64: i64,
}

impl EnfValue {
    /// One whose members hold nothing that could pass for a value.
    fn of_kind(kind: EnfValueKind) -> Self {
        Self {
            size: 0,
            kind,
            number: f32::NAN,
            integer: i32::MIN,
            text: c"".as_ptr(),
            second_text: c"".as_ptr(),
            distance: 0.0,
            number64: f64::NAN,
            integer64: i64::MIN,
        }
    }

    fn with_number(self, number64: f64) -> Self {
        Self { number: number64 as f32, number64, ..self }
    }

    fn with_integer(self, integer64: i64) -> Self {
        Self { integer: integer64.try_into().unwrap_or(i32::MIN), integer64, ..self }
    }

    pub(crate) fn new(value: &Value<'_>, texts: &mut Texts) -> Self {
        let of_kind = Self::of_kind;
        match *value {
            Value::Nothing => of_kind(ENF_VALUE_NOTHING).with_number(0.0).with_integer(0),
            Value::Number(number) => of_kind(ENF_VALUE_NUMBER).with_number(number),
            Value::Integer(whole) => {
                of_kind(ENF_VALUE_INTEGER).with_number(whole as f64).with_integer(whole)
            }
            Value::Flag(flag) => of_kind(ENF_VALUE_FLAG).with_integer(flag.into()),
            Value::Text(text) => Self { text: texts.c_string(text), ..of_kind(ENF_VALUE_TEXT) },
            Value::Date(date) => {
                let text = texts.c_string(&date.to_string());
                Self { text, integer64: date.seconds(), ..of_kind(ENF_VALUE_DATE) }
            }
            Value::List(ref items) => Self::list(items.len()),
            Value::Map(ref entries) => Self::list(entries.len()),
        }
    }

    fn list(length: usize) -> Self {
        Self::of_kind(ENF_VALUE_LIST).with_integer(length as i64)
    }

    /// Refuses it if it is too large for the members of 32 bits.
    fn within_32_bits(self) -> Fallible<Self> {
        let too_large = |value: &dyn std::fmt::Debug| {
            Err(fail(ENF_ERROR_INVALID, format_args!("{value:?} does not fit in 32 bits")))
        };
        if self.kind == ENF_VALUE_INTEGER && i64::from(self.integer) != self.integer64 {
            too_large(&self.integer64)
        } else if self.number.is_infinite() {
            too_large(&self.number64)
        } else if self.distance.is_infinite() {
            Err(fail(ENF_ERROR_INVALID, "the key does not fit in 32 bits"))
        } else {
            Ok(self)
        }
    }

    fn is_not(&self, wanted: &str) -> Failure {
        let held = match self.kind {
            ENF_VALUE_NOTHING => "blank",
            ENF_VALUE_NUMBER => "a number that may have a fraction",
            ENF_VALUE_FLAG => "yes or no",
            ENF_VALUE_TEXT => "a text",
            ENF_VALUE_LIST => "a list",
            ENF_VALUE_DATE => "a date",
            _ => "of no known kind",
        };
        fail(ENF_ERROR_INVALID, format_args!("the value is {held}, not {wanted}"))
    }
}

fn cell(view: View<'_>, row: u32, field: u32, loaded: &mut LoadedTables) -> Fallible<EnfValue> {
    let (row, field) = (loaded.keys.position(view, row)?, loaded.keys.field(view, field)?);
    let list = view.length(row, field).map(EnfValue::list);
    let cell = list.or_else(|| Some(EnfValue::new(&view.value(row, field)?, &mut loaded.texts)));
    cell.ok_or_else(|| not_found(format_args!("cell at row {row}, field {field}")))
}

/// A key and its value. The key of a list's item is nothing.
fn entry(
    view: View<'_>,
    row: u32,
    field: u32,
    item: u32,
    loaded: &mut LoadedTables,
) -> Fallible<[EnfValue; 2]> {
    let (row, field) = (loaded.keys.position(view, row)?, loaded.keys.field(view, field)?);
    let entry = view.entry(row, field, item as usize);
    let (key, value) = entry.ok_or_else(|| not_found(format_args!("item {item} in that cell")))?;
    Ok([key, value].map(|part| EnfValue::new(&part, &mut loaded.texts)))
}

/// A key and its value as one item.
fn joined([key, value]: [EnfValue; 2]) -> EnfValue {
    match (key.kind, value.kind) {
        (ENF_VALUE_NOTHING, ENF_VALUE_TEXT) => value.with_number(1.0),
        (ENF_VALUE_TEXT, ENF_VALUE_TEXT) => {
            EnfValue { second_text: value.text, ..key }.with_number(1.0)
        }
        (ENF_VALUE_TEXT, _) => {
            EnfValue { second_text: value.text, ..key }.with_number(value.number64)
        }
        (ENF_VALUE_NUMBER | ENF_VALUE_INTEGER, _) => EnfValue { distance: key.number, ..value },
        _ => value,
    }
}

/// A row's value of a field. One that is too large for `integer` or `number` gives
/// `ENF_ERROR_INVALID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_value(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, loaded: &mut LoadedTables| {
        cell(view, row, field, loaded)?.within_32_bits()
    };
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// As `enf_tables_value`, for a caller that reads `integer64` and `number64`: no value is too large.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_value64(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, loaded: &mut LoadedTables| cell(view, row, field, loaded);
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// One item of a list. An item of a map of names has the name in `text`, and its weight or count in
/// `number` or another name in `second_text`. A point of a curve has `distance` and `number`. One that
/// is too large for `integer` or `number` gives `ENF_ERROR_INVALID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_item(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    item: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, loaded: &mut LoadedTables| {
        joined(entry(view, row, field, item, loaded)?).within_32_bits()
    };
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// As `enf_tables_item`, for a caller that reads `integer64` and `number64`: no item is too large.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_item64(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    item: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read = |view: View<'_>, loaded: &mut LoadedTables| {
        Ok(joined(entry(view, row, field, item, loaded)?))
    };
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// The key of one item of any map, in 64 bits. That of a list's item is `ENF_VALUE_NOTHING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_entry_key(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    item: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read =
        |view: View<'_>, loaded: &mut LoadedTables| Ok(entry(view, row, field, item, loaded)?[0]);
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// The value that goes with `enf_tables_entry_key`, in 64 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_entry_value(
    tables: *const EnfTables,
    table: EnfTable,
    row: u32,
    field: u32,
    item: u32,
    out: *mut EnfValue,
) -> EnfResult {
    let read =
        |view: View<'_>, loaded: &mut LoadedTables| Ok(entry(view, row, field, item, loaded)?[1]);
    unsafe { output_struct(out, || with_view(tables, table, read)) }
}

/// A value's `integer`, or `ENF_ERROR_INVALID` if it is blank, of another type, or too large.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_value_integer(value: *const EnfValue, out: *mut i32) -> EnfResult {
    let read = || {
        let value = unsafe { read_struct(value, "value") }?;
        match value.kind {
            ENF_VALUE_INTEGER | ENF_VALUE_FLAG | ENF_VALUE_LIST => {
                Ok(value.within_32_bits()?.integer)
            }
            _ => Err(value.is_not("a whole number")),
        }
    };
    unsafe { output(out, 0, read) }
}

/// A value's `number`, or `ENF_ERROR_INVALID` if it is blank, of another type, or too large.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_value_number(value: *const EnfValue, out: *mut f32) -> EnfResult {
    let read = || {
        let value = unsafe { read_struct(value, "value") }?;
        if value.kind == ENF_VALUE_NOTHING || value.number.is_nan() {
            return Err(value.is_not("a number"));
        }
        Ok(EnfValue::of_kind(ENF_VALUE_NUMBER).with_number(value.number64).within_32_bits()?.number)
    };
    unsafe { output(out, 0.0, read) }
}
