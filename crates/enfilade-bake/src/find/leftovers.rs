//! Nothing is left behind: every filled cell of a table is baked, or is a header or a title, or was
//! switched off by its owner, or is named in a diagnostic.
//!
//! Once the blocks are known, this goes through every line of their sheet, and reports the cells
//! that nothing has accounted for.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Line, Marks};

use super::block::Block;
use super::checkboxes::is_unticked;
use super::context::Context;
use super::heading::Meaning;
use super::line_kind::LineKind;
use super::subheader::is_quantity;
use super::totals::is_called_total;
use super::word_list::is_one_of;
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::{BuiltIn, Schema, scale_of, scaled_by};
use crate::settings::Settings;

/// How many columns or lines one diagnostic names, which is as many as [`words::list`] shows.
const MOST_NAMED: usize = 20;

/// With more empty columns than this before it, scratch work is no part of a table.
const WIDEST_GAP: u32 = 1;

/// What is not read under one header.
struct Leftovers<'a> {
    block: &'a Block<'a>,
    /// The columns that are read, switched off or refused, in order.
    claimed: Vec<RangeInclusive<u32>>,
    columns: BTreeSet<u32>,
    /// The lines that have nothing but such columns.
    lines: Vec<Line<'a>>,
}

/// Accounts for every cell of one sheet.
pub(super) fn report(blocks: &[Block<'_>], context: &Context<'_>, report: &mut Report) {
    let settings = context.settings;
    let mut leftovers = Vec::from_iter(blocks.iter().map(Leftovers::new));
    let (mut at, mut headless) = (0, Vec::new());
    let mut kinds = blocks.iter().flat_map(|block| &block.kinds).peekable();
    for line in blocks[0].sheet.grid.lines() {
        at += usize::from(blocks.get(at + 1).is_some_and(|next| next.header.number == line.number));
        match kinds.next_if(|&&(number, _)| number == line.number).map(|&(_, kind)| kind) {
            Some(LineKind::Data | LineKind::Continuation) => _ = leftovers[at].note_cells(line),
            Some(LineKind::Scratch) => {
                if leftovers[at].note_cells(line) {
                    leftovers[at].lines.push(line);
                }
            }
            // It is about the columns, or switched off, or has a diagnostic of its own.
            Some(
                LineKind::Units
                | LineKind::Types
                | LineKind::Notes
                | LineKind::Off
                | LineKind::Skipped
                | LineKind::Refused
                | LineKind::TypesOrData
                | LineKind::Descriptions
                | LineKind::Title
                | LineKind::Total,
            ) => {}
            None if line.number < blocks[0].first_header => {
                report_unless_title(&blocks[0], line, settings, report);
            }
            None if blocks[at..].iter().take(2).any(|block| is_heading(block, line)) => {}
            None => headless.push(line),
        }
    }
    report_columns(&leftovers, context.schema, report);
    if !report.incomplete {
        report_headless(&blocks[0], &headless, report);
    }
}

fn is_heading(block: &Block<'_>, line: Line<'_>) -> bool {
    block.above.iter().chain([&block.header]).any(|own| own.number == line.number)
}

impl<'a> Leftovers<'a> {
    fn new(block: &'a Block<'a>) -> Self {
        let columns = BTreeSet::from_iter(block.unknown.iter().map(|header| header.column));
        let headed = block.header.cells().map(|cell| cell.position.column);
        let known = headed.filter(|column| !columns.contains(column)).chain(block.keys());
        let read = block.columns.iter().map(|column| column.index..=column.last);
        let mut claimed = Vec::from_iter(known.map(|column| column..=column).chain(read));
        claimed.sort_by_key(|range| *range.start());
        claimed.dedup_by(|next, run| {
            let is_joined = *next.start() <= run.end() + 1;
            if is_joined {
                *run = *run.start()..=*run.end().max(next.end());
            }
            is_joined
        });
        Self { block, claimed, columns, lines: Vec::new() }
    }

    /// Notes the columns of a line's cells that nothing claims, and says whether it has any.
    fn note_cells(&mut self, line: Line<'_>) -> bool {
        let (mut claimed, mut has_any) = (self.claimed.iter().peekable(), false);
        for cell in line.cells() {
            let column = cell.position.column;
            while claimed.next_if(|range| *range.end() < column).is_some() {}
            let is_claimed = claimed.peek().is_some_and(|range| range.contains(&column));
            if !is_claimed && !cell.covered && !cell.is_dash() {
                self.columns.insert(column);
                has_any |= !is_unticked(self.block, &cell);
            }
        }
        has_any
    }

    /// The columns of the table: those under its header, and those that adjoin them.
    fn extent(&self) -> RangeInclusive<u32> {
        let unknown = self.block.unknown.iter().map(|header| header.column);
        let ends =
            self.claimed.iter().flat_map(|range| [*range.start(), *range.end()]).chain(unknown);
        let (mut first, mut last) = (ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0));
        while let Some(&next) = self.columns.range(last + 1..=last + 1 + WIDEST_GAP).next() {
            last = next;
        }
        while let Some(&next) =
            self.columns.range(first.saturating_sub(1 + WIDEST_GAP)..first).next()
        {
            first = next;
        }
        first..=last
    }
}

/// One warning for the columns of a sheet that hold something and are not read.
fn report_columns(leftovers: &[Leftovers<'_>], schema: &Schema<'_>, report: &mut Report) {
    let (mut unread, mut seen, mut lines) = (Vec::new(), HashSet::new(), Vec::new());
    for own in leftovers {
        let (block, grid, extent) = (own.block, &own.block.sheet.grid, own.extent());
        let (within, beside): (Vec<u32>, Vec<u32>) =
            own.columns.iter().partition(|column| extent.contains(column));
        for column in within {
            let name = match block.header.get(column) {
                Some(header) => quote(&header.shown()),
                None => format!("{} (which has no header)", grid.column_name(column)),
            };
            if seen.insert(name.clone()) {
                unread.push((block, column, name));
            }
        }
        if !beside.is_empty() {
            let beside =
                words::list(beside.into_iter().map(|column| grid.column_name(column)), "and");
            report.summary.skip(format!("{}: {beside}, apart from the table", block.sheet.title()));
        }
        let is_within = |cell: Cell<'_>| extent.contains(&cell.position.column);
        let own_lines = own.lines.iter().filter(|line| line.cells().any(is_within));
        lines.extend(own_lines.map(|line| grid.line_name(line.number)));
    }
    for columns in unread.chunks(MOST_NAMED) {
        let &(block, first, _) = &columns[0];
        let mut message = format!(
            "{} {} of {}{}, and will not be baked",
            words::list(columns.iter().map(|(.., name)| name), "and"),
            if columns.len() == 1 { "is not a field" } else { "are not fields" },
            block.table.title(),
            if block.is_armed() { " or Weapons" } else { "" }
        );
        if !lines.is_empty() {
            message += &format!("; nothing else is in {}", words::list(lines.drain(..), "or"));
        }
        let of_scale = columns.iter().find_map(|&(block, at, _)| scale_help(block, at, schema));
        let help = of_scale.unwrap_or_else(|| column_help(block));
        let problem = Diagnostic::new(Code::UnknownColumn, message).with_help(help);
        report.add(block.locate(block.header_cell(first), problem));
    }
}

/// Why a header such as `Health` or `HealthScale` scales nothing.
fn scale_help(block: &Block<'_>, column: u32, schema: &Schema<'_>) -> Option<String> {
    let header = block.header.get(column)?.shown();
    let stem = header.split(['(', '[']).next()?.trim_end();
    block.table.built_in.filter(|table| table.has_scales())?;
    if let Some(scale) = scale_of(stem, block.fields) {
        let name = block.fields[scale].name;
        return Some(format!(
            "these rows multiply a value, and cannot set it: did you mean {name}?"
        ));
    }
    let wanted = scaled_by(stem)?;
    let fields = schema.fields(schema.built_in_table(BuiltIn::Archetypes));
    let scales = || block.fields.iter().map(|it| it.name).filter(|it| scaled_by(it).is_some());
    let all = words::list(scales(), "and");
    Some(match fields.iter().rfind(|field| name::matches(field.name, wanted)) {
        Some(field) if field.custom => {
            format!("only a number or an integer has a scale, and {} is neither", field.name)
        }
        Some(field) => format!("the built-in {} has no scale of that name; there are {all}", field.name),
        None => did_you_mean(&header, scales()).unwrap_or_else(|| {
            format!(
                "to scale a field of your own, declare {} in Fields as a number of Archetypes; or start the header with # if it is scratch",
                quote(wanted)
            )
        }),
    })
}

fn column_help(block: &Block<'_>) -> String {
    let mut help = String::from("start a header with # if it is scratch");
    if block.table.is_own() {
        help += ", or declare it in Fields";
    }
    let unset = block.fields.iter().enumerate().filter(|&(at, field)| {
        field.default.is_some()
            && block.column(Meaning::Field(at)).is_none()
            && !(block.is_armed() && field.name == "weapon")
    });
    let unset = Vec::from_iter(unset.map(|(_, field)| field.name));
    if !unset.is_empty() {
        help += &format!("; left at their defaults are {}", words::list(unset, "and"));
    }
    help
}

/// Warns of the lines under a header that has no column of names.
fn report_headless(block: &Block<'_>, lines: &[Line<'_>], report: &mut Report) {
    let Some(first) = lines.first().and_then(|line| line.cells().next()) else { return };
    let names = lines.iter().map(|line| block.sheet.grid.line_name(line.number));
    let message =
        format!("nothing in {} is baked: no column there has names", words::list(names, "or"));
    let help = "add a column headed Name; or move scratch work to a sheet whose name starts with #";
    report.add(
        block.locate(first.position, Diagnostic::new(Code::SkippedRow, message).with_help(help)),
    );
}

/// Sorting a sheet can move rows above its header. A line there is a title unless it has a name and
/// values; it is in doubt if it has enough of them to be a row.
fn report_unless_title(
    block: &Block<'_>,
    line: Line<'_>,
    settings: &Settings,
    report: &mut Report,
) {
    let name = line.get(block.key).filter(|name| !name.covered);
    if name.map_or(!block.is_numbered, |name| name.is_off()) || block.skipped_by(line).is_some() {
        return;
    }
    let cells = || block.values(line).filter(|(_, cell)| !cell.covered && !cell.is_dash());
    let is_number = |(meaning, cell): &(Meaning, Cell<'_>)| match cell.content {
        Content::Text(text) => is_quantity(text, &block.field(*meaning), &settings.units),
        content => matches!(content, Content::Number(_)),
    };
    let measured = || cells().filter(|(meaning, _)| block.takes_unit(*meaning));
    let numbers = measured().filter(is_number).count();
    let fills_every_text = cells().count()
        >= block.columns.len().max(1 + usize::from(block.is_numbered))
        && !block.columns.iter().any(|column| block.takes_unit(column.meaning));
    let has_flag = cells().any(|(_, cell)| matches!(cell.content, Content::Flag(_)));
    if numbers == 0 && !fills_every_text && !has_flag || counts_columns(line) {
        return;
    }

    let has_parent = cells().any(|(meaning, _)| meaning == Meaning::Inherits);
    let is_about_columns = is_called_total(block, line)
        || cells().any(|(_, cell)| cell.marks.has(Marks::SUMMARY))
        || name.and_then(|name| name.text()).is_some_and(is_label);
    let has_enough = numbers >= 2 && 2 * numbers >= block.columns.len().min(7);
    let is_row = (has_enough || numbers >= 1 && has_parent)
        && numbers == measured().count()
        && !is_about_columns
        && block.constants.is_none();
    let code = if is_row { Code::StrayRow } else { Code::SkippedRow };
    let help = "move it under the header, or start its name with #";
    report.add(block.blame_line(line, code, "is not baked: it is above the header", help));
}

fn is_label(name: &str) -> bool {
    name.ends_with(':') || is_one_of("min max minimum maximum median", name)
}

/// Whether a line is `1 | 2 | 3`, which people keep over a table for VLOOKUP.
fn counts_columns(line: Line<'_>) -> bool {
    line.cells().nth(2).is_some()
        && line.cells().zip(1u32..).all(|(cell, number)| cell.shown().parse() == Ok(number))
}
