//! Finds tables by their shape alone, on a sheet whose headers mean nothing to us.

use std::collections::{BTreeSet, HashSet};

use enfilade_sheet::{Cell, Grid, Line};

use super::direction::runs_down;
use super::head::{
    header_score, is_header, is_of_own_types, is_of_types, is_placeholder, is_title, is_unticked,
    uncovered,
};
use super::layout::TableLayout;
use super::naming::heads_names;

/// No more lines than this head one table.
pub(super) const MOST_HEADER_LINES: usize = 6;

/// The first lines of a table show its shape.
const SAMPLE: usize = 200;

/// The tables of a grid, which is turned if they have one row a column.
pub(super) fn of(grid: &mut Grid) -> Vec<TableLayout> {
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
    let mut layouts: Vec<TableLayout> = Vec::new();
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
            match layouts.last_mut().filter(|last| last.repeats(&layout, grid)) {
                Some(last) => {
                    last.data.extend(layout.data);
                    last.end = end;
                }
                None => layouts.push(TableLayout { end, ..layout }),
            }
        }
    }
    layouts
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
    let used = band.iter().flat_map(|&line| uncovered(line)).map(|cell| cell.position.column);
    let used = Vec::from_iter(BTreeSet::from_iter(used));
    let mut strips: Vec<Vec<u32>> = Vec::new();
    for run in used.chunk_by(|a, b| a + 1 == *b) {
        // A stray cell far down is no part of a table, and does not end one.
        if sample.iter().all(|&line| within(line, run).next().is_none()) {
            continue;
        }
        match strips.last_mut().filter(|left| !is_separate(sample, left, run)) {
            Some(left) => left.extend(run),
            None => strips.push(run.to_vec()),
        }
    }
    for strip in &mut strips {
        let (left, right) = (strip[0], strip[strip.len() - 1]);
        *strip = used.iter().copied().filter(|column| (left..=right).contains(column)).collect();
    }
    strips
}

/// Whether the columns after a gap are no part of the table to their left.
fn is_separate(lines: &[Line<'_>], left: &[u32], right: &[u32]) -> bool {
    let Some(left) = table(lines, left) else {
        // A column of names is no table without what follows it.
        let whole = table(lines, &[left, right].concat());
        let header = whole.and_then(|whole| lines.iter().find(|line| line.number == whole.header));
        let first = header.and_then(|line| line.get(left[0]));
        return !first.is_some_and(|cell| heads_names(&cell.shown()));
    };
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
    // The gap may be the unused end of a list's columns.
    let last = header_of(&left).and_then(|line| line.get(*left.columns.last()?));
    let is_in_list = last.is_some_and(|cell| cell.covered);
    let mut cells = lines.iter().flat_map(|&line| within(line, right));
    let is_scratch = cells.all(|cell| cell.is_numeric() && cell.position.line == left.header);
    !shares_header || is_scratch || has_own_names && !is_in_list
}

/// The table in some columns of a band, if they have a header with data under it.
fn table<'a>(band: &[Line<'a>], columns: &[u32]) -> Option<TableLayout> {
    let cells = |line| Vec::from_iter(within(line, columns));
    let lines =
        Vec::from_iter(band.iter().copied().filter(|&line| within(line, columns).next().is_some()));
    let widest = lines.iter().take(SAMPLE).map(|&line| cells(line).len()).max()?;
    // A header that is merged over a list's columns heads them all.
    let is_wide = |line: &Line<'a>| {
        let own = cells(*line);
        let width = match own.iter().any(|cell| heads_names(&cell.shown())) {
            true => columns.iter().filter_map(|&column| line.get(column)).count(),
            false => own.len(),
        };
        2 * width > widest
    };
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
        is_of_types(&own)
            || is_of_own_types(&own, &lines[first + at + 1..])
            || !is_named && over_numbers >= 2 && 2 * over_numbers > numeric.len()
    };
    let head_lines = 1 + (1..text_lines).rfind(|&at| describes_columns(at)).unwrap_or(0);
    let is_marked = |line: &&Line<'a>| {
        // `#1` and `#ff0000` are values.
        let is_code = |text: &str| {
            let rest = &text[1..];
            rest.parse::<u32>().is_ok()
                || rest.len() >= 6 && rest.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let first = line.get(columns[0]);
        first.is_some_and(|cell| cell.is_off() && !cell.text().is_some_and(is_code))
    };
    let head_lines = head_lines + head[head_lines..text_lines].iter().take_while(is_marked).count();
    let header = (0..head_lines)
        .rev()
        .filter(|&at| is_wide(&head[at]))
        .max_by_key(|&at| header_score(&cells(head[at])))?;

    let is_data = |line: &&Line<'a>| {
        !is_marked(line) && {
            let cells = cells(**line);
            !is_title(**line, &cells, columns[0]) && !cells.iter().all(is_unticked)
        }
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
