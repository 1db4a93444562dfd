//! Where one table is on its sheet.

use enfilade_bake::schema::Table;
use enfilade_runtime::name;
use enfilade_sheet::{Grid, Line, Position, column_letters};

/// One header and its data, as lines and columns of a grid that is turned the right way.
#[derive(Clone, Default)]
pub(super) struct TableLayout {
    /// Its position among the sheets.
    pub sheet: usize,
    pub header: u32,
    pub columns: Vec<u32>,
    /// The lines between the header and the data: types, units and descriptions.
    pub about: Vec<u32>,
    /// The line of constants' units, which is captioned so.
    pub units: Option<u32>,
    pub data: Vec<u32>,
    /// The lines of data that have no name, and add to the lists of the row above.
    pub continued: Vec<u32>,
    /// The table that the bake reads here without being told, and its column of names.
    pub found: Option<(Table, Option<u32>)>,
    /// Its last line, if something else follows.
    pub end: Option<u32>,
    /// Its one row is a column of values, beside their names.
    pub is_constants: bool,
    /// Rows of it are switched off by a `#` in their first cell.
    pub has_marks: bool,
    /// The text that stands alone over its header.
    pub title: Option<String>,
}

impl TableLayout {
    pub(super) fn contains(&self, Position { line, column }: Position) -> bool {
        (self.header..=self.end.unwrap_or(u32::MAX)).contains(&line) && self.has_column(column)
    }

    pub(super) fn has_column(&self, column: u32) -> bool {
        self.columns.first() <= Some(&column) && Some(&column) <= self.columns.last()
    }

    /// The `range` setting, if the table needs one. It is left open at the end where it can be, so
    /// that new rows are read.
    pub(super) fn range(&self, grid: &Grid) -> Option<String> {
        let (&left, &right) = self.columns.first().zip(self.columns.last())?;
        let mut cells = grid.lines().flat_map(Line::cells);
        if self.found.is_some() || cells.all(|cell| self.contains(cell.position)) {
            return None;
        }
        let last = match self.end {
            Some(line) if self.is_constants => column_letters(line),
            Some(line) => grid.place(Position { line, column: right }).to_string(),
            None if grid.is_flipped() => format!("XFD{}", right + 1),
            None => column_letters(right),
        };
        // The bake knows a line of units by its caption.
        let left = left.saturating_sub(self.units.is_some().into());
        Some(format!("{}:{last}", grid.place(Position { line: self.header, column: left })))
    }

    /// Whether another layout of the same sheet has the same columns and headers, and so continues
    /// this table.
    pub(super) fn repeats(&self, other: &Self, grid: &Grid) -> bool {
        let header = |layout: &Self, column| {
            grid.get((layout.header, column).into()).map(|cell| name::key(&cell.shown()))
        };
        self.columns == other.columns
            && self.columns.iter().all(|&column| header(self, column) == header(other, column))
    }
}
