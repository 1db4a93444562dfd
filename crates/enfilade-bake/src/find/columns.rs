//! What each column under a header is: the names, a field, scratch, or a mistake.

use std::collections::BTreeSet;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind};

use super::heading::{Header, Remark, Target};
use super::locate::{Scout, Stretch, is_numeric};
use super::{Block, Column, Context};
use crate::cell::{Fault, Unit};
use crate::diagnostic::Report;
use crate::diagnostic::words::{self, quote};
use crate::read::{Cell, Content, Position, Sheet};
use crate::schema::header_of;
use crate::{Code, Diagnostic};

/// A header cell that nothing has claimed yet.
struct Unclaimed<'a> {
    cell: Cell<'a>,
    header: Header,
}

/// Gives every column its meaning, or `None` if there is no column of names.
pub(super) fn assign<'a>(
    stretch: Stretch<'a>,
    sheet: &'a Sheet,
    scout: &Scout<'a>,
    context: &Context<'a>,
    report: &mut Report,
) -> Option<Block<'a>> {
    let Stretch { table, header, lines } = stretch;
    let mut block = Block {
        sheet,
        table,
        fields: context.schema.fields(table),
        rules: scout.rules,
        header,
        key: 0,
        from_unreal: false,
        columns: Vec::new(),
        unknown: Vec::new(),
        has_unreadable_header: false,
        lines,
    };
    let (mut cells, mut off) = (Vec::<Unclaimed<'a>>::new(), Vec::new());
    for cell in header.cells() {
        let text = cell.shown();
        let header = scout.header(&text);
        let repeats =
            cell.covered && cells.last().is_some_and(|left| left.cell.content == cell.content);
        let is_error = matches!(cell.content, Content::Error(_));
        if !is_error && (header.is_off() || context.settings.ignores_column(&text)) {
            off.extend((!header.is_notes()).then(|| quote(&text)));
        } else if !repeats {
            cells.push(Unclaimed { cell, header });
        }
    }
    if !off.is_empty() {
        let skipped = format!("{}: {}, switched off", sheet.title(), words::list(off, "and"));
        report.summary.skip(skipped);
    }

    block.key = key(&block, &mut cells, scout, report)?;
    block.from_unreal = header.get(block.key).is_some_and(|cell| cell.text() == Some("---"));
    claim_fields(&mut block, &mut cells, scout, report);
    claim_misspellings(&mut block, &mut cells, scout, report);
    block.columns.sort_by_key(|column| column.index);
    for Unclaimed { cell, .. } in cells {
        match Fault::of_any(&cell).filter(|fault| fault.code != Code::DateValue) {
            Some(Fault { code, complaint, help }) => {
                let problem =
                    Diagnostic::new(code, format!("a header {complaint}")).with_help(help);
                report.add(block.locate(cell.position, problem));
                block.has_unreadable_header = true;
            }
            None => block.unknown.push(cell.position),
        }
    }
    Some(block)
}

fn key(
    block: &Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    scout: &Scout<'_>,
    report: &mut Report,
) -> Option<u32> {
    let rank = |it: &Unclaimed<'_>| scout.key_rank(block.table, &it.cell.shown(), &it.header);
    let Some(best) = cells.iter().filter_map(rank).min() else {
        return guess_key(block, cells, scout, report);
    };
    let mut keys = cells.extract_if(.., |it| rank(it) == Some(best)).map(|it| it.cell.position);
    let first = keys.next()?;
    for again in keys {
        report.add(duplicate(block, "name", [again, first], first));
    }
    Some(first.column)
}

/// The table's first column, if it holds text and no field claims it.
fn guess_key(
    block: &Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    scout: &Scout<'_>,
    report: &mut Report,
) -> Option<u32> {
    let headings = &scout.headings[block.table as usize];
    let fields = Vec::from_iter(cells.iter().filter(|it| headings.field(&it.header).is_some()));
    let first_field = fields.first().map_or(u32::MAX, |it| it.cell.position.column);
    let is_off = |column: u32| {
        block.header.get(column).is_some()
            && cells.iter().all(|it| it.cell.position.column != column)
    };
    let under = || block.lines.iter().take(50).filter(|line| line.cells().nth(1).is_some());
    let used = under().flat_map(|line| line.cells()).map(|cell| cell.position.column);
    let first = used.filter(|&column| column < first_field && !is_off(column)).min();
    let holds_text = |&column: &u32| {
        under()
            .filter_map(|line| line.get(column))
            .any(|it| it.text().is_some() && !is_numeric(&it))
    };

    let (sheet, named) = (block.sheet, block.rules.is_some_and(|rules| rules.key.is_some()));
    let guess = first.filter(holds_text).filter(|_| !named);
    if let Some(column) = guess {
        let column_name = sheet.grid.column_name(column);
        report.summary.assume(format!("{}: {column_name} holds the names", sheet.title()));
    } else if named {
        // The settings' own line is at fault, and is reported.
        report.incomplete = true;
    } else if under().next().is_some() && (scout.named.is_some() || fields.len() > 2) {
        let message = format!("{} has no column of names", quote(&sheet.name));
        let problem =
            Diagnostic::new(Code::MissingColumn, message).with_help("add one headed Name");
        report.add_gap(problem.in_sheet(sheet).of_field("name"));
    }
    cells.retain(|it| Some(it.cell.position.column) != guess);
    guess
}

fn claim_fields(
    block: &mut Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let headings = &scout.headings[block.table as usize];
    // `Accuracy (old)` is the field only if no plainer header is.
    for remarked in [false, true] {
        cells.retain(|Unclaimed { cell, header }| {
            let Some((target, remark)) = headings.field(header) else { return true };
            let taken = block.column(target).map(|column| block.header_cell(column.index));
            if matches!(remark, Remark::Other(_)) && (!remarked || taken.is_some()) {
                return true;
            }
            match taken {
                Some(first) => {
                    let field = block.field(target).name;
                    report.add(duplicate(block, field, [cell.position, first], block.anchor()));
                }
                None => add_column(block, cell, target, &remark, scout, report),
            }
            false
        });
    }
}

fn claim_misspellings(
    block: &mut Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let headings = &scout.headings[block.table as usize];
    cells.retain(|Unclaimed { cell, header }| {
        let meant = headings.misspelled(header, |target| block.column(target).is_none());
        let Some((target, remark)) = meant else { return true };
        let field = block.field(target).name;
        let message =
            format!("the header {} looks like a misspelling of {field}", quote(&cell.shown()));
        let help = format!(
            "did you mean {}? If it is a column of your own, start it with #",
            header_of(field)
        );
        let problem = Diagnostic::new(Code::MisspelledColumn, message).with_help(help);
        report.add(block.locate(cell.position, problem.of_field(field)));
        // It is read as that field, so that its values are checked and none is missed.
        add_column(block, cell, target, &remark, scout, report);
        false
    });
}

fn add_column(
    block: &mut Block<'_>,
    cell: &Cell<'_>,
    target: Target,
    remark: &Remark,
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let mut column = Column { index: cell.position.column, target, unit: None, broken: false };
    set_unit(&mut column, block, cell, remark, scout, report);
    block.columns.push(column);
}

/// Gives a column the unit that its header or its row of units names.
pub(super) fn set_unit(
    column: &mut Column,
    block: &Block<'_>,
    cell: &Cell<'_>,
    remark: &Remark,
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let field = block.field(column.target);
    if !matches!(field.kind, Kind::Number | Kind::Integer) {
        return;
    }
    let own = scout.headings[block.table as usize].units.of_field(&field);
    let (wanted, examples) = own.dimension.describe();
    let complaint = match remark {
        Remark::Unit(unit) if unit.convert(1.0, own).is_none() => {
            format!("is {}, but the field is {wanted}", unit.dimension.describe().0)
        }
        Remark::Unit(unit) if column.unit.is_some_and(|other| other != *unit) => {
            "is not the one in its header".into()
        }
        Remark::Unit(unit) => return column.unit = Some(*unit),
        Remark::Other(text) if name::matches(text, field.unit) => return column.unit = Some(own),
        Remark::Other(text) if own != Unit::PLAIN && !is_harmless(text, &field) => {
            format!("is {}, which is unknown", quote(text))
        }
        Remark::Other(_) | Remark::None => return,
    };
    column.broken = true;
    let problem =
        Diagnostic::new(Code::WrongUnit, format!("the unit of {} {complaint}", field.name))
            .with_help(format!("use {examples}, or define the unit in enfilade.toml"));
    report.add(block.locate(cell.position, problem.of_field(field.name)));
}

/// A remark that cannot be a unit: the field's own range, or a type.
fn is_harmless(remark: &str, field: &Field<'_>) -> bool {
    let bounds = remark.split(['-', '–', '…']).flat_map(|part| part.split(".."));
    let bounds = bounds.flat_map(|part| part.split("to")).map(|bound| bound.trim().parse().ok());
    bounds.eq([Some(field.min), Some(field.max)]) || super::rows::is_type_word(remark)
}

fn duplicate(block: &Block<'_>, field: &str, cells: [Position; 2], anchor: Position) -> Diagnostic {
    let [again, first] = cells.map(|cell| block.sheet.grid.place(cell));
    Diagnostic::new(
        Code::DuplicateColumn,
        format!("{field} is there twice, at {first} and at {again}"),
    )
    .with_help("delete one, or start its header with # to keep it as scratch")
    .of_field(field)
    .at_both(block.sheet, cells, anchor, "first here")
    .labelled("and again here")
}

/// One warning for all of a sheet's columns that hold something and are not read.
pub(super) fn report_unknown(blocks: &[Block<'_>], report: &mut Report) {
    let (mut names, mut first) = (Vec::new(), None);
    for block in blocks {
        let headless = headless_columns(block);
        for position in
            block.unknown.iter().copied().chain(headless.iter().map(|&it| block.header_cell(it)))
        {
            first.get_or_insert((block, position));
            names.push(match block.header.get(position.column) {
                Some(cell) => quote(&cell.shown()),
                None => format!(
                    "{} (which has no header)",
                    block.sheet.grid.column_name(position.column)
                ),
            });
        }
    }
    let Some((block, position)) = first else { return };
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));

    let verb = if names.len() == 1 { "is not a field" } else { "are not fields" };
    let message = format!(
        "{} {verb} of {}, and will not be baked",
        words::list(names, "and"),
        block.table.title()
    );
    let fields = block.fields.iter().enumerate();
    let unset = fields
        .filter(|&(at, it)| it.default.is_some() && block.column(Target::Field(at)).is_none());
    let mut help = String::from("start a header with # if it is scratch");
    if unset.clone().next().is_some() {
        help += &format!(
            "; left at their defaults are {}",
            words::list(unset.map(|(_, it)| it.name), "and")
        );
    }
    report
        .add(block.locate(position, Diagnostic::new(Code::UnknownColumn, message).with_help(help)));
}

/// Columns that have values and no header, inside the table or right beside it. What is further
/// off is scratch work.
fn headless_columns(block: &Block<'_>) -> BTreeSet<u32> {
    let last = block.header.cells().last().map_or(0, |cell| cell.position.column);
    let is_used = |&column: &u32| {
        block.lines.iter().any(|line| line.get(column).is_some_and(|cell| !cell.covered))
    };
    let beside = (!block.sheet.is_csv()).then_some(last.saturating_add(1));
    let blank = (block.key + 1..last).chain(beside).filter(|&it| block.header.get(it).is_none());
    blank.take(32).filter(is_used).collect()
}
