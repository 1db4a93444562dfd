//! Stage 2: finds the tables in the sheets, with their columns and their lines of data.

mod adopt;
mod columns;
mod heading;
mod key;
mod locate;
mod rows;
mod unknown;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, TableKind};

pub(crate) use adopt::report_unused_settings;
use heading::Headings;
pub(crate) use heading::{Target, is_known_header};
use locate::{Found, Scout, is_numeric};

use crate::cell::{Notation, Unit};
use crate::diagnostic::Report;
use crate::diagnostic::words::{self, quote};
use crate::read::{Line, Position, Sheet};
use crate::schema::{Schema, Table, header_of};
use crate::settings::{Role, SheetRules};
use crate::{Code, Diagnostic, Settings, limits};

/// One header and the data under it. A table may have several, on any sheets.
pub(crate) struct Block<'a> {
    pub sheet: &'a Sheet,
    pub table: Table,
    pub fields: &'a [Field<'a>],
    pub rules: Option<&'a SheetRules>,
    pub header: Line<'a>,
    /// The column of names.
    pub key: u32,
    pub from_unreal: bool,
    pub notation: Notation,
    pub columns: Vec<Column>,
    /// Headers that are no field.
    unknown: Vec<Position>,
    /// A header could not be read or renamed, so a column that seems to be missing may be that one.
    pub has_unreadable_header: bool,
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone)]
pub(crate) struct Column {
    pub index: u32,
    pub target: Target,
    pub unit: Option<Unit>,
    /// Its unit is wrong, and that has been reported.
    pub broken: bool,
}

impl<'a> Block<'a> {
    pub(crate) fn column(&self, target: Target) -> Option<&Column> {
        self.columns.iter().find(|column| column.target == target)
    }

    pub(crate) fn field(&self, target: Target) -> Field<'a> {
        match target {
            Target::Field(position) => self.fields[position],
            Target::Inherits => self.table.inherits().unwrap_or(Field::of(Kind::Text)),
        }
    }

    pub(crate) fn header_cell(&self, column: u32) -> Position {
        Position { line: self.header.number, column }
    }

    /// The cell whose line has the headers and whose column has the names.
    pub(crate) fn anchor(&self) -> Position {
        self.header_cell(self.key)
    }

    /// Puts a problem on one of the block's cells.
    pub(crate) fn locate(&self, cell: Position, problem: Diagnostic) -> Diagnostic {
        problem.at(self.sheet, cell, self.anchor())
    }
}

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

/// Says which table a sheet holds, and turns the sheet so that its headers run along a line.
fn orient(sheet: &mut Sheet, context: &Context<'_>, report: &mut Report) -> Option<Table> {
    let scout = context.scout(sheet);
    if let Some(range) = scout.rules.and_then(|rules| rules.range) {
        sheet.grid.crop(range);
    }
    match scout.survey(&sheet.grid) {
        Found::Table { .. } if sheet.grid.overflowed => {
            report.add_gap(too_large(&sheet.name).in_sheet(sheet))
        }
        Found::Table { table, runs_down_a_column } => {
            if runs_down_a_column {
                sheet.grid.flip();
            }
            return Some(table);
        }
        Found::Tie(one, other) => {
            let (one, other) = (one.title(), other.title());
            let message =
                format!("the headers of {} fit both {one} and {other}", quote(&sheet.name));
            let help =
                format!("name the sheet {one} or {other}, or give its table in enfilade.toml");
            report.add_gap(
                Diagnostic::new(Code::AmbiguousTable, message).with_help(help).in_sheet(sheet),
            );
        }
        Found::Nearly => {
            let message = format!(
                "{} looks like enemies, but has too few of their headers to be read",
                quote(&sheet.name)
            );
            let help = "check its headers' spelling, or give its table in enfilade.toml; start its name with # if it is no table";
            report
                .add(Diagnostic::new(Code::SkippedSheet, message).with_help(help).in_sheet(sheet));
        }
        Found::Nothing => report_no_table(sheet, &scout, context, report),
    }
    None
}

fn report_no_table(sheet: &Sheet, scout: &Scout<'_>, context: &Context<'_>, report: &mut Report) {
    report.summary.skip(format!("{}, which has no table", sheet.title()));
    let Some((table, first)) = scout.named.zip(sheet.grid.lines().next()) else { return };
    adopt::check((sheet, table, &[first]), scout, context.schema, context.settings, report);
    let headers = table.fields().iter().take(3).map(|field| header_of(field.name));
    let message = format!("{} has none of the headers of {}", quote(&sheet.name), table.title());
    let help = format!(
        "it needs headers such as Name, {}; start the sheet's name with # if it is no table",
        words::list(headers, "and")
    );
    report.add(Diagnostic::new(Code::SkippedSheet, message).with_help(help).in_sheet(sheet));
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
            Some(first) => report_data_above(first, report),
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
                || names
                    .any(|cell| name::matches(&cell.shown(), wanted) && !rows::is_type_word(wanted))
        };
        let sorted = rows::sort(&blocks[at], &context.scout(blocks[at].sheet), &exists, report);
        (blocks[at].lines, blocks[at].columns) = (sorted.data, sorted.columns);
    }
    for of_sheet in blocks.chunk_by_mut(|a, b| a.sheet.number == b.sheet.number) {
        carry_units_down(of_sheet);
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
            let field = block.field(column.target);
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

/// A repeated header is seldom followed by its row of units again.
fn carry_units_down(blocks: &mut [Block<'_>]) {
    for at in 1..blocks.len() {
        let [above, below] = &mut blocks[at - 1..=at] else { continue };
        let header = below.header;
        for column in below.columns.iter_mut().filter(|column| column.unit.is_none()) {
            let same = above.column(column.target).filter(|own| {
                let text =
                    |line: Line<'_>, index| line.get(index).map(|cell| name::key(&cell.shown()));
                above.table == below.table
                    && text(above.header, own.index) == text(header, column.index)
            });
            column.unit = same.and_then(|own| own.unit);
        }
    }
}

/// Sorting a sheet can move rows above its header, where they would be taken for titles.
fn report_data_above(block: &Block<'_>, report: &mut Report) {
    for line in block.sheet.grid.lines().take_while(|line| line.number < block.header.number) {
        let numbers =
            block.columns.iter().filter_map(|it| line.get(it.index)).filter(is_numeric).count();
        let has_parent =
            block.column(Target::Inherits).is_some_and(|it| line.get(it.index).is_some());
        let name = line
            .get(block.key)
            .filter(|cell| cell.text().is_some_and(|it| !crate::read::is_off(it)));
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
