//! A sheet as its designer sees it. Every stage uses this, and this uses nothing.

mod cell;
mod grid;
pub(crate) mod limits;
mod look;
mod marks;
mod position;
mod text;

pub(crate) use cell::{Cell, Content};
pub(crate) use grid::{Formatting, Grid, Line, LookId};
pub(crate) use look::{Digits, Look};
pub(crate) use marks::Marks;
pub(crate) use position::{Area, Position, column_letters};
pub(crate) use text::{
    as_flag, composed, general, is_dash, is_error, is_none, is_off, switched_on,
};

#[derive(Clone)]
pub(crate) struct Sheet {
    /// Its place among the sheets of all inputs.
    pub number: usize,
    pub file: String,
    pub name: String,
    pub grid: Grid,
    /// If it is a CSV file.
    pub separator: Option<u8>,
    /// The format does not say which cells are shown as percentages.
    pub hides_percent: bool,
    /// The encoding of a CSV file, if it is a guess.
    pub guessed_encoding: Option<&'static str>,
    /// The totals rows that its Excel tables declare.
    pub totals: Vec<Area>,
    /// How many cells the lines of a CSV file have, blank ones included: each line where that
    /// changes, and the new count.
    pub widths: Vec<(u32, u32)>,
}

impl Sheet {
    pub(crate) fn new(name: &str, grid: Grid) -> Self {
        Self {
            number: 0,
            file: String::new(),
            name: name.into(),
            grid,
            separator: None,
            hides_percent: false,
            guessed_encoding: None,
            totals: Vec::new(),
            widths: Vec::new(),
        }
    }

    pub(crate) fn is_csv(&self) -> bool {
        self.separator.is_some()
    }

    /// How many cells a line of a CSV file has.
    pub(crate) fn width(&self, line: u32) -> Option<u32> {
        let changes = self.widths.partition_point(|&(from, _)| from <= line);
        Some(self.widths[changes.checked_sub(1)?].1)
    }

    /// `enemies.xlsx › Weapons`.
    pub(crate) fn title(&self) -> String {
        format!("{} › {}", self.file, self.name)
    }
}
