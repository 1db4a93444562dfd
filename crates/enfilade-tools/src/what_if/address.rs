//! `[TABLE.]ROW.FIELD`: a cell, by the names of its row and its field.

use std::fmt;

use enfilade_bake::Baked;
use enfilade_bake::find::Meaning;
use enfilade_bake::schema::{Table, header_of};
use enfilade_bake::sources::{Row, Sourced, Sources};
use enfilade_runtime::tables::{Field, Kind};

/// One field of one row, whether or not a sheet has a cell for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// The row's table.
    pub table: Table,
    /// The row's name.
    pub row: String,
    /// The field's name, or `inherits`.
    pub field: String,
    /// The row's file and sheet. A row that the bake supplies itself has none.
    pub sheet: Option<(String, String)>,
    /// The row's own cell, if its sheet has the column: `F4`.
    pub cell: Option<String>,
    pub(super) order: usize,
    pub(super) meaning: Meaning,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.row, self.field)
    }
}

impl Address {
    /// Its value in a bake of its project.
    pub fn value_in<'a>(&self, sources: &'a Sources) -> Option<&'a Sourced> {
        self.row_in(sources)?.value(&self.field)
    }

    /// Where to type it, in words: `data/enemies.xlsx › Archetypes!I4`.
    pub fn place(&self) -> String {
        let header = header_of(&self.field);
        match (&self.sheet, &self.cell) {
            (Some((file, sheet)), Some(cell)) => format!("{file} › {sheet}!{cell}"),
            (Some((file, sheet)), None) => format!("{file} › {sheet}, in a new column {header}"),
            (None, _) => format!("{}, in a new row, under {header}", self.table.title()),
        }
    }

    /// Its field's type, unit and range.
    pub fn declared<'a>(&self, baked: &'a Baked) -> Field<'a> {
        match self.meaning {
            Meaning::Field(at) => baked.fields_of(&self.table)[at],
            Meaning::Inherits => self.table.inherits().unwrap_or(Field::of(Kind::TEXT)),
        }
    }

    pub(super) fn row_in<'a>(&self, sources: &'a Sources) -> Option<&'a Row> {
        let is_it = |&(table, row): &(_, &Row)| (table, row.order) == (&self.table, self.order);
        // Rows of Fields for different tables may share a name, so fall back on the row's position.
        let by_name = sources.row(&self.table, &self.row).filter(|row| row.order == self.order);
        by_name.or_else(|| rows(sources).find(is_it).map(|(_, row)| row))
    }
}

pub(super) fn rows(sources: &Sources) -> impl Iterator<Item = (&Table, &Row)> {
    sources.0.iter().map(|((table, _), row)| (table, row))
}
