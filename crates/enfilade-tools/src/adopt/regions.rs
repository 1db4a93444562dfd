//! Finds tables by their shape alone, on a sheet whose headers mean nothing to us.

use std::collections::{BTreeSet, HashSet};

use enfilade_sheet::{Cell, Grid, Line, Position, column_letters};

use super::direction::runs_down;
use super::head::{header_score, is_header, is_of_types, is_placeholder, uncovered};
use super::layout::TableLayout;
use super::naming::heads_names;

/// No more lines than this head one table.
pub(super) const MOST_HEADER_LINES: usize = 6;

/// The first lines of a table show its shape.
const SAMPLE: usize = 200;

/// The tables of a grid, which is turned if they have one row a column.
pub(super) fn of(grid: &mut Grid) -> Vec<TableLayout> {
    if grid.is_flipped() {
        grid.flip();
    }
    let upright = tables(grid);
    if upright.len() > 1 || !runs_down(grid) {
        return upright;
    }
    grid.flip();
    tables(grid)
}

fn tables(grid: &Grid) -> Vec<TableLayout> {
    let lines = Vec::from_iter(grid.lines());
    let bands = bands(&lines);
    // Each with the last line before the next band, if there is one.
    let mut layouts: Vec<(TableLayout, Option<u32>)> = Vec::new();
    for (at, band) in bands.iter().enumerate() {
        let end = bands.get(at + 1).map(|next| next[0].number - 1);
        for mut columns in strips(band) {
            // In a flipped table, a title has a column to itself, which is not part of the table.
            let is_title = |&column: &u32| {
                band.iter().filter_map(|line| line.get(column)).filter(|cell| !cell.covered).count()
                    == 1
            };
            if grid.is_flipped() {
                columns.drain(..columns.iter().take_while(|column| is_title(column)).count());
            }
            let Some(layout) = table(band, &columns) else { continue };
            match layouts.last_mut().filter(|(last, _)| last.repeats(&layout, grid)) {
                Some((last, last_end)) => {
                    last.data.extend(layout.data);
                    *last_end = end;
                }
                None => layouts.push((layout, end)),
            }
        }
    }
    let with_range = |(layout, end): (TableLayout, Option<u32>)| TableLayout {
        range: range(grid, &layout, end),
        is_closed: end.is_some(),
        ..layout
    };
    layouts.into_iter().map(with_range).collect()
}

/// The `range` setting for a table, if it needs one. It is left open at the end where it can be, so
/// that new rows are read.
fn range(grid: &Grid, layout: &TableLayout, end: Option<u32>) -> Option<String> {
    let (&left, &right) = layout.columns.first().zip(layout.columns.last())?;
    let first = Position { line: layout.header, column: left };
    let is_outside = |cell: Cell<'_>| {
        let Position { line, column } = cell.position;
        line < first.line || !(left..=right).contains(&column)
    };
    if end.is_none() && !grid.lines().flat_map(Line::cells).any(is_outside) {
        return None;
    }
    let last = match end {
        Some(line) => grid.place(Position { line, column: right }).to_string(),
        None if grid.is_flipped() => format!("XFD{}", right + 1),
        None => column_letters(right),
    };
    Some(format!("{}:{last}", grid.place(first)))
}

/// Cuts a sheet into bands, one under another, at each blank line that a new header follows.
fn bands<'l, 'a>(lines: &'l [Line<'a>]) -> Vec<&'l [Line<'a>]> {
    let (mut bands, mut start, mut right, mut has_data) = (Vec::new(), 0, 0, false);
    for (at, &line) in lines.iter().enumerate() {
        if has_data && lines[at - 1].number + 1 < line.number {
            let titles = lines[at..]
                .iter()
                .take(3)
                .take_while(|line| uncovered(**line).count() == 1)
                .count();
            if let [header, under, ..] = lines[at + titles..]
                && heads_another(
                    &lines[start..at],
                    header,
                    under,
                    titles > 0,
                    end_of(header) != right,
                )
            {
                bands.push(&lines[start..at]);
                (start, right, has_data) = (at, 0, false);
            }
        }
        has_data |= right > 0 && uncovered(line).nth(1).is_some();
        if uncovered(line).nth(1).is_some() {
            right = right.max(end_of(line));
        }
    }
    bands.push(&lines[start..]);
    bands
}

/// Whether a line heads a new table, and is not merely a wrong row such as `sniper | TBD | lots`.
fn heads_another(
    above: &[Line<'_>],
    header: Line<'_>,
    under: Line<'_>,
    has_title: bool,
    has_own_width: bool,
) -> bool {
    let cells = Vec::from_iter(uncovered(header));
    let has_number = |line: Line<'_>, at: &Cell<'_>| {
        line.get(at.position.column).is_some_and(|cell| cell.is_numeric())
    };
    // `Boss key` may well be an item.
    let names = cells
        .first()
        .map(Cell::shown)
        .is_some_and(|text| heads_names(&text) && !text.to_lowercase().ends_with(" key"));
    let is_over_numbers = cells.iter().any(|cell| has_number(under, cell));
    let ends_numbers = cells.iter().any(|cell| {
        !has_number(under, cell)
            && above.iter().rev().take(SAMPLE).any(|&line| has_number(line, cell))
    });
    is_header(&cells)
        && !cells.iter().any(|cell| cell.is_numeric() || is_placeholder(cell))
        && end_of(under) <= end_of(header)
        && (names || (has_title || has_own_width) && is_over_numbers || has_title && ends_numbers)
}

fn end_of(line: Line<'_>) -> u32 {
    line.cells().last().map_or(0, |cell| cell.position.column)
}

/// Cuts a band into the columns of each of the tables that stand side by side in it.
fn strips(band: &[Line<'_>]) -> Vec<Vec<u32>> {
    let sample = &band[..band.len().min(SAMPLE)];
    let used = sample.iter().flat_map(|&line| uncovered(line)).map(|cell| cell.position.column);
    let used = Vec::from_iter(BTreeSet::from_iter(used));
    let mut strips: Vec<Vec<u32>> = Vec::new();
    for run in used.chunk_by(|a, b| a + 1 == *b) {
        match strips.last_mut().filter(|left| !is_separate(sample, left, run)) {
            Some(left) => left.extend(run),
            None => strips.push(run.to_vec()),
        }
    }
    strips
}

/// Whether the columns after a gap are no part of the table to their left.
fn is_separate(lines: &[Line<'_>], left: &[u32], right: &[u32]) -> bool {
    let Some(left) = table(lines, left) else { return true };
    let header_of = |layout: &TableLayout| lines.iter().find(|line| line.number == layout.header);
    let shares_header = header_of(&left).is_some_and(|&line| within(line, right).next().is_some());
    let has_own_names = table(lines, right).is_some_and(|own| {
        let Some(header) = header_of(&own).and_then(|line| line.get(right[0])) else {
            return false;
        };
        let mut first_column = lines.iter().filter_map(|line| line.get(right[0]));
        heads_names(&header.shown())
            || first_column.all(|cell| !cell.is_numeric()) && own.data.last() != left.data.last()
    });
    !shares_header || has_own_names
}

/// The table in some columns of a band, if they have a header with data under it.
fn table<'a>(band: &[Line<'a>], columns: &[u32]) -> Option<TableLayout> {
    let cells = |line| Vec::from_iter(within(line, columns));
    let lines =
        Vec::from_iter(band.iter().copied().filter(|&line| within(line, columns).next().is_some()));
    let widest = lines.iter().take(SAMPLE).map(|&line| cells(line).len()).max()?;
    let is_wide = |line: &Line<'_>| 2 * within(*line, columns).count() > widest;
    let first = lines.iter().position(|line| is_wide(line) && is_header(&cells(*line)))?;

    // The header may be followed by types and descriptions. Unless they are type words or start
    // with `#`, only standing over numbers tells them from data.
    let head = &lines[first..lines.len().min(first + MOST_HEADER_LINES)];
    let is_text = |line: &&Line<'_>| !within(**line, columns).any(|cell| cell.is_numeric());
    let text_lines = 1 + head[1..].iter().take_while(is_text).count();
    let numeric = Vec::from_iter(
        lines
            .get(first + text_lines)
            .into_iter()
            .flat_map(|&line| cells(line))
            .filter(Cell::is_numeric),
    );
    let describes_columns = |at: usize| {
        let own = cells(head[at]);
        let over_numbers = numeric.iter().filter_map(|cell| head[at].get(cell.position.column));
        let over_numbers =
            over_numbers.filter(|cell| !is_placeholder(cell)).map(|cell| cell.shown());
        let over_numbers = HashSet::<_>::from_iter(over_numbers).len();
        // `imp | lots | fast` is a wrong row, for `check` to report.
        let name = own[0].shown();
        let is_named = !(name.contains(' ')
            || heads_names(&name)
            || numeric.first().is_some_and(|cell| cell.position.column == own[0].position.column)
            || is_of_types(&cells(head[at - 1])));
        is_of_types(&own) || !is_named && over_numbers >= 2 && 2 * over_numbers > numeric.len()
    };
    let head_lines = 1 + (1..text_lines).rfind(|&at| describes_columns(at)).unwrap_or(0);
    let is_marked = |line: &&Line<'a>| cells(**line)[0].is_off();
    let head_lines = head_lines + head[head_lines..text_lines].iter().take_while(is_marked).count();
    let header = (0..head_lines)
        .rev()
        .filter(|&at| is_wide(&head[at]))
        .max_by_key(|&at| header_score(&cells(head[at])))?;

    let is_data = |line: &&Line<'a>| {
        let cells = cells(**line);
        cells.len() > 1 && !cells[0].is_off()
    };
    let data =
        Vec::from_iter(lines[first + head_lines..].iter().filter(is_data).map(|line| line.number));
    let has_marks = lines[first + 1..].iter().any(|line| {
        is_marked(&line) && cells(*line).len() > 1 && line.number > head[head_lines - 1].number
    });
    let title = lines[..first].iter().rev().map(|&line| cells(line)).find(|cells| cells.len() == 1);
    (!data.is_empty()).then(|| TableLayout {
        header: head[header].number,
        columns: columns.to_vec(),
        about: head[header + 1..head_lines].iter().map(|line| line.number).collect(),
        data,
        has_marks,
        title: title.map(|cells| cells[0].shown().into()),
        ..TableLayout::default()
    })
}

fn within<'a>(line: Line<'a>, columns: &[u32]) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().filter_map(move |&column| line.get(column)).filter(|cell| !cell.covered)
}
