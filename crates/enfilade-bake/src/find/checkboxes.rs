//! Unticked checkboxes, with which designers fill a column far below their rows.

use enfilade_runtime::tables::Scalar;
use enfilade_sheet::{Cell, Content, Line, as_flag};

use super::block::Block;
use super::line_kind::LineKind;

/// A CSV file has the word for false in capitals. `no` and `0` are only ever typed.
pub(super) fn is_unticked(block: &Block<'_>, cell: &Cell<'_>) -> bool {
    match cell.content {
        Content::Flag(flag) => !flag,
        Content::Text(text) if block.sheet.is_csv() => {
            text.starts_with("FA") && as_flag(text) == Some(false)
        }
        _ => false,
    }
}

/// Marks the lines that have no name, and no values but unticked boxes.
pub(super) fn mark_fillers(block: &Block<'_>, kinds: &mut [LineKind]) {
    let is_flag = |meaning| block.field(meaning).kind.item() == Scalar::Flag;
    // Where a row is nothing but boxes, an unticked one is all that shows it.
    if block.is_numbered && block.columns.iter().all(|column| is_flag(column.meaning)) {
        return;
    }
    for (&line, kind) in block.lines.iter().zip(kinds).rev() {
        if *kind != LineKind::Data {
            continue;
        }
        if is_filler(block, line) {
            *kind = LineKind::Scratch;
        } else if block.is_numbered {
            // Above the last row, leaving a line out would renumber others.
            break;
        }
    }
}

fn is_filler(block: &Block<'_>, line: Line<'_>) -> bool {
    block.keys().all(|column| line.get(column).is_none())
        && block.values(line).next().is_some()
        && block.values(line).all(|(_, cell)| is_unticked(block, &cell) || cell.is_dash())
}
