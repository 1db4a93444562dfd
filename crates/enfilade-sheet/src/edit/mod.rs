//! Changes some cells of a file, and leaves the rest of it byte for byte.
//!
//! Nothing is parsed into a model and written out again, which would lose what the model does not
//! know. New text is spliced into the old.

mod csv;
mod patch;
mod xlsx;

use std::collections::{BTreeMap, BTreeSet};

use crate::read::archive;
use crate::read::sniff::{FileType, file_type};
use crate::{Guide, Position, Refusal, Stored, limits};

/// What to put in a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// It replaces any formula. A blank clears the cell, which keeps its style.
    Value(Stored),
    /// As an xlsx file spells it, with no `=` before it.
    Formula { text: String, result: Option<Stored> },
    /// Only the saved result of the formula that is there.
    Result(Option<Stored>),
}

#[derive(Clone, Debug, Default)]
pub struct SheetEdits {
    /// Numbered as [`read`](crate::read()) numbers them, before any line is removed.
    pub cells: BTreeMap<Position, Entry>,
    /// Dropped from a CSV file. A workbook's rows never shift, so its cells must be blanked too.
    pub removed_lines: BTreeSet<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// By the sheet's name. A CSV file takes the only one, whatever its name.
    pub sheets: BTreeMap<String, SheetEdits>,
    pub names: Vec<NameEdit>,
}

/// Sets or deletes a defined name.
#[derive(Clone, Debug, PartialEq)]
pub struct NameEdit {
    pub name: String,
    /// The sheet that it belongs to, if not to the whole workbook.
    pub sheet: Option<String>,
    /// `None` deletes it.
    pub formula: Option<String>,
}

/// The file with all the edits made. If one cannot be made, none is.
pub fn edit(
    file: &str,
    bytes: &[u8],
    edits: &Edits,
    guide: &mut dyn Guide,
) -> Result<Vec<u8>, Refusal> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Refusal::oversized());
    }
    match file_type(bytes)? {
        FileType::Xlsx => archive::verify(bytes).and_then(|()| xlsx::edit(bytes, edits)),
        FileType::Text => csv::edit(file, bytes, edits, guide),
        FileType::Xls | FileType::Xlsb | FileType::Ods => Err(Refusal::unreadable(
            "is in a format that can be read but not changed",
            "save it as an Excel workbook (.xlsx)",
        )),
    }
}

/// Whether it is xlsx, xlsm, or CSV or a relative.
pub fn is_editable(bytes: &[u8]) -> bool {
    matches!(file_type(bytes), Ok(FileType::Xlsx | FileType::Text))
}

impl Entry {
    fn clears(&self) -> bool {
        *self == Self::Value(Stored::Blank)
    }

    fn overwrites(&self) -> bool {
        !matches!(self, Self::Result(_))
    }
}

impl SheetEdits {
    fn in_line(&self, line: u32) -> impl Iterator<Item = (Position, &Entry)> {
        let whole_line = Position { line, column: 0 }..=Position { line, column: u32::MAX };
        self.cells.range(whole_line).map(|(&position, entry)| (position, entry))
    }
}

/// Why a cell cannot take its entry, worded to follow "which".
struct CellRefusal {
    reason: &'static str,
    help: &'static str,
}

impl CellRefusal {
    const OFF_THE_SHEET: Self =
        Self { reason: "is past the edge of a sheet", help: "move the table up or to the left" };

    fn at(self, cell: impl std::fmt::Display) -> Refusal {
        Refusal::unreadable(
            format!("cannot be changed in {cell}, which {}", self.reason),
            self.help,
        )
    }
}
