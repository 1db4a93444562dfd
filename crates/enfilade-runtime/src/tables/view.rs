//! Any table's values without its Rust type: for tools, debug panels and other languages.

use alloc::vec::Vec;

use super::custom::CustomColumn;
use super::names::Names;
use super::{Field, Row, Table, TableKind, Tables};
use crate::name;

/// The value of any field, with references given as names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// No reference, or an absent number.
    Nothing,
    /// A number, in its field's unit.
    Number(f32),
    /// A whole number.
    Integer(i32),
    /// Yes or no.
    Flag(bool),
    /// A text, or the name of a row.
    Text(&'a str),
    /// Names, in order.
    Names(Vec<&'a str>),
    /// Names, each with a weight or a count.
    Amounts(Vec<(&'a str, f32)>),
    /// Distances in metres, in ascending order, each with a factor.
    Curve(Vec<(f32, f32)>),
    /// Names of rows, each with the name of another.
    Pairs(Vec<(&'a str, &'a str)>),
}

/// One table, addressed by the positions of its rows and fields.
#[derive(Clone, Copy)]
pub struct View<'a> {
    kind: TableKind,
    table: &'a dyn AnyTable,
    tables: &'a Tables,
}

trait AnyTable {
    fn names(&self) -> &Names;
    fn custom(&self) -> &[CustomColumn];
    fn value<'a>(&'a self, row: usize, field: usize, tables: &'a Tables) -> Option<Value<'a>>;
}

impl<R: Row> AnyTable for Table<R> {
    fn names(&self) -> &Names {
        &self.names
    }

    fn custom(&self) -> &[CustomColumn] {
        &self.custom
    }

    fn value<'a>(&'a self, row: usize, field: usize, tables: &'a Tables) -> Option<Value<'a>> {
        match field.checked_sub(R::FIELDS.len()) {
            Some(custom) => self.custom.get(custom)?.value(row),
            None => self.rows.get(row)?.value(field, tables),
        }
    }
}

impl Tables {
    /// One table, without its Rust type.
    pub fn view(&self, kind: TableKind) -> View<'_> {
        let table: &dyn AnyTable = match kind {
            TableKind::Archetypes => self.archetypes(),
            TableKind::Weapons => self.weapons(),
            TableKind::Tickets => self.pools(),
            TableKind::Attacks => self.attacks(),
            TableKind::Difficulties => self.difficulties(),
        };
        View { kind, table, tables: self }
    }
}

impl<'a> View<'a> {
    /// The names of the rows, in order.
    pub fn names(self) -> impl ExactSizeIterator<Item = &'a str> {
        (0..self.table.names().len()).map(move |row| self.name(row).unwrap_or_default())
    }

    /// The name of the row at a position.
    pub fn name(self, row: usize) -> Option<&'a str> {
        self.table.names().get(row)
    }

    /// The position of the row with this name, in any [spelling](crate::name).
    pub fn find(self, name: &str) -> Option<usize> {
        self.table.names().find(name)
    }

    /// The built-in fields and then the team's own, in the order that [`Self::value`] counts them.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.kind
            .fields()
            .iter()
            .copied()
            .chain(self.table.custom().iter().map(CustomColumn::field))
    }

    /// The position of the field with this name. The team's own wins over a built-in one.
    pub fn find_field(self, wanted: &str) -> Option<usize> {
        let matching =
            self.fields().enumerate().filter(|(_, field)| name::matches(field.name, wanted));
        matching.last().map(|(position, _)| position)
    }

    /// The value at a row's and a field's position.
    pub fn value(self, row: usize, field: usize) -> Option<Value<'a>> {
        self.table.value(row, field, self.tables)
    }
}
