//! Whole columns, for the typed tables of C++ and C#. A game does not call these itself.
//!
//! A column is words of 64 bits: the number of rows, and for each the index of its value, or -1; the
//! number of texts, the length of each, and all their bytes; the number of values, and the values as
//! the runtime's `Cells` has them.

use std::ffi::c_char;

use enfilade_runtime::tables::typed::{BLANK, BindError, Declared};

use crate::arguments::*;
use crate::error::*;
use crate::tables::{EnfTable, EnfTables, keys_of, with_view};

impl From<BindError> for Failure {
    fn from(error: BindError) -> Self {
        fail(ENF_ERROR_MISMATCH, error)
    }
}

fn counted(words: impl ExactSizeIterator<Item = i64>) -> impl Iterator<Item = i64> {
    [words.len() as i64].into_iter().chain(words)
}

fn texts<'a>(texts: impl ExactSizeIterator<Item = &'a str>) -> Vec<i64> {
    let mut bytes = Vec::new();
    let lengths = texts.inspect(|text| bytes.extend(text.bytes())).map(|text| text.len() as i64);
    let mut words = Vec::from_iter(counted(lengths));
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    words.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_ne_bytes(word)));
    words
}

/// For generated code: the names of a table's rows, as a column has its texts. If the flag
/// `is_constants` is set, any number of rows but 1 gives `ENF_ERROR_MISMATCH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_bind_names(
    tables: *const EnfTables,
    table: EnfTable,
    is_constants: u32,
    buffer: *mut i64,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let names = || {
        with_view(tables, table, |view, _| {
            if is_constants != 0 {
                view.require_one_row()?;
            }
            Ok(texts(view.names()))
        })
    };
    unsafe { output_list(buffer, capacity, length, names) }
}

/// For generated code: all the values of a field, or `ENF_ERROR_MISMATCH` if it is not as declared.
/// `choices` has one to a line, and `refers_to` may be `ENF_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_bind_column(
    tables: *const EnfTables,
    table: EnfTable,
    field: *const c_char,
    type_name: *const c_char,
    choices: *const c_char,
    refers_to: EnfTable,
    is_optional: u32,
    is_built_in: u32,
    buffer: *mut i64,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let column = || {
        let keys = keys_of(tables)?;
        let cells = keys.table(table)?.cells(&Declared {
            field: unsafe { text(field) }?,
            type_name: unsafe { text(type_name) }?,
            refers_to: (refers_to != ENF_NONE)
                .then(|| keys.table(refers_to))
                .transpose()?
                .map(|it| it.id()),
            choices: &Vec::from_iter(unsafe { text(choices) }?.lines()),
            is_optional: is_optional != 0,
            is_built_in: is_built_in != 0,
        })?;
        let of_row = cells.of_row.iter().map(|&at| if at == BLANK { -1 } else { at.into() });
        let mut words = Vec::from_iter(counted(of_row));
        words.extend(texts(cells.texts.iter().map(|text| &**text)));
        words.push(cells.value_count as i64);
        words.extend(cells.words);
        Ok(words)
    };
    unsafe { output_list(buffer, capacity, length, column) }
}
