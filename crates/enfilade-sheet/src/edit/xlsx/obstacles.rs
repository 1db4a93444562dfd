//! Entries that Excel would not let anybody type, and that would make it call the file corrupt.

use super::contents::ERRORS;
use super::tables::TablePart;
use crate::edit::{CellRefusal, Entry, SheetEdits};
use crate::{Area, Position, Stored};

const MOST_IN_TEXT: usize = 32_767;
const MOST_IN_FORMULA: usize = 8192;

const IN_ARRAY: CellRefusal = CellRefusal {
    reason: "is filled by an array formula",
    help: "change that formula, or the cells that it reads, in the spreadsheet",
};
const COVERED: CellRefusal = CellRefusal {
    reason: "is covered by a merged cell",
    help: "unmerge the cells in the spreadsheet",
};
const HEADER: CellRefusal = CellRefusal {
    reason: "is a header of an Excel table",
    help: "rename the column in the spreadsheet, which also mends the formulas that use it",
};
const UNFIT: CellRefusal = CellRefusal {
    reason: "cannot hold what it was given",
    help: "a cell takes a finite number, one of Excel's errors, a text of up to 32,767 characters \
           or a formula of up to 8,192",
};

/// The first cell that cannot take its entry.
pub(super) fn find(
    edits: &SheetEdits,
    arrays: &[Area],
    merged: &[Area],
    tables: &[TablePart],
) -> Option<(Position, CellRefusal)> {
    let overwritten =
        |area| within(edits, area).filter(|(_, entry)| entry.overwrites()).map(|(at, _)| at);
    let clears = |at| edits.cells.get(&at).is_some_and(Entry::clears);
    // A merged area may be cleared as a whole.
    let covered = merged.iter().flat_map(|&area| {
        overwritten(area).filter(move |&at| at != area.first && !(clears(at) && clears(area.first)))
    });
    let unfit = edits.cells.iter().filter(|(_, entry)| !fits(entry)).map(|(&at, _)| at);
    let outside = edits.cells.keys().copied().filter(|&at| !at.is_on_a_sheet());
    (outside.map(|at| (at, CellRefusal::OFF_THE_SHEET)))
        .chain(unfit.map(|at| (at, UNFIT)))
        .chain(arrays.iter().copied().flat_map(overwritten).map(|at| (at, IN_ARRAY)))
        .chain(covered.map(|at| (at, COVERED)))
        .chain(
            tables
                .iter()
                .filter_map(TablePart::header)
                .flat_map(overwritten)
                .map(|at| (at, HEADER)),
        )
        .next()
}

pub(super) fn within(edits: &SheetEdits, area: Area) -> impl Iterator<Item = (Position, &Entry)> {
    let between = edits.cells.range(area.first..=area.last);
    between.map(|(&at, entry)| (at, entry)).filter(move |&(at, _)| area.contains(at))
}

pub(super) fn formula_fits(text: &str) -> bool {
    !text.trim().is_empty() && !text.starts_with('=') && length(text) <= MOST_IN_FORMULA
}

fn fits(entry: &Entry) -> bool {
    let value_fits = |value: &Stored| match value {
        Stored::Number(number) => number.is_finite(),
        Stored::Text(text) => length(text) <= MOST_IN_TEXT,
        _ => true,
    };
    match entry {
        Entry::Value(Stored::Error(error)) => ERRORS.contains(&&**error),
        Entry::Value(value) => value_fits(value),
        Entry::Formula { text, result } => formula_fits(text) && result.iter().all(value_fits),
        Entry::Result(result) => result.iter().all(value_fits),
    }
}

/// As Excel counts.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
