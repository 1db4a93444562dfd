//! What the rows of all tables have in common.

use alloc::vec::Vec;

use super::column::Column;
use super::names::Names;
use super::{Field, TableKind, Value};

/// The row of a table. It cannot be implemented outside this crate.
pub trait Row: Stored {
    /// The table that it is a row of.
    const KIND: TableKind;
    /// Its built-in fields.
    const FIELDS: &'static [Field<'static>];
}

/// What only this crate does with a row.
pub trait Stored: Sized {
    /// Builds the rows from checked columns, one for each built-in field.
    fn read(columns: &[Column], rows: usize) -> Vec<Self>;
    /// The word that the baked file has for the number, flag or choice at this position.
    fn word(&self, field: usize) -> u32;
    /// The value of the built-in field at this position.
    fn value<'a>(&'a self, field: usize, names: &'a [Names]) -> Option<Value<'a>>;
}

/// The row of a table that the team declared. It has no built-in fields: read its own with
/// [`Table::key`](super::Table::key) and [`Table::custom`](super::Table::custom).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnRow;

impl Row for OwnRow {
    const KIND: TableKind = TableKind::Own;
    const FIELDS: &'static [Field<'static>] = &[];
}

impl Stored for OwnRow {
    fn read(_: &[Column], rows: usize) -> Vec<Self> {
        alloc::vec![Self; rows]
    }

    fn word(&self, _: usize) -> u32 {
        0
    }

    fn value<'a>(&'a self, _: usize, _: &'a [Names]) -> Option<Value<'a>> {
        None
    }
}
