//! Cells that are baked as they are stored, though they may not be what the designer sees.

use super::Rows;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::find::Block;
use crate::sheet::Line;

/// Once a row: on its name if that is struck through, else on its first value that is.
pub(super) fn warn_if_struck(
    rows: &Rows<'_>,
    row: u32,
    (block, line): (&Block<'_>, Line<'_>),
    report: &mut Report,
) {
    let read = [block.key].into_iter().chain(block.columns.iter().map(|column| column.index));
    let Some(cell) = read.filter_map(|column| line.get(column)).find(|cell| cell.look.struck)
    else {
        return;
    };
    let (message, help) = if cell.position.column == block.key {
        ("is struck through, but is still baked", "start its name with # to switch it off")
    } else {
        ("has a value that is struck through, but is still baked", "clear the cell to drop it")
    };
    let problem = Diagnostic::new(Code::StruckThrough, format!("{} {message}", rows.subject(row)));
    report.add(block.locate(cell.position, problem.with_help(help).of_row(rows.name(row))));
}
