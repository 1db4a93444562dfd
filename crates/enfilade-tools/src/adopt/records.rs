//! Rows that go on over several lines: a name, and under it lines that only add to its lists.

use enfilade_sheet::Sheet;

use super::column::DataColumn;
use super::guess::{self, Surroundings};
use super::layout::TableLayout;
use super::stated::Shape;

/// The nameless lines of a table, if each of them continues the row above it and lists can hold
/// all that they add. The names are in the column at `key`.
pub(super) fn continued(
    sheet: &Sheet,
    layout: &TableLayout,
    (columns, key): (&[DataColumn<'_>], usize),
    around: Surroundings<'_>,
) -> Option<Vec<u32>> {
    let is_nameless = |line: u32| columns[key].on_line(line).is_none();
    let nameless = Vec::from_iter(layout.data.iter().copied().filter(|&line| is_nameless(line)));
    let goes_on =
        |column: &&DataColumn<'_>| column.cells.iter().any(|cell| is_nameless(cell.position.line));
    let (lists, others): (Vec<_>, Vec<_>) = columns.iter().partition(goes_on);
    let follows = |line: &u32| layout.data.binary_search(&line.wrapping_sub(1)).is_ok();
    // One such line is more likely a row whose name was forgotten.
    let is_meant = nameless.len() > 1 || lists.iter().all(|list| list.stated.shape == Shape::List);
    // If every column goes on, they are whole rows that happen to have no names.
    let is_once_a_row = |column: &&&DataColumn<'_>| column.cells.len() == columns[key].cells.len();
    let are_partial = lists.len() == 1 || others.iter().filter(is_once_a_row).count() > 1;
    if lists.is_empty() || !(is_meant && are_partial && nameless.iter().all(follows)) {
        return None;
    }
    let layout = TableLayout { continued: nameless, ..layout.clone() };
    let is_held = |column: &DataColumn<'_>| {
        lists.iter().all(|list| list.index != column.index)
            || column.is_usable() && guess::of(column, around).is_some()
    };
    DataColumn::all(sheet, &layout).iter().all(is_held).then_some(layout.continued)
}
