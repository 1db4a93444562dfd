//! Between reading and finding: calculates the formulas that feed a cell which is read.
//!
//! Which cells are read is known only once the tables are found, and a name or a header may itself be
//! a formula. So a trial search comes first, and is repeated while calculating shows it more.

use std::collections::BTreeSet;
use std::sync::Arc;

use enfilade_sheet::formula::{Calculation, CellId};
use enfilade_sheet::{Position, Sheet};

use crate::diagnostic::Report;
use crate::find::{self, Block};
use crate::pipeline::take_declarations;
use crate::schema::Schema;
use crate::settings::Settings;

/// In a sheet with no table, a header that has yet to be calculated is looked for this far down.
const HEADER_LINES: u32 = 10;

/// Gives the sheets, as they were read, the results of the formulas in their tables.
pub fn calculate(sheets: &mut [Sheet], settings: &Settings) {
    let mut wanted = vec![BTreeSet::new(); sheets.len()];
    while sheets.iter().any(|sheet| sheet.formulas.is_some()) {
        let before: usize = wanted.iter().map(BTreeSet::len).sum();
        add_cells_read(sheets, settings, &mut wanted);
        let has_grown = wanted.iter().map(BTreeSet::len).sum::<usize>() > before;
        if !has_grown
            || !apply(sheets, |sheet| Vec::from_iter(wanted[sheet.number].iter().copied()))
        {
            return;
        }
    }
}

/// The same for every formula, where the tables are not known yet.
pub fn calculate_all(sheets: &mut [Sheet]) {
    apply(sheets, |sheet| sheet.formulas.iter().flat_map(|it| it.cells()).collect());
}

/// Says whether any cell got a result that its file did not have.
fn apply(sheets: &mut [Sheet], wanted: impl Fn(&Sheet) -> Vec<CellId>) -> bool {
    let mut has_news = false;
    for of_file in sheets.chunk_by_mut(|a, b| a.file == b.file) {
        let Some(formulas) = &of_file[0].formulas else { continue };
        let wanted = Vec::from_iter(of_file.iter().flat_map(&wanted));
        let calculation = Arc::new(Calculation::new(formulas.calculation.book.clone(), &wanted));
        of_file.iter_mut().for_each(|sheet| calculation.apply(sheet));
        has_news |= calculation.has_news();
    }
    has_news
}

/// `wanted` is by the number of a sheet.
fn add_cells_read(sheets: &[Sheet], settings: &Settings, wanted: &mut [BTreeSet<CellId>]) {
    let (mut others, report) = (sheets.to_vec(), &mut Report::default());
    let declared = take_declarations(&mut others, settings, report).unwrap_or_default();
    let numbers = Vec::from_iter(others.iter().map(|sheet| sheet.number));
    let schema = Schema::with(&declared);
    let context = find::Context::new(&schema, settings);
    let blocks = find::find(&mut others, &context, report);
    for sheet in sheets {
        let Some(formulas) = &sheet.formulas else { continue };
        let own = Vec::from_iter(blocks.iter().filter(|block| block.sheet.number == sheet.number));
        let is_fields = !numbers.contains(&sheet.number);
        let is_read = |position: Position| match own.first() {
            Some(first) => is_read(&own, first.sheet.grid.place(position)),
            None => is_fields || position.line < HEADER_LINES && sheet.is_uncalculated(position),
        };
        wanted[sheet.number].extend(formulas.cells().filter(|cell| is_read(cell.position)));
    }
}

/// Whether a cell is under a name or a field, or in a header or above it.
fn is_read(blocks: &[&Block<'_>], Position { line, column }: Position) -> bool {
    let above = blocks.partition_point(|block| block.header.number < line);
    // The blocks of an enemy and of its gun share their header.
    let header = above.checked_sub(1).map(|at| blocks[at].header.number);
    let mut own =
        blocks[..above].iter().rev().take_while(|block| Some(block.header.number) == header);
    header.is_none()
        || blocks.get(above).is_some_and(|next| next.header.number == line)
        || own.any(|block| block.reads(line, column))
}
