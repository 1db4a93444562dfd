//! Finds the tables in the sheets, with their columns and their lines of data.

mod armed;
mod block;
mod checkboxes;
mod columns;
mod constants;
mod context;
mod groups;
mod heading;
mod key;
mod leftovers;
mod line_kind;
mod lists;
mod locate;
mod modifiers;
mod notation;
mod off_marks;
mod orient;
mod retype;
mod rows;
mod sections;
mod subheader;
mod totals;
mod units;
mod widths;
mod word_list;

use std::cell::OnceCell;
use std::collections::HashSet;

use enfilade_runtime::name;
use enfilade_runtime::tables::{TableId, TableKind};
use enfilade_sheet::{Sheet, limits};

pub use block::Block;
pub use context::Context;
pub use heading::{Header, Headings, Meaning, Remark, is_type_word, unit_text};
use orient::{orient, too_large};
pub(crate) use retype::Retyped;
pub use retype::{Typing, home_of, typed};
pub(crate) use sections::{report_unknown_tables, report_unused_settings};
pub use totals::is_total_word;
pub use units::is_unknown_unit;
pub(crate) use units::may_rescale;

use crate::diagnostic::{Report, words};
use crate::schema::{DEFAULT_POOL, Schema, Table};

/// The blocks of some sheets.
pub fn find<'a>(
    sheets: &'a mut [Sheet],
    context: &'a Context<'a>,
    report: &mut Report,
) -> Vec<Block<'a>> {
    let named = Vec::from_iter(sheets.iter().filter_map(|sheet| context.finder(sheet).named));
    let tables =
        Vec::from_iter(sheets.iter_mut().map(|sheet| orient(sheet, context, &named, report)));
    let mut blocks = Vec::new();
    for (sheet, table) in sheets.iter().zip(tables) {
        blocks.extend(
            table.map(|table| blocks_of(sheet, table, context, report)).unwrap_or_default(),
        );
    }
    keep_data(&mut blocks, context, report);
    for block in &mut blocks {
        sections::check_skipping(block, context.settings, report);
    }

    let is_one_file = |a: &Block<'_>, b: &Block<'_>| {
        a.sheet.number == b.sheet.number || !a.sheet.is_csv() && a.sheet.file == b.sheet.file
    };
    for of_file in blocks.chunk_by_mut(is_one_file) {
        notation::settle(of_file, report);
    }
    for of_sheet in blocks.chunk_by_mut(|a, b| a.sheet.number == b.sheet.number) {
        units::carry_down(of_sheet, context.settings, report);
        leftovers::report(of_sheet, context, report);
        summarise(of_sheet, report);
    }
    armed::split(&mut blocks, context.schema);
    refuse_long_tables(&mut blocks, context.schema, report);
    blocks
}

/// Cuts an oriented sheet at its headers, and gives the columns under each their meanings.
fn blocks_of<'a>(
    sheet: &'a Sheet,
    table: &'a Table,
    context: &'a Context<'a>,
    report: &mut Report,
) -> Vec<Block<'a>> {
    let finder = context.finder(sheet);
    let parts = finder.split_at_headers(&sheet.grid, table);
    let headers = Vec::from_iter(parts.iter().map(|part| part.header));
    let is_sound = sections::check(sheet, table, &headers, &finder, context.settings, report);
    let assign = |part| columns::assign(part, sheet, &finder, context, report);
    let mut blocks = Vec::from_iter(parts.into_iter().filter_map(assign));
    for block in &mut blocks {
        block.has_unreadable_header |= !is_sound;
        block.first_header = headers[0].number;
    }
    rows::move_units_to_next_header(&mut blocks, context.settings);
    if blocks.is_empty() {
        report.summary.skip(format!("{}, which has no table", sheet.title()));
    }
    blocks
}

/// Drops the lines that are not data from each block. This waits until all blocks are found, since
/// a line that refers to a row of any table is data.
fn keep_data(blocks: &mut [Block<'_>], context: &Context<'_>, report: &mut Report) {
    let (names, settings) = (vec![OnceCell::new(); context.schema.tables.len()], context.settings);
    let names_in = |table: TableId| {
        let own = blocks.iter().filter(|block| {
            block.table.id() == Some(table)
                || block.is_armed() && table.kind() == TableKind::Weapons
        });
        let names =
            own.flat_map(|block| block.lines.iter().filter_map(|&line| block.name_of(line)));
        HashSet::<String>::from_iter(names.map(|name| name::key(&name)))
    };
    let exists = |table: TableId, wanted: &str| {
        let names = names[table.index()].get_or_init(|| names_in(table));
        table.kind() == TableKind::Tickets && name::matches(wanted, DEFAULT_POOL)
            || names.contains(&name::key(wanted)) && !is_type_word(wanted)
    };
    let classified =
        Vec::from_iter(blocks.iter().map(|block| rows::classify(block, settings, &exists, report)));
    for (block, classified) in blocks.iter_mut().zip(classified) {
        (block.lines, block.off, block.columns) =
            (classified.data, classified.off, classified.columns);
        (block.kinds, block.continuations) = (classified.kinds, classified.continuations);
    }
}

fn summarise(blocks: &[Block<'_>], report: &mut Report) {
    for of_table in blocks.chunk_by(|a, b| a.table == b.table) {
        let Block { sheet, table, header, .. } = &of_table[0];
        let rows = of_table.iter().map(|block| block.lines.len()).sum();
        let rows = words::count(rows, table.singular(), &table.plural());
        let header = sheet.grid.line_name(header.number);
        let guns = if of_table[0].is_armed() { " with the guns in their rows" } else { "" };
        report.summary.read.push(format!("{}: {rows}{guns}, headed by {header}", sheet.title()));
    }
}

fn refuse_long_tables(blocks: &mut Vec<Block<'_>>, schema: &Schema<'_>, report: &mut Report) {
    for table in &schema.tables {
        let mut own = blocks.iter().filter(|block| block.table == table);
        let rows: usize = own.clone().map(|block| block.lines.len()).sum();
        if let Some(last) = own.next_back().filter(|_| rows > limits::ROWS) {
            report.add_gap(too_large(table.title()).in_sheet(last.sheet));
            blocks.retain(|block| block.table != table);
        }
    }
}
