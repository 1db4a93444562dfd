//! A sheet of constants: names down a column, each with one value beside it.

use std::collections::HashSet;

use enfilade_bake::find::Header;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Line, Sheet, as_flag};

use super::head::uncovered;
use super::layout::TableLayout;
use super::naming::{is_singular_of, title_of, words};

/// A longer list of names and values is data, such as a game's texts.
const MOST_CONSTANTS: usize = 200;

/// What people call such a sheet, or its column of names.
const WORDS: &str =
    "constant const variable setting parameter param property attribute option config global";

/// Turns a sheet of constants into a table of one row. Any other sheet is left as it is.
pub(super) fn layout(sheet: &mut Sheet) -> Option<TableLayout> {
    let lines = sheet.grid.lines().skip_while(|&line| uncovered(line).count() < 2);
    let lines = Vec::from_iter(lines.take(MOST_CONSTANTS + 2));
    let top = Vec::from_iter(uncovered(*lines.first()?));
    let headed = |words: &[&str]| {
        let is_it = |cell: &&Cell<'_>| words.iter().any(|word| name::matches(&cell.shown(), word));
        top[1..].iter().find(is_it).map(|cell| cell.position.column)
    };
    let has_header = headed(&["value"]).is_some();
    let (names, values) =
        (top[0].position.column, headed(&["value"]).unwrap_or(top[1].position.column));
    let units = headed(&["unit", "units"]).filter(|_| has_header);
    let body = &lines[usize::from(has_header)..];
    let cells = |column| body.iter().filter_map(move |line| line.get(column));

    let keys = cells(names).filter(|cell| !is_number(cell)).map(|cell| name::key(&cell.shown()));
    let has_names = HashSet::<_>::from_iter(keys).len() == body.len();
    let is_noted = |cell: Cell<'_>| {
        let header = top.iter().find(|header| header.position.column == cell.position.column);
        has_header && header.is_some_and(|header| Header::new(&header.shown()).is_off())
    };
    let has_one_value = |&line: &Line<'_>| {
        uncovered(line).all(|cell| {
            let column = cell.position.column;
            column <= names || column == values || Some(column) == units || is_noted(cell)
        })
    };
    let says_so = |text: &str| {
        words(text).iter().any(|word| WORDS.split(' ').any(|known| is_singular_of(known, word)))
    };
    let is_evident = match has_header {
        true => {
            let is_mixed = cells(values).any(|cell| is_number(&cell))
                && cells(values).filter(|cell| !is_number(cell)).count() > 1;
            let units = units.into_iter().flat_map(cells).map(|cell| cell.shown());
            is_mixed
                || HashSet::<_>::from_iter(units).len() > 1
                || says_so(&top[0].shown())
                || says_so(&title_of(sheet))
        }
        // No header is a number, or yes or no.
        false => {
            is_number(&top[1]) || top[1].shown().len() > 1 && as_flag(&top[1].shown()).is_some()
        }
    };
    // A `#` on the first value would switch the one row off.
    let is_on = cells(values).next().is_some_and(|cell| !cell.is_off());
    let is_short = (2..=MOST_CONSTANTS).contains(&body.len());
    if !(is_evident && is_short && is_on && has_names && body.iter().all(has_one_value)) {
        return None;
    }
    let columns = body.iter().map(|line| line.number).collect();
    sheet.grid.flip();
    Some(TableLayout {
        header: names,
        columns,
        data: vec![values],
        units,
        end: units.max(Some(values)),
        is_constants: true,
        ..TableLayout::default()
    })
}

fn is_number(cell: &Cell<'_>) -> bool {
    cell.is_numeric() || matches!(cell.content, Content::Date(_))
}
