//! From the bytes of a workbook or a CSV file to its cells, as their designer sees them.
//!
//! It knows nothing of enemies. It is internal to Enfilade, and any release may change it.

mod cell;
mod download;
mod edit;
pub mod formula;
mod grid;
pub mod limits;
mod look;
mod marks;
mod position;
pub mod printable;
mod read;
mod stored;
mod text;
mod typing;

pub use cell::{Cell, Content};
pub use download::sheet_names_in;
pub use edit::{Edits, Entry, NameEdit, SheetEdits, edit, is_editable};
pub use grid::{Formatting, Grid, Line, LookId};
pub use look::{Digits, Look};
pub use marks::Marks;
pub use position::{Area, Position, column_letters};
pub use read::{Guide, Refusal, read};
pub use stored::Stored;
pub use text::{
    as_flag, composed, general, has_all_digits, is_dash, is_error, is_none, is_off, switched_on,
};
pub use typing::{Spot, type_in, whole_sheet};

#[derive(Clone)]
pub struct Sheet {
    /// Its place among the sheets of all inputs.
    pub number: usize,
    pub file: String,
    pub name: String,
    pub grid: Grid,
    /// The separator of a CSV file. A workbook has none.
    pub separator: Option<u8>,
    /// The totals rows that its Excel tables declare.
    pub totals: Vec<Area>,
    /// How many cells the lines of a CSV file have, blank ones included, as runs: the first line of
    /// each run, and its count.
    pub widths: Vec<(u32, u32)>,
    /// `None` if its file has none.
    pub formulas: Option<formula::Formulas>,
}

impl Sheet {
    pub fn new(name: &str, grid: Grid) -> Self {
        Self {
            number: 0,
            file: String::new(),
            name: name.into(),
            grid,
            separator: None,
            totals: Vec::new(),
            widths: Vec::new(),
            formulas: None,
        }
    }

    pub fn is_csv(&self) -> bool {
        self.separator.is_some()
    }

    /// Its name, and then those of the sheets that a CSV file may be the download of.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let downloaded = sheet_names_in(&self.name).filter(|_| self.is_csv());
        [self.name.as_str()].into_iter().chain(downloaded)
    }

    /// How many cells a line of a CSV file has.
    pub fn width(&self, line: u32) -> Option<u32> {
        let changes = self.widths.partition_point(|&(from, _)| from <= line);
        Some(self.widths[changes.checked_sub(1)?].1)
    }

    /// The formula at a position of the spreadsheet.
    pub fn formula(&self, position: Position) -> Option<&formula::Formula> {
        let formulas = self.formulas.as_ref()?;
        formulas.calculation.book.formula(formulas.cell(position))
    }

    /// Whether a position of the grid has a formula with no result.
    pub fn is_uncalculated(&self, position: Position) -> bool {
        self.grid.get(position).is_some_and(|cell| matches!(cell.content, Content::Formula(_)))
    }

    /// Why the formula at a position of the grid has no result, or one that is doubted.
    pub fn remark(&self, position: Position) -> Option<&str> {
        self.formulas.as_ref()?.remarks.get(&self.grid.place(position)).map(String::as_str)
    }

    /// `enemies.xlsx › Weapons`.
    pub fn title(&self) -> String {
        format!("{} › {}", self.file, self.name)
    }
}
