//! Stage 2: finds the tables in the sheets, with their columns and their lines of data.

mod adopt;
mod block;
mod columns;
mod heading;
mod key;
mod locate;
mod orient;
mod preamble;
mod rows;
mod totals;
mod unknown;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Kind, TableKind};

pub(crate) use adopt::report_unused_settings;
pub(crate) use block::{Block, Column};
use heading::Headings;
pub(crate) use heading::{Meaning, is_known_header};
use locate::{Found, Scout};
use orient::orient;

use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::quantity::Notation;
use crate::schema::{Schema, Table};
use crate::settings::{Role, Settings};
use crate::sheet::{Sheet, limits};

/// What finding needs to know of the project.
pub(crate) struct Context<'a> {
    schema: &'a Schema<'a>,
    settings: &'a Settings,
    headings: Vec<Headings<'a>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(schema: &'a Schema<'a>, settings: &'a Settings) -> Self {
        let headings =
            Table::ALL.iter().map(|&table| Headings::new(table, schema, &settings.units));
        Self { schema, settings, headings: headings.collect() }
    }

    pub(crate) fn declares_fields(&self, sheet: &Sheet) -> bool {
        let scout = self.scout(sheet);
        let is_like =
            || matches!(scout.survey(&sheet.grid), Found::Table { table: Table::Fields, .. });
        scout.named.map_or_else(is_like, |table| table == Table::Fields)
    }

    fn scout(&self, sheet: &Sheet) -> Scout<'_> {
        let rules = self.settings.for_sheet(&sheet.file, &sheet.name);
        let named = match rules.and_then(|rules| rules.role) {
            Some(Role::Table(table)) => Some(table),
            _ => Table::named(&sheet.name),
        };
        Scout { headings: &self.headings, rules, named }
    }
}

/// The blocks of some sheets.
pub(crate) fn find<'a>(
    sheets: &'a mut [Sheet],
    context: &'a Context<'a>,
    report: &mut Report,
) -> Vec<Block<'a>> {
    let held = Vec::from_iter(sheets.iter_mut().map(|sheet| orient(sheet, context, report)));
    blocks(
        sheets.iter().zip(held).filter_map(|(sheet, table)| Some((sheet, table?))),
        context,
        report,
    )
}

/// The blocks of some oriented sheets.
fn blocks<'a>(
    sheets: impl Iterator<Item = (&'a Sheet, Table)>,
    context: &'a Context<'a>,
    report: &mut Report,
) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    for (sheet, table) in sheets {
        let scout = context.scout(sheet);
        let stretches = scout.stretches(&sheet.grid, table);
        let headers = Vec::from_iter(stretches.iter().map(|stretch| stretch.header));
        let is_sound = adopt::check(
            (sheet, table, &headers),
            &scout,
            context.schema,
            context.settings,
            report,
        );
        let before = blocks.len();
        blocks.extend(
            stretches
                .into_iter()
                .filter_map(|it| columns::assign(it, sheet, &scout, context, report)),
        );
        blocks[before..].iter_mut().for_each(|block| block.has_unreadable_header |= !is_sound);
        match blocks.get(before) {
            Some(first) => rows::report_data_above(first, report),
            None => report.summary.skip(format!("{}, which has no table", sheet.title())),
        }
    }

    // Telling descriptions from data takes the names of all tables, so it comes last.
    for at in 0..blocks.len() {
        let exists = |table: TableKind, wanted: &str| {
            let of_table = blocks.iter().filter(|block| block.table == table.into());
            let mut names =
                of_table.flat_map(|it| it.lines.iter().filter_map(|line| line.get(it.key)));
            table == TableKind::Tickets && name::matches(wanted, "fire")
                || names.any(|cell| {
                    name::matches(&cell.shown(), wanted) && !preamble::is_type_word(wanted)
                })
        };
        let sorted = rows::sort(&blocks[at], &context.scout(blocks[at].sheet), &exists, report);
        (blocks[at].lines, blocks[at].columns) = (sorted.data, sorted.columns);
    }
    for of_sheet in blocks.chunk_by_mut(|a, b| a.sheet.number == b.sheet.number) {
        preamble::carry_units_down(of_sheet);
        settle_notation(of_sheet, report);
        unknown::report(of_sheet, report);
        summarise(of_sheet, report);
    }
    refuse_long_tables(&mut blocks, report);
    blocks
}

/// Only the numbers that are read have a say: a note such as "3,4" must not multiply one by 1000.
fn settle_notation(blocks: &mut [Block<'_>], report: &mut Report) {
    let sheet = blocks[0].sheet;
    let Some(separator) = sheet.separator else { return };
    let cells = blocks.iter().flat_map(|block| {
        let holds_numbers = |column: &&Column| {
            let field = block.field(column.meaning);
            let is_bound =
                block.table == Table::Fields && matches!(field.name, "min" | "max" | "default");
            is_bound || matches!(field.kind, Kind::Number | Kind::Integer)
        };
        let columns = block.columns.iter().filter(holds_numbers);
        columns
            .flat_map(|column| block.lines.iter().filter_map(|line| line.get(column.index)?.text()))
    });
    let notation = Notation::of_csv(cells, separator);
    if notation == Notation::DecimalComma {
        report.summary.assume(format!("{} writes decimals with a comma", sheet.file));
    }
    blocks.iter_mut().for_each(|block| block.notation = notation);
}

fn summarise(blocks: &[Block<'_>], report: &mut Report) {
    for of_table in blocks.chunk_by(|a, b| a.table == b.table) {
        let Block { sheet, table, header, .. } = &of_table[0];
        let rows = of_table.iter().map(|block| block.lines.len()).sum();
        let rows = words::count(
            rows,
            table.singular(),
            &format!("{}s", table.singular()).replace("ys", "ies"),
        );
        let header = sheet.grid.line_name(header.number);
        report.summary.read.push(format!("{}: {rows}, headed by {header}", sheet.title()));
    }
}

fn refuse_long_tables(blocks: &mut Vec<Block<'_>>, report: &mut Report) {
    for &table in Table::ALL {
        let mut own = blocks.iter().filter(|block| block.table == table);
        let rows: usize = own.clone().map(|block| block.lines.len()).sum();
        if let Some(last) = own.next_back().filter(|_| rows > limits::ROWS) {
            report.add_gap(too_large(table.title()).in_sheet(last.sheet));
            blocks.retain(|block| block.table != table);
        }
    }
}

fn too_large(table: &str) -> Diagnostic {
    let message =
        format!("{} is larger than a table may be: 250,000 rows of 80 columns", quote(table));
    Diagnostic::new(Code::TooLarge, message)
        .with_help("look for cells that were filled down by accident")
}
