//! Whether a file's numbers have decimal points or decimal commas.

use super::block::{Block, FieldColumn};
use crate::diagnostic::Report;
use crate::quantity::Notation;
use crate::schema::BuiltIn;

/// Sets the notation of one file's blocks. Only cells under numeric fields count, so that a note
/// such as "3,4" cannot turn 1.250 into 1250.
pub(super) fn settle(of_file: &mut [Block<'_>], report: &mut Report) {
    let (sheet, texts) = (of_file[0].sheet, of_file.iter().flat_map(numbers_as_text));
    let notation = match sheet.separator {
        Some(separator) => Notation::of_csv(texts, separator),
        None => Notation::of_workbook(texts),
    };
    if notation == Notation::DecimalComma {
        report.summary.assume(format!("{} writes decimals with a comma", sheet.file));
    }
    of_file.iter_mut().for_each(|block| block.notation = notation);
}

fn numbers_as_text<'a>(block: &Block<'a>) -> impl Iterator<Item = &'a str> {
    let holds_numbers = |column: &&FieldColumn| {
        let name = block.field(column.meaning).name;
        block.is_numeric(column.meaning)
            || block.table.built_in == Some(BuiltIn::Fields)
                && matches!(name, "min" | "max" | "default")
    };
    let columns =
        Vec::from_iter(block.columns.iter().filter(holds_numbers).map(|column| column.index));
    let cells = block.lines.iter().flat_map(|line| line.cells());
    cells.filter_map(move |cell| cell.text().filter(|_| columns.contains(&cell.position.column)))
}
