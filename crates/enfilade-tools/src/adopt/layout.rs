//! Where one table is on its sheet.

use enfilade_bake::schema::Table;
use enfilade_runtime::name;
use enfilade_sheet::Grid;

/// One header and its data, as lines and columns of a grid that is turned the right way.
#[derive(Default)]
pub(super) struct TableLayout {
    /// Its position among the sheets.
    pub sheet: usize,
    pub header: u32,
    pub columns: Vec<u32>,
    /// The lines between the header and the data: types, units and descriptions.
    pub about: Vec<u32>,
    pub data: Vec<u32>,
    /// The table that the bake reads here without being told, and its column of names.
    pub found: Option<(Table, Option<u32>)>,
    /// The only cells to read, if the sheet has others.
    pub range: Option<String>,
    /// Its range has a last row, because another table follows.
    pub is_closed: bool,
    /// Rows of it are switched off by a `#` in their first cell.
    pub has_marks: bool,
    /// The text that stands alone over its header.
    pub title: Option<String>,
}

impl TableLayout {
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
