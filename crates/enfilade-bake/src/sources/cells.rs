//! From a value to its cell, and from a cell to its value or its formula.

use std::sync::Arc;

use enfilade_sheet::formula::{Calculation, CellId};
use enfilade_sheet::{Position, Spot};

use super::{Row, Source, Sourced, Sources};
use crate::schema::Table;

impl Row {
    /// Its own cell for one of its values, blank or not.
    pub fn spot(&self, value: &Sourced) -> Option<Spot> {
        let (file, sheet, _) = self.place.as_ref()?;
        Some(Spot::new(file, sheet, Position::parse(value.cell.as_ref()?)?))
    }
}

impl Sources {
    /// The cell that a value comes from: the row's own, or an ancestor's.
    pub fn origin(&self, table: &Table, row: &Row, value: &Sourced) -> Option<Spot> {
        match &value.source {
            Source::Ancestor(name) => {
                let ancestor = self.row(table, name)?;
                ancestor.spot(ancestor.value(&value.field)?)
            }
            Source::Own(_) | Source::Default | Source::Setting(_) => row.spot(value),
        }
    }

    /// The value whose own cell this is.
    pub fn read_at(&self, spot: &Spot) -> Option<(&Table, &Row, &Sourced)> {
        let index = self.read.get_or_init(|| {
            // Backwards, so that a name which an enemy shares with its gun is the enemy's.
            let cells = self.rows.iter().rev().flat_map(|(key, row)| {
                let key = Arc::new(key.clone());
                (0..)
                    .zip(&row.values)
                    .filter_map(move |(at, value)| Some((row.spot(value)?, (key.clone(), at))))
            });
            cells.collect()
        });
        let (key, at) = index.get(spot)?;
        let ((table, _), row) = self.rows.get_key_value(&**key)?;
        Some((table, row, &row.values[*at]))
    }

    /// A cell as its file's formulas know it.
    pub fn cell_at(&self, spot: &Spot) -> Option<(&Calculation, CellId)> {
        let calculation = self.workbooks.get(&spot.file)?;
        Some((calculation, calculation.book.cell_at(spot)?))
    }
}
