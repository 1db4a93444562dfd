//! A sheet whose head is marked with `##`, as Luban's are. It holds one table.

use std::collections::BTreeSet;

use enfilade_sheet::{Cell, Grid, Line};

use super::head::uncovered;
use super::layout::TableLayout;

/// How many lines head a table whose first line has only options, unless one of them says.
const TITLE_ROWS: u32 = 3;

/// The table of such a sheet, which is turned if its first cell says `##column`.
pub(super) fn layout(grid: &mut Grid) -> Option<TableLayout> {
    let corner = uncovered(grid.lines().next()?).next()?;
    let is_mark = |text: &&str| {
        *text == "##"
            || ["##var", "##column", "##type", "##comment"].iter().any(|it| text.starts_with(it))
    };
    let mark = corner.text().filter(is_mark)?;
    if mark.contains("column") {
        grid.flip();
    }
    let lines = Vec::from_iter(grid.lines());
    let used = lines.iter().flat_map(|line| line.cells()).map(|cell| cell.position.column);
    let columns = Vec::from_iter(BTreeSet::from_iter(used));
    let mark_of = |line: &Line<'_>| {
        line.get(columns[0]).filter(Cell::is_off).map(|cell| cell.shown().into_owned())
    };

    let (header, head) = match title_rows(lines[0]) {
        Some(count) => {
            let describes = |line: &&Line<'_>| {
                let is_label =
                    uncovered(**line).nth(1).is_none() && !line.cells().any(|it| it.is_numeric());
                line.number <= lines[0].number + count || is_label
            };
            (1, lines.iter().take_while(describes).count())
        }
        None => {
            let marks = Vec::from_iter(lines.iter().map_while(mark_of));
            let heads = |mark: &String| mark.contains("var") || mark == "##";
            (marks.iter().position(heads).unwrap_or(0), marks.len())
        }
    };
    let data = lines[head..].iter().filter(|line| mark_of(line).is_none());
    let layout = TableLayout {
        header: lines.get(header)?.number,
        about: lines.get(header + 1..head)?.iter().map(|line| line.number).collect(),
        data: data.map(|line| line.number).collect(),
        columns,
        ..TableLayout::default()
    };
    (!layout.data.is_empty()).then_some(layout)
}

/// How many lines under a line of options, such as `## | title_rows=4`, head the table. `None` if it
/// is no such line.
fn title_rows(line: Line<'_>) -> Option<u32> {
    let mut count = TITLE_ROWS;
    for cell in uncovered(line).skip(1) {
        let (option, value) = cell.text()?.split_once(['=', ':'])?;
        if option == "title_rows" {
            count = value.parse::<u8>().ok()?.into();
        }
    }
    Some(count)
}
