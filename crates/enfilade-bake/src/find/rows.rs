//! Which lines under a header are data. The rest are units, descriptions, titles and totals.

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Line, is_off, switched_on};

use super::block::{Block, FieldColumn};
use super::groups::{GroupUnits, units_in};
use super::heading::{Header, Meaning, is_type_word};
use super::line_kind::LineKind;
use super::off_marks::{self, OffMark, OffMarks};
use super::subheader::{self, RowExists};
use super::{checkboxes, lists, totals, units, widths};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::BuiltIn;
use crate::settings::Settings;

/// No more lines than this can stand between a header and its data.
const MOST_SUBHEADERS: usize = 5;

/// What was found under one header.
pub(super) struct ClassifiedLines<'a> {
    pub data: Vec<Line<'a>>,
    pub off: Vec<Line<'a>>,
    pub kinds: Vec<(u32, LineKind)>,
    pub continuations: Vec<(u32, Line<'a>)>,
    /// The block's columns, with the units that the lines round its header gave them.
    pub columns: Vec<FieldColumn>,
}

pub(super) fn classify<'a>(
    block: &Block<'a>,
    settings: &Settings,
    exists: RowExists<'_>,
    report: &mut Report,
) -> ClassifiedLines<'a> {
    let mut kinds = match block.constants {
        Some(constants) => constants.kinds(block, &settings.units),
        None => kinds_of_lines(block, settings, exists, report),
    };
    let (mut data, mut off, mut skipped) =
        (Vec::with_capacity(kinds.len()), Vec::new(), Vec::new());
    let (mut by_name, mut continuations, mut row) = (Vec::new(), Vec::new(), 0);
    for (&line, kind) in block.lines.iter().zip(&mut kinds) {
        if *kind == LineKind::Data {
            row = line.number;
        }
        match *kind {
            LineKind::Data | LineKind::Continuation
                if !widths::fits_its_header(block, line, report) =>
            {
                *kind = LineKind::Refused
            }
            LineKind::Data => data.push(line),
            LineKind::Continuation => continuations.push((row, line)),
            LineKind::Scratch | LineKind::Notes | LineKind::Refused | LineKind::Units => {}
            LineKind::Off => {
                report_marked_text(block, line, report);
                off.push(line);
                skipped.push(line.number);
            }
            LineKind::Skipped => {
                off.push(line);
                by_name.extend(block.name_of(line).map(|name| quote(&name)));
            }
            LineKind::Types => skipped.push(line.number),
            LineKind::TypesOrData | LineKind::Descriptions | LineKind::Title | LineKind::Total => {
                skipped.push(line.number);
                match block.constants {
                    Some(constants) => constants.report_unread(block, line, report),
                    None => report.add(skipped_row(block, line, *kind)),
                }
            }
        }
    }
    if !skipped.is_empty() {
        let lines = skipped.iter().map(|&line| block.sheet.grid.line_name(line));
        report.summary.skip(format!("{}: {}", block.sheet.title(), words::list(lines, "and")));
    }
    if !by_name.is_empty() {
        let names = words::list(by_name, "and");
        report.summary.skip(format!("{}: {names}, as skip_rows says", block.sheet.title()));
    }
    widths::report_short_lines(block, &data, report);
    let columns = columns_with_units(block, &kinds, &data, settings, report);
    let kinds = block.lines.iter().map(|line| line.number).zip(kinds).collect();
    ClassifiedLines { data, off, kinds, continuations, columns }
}

fn kinds_of_lines(
    block: &Block<'_>,
    settings: &Settings,
    exists: RowExists<'_>,
    report: &mut Report,
) -> Vec<LineKind> {
    let mut kinds = Vec::from_iter(block.lines.iter().map(|&line| kind_of(block, line)));
    mark_subheaders(block, &mut kinds, settings, exists);
    mark_switched_off(block, &mut kinds, report);
    lists::mark_continuations(block, &mut kinds);
    checkboxes::mark_fillers(block, &mut kinds);
    totals::mark(block, &mut kinds, settings, report);
    kinds
}

fn mark_subheaders(
    block: &Block<'_>,
    kinds: &mut [LineKind],
    settings: &Settings,
    exists: RowExists<'_>,
) {
    // The Fields table's data is itself units and types.
    let most = if block.table.built_in == Some(BuiltIn::Fields) { 0 } else { MOST_SUBHEADERS };
    let filled = block.lines.iter().zip(kinds).filter(|(_, kind)| **kind == LineKind::Data);
    for (&line, kind) in filled.take(most) {
        let Some(subheader) = subheader::kind_of(block, line, &settings.units, exists) else {
            break;
        };
        *kind = subheader;
    }
}

/// Switches off the rows that have a mark left of their names.
fn mark_switched_off(block: &Block<'_>, kinds: &mut [LineKind], report: &mut Report) {
    let data = block.lines.iter().zip(&*kinds).filter(|(_, kind)| **kind == LineKind::Data);
    let marks = OffMarks::among(block, data.map(|(&line, _)| line));
    for (&line, kind) in block.lines.iter().zip(kinds).filter(|(_, kind)| **kind == LineKind::Data)
    {
        match marks.on(line) {
            Some(OffMark::Off(warning)) => {
                *kind = LineKind::Off;
                report.add(warning);
            }
            Some(OffMark::Doubtful(doubt)) => report.add(doubt),
            None => {}
        }
    }
}

/// The block's columns, with the units from the lines round its header. A unit for one column beats
/// one for a group, and of two groups the nearer to the data wins.
fn columns_with_units(
    block: &Block<'_>,
    kinds: &[LineKind],
    data: &[Line<'_>],
    settings: &Settings,
    report: &mut Report,
) -> Vec<FieldColumn> {
    let mut columns = block.columns.clone();
    let below = block.lines.iter().copied().zip(kinds.iter().copied());
    let below = Vec::from_iter(
        below.filter(|(_, kind)| matches!(kind, LineKind::Units | LineKind::Descriptions)),
    );
    if let Some(line) = units::line_above(block, &settings.units) {
        units::read(block, line, false, &mut columns, &settings.units, report);
    }
    for &(line, kind) in &below {
        units::read(block, line, kind == LineKind::Units, &mut columns, &settings.units, report);
    }

    let mut groups = GroupUnits::new(block, settings);
    // What stands beside a constant is about that one alone.
    let below = below.iter().filter(|_| block.constants.is_none());
    for line in below.map(|&(line, _)| line).chain(block.above.iter().rev().copied()) {
        groups.apply(line, &mut columns, report);
    }
    groups.report_doubts(&columns, data, report);
    columns
}

fn kind_of(block: &Block<'_>, line: Line<'_>) -> LineKind {
    let parts = || block.more_keys.iter().filter_map(|&column| line.get(column));
    let key = line.get(block.key).or_else(|| parts().next());
    let name = key.and_then(|cell| cell.text());
    // A title merged across the table, or the lower half of a row merged two high, has no values.
    let is_merged_copy = |cell: &Cell<'_>| {
        cell.covered && key.is_some_and(|key| key.covered || key.content == cell.content)
    };
    let has_values = block.values(line).any(|(_, cell)| !is_merged_copy(&cell) && !cell.is_dash());
    // A difficulty that changes nothing, or a template with nothing yet, is a row all the same.
    let may_have_no_values = || {
        block.table.built_in.is_some_and(BuiltIn::has_scales)
            || block.from_unreal
            || block.more_keys.is_empty() && needs_only_a_name(block)
            || name.is_some_and(|name| name.starts_with('_'))
    };
    let comment = if key.is_some() {
        name.into_iter().chain(parts().filter_map(|part| part.text())).find(|name| is_off(name))
    } else {
        off_marks::comment(block, line)
    };
    let says_units = |text: &str| matches!(&*name::key(switched_on(text)), "unit" | "units");
    match key {
        _ if totals::is_declared(block, line) => LineKind::Off,
        _ if comment.is_some_and(says_units) => LineKind::Units,
        _ if comment.is_some() => LineKind::Off,
        _ if block.skipped_by(line).is_some() => LineKind::Skipped,
        // With one enemy a column, the column of notes is a line.
        _ if block.sheet.grid.is_flipped()
            && name.is_some_and(|name| Header::new(name).is_notes()) =>
        {
            LineKind::Notes
        }
        _ if has_values || has_every_part(block, line) => LineKind::Data,
        _ if parts().any(|part| !part.covered) => LineKind::Title,
        Some(key) if !key.covered => {
            let is_divider = name.is_some_and(|name| !name.contains(char::is_alphanumeric));
            let is_broken = name.is_none() && !key.is_numeric();
            if may_have_no_values() && !is_divider || is_broken {
                LineKind::Data
            } else {
                LineKind::Title
            }
        }
        _ => LineKind::Scratch,
    }
}

fn needs_only_a_name(block: &Block<'_>) -> bool {
    let named = block.column_at(block.key).filter(|_| !block.is_numbered).map(|key| key.meaning);
    let mut fields = block.fields.iter().enumerate();
    fields.all(|(at, field)| field.default.is_some() || named == Some(Meaning::Field(at)))
}

/// Whether a line has all of a name of several parts, which a title would not.
fn has_every_part(block: &Block<'_>, line: Line<'_>) -> bool {
    let parts = || block.keys().filter_map(|column| line.get(column));
    let is_one_merge = || {
        let first = parts().next().map(|part| part.content);
        parts().skip(1).all(|part| part.covered && Some(part.content) == first)
    };
    !block.more_keys.is_empty()
        && parts().count() == block.keys().count()
        && parts().any(|part| !part.covered)
        && !is_one_merge()
}

fn skipped_row(block: &Block<'_>, line: Line<'_>, kind: LineKind) -> Diagnostic {
    let (reason, otherwise) = match kind {
        LineKind::Title => ("it has only a name, like a section title", "fill in its values"),
        LineKind::Total => ("it looks like a total", "rename it"),
        LineKind::TypesOrData => ("it looks like the columns' types", "move it under another row"),
        _ => ("it looks like descriptions of the columns", "give it numbers"),
    };
    let code = if kind == LineKind::TypesOrData { Code::StrayRow } else { Code::SkippedRow };
    let help = format!("start its name with # to say so; if it is meant to be baked, {otherwise}");
    block.blame_line(line, code, &format!("is not baked: {reason}"), &help)
}

/// Reports a numbered row that is switched off by a text field, since its `#` may be a colour's.
fn report_marked_text(block: &Block<'_>, line: Line<'_>, report: &mut Report) {
    let is_text = block.is_numbered && block.constants.is_none() && block.is_text(block.key);
    let first = line.get(block.key).filter(|_| is_text);
    let Some((cell, text)) = first.and_then(|cell| Some((cell, cell.text()?))) else { return };
    let is_code = off_marks::is_code(text);
    if is_code || line.cells().nth(1).is_some() {
        let line = block.sheet.grid.line_name(line.number);
        let message =
            format!("{line} is not baked: its first cell, {}, switches it off", quote(text));
        let help = "if that is a value, put another column first, or add a column of names; \
                    if not, put a space after the #";
        let code = if is_code { Code::StrayRow } else { Code::SkippedRow };
        report.add(block.locate(cell.position, Diagnostic::new(code, message).with_help(help)));
    }
}

/// The units and group names over a second header are first taken for the last lines of the block
/// before it. This moves them to the block that they describe.
pub(super) fn move_units_to_next_header(blocks: &mut [Block<'_>], settings: &Settings) {
    for at in 1..blocks.len() {
        let [upper, lower] = &mut blocks[at - 1..=at] else { continue };
        let is_data = |line: &Line<'_>| {
            let name = line.get(upper.key).filter(|cell| !cell.text().is_some_and(is_type_word));
            let has_item =
                |(meaning, _)| upper.field(meaning).may_continue && !upper.takes_unit(meaning);
            name.is_some()
                || line.cells().any(|cell| cell.is_numeric())
                || upper.values(*line).any(has_item)
        };
        let has_units = |line: &Line<'_>| {
            let mut texts = line.cells().filter_map(|cell| cell.text());
            texts.any(|text| !units_in(text, &settings.units).is_empty())
        };
        // With no data between them, units belong to the header that they are under.
        if let Some(last) = upper.lines.iter().rposition(is_data)
            && let Some(first) = upper.lines[last + 1..].iter().position(has_units)
        {
            lower.above.splice(..0, upper.lines.drain(last + 1 + first..));
        }
    }
}
