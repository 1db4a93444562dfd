//! Which lines under a header are data. The rest are units, descriptions, titles and totals.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Kind, TableKind};

use super::columns::set_unit;
use super::heading::{Header, Remark, Target};
use super::locate::{Scout, is_numeric};
use super::{Block, Column};
use crate::cell::{Notation, Unit, Units, is_dash, number};
use crate::diagnostic::Report;
use crate::diagnostic::words::{self, quote};
use crate::read::{Cell, Line, Position, is_off};
use crate::{Code, Diagnostic, Table};

/// No more lines than this can stand between a header and its data.
const MOST_PREAMBLE: usize = 5;

/// Whether a table has a row of some name.
pub(super) type Exists<'a> = &'a dyn Fn(TableKind, &str) -> bool;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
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
        *sort = preamble(block, line, units, exists);
        if *sort == Sort::Data {
            break;
        }
    }
    mark_totals(block, &mut sorts);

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

/// The cells of a line that are under fields.
fn values<'a>(block: &Block<'a>, line: Line<'a>) -> impl Iterator<Item = (Target, Cell<'a>)> {
    block.columns.iter().filter_map(move |column| Some((column.target, line.get(column.index)?)))
}

fn sort_of(block: &Block<'_>, line: Line<'_>) -> Sort {
    let key = line.get(block.key);
    let name = key.and_then(|cell| cell.text());
    // A title merged across the table, or the lower half of a row merged two high, has no values.
    let is_echo = |cell: &Cell<'_>| {
        cell.covered && key.is_some_and(|key| key.covered || key.content == cell.content)
    };
    let has_values =
        values(block, line).any(|(_, cell)| !is_echo(&cell) && !cell.text().is_some_and(is_dash));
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

/// A line with a number under a numeric field, or a valid reference, is always data.
fn preamble(block: &Block<'_>, line: Line<'_>, units: &Units, exists: Exists<'_>) -> Sort {
    let is_measured = |target| matches!(block.field(target).kind, Kind::Number | Kind::Integer);
    let (mut unit_count, mut types, mut prose, mut other_prose) = (0, 0, 0, 0);
    for (target, cell) in values(block, line).filter(|(_, cell)| !is_header_again(block, cell)) {
        let Some(text) = cell.text() else { return Sort::Data };
        let field = block.field(target);
        let is_value = match field.kind {
            Kind::Number | Kind::Integer => is_quantity(text, units),
            Kind::Reference(table) => exists(table, text),
            Kind::References(table) | Kind::Counts(table) => {
                text.split([',', ';', ':']).any(|item| exists(table, item))
            }
            _ => false,
        };
        let unit = unit_text(text);
        if is_value {
            return Sort::Data;
        } else if is_measured(target) && (units.parse(unit).is_some() || unit == field.unit) {
            unit_count += 1;
        } else if is_type_word(unit) {
            types += usize::from(unit.contains(char::is_alphabetic));
        } else if is_measured(target) {
            prose += 1;
        } else {
            other_prose += 1;
        }
    }
    let measured = block.columns.iter().filter(|column| is_measured(column.target)).count();
    // Only then is it skipped without a warning: `sniper | n/a | n/a` is an unfinished enemy.
    let is_unnamed = line
        .get(block.key)
        .is_none_or(|cell| is_header_again(block, &cell) || cell.text().is_some_and(is_type_word));
    // One odd cell beside a plain name is a wrong value, not a row about the columns.
    let name = line.get(block.key).map(|cell| cell.shown()).unwrap_or_default();
    if !is_unnamed && !name.contains(' ') && unit_count + types + prose < 2 {
        Sort::Data
    } else if unit_count > 0 && unit_count >= prose {
        Sort::Units
    } else if is_unnamed && prose == 0 && types > other_prose {
        Sort::Types
    } else if measured > 0 && 2 * (prose + unit_count + types) > measured {
        Sort::Descriptions
    } else {
        Sort::Data
    }
}

/// The lower half of a header that is merged two high.
fn is_header_again(block: &Block<'_>, cell: &Cell<'_>) -> bool {
    cell.covered
        && block.header.get(cell.position.column).is_some_and(|it| it.content == cell.content)
}

fn is_quantity(text: &str, units: &Units) -> bool {
    let is_quantity = match number::parse(text, Notation::DecimalPoint) {
        Ok((_, rest)) => rest.is_empty() || units.parse(&rest).is_some() && text != "1/s",
        Err(_) => false,
    };
    is_quantity || text.starts_with('=') || name::matches(text, "hitscan")
}

/// `cm`, of `cm`, `(cm)` or `float (cm)`.
fn unit_text(text: &str) -> &str {
    let bracketed = text.strip_suffix([')', ']']).and_then(|open| open.rsplit_once(['(', '[']));
    bracketed.map(|(_, inside)| inside.trim()).filter(|inside| !inside.is_empty()).unwrap_or(text)
}

/// What stands under a header to say its type, or that it has no unit.
pub(super) fn is_type_word(text: &str) -> bool {
    const WORDS: &str = "- – — # 0-1 0–1 0..1 n/a none int int32 integer uint u8 u16 u32 i32 long \
        short byte float f32 f64 double real decimal number num numeric bool boolean yes/no \
        string str text fstring fname name id key enum ref reference list array map optional required type unit units";
    let text = text.trim_end_matches(['[', ']', '?']);
    WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

/// The line right above the header, if it has nothing but units over the fields.
fn units_above<'a>(block: &Block<'a>, units: &Units) -> Option<Line<'a>> {
    let above = block
        .sheet
        .grid
        .lines()
        .take(50)
        .take_while(|it| it.number < block.header.number)
        .last()?;
    let texts = || values(block, above).map(|(_, cell)| cell.text().map_or("", unit_text));
    let is_all_units = texts().all(|text| units.parse(text).is_some() || is_type_word(text));
    let measures = texts().any(|text| units.parse(text).is_some_and(|unit| unit != Unit::PLAIN));
    (above.number + 1 == block.header.number && is_all_units && measures).then_some(above)
}

/// In a line of units every word must be one. In any other line, only known units count.
fn read_units(
    block: &Block<'_>,
    line: Line<'_>,
    is_of_units: bool,
    columns: &mut [Column],
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let units = scout.headings[block.table as usize].units;
    for column in columns {
        let Some(cell) = line.get(column.index).filter(|cell| !cell.covered) else { continue };
        let text = cell.text().map_or("", unit_text);
        if !is_of_units
            && units.parse(text).is_none_or(|unit| unit == Unit::PLAIN || unit == Unit::RATIO)
        {
            continue;
        }
        let remark = units.parse(text).map_or_else(|| Remark::Other(text.into()), Remark::Unit);
        set_unit(column, block, &cell, &remark, scout, report);
    }
}

/// A total closes the table or a section of it. Anywhere else it is an enemy called Average.
fn mark_totals(block: &Block<'_>, sorts: &mut [Sort]) {
    const WORDS: [&str; 9] =
        ["total", "totals", "subtotal", "grandtotal", "sum", "average", "averages", "avg", "mean"];
    let has_totals = block.table != Table::Difficulties && !block.from_unreal;
    let mut is_closing = has_totals;
    for (line, sort) in block.lines.iter().zip(sorts).rev() {
        let is_total = || {
            let name = line.get(block.key).and_then(|cell| cell.text()).unwrap_or_default();
            WORDS.contains(&&*name::key(name.trim_end_matches([':', '.'])))
        };
        match sort {
            Sort::Data if is_closing && is_total() => *sort = Sort::Total,
            Sort::Data => is_closing = false,
            Sort::Title => is_closing = has_totals,
            _ => {}
        }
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
