//! Turns one list of declarations into a typed row, its fields and its loader.

use alloc::vec::Vec;

use super::column::Column;
use super::{Field, TableKind, Tables, Value};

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
    fn read(columns: &[Column<'_>], rows: usize) -> Vec<Self>;
    /// The word that the baked file has for the number or flag at this position.
    fn word(&self, field: usize) -> u32;
    /// The value of the built-in field at this position.
    fn value<'a>(&'a self, field: usize, tables: &'a Tables) -> Option<Value<'a>>;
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
    fn read(_: &[Column<'_>], rows: usize) -> Vec<Self> {
        alloc::vec![Self; rows]
    }

    fn word(&self, _: usize) -> u32 {
        0
    }

    fn value<'a>(&'a self, _: usize, _: &'a Tables) -> Option<Value<'a>> {
        None
    }
}

macro_rules! rows {
    ($($(#[$doc:meta])* $row:ident in $table:ident {
        $($(#[doc = $help:literal])* $field:ident: $type:ty = $declaration:expr,)*
    })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $row {
                $($(#[doc = $help])* pub $field: $type,)*
            }

            impl super::Row for $row {
                const KIND: super::TableKind = super::TableKind::$table;
                const FIELDS: &'static [Field<'static>] =
                    &[$($declaration.named(stringify!($field), concat!($($help),*)),)*];
            }

            const _: () = {
                use super::cell::Cell;
                use super::column::Column;

                #[allow(non_camel_case_types)]
                enum Position { $($field,)* }

                impl super::row::Stored for $row {
                    fn read(columns: &[Column<'_>], rows: usize) -> alloc::vec::Vec<Self> {
                        $(let $field = <$type>::reader(&columns[Position::$field as usize]);)*
                        (0..rows).map(|row| Self { $($field: $field(row),)* }).collect()
                    }

                    fn word(&self, field: usize) -> u32 {
                        [$(self.$field.word(),)*][field]
                    }

                    fn value<'a>(
                        &'a self,
                        field: usize,
                        tables: &'a super::Tables,
                    ) -> Option<super::Value<'a>> {
                        $(if field == Position::$field as usize {
                            return Some(self.$field.value(tables));
                        })*
                        None
                    }
                }
            };
        )*

        impl super::TableKind {
            /// The table's built-in fields.
            pub const fn fields(self) -> &'static [Field<'static>] {
                match self { $(Self::$table => <$row as super::Row>::FIELDS,)* Self::Own => &[] }
            }
        }
    };
}

pub(super) use rows;
