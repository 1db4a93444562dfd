//! Rows that sum up the others. The bake skips them, so they say nothing of a column's type.

use enfilade_bake::find::is_total_word;
use enfilade_sheet::{Cell, Grid, Line, Marks};

use super::head::{is_title, uncovered};
use super::layout::TableLayout;

/// Takes the totals that close a table, or a section of it, out of its data.
pub(super) fn leave_out(grid: &Grid, layout: &mut TableLayout) {
    // A difficulty may be called Average.
    let found = layout.found.as_ref().and_then(|(table, _)| table.built_in);
    if layout.is_constants || found.is_some_and(|table| table.has_scales()) {
        return;
    }
    let cells = |line| {
        let own = uncovered(line).filter(|cell| layout.has_column(cell.position.column));
        Vec::<Cell<'_>>::from_iter(own)
    };
    let is_data = |line: &Line<'_>| layout.data.binary_search(&line.number).is_ok();
    let lines = grid.lines().skip_while(|line| !is_data(line));
    let lines = Vec::from_iter(lines.take_while(|line| Some(&line.number) <= layout.data.last()));
    let (mut totals, mut closes) = (Vec::new(), true);
    for &line in lines.iter().rev() {
        let own = cells(line);
        if is_title(line, &own, layout.columns[0]) {
            closes = true;
        } else if closes && is_data(&line) {
            closes = is_total(&own, cells(lines[0]).len());
            totals.extend(closes.then_some(line.number));
        }
    }
    if totals.len() < layout.data.len() {
        layout.data.retain(|line| !totals.contains(line));
    }
}

/// Whether a line has only formulas such as `SUM(B2:B9)`; or is called a total, and has one of those
/// or only some numbers. `width` is how many cells a row has.
fn is_total(cells: &[Cell<'_>], width: usize) -> bool {
    let name = cells.first().and_then(Cell::text);
    let values = &cells[usize::from(name.is_some())..];
    let sums = values.iter().filter(|cell| cell.marks.has(Marks::SUMMARY)).count();
    let is_partial = cells.len() < width && values.iter().all(Cell::is_numeric);
    sums > 0 && sums == values.len() || name.is_some_and(is_total_word) && (sums > 0 || is_partial)
}
