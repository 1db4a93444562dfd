//! Which way a table runs, going by its cells alone.

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Grid};

use super::head::own;
use super::naming::words;

/// So many lines show which way it runs.
const SAMPLE: usize = 200;

/// Whether a sheet has one row a column. Its lines then each hold one type, where its columns mix
/// them; or, if all is numbers, the words for stats are down its side.
pub(super) fn runs_down(grid: &Grid) -> bool {
    const STATS: &str = "hp health speed damage armour armor range cost price accuracy attack \
        defense defence cooldown xp weight stat attribute parameter property";
    let lines = grid.lines().take(SAMPLE).filter(|&line| own(line).count() > 2);
    let lines = Vec::from_iter(lines);
    let [top, body @ ..] = &lines[..] else { return false };
    let Some(side) =
        body.iter().filter_map(|it| it.cells().next()).map(|it| it.position.column).min()
    else {
        return false;
    };
    let side_cells = || body.iter().filter_map(|line| line.get(side));
    if side_cells().any(|it| it.is_numeric()) || side_cells().count() < body.len() {
        return false;
    }
    let mixing = |cells: &mut dyn Iterator<Item = Cell<'_>>| {
        let (numbers, texts): (Vec<_>, Vec<_>) = cells.partition(Cell::is_numeric);
        numbers.len().min(texts.len())
    };
    let columns = || own(*top).filter(|it| it.position.column > side);
    let along: usize = body.iter().map(|it| mixing(&mut it.cells().skip(1))).sum();
    let down =
        columns().map(|top| mixing(&mut body.iter().filter_map(|it| it.get(top.position.column))));
    let down: usize = down.sum();
    let is_stat = |cell: &Cell<'_>| {
        words(&cell.shown()).iter().any(|word| STATS.split(' ').any(|it| it == word))
    };
    let (on_side, on_top) =
        (side_cells().filter(is_stat).count(), columns().filter(is_stat).count());
    let corner = top.get(side);
    let says_stat = corner.is_some_and(|it| is_stat(&it));
    // One row of `TBD` mixes the columns too, so mixing alone takes a blank corner.
    on_top == 0
        && along <= down
        && (on_side >= 2 && !corner.is_some_and(|it| name::matches(&it.shown(), "id"))
            || (says_stat || corner.is_none()) && (on_side > 0 || along < down))
}
