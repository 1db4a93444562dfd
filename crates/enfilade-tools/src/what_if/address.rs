//! What a what-if may change: a field of a row, or a constant that formulas use.

use std::fmt;

use enfilade_bake::Baked;
use enfilade_bake::find::Meaning;
use enfilade_bake::schema::{Table, header_of};
use enfilade_bake::sources::{Row, Sourced, Sources};
use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Position, Spot};

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Field(FieldAddress),
    Constant(Constant),
}

/// One field of one row, whether or not a sheet has a cell for it.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldAddress {
    pub table: Table,
    pub row: String,
    /// The field's name, or `inherits`.
    pub field: String,
    /// The row's file and sheet. A row that the bake supplies itself has none.
    pub sheet: Option<(String, String)>,
    /// The row's own cell, if its sheet has the column: `F4`.
    pub cell: Option<String>,
    pub(crate) order: usize,
    pub(crate) meaning: Meaning,
}

/// A cell that is no field of a row, or a defined name that is a bare number.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its defined name, or else `Constants!B4`.
    pub name: String,
    /// The text to its left, which usually says what it is.
    pub label: String,
    pub spot: Spot,
    pub(super) saved: Sourced,
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.spot == other.spot
    }
}

impl Constant {
    /// Whether it is a name with no cell.
    pub fn is_bare(&self) -> bool {
        self.spot.sheet.is_empty()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(own) => write!(f, "{}.{}", own.row, own.field),
            Self::Constant(own) => f.write_str(&own.name),
        }
    }
}

impl Address {
    pub fn as_field(&self) -> Option<&FieldAddress> {
        match self {
            Self::Field(own) => Some(own),
            Self::Constant(_) => None,
        }
    }

    /// A text that names it and nothing else.
    pub fn in_full(&self) -> String {
        match self {
            Self::Field(own) => format!("{}.{self}", own.table.title()),
            Self::Constant(own) if own.is_bare() => format!("[{}]{}", own.spot.file, own.name),
            Self::Constant(Constant { spot, .. }) => {
                format!("[{}]{}!{}", spot.file, spot.sheet, spot.position)
            }
        }
    }

    /// Its value in a bake of its project.
    pub fn value_in<'a>(&'a self, sources: &'a Sources) -> Option<&'a Sourced> {
        match self {
            Self::Field(own) => own.row_in(sources)?.value(&own.field),
            Self::Constant(own) => sources.constants.get(&own.spot).or(Some(&own.saved)),
        }
    }

    /// Its cell, if its sheet has one for it.
    pub fn spot(&self) -> Option<Spot> {
        match self {
            Self::Field(FieldAddress { sheet, cell, .. }) => {
                let (file, sheet) = sheet.as_ref()?;
                Some(Spot::new(file, sheet, Position::parse(cell.as_ref()?)?))
            }
            Self::Constant(own) => Some(own.spot.clone()),
        }
    }

    /// Where to type it, in words: `data/enemies.xlsx › Archetypes!I4`.
    pub fn place(&self) -> String {
        let own = match self {
            Self::Field(own) => own,
            Self::Constant(own) if own.is_bare() => {
                return format!("{} › the defined names", own.spot.file);
            }
            Self::Constant(Constant { spot, .. }) => {
                return format!("{} › {}!{}", spot.file, spot.sheet, spot.position);
            }
        };
        let header = header_of(&own.field);
        match (&own.sheet, &own.cell) {
            (Some((file, sheet)), Some(cell)) => format!("{file} › {sheet}!{cell}"),
            (Some((file, sheet)), None) => format!("{file} › {sheet}, in a new column {header}"),
            (None, _) => format!("{}, in a new row, under {header}", own.table.title()),
        }
    }

    /// Its type, unit and range.
    pub fn declared<'a>(&'a self, baked: &'a Baked) -> Field<'a> {
        match self {
            Self::Field(FieldAddress { table, meaning: Meaning::Field(at), .. }) => {
                baked.fields_of(table)[*at]
            }
            Self::Field(own) => own.table.inherits().unwrap_or(Field::of(Kind::TEXT)),
            Self::Constant(own) => {
                let kind = if own.saved.number.is_some() { Kind::NUMBER } else { Kind::TEXT };
                Field::of(kind).named(&own.name, &own.label)
            }
        }
    }
}

impl FieldAddress {
    pub(super) fn row_in<'a>(&self, sources: &'a Sources) -> Option<&'a Row> {
        let is_it = |&(table, row): &(_, &Row)| (table, row.order) == (&self.table, self.order);
        // Rows of Fields for different tables may share a name, so fall back on the row's position.
        let by_name = sources.row(&self.table, &self.row).filter(|row| row.order == self.order);
        by_name.or_else(|| sources.all_rows().find(is_it).map(|(_, row)| row))
    }
}
