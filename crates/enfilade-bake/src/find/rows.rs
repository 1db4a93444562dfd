//! Which lines under a header are data. The rest are units, descriptions, titles and totals.

use enfilade_runtime::name;

use super::heading::{Header, Meaning};
use super::locate::{Scout, is_numeric};
use super::preamble::{self, Exists, read_units, units_above};
use super::{Block, Column, totals};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::Table;
use crate::sheet::{Cell, Line, Position, is_dash, is_off};

/// No more lines than this can stand between a header and its data.
const MOST_PREAMBLE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Data,
    /// Nothing in the columns that are read.
    Scratch,
    Off,
    Units,
    Types,
    Descriptions,
    Title,
    Total,
}

/// What was found under one header.
pub(super) struct Sorted<'a> {
    pub data: Vec<Line<'a>>,
    /// The block's columns, with the units that a line gave them.
    pub columns: Vec<Column>,
}

pub(super) fn sort<'a>(
    block: &Block<'a>,
    scout: &Scout<'_>,
    exists: Exists<'_>,
    report: &mut Report,
) -> Sorted<'a> {
    let units = scout.headings[block.table as usize].units;
    let mut sorts: Vec<Sort> = block.lines.iter().map(|&line| sort_of(block, line)).collect();
    let filled = block.lines.iter().zip(&mut sorts).filter(|(_, sort)| **sort == Sort::Data);
    // The Fields table's data is itself units and types.
    let most = if block.table == Table::Fields { 0 } else { MOST_PREAMBLE };
    for (&line, sort) in filled.take(most) {
        *sort = preamble::sort_of(block, line, units, exists);
        if *sort == Sort::Data {
            break;
        }
    }
    totals::mark(block, &mut sorts);

    let mut sorted =
        Sorted { data: Vec::with_capacity(sorts.len()), columns: block.columns.clone() };
    let mut skipped = Vec::new();
    if let Some(line) = units_above(block, units) {
        read_units(block, line, false, &mut sorted.columns, scout, report);
    }
    for (&line, &sort) in block.lines.iter().zip(&sorts) {
        match sort {
            Sort::Data if fits_its_header(block, line, report) => sorted.data.push(line),
            Sort::Data | Sort::Scratch => {}
            Sort::Units => read_units(block, line, true, &mut sorted.columns, scout, report),
            Sort::Off | Sort::Types => skipped.push(line.number),
            Sort::Descriptions | Sort::Title | Sort::Total => {
                if sort == Sort::Descriptions {
                    read_units(block, line, false, &mut sorted.columns, scout, report);
                }
                skipped.push(line.number);
                report.add(skipped_row(block, line, sort));
            }
        }
    }
    if !skipped.is_empty() {
        let lines = skipped.iter().map(|&line| block.sheet.grid.line_name(line));
        report.summary.skip(format!("{}: {}", block.sheet.title(), words::list(lines, "and")));
    }
    sorted
}

fn sort_of(block: &Block<'_>, line: Line<'_>) -> Sort {
    let key = line.get(block.key);
    let name = key.and_then(|cell| cell.text());
    // A title merged across the table, or the lower half of a row merged two high, has no values.
    let is_echo = |cell: &Cell<'_>| {
        cell.covered && key.is_some_and(|key| key.covered || key.content == cell.content)
    };
    let has_values =
        block.values(line).any(|(_, cell)| !is_echo(&cell) && !cell.text().is_some_and(is_dash));
    // A difficulty that changes nothing, or a template with nothing yet, is a row all the same.
    let may_be_bare =
        || block.table == Table::Difficulties || name.is_some_and(|it| it.starts_with('_'));
    let first = || line.cells().next().filter(|cell| cell.position.column < block.key);
    match key {
        _ if name.is_some_and(|it| {
            is_off(it) && matches!(&*name::key(it.trim_start_matches(['#', '/'])), "unit" | "units")
        }) =>
        {
            Sort::Units
        }
        _ if name.is_some_and(is_off) => Sort::Off,
        // With one enemy a column, the column of notes is a line.
        _ if block.sheet.grid.is_flipped() && name.is_some_and(|it| Header::new(it).is_notes()) => {
            Sort::Scratch
        }
        None if first().and_then(|cell| cell.text()).is_some_and(is_off) => Sort::Off,
        _ if has_values => Sort::Data,
        Some(key) if !key.covered => {
            let is_rule = name.is_some_and(|it| !it.contains(char::is_alphanumeric));
            let is_broken = name.is_none() && !is_numeric(&key);
            if may_be_bare() && !is_rule || is_broken { Sort::Data } else { Sort::Title }
        }
        _ => Sort::Scratch,
    }
}

/// Refuses a CSV line that is longer than its header, since its values have probably moved.
fn fits_its_header(block: &Block<'_>, line: Line<'_>, report: &mut Report) -> bool {
    let sheet = block.sheet;
    let Some(width) = sheet.width(block.header.number).filter(|_| !sheet.grid.is_flipped()) else {
        return true;
    };
    let is_longer = sheet.width(line.number) > Some(width);
    let extra =
        is_longer.then(|| line.cells().find(|cell| cell.position.column >= width)).flatten();
    if let Some(cell) = extra {
        let message =
            format!("{} has more cells than the header", sheet.grid.line_name(line.number));
        let help = "put quotes round a list or a decimal comma; or give this column a header, such as Notes";
        let problem = Diagnostic::new(Code::ExtraCells, message).with_help(help);
        report.add_gap(block.locate(cell.position, problem));
    }
    extra.is_none()
}

fn skipped_row(block: &Block<'_>, line: Line<'_>, sort: Sort) -> Diagnostic {
    let name = line.get(block.key).map(|cell| cell.shown());
    let subject = name.as_deref().map_or_else(|| block.sheet.grid.line_name(line.number), quote);
    let (reason, otherwise) = match sort {
        Sort::Title => ("it has only a name, like a section title", "fill in its values"),
        Sort::Total => ("it looks like a total", "rename it"),
        _ => ("it looks like descriptions of the columns", "give it numbers"),
    };
    let help = format!("start its name with # to say so; if it is meant to be baked, {otherwise}");
    let mut problem =
        Diagnostic::new(Code::SkippedRow, format!("{subject} is not baked: {reason}"));
    problem.row = name.map(String::from);
    block.locate(Position { line: line.number, column: block.key }, problem.with_help(help))
}

/// Sorting a sheet can move rows above its header, where they would be taken for titles.
pub(super) fn report_data_above(block: &Block<'_>, report: &mut Report) {
    for line in block.sheet.grid.lines().take_while(|line| line.number < block.header.number) {
        let numbers =
            block.columns.iter().filter_map(|it| line.get(it.index)).filter(is_numeric).count();
        let has_parent =
            block.column(Meaning::Inherits).is_some_and(|it| line.get(it.index).is_some());
        let name = line.get(block.key).filter(|cell| cell.text().is_some_and(|it| !is_off(it)));
        if let Some(name) = name.filter(|_| {
            numbers >= 2 && 2 * numbers >= block.columns.len().min(7) || numbers >= 1 && has_parent
        }) {
            let message = format!("{} is not baked: it is above the header", quote(&name.shown()));
            let help = "move it under the header, or start its name with #";
            let problem =
                Diagnostic::new(Code::SkippedRow, message).with_help(help).of_row(&name.shown());
            report.add(block.locate(name.position, problem));
        }
    }
}
