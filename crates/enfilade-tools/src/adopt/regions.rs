//! Finds tables by their shape alone, on a sheet whose headers mean nothing to us.

use std::collections::{BTreeSet, HashSet};

use enfilade_sheet::{Cell, Grid, Line, Position, column_letters};

use super::direction::runs_down;
use super::head::{fitness, is_header, is_of_types, is_placeholder, own};
use super::layout::Layout;
use super::naming::heads_names;

/// No more lines than this head one table.
pub(super) const MOST_HEADER_LINES: usize = 6;

/// The first lines of a table show its shape.
const SAMPLE: usize = 200;

/// The tables of a grid, which is turned if they have one row a column.
pub(super) fn of(grid: &mut Grid) -> Vec<Layout> {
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

fn tables(grid: &Grid) -> Vec<Layout> {
    let lines = Vec::from_iter(grid.lines());
    let bands = bands(&lines);
    // Each with the last line before the next band, if there is one.
    let mut layouts: Vec<(Layout, Option<u32>)> = Vec::new();
    for (at, band) in bands.iter().enumerate() {
        let end = bands.get(at + 1).map(|next| next[0].number - 1);
        for mut columns in strips(band) {
            // Over a table that runs down, a title stands where a first header would.
            let is_title = |&column: &u32| {
                band.iter().filter_map(|it| it.get(column)).filter(|it| !it.covered).count() == 1
            };
            if grid.is_flipped() {
                columns.drain(..columns.iter().take_while(|it| is_title(it)).count());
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
    let with_range = |(layout, end): (Layout, Option<u32>)| Layout {
        range: range(grid, &layout, end),
        is_closed: end.is_some(),
        ..layout
    };
    layouts.into_iter().map(with_range).collect()
}

/// It is left open at the end where it can be, so that new rows are read.
fn range(grid: &Grid, layout: &Layout, end: Option<u32>) -> Option<String> {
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

/// Cuts the lines at each blank one that a new header follows.
fn bands<'l, 'a>(lines: &'l [Line<'a>]) -> Vec<&'l [Line<'a>]> {
    let (mut bands, mut start, mut right, mut has_data) = (Vec::new(), 0, 0, false);
    for (at, &line) in lines.iter().enumerate() {
        if has_data && lines[at - 1].number + 1 < line.number {
            let titles = lines[at..].iter().take(3).take_while(|it| own(**it).count() == 1).count();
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
        has_data |= right > 0 && own(line).nth(1).is_some();
        if own(line).nth(1).is_some() {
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
    let cells = Vec::from_iter(own(header));
    let has_number = |line: Line<'_>, at: &Cell<'_>| {
        line.get(at.position.column).is_some_and(|it| it.is_numeric())
    };
    // `Boss key` may well be an item.
    let names = cells
        .first()
        .map(Cell::shown)
        .is_some_and(|it| heads_names(&it) && !it.to_lowercase().ends_with(" key"));
    let is_over_numbers = cells.iter().any(|it| has_number(under, it));
    let ends_numbers = cells.iter().any(|it| {
        !has_number(under, it) && above.iter().rev().take(SAMPLE).any(|&line| has_number(line, it))
    });
    is_header(&cells)
        && !cells.iter().any(|it| it.is_numeric() || is_placeholder(it))
        && end_of(under) <= end_of(header)
        && (names || (has_title || has_own_width) && is_over_numbers || has_title && ends_numbers)
}

fn end_of(line: Line<'_>) -> u32 {
    line.cells().last().map_or(0, |cell| cell.position.column)
}

/// The columns of each of the tables that stand side by side. An empty column inside a table has
/// the same rows on both sides, and no names after it.
fn strips(band: &[Line<'_>]) -> Vec<Vec<u32>> {
    let sample = &band[..band.len().min(SAMPLE)];
    let used = sample.iter().flat_map(|&line| own(line)).map(|cell| cell.position.column);
    let used = Vec::from_iter(BTreeSet::from_iter(used));
    let mut strips: Vec<Vec<u32>> = Vec::new();
    for run in used.chunk_by(|a, b| a + 1 == *b) {
        let is_apart = |left: &Vec<u32>| {
            let Some(header) = table(sample, left).map(|it| it.header) else { return true };
            let header = sample.iter().find(|line| line.number == header);
            let is_headed = header.is_some_and(|it| within(*it, run).next().is_some());
            let first = table(sample, run).and_then(|own| {
                let line = sample.iter().find(|line| line.number == own.header)?;
                let extent = table(sample, left)?.data.last().copied();
                let name = line.get(run[0])?;
                let holds_names =
                    sample.iter().filter_map(|it| it.get(run[0])).all(|it| !it.is_numeric());
                Some(
                    heads_names(&name.shown()) || holds_names && own.data.last().copied() != extent,
                )
            });
            !is_headed || first == Some(true)
        };
        match strips.last_mut().filter(|left| !is_apart(left)) {
            Some(left) => left.extend(run),
            None => strips.push(run.to_vec()),
        }
    }
    strips
}

fn table<'a>(band: &[Line<'a>], columns: &[u32]) -> Option<Layout> {
    let cells = |line| Vec::from_iter(within(line, columns));
    let lines =
        Vec::from_iter(band.iter().copied().filter(|&it| within(it, columns).next().is_some()));
    let widest = lines.iter().take(SAMPLE).map(|&line| cells(line).len()).max()?;
    let is_wide = |line: &Line<'_>| 2 * within(*line, columns).count() > widest;
    let first = lines.iter().position(|it| is_wide(it) && is_header(&cells(*it)))?;

    // Without a line of types or a mark, lines of text are told from data only by numbers below.
    let head = &lines[first..lines.len().min(first + MOST_HEADER_LINES)];
    let is_text = |line: &&Line<'_>| !within(**line, columns).any(|it| it.is_numeric());
    let texts = 1 + head[1..].iter().take_while(is_text).count();
    let numeric = Vec::from_iter(
        lines.get(first + texts).into_iter().flat_map(|&it| cells(it)).filter(Cell::is_numeric),
    );
    let is_about = |at: usize| {
        let own = cells(head[at]);
        let over_numbers = numeric.iter().filter_map(|it| head[at].get(it.position.column));
        let over_numbers = over_numbers.filter(|it| !is_placeholder(it)).map(|it| it.shown());
        let over_numbers = HashSet::<_>::from_iter(over_numbers).len();
        // `imp | lots | fast` is a wrong row, for `check` to report.
        let name = own[0].shown();
        let is_named = !(name.contains(' ')
            || heads_names(&name)
            || numeric.first().is_some_and(|it| it.position.column == own[0].position.column)
            || is_of_types(&cells(head[at - 1])));
        is_of_types(&own) || !is_named && over_numbers >= 2 && 2 * over_numbers > numeric.len()
    };
    let depth = 1 + (1..texts).rfind(|&at| is_about(at)).unwrap_or(0);
    let is_marked = |line: &&Line<'a>| cells(**line)[0].is_off();
    let depth = depth + head[depth..texts].iter().take_while(is_marked).count();
    let header = (0..depth)
        .rev()
        .filter(|&at| is_wide(&head[at]))
        .max_by_key(|&at| fitness(&cells(head[at])))?;

    let is_data = |line: &&Line<'a>| {
        let cells = cells(**line);
        cells.len() > 1 && !cells[0].is_off()
    };
    let data = Vec::from_iter(lines[first + depth..].iter().filter(is_data).map(|it| it.number));
    let has_marks = lines[first + 1..]
        .iter()
        .any(|it| is_marked(&it) && cells(*it).len() > 1 && it.number > head[depth - 1].number);
    let title = lines[..first].iter().rev().map(|&it| cells(it)).find(|it| it.len() == 1);
    (!data.is_empty()).then(|| Layout {
        header: head[header].number,
        columns: columns.to_vec(),
        about: head[header + 1..depth].iter().map(|line| line.number).collect(),
        data,
        has_marks,
        title: title.map(|cells| cells[0].shown().into()),
        ..Layout::default()
    })
}

fn within<'a>(line: Line<'a>, columns: &[u32]) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().filter_map(move |&column| line.get(column)).filter(|cell| !cell.covered)
}
