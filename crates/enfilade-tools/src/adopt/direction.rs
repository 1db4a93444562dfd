//! Which way a table runs, going by its cells alone.

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Grid};

use super::head::uncovered;
use super::naming::{lists, words};

/// How many lines are looked at.
const SAMPLE: usize = 200;

/// Whether a sheet has its headers down the side, and a record in each column. There are two signs:
/// the words for stats are down the side, and numbers and text mix less along lines than down
/// columns.
pub(super) fn runs_down(grid: &Grid) -> bool {
    const STATS: &str = "hp health speed damage armour armor range cost price accuracy attack \
        defense defence cooldown xp weight stat attribute parameter property";
    let lines = grid.lines().take(SAMPLE).filter(|&line| uncovered(line).count() > 2);
    let lines = Vec::from_iter(lines);
    let [top, body @ ..] = &lines[..] else { return false };
    let Some(side) =
        body.iter().filter_map(|line| line.cells().next()).map(|cell| cell.position.column).min()
    else {
        return false;
    };
    let side_cells = || body.iter().filter_map(|line| line.get(side));
    if side_cells().any(|cell| cell.is_numeric()) || side_cells().count() < body.len() {
        return false;
    }
    let misfits = |cells: &mut dyn Iterator<Item = Cell<'_>>| {
        let (numbers, texts): (Vec<_>, Vec<_>) = cells.partition(Cell::is_numeric);
        numbers.len().min(texts.len())
    };
    let columns = || uncovered(*top).filter(|cell| cell.position.column > side);
    let line_misfits: usize = body.iter().map(|line| misfits(&mut line.cells().skip(1))).sum();
    let column_misfits = columns()
        .map(|top| misfits(&mut body.iter().filter_map(|line| line.get(top.position.column))));
    let column_misfits: usize = column_misfits.sum();
    let is_stat = |cell: &Cell<'_>| words(&cell.shown()).iter().any(|word| lists(STATS, word));
    let (on_side, on_top) =
        (side_cells().filter(is_stat).count(), columns().filter(is_stat).count());
    let corner = top.get(side);
    let says_stat = corner.is_some_and(|cell| is_stat(&cell));
    // A row of `TBD` also mixes text into the columns. So mixing is enough by itself only if the
    // corner is blank or names a stat.
    on_top == 0
        && line_misfits <= column_misfits
        && (on_side >= 2 && !corner.is_some_and(|cell| name::matches(&cell.shown(), "id"))
            || (says_stat || corner.is_none()) && (on_side > 0 || line_misfits < column_misfits))
}
