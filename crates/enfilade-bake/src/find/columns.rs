//! What each column under a header is: the names, a field, scratch, or a mistake.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind};

use super::heading::{Header, Meaning, Remark};
use super::locate::{Scout, Stretch};
use super::preamble::is_type_word;
use super::{Block, Column, Context, key};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::quantity::{Notation, Unit};
use crate::schema::header_of;
use crate::sheet::{Cell, Content, Position, Sheet};

/// A header cell that nothing has claimed yet.
pub(super) struct Unclaimed<'a> {
    pub cell: Cell<'a>,
    pub header: Header,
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
        notation: Notation::Workbook,
        columns: Vec::new(),
        unknown: Vec::new(),
        has_unreadable_header: false,
        lines,
    };
    let (mut cells, mut off) = (Vec::<Unclaimed<'a>>::new(), Vec::new());
    for cell in header.cells() {
        let text = cell.shown();
        let header = scout.header(&text);
        let repeats = cell.covered
            && cells.last().is_some_and(|left| left.cell.content == cell.content)
            && block
                .lines
                .iter()
                .all(|line| line.get(cell.position.column).is_none_or(|it| it.covered));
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

    block.key = key::claim(&block, &mut cells, scout, report)?;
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
            let Some((meaning, remark)) = headings.field(header) else { return true };
            let taken = block.column(meaning).map(|column| block.header_cell(column.index));
            if matches!(remark, Remark::Other(_)) && (!remarked || taken.is_some()) {
                return true;
            }
            match taken {
                Some(first) => {
                    let field = block.field(meaning).name;
                    report.add(duplicate(block, field, [cell.position, first], block.anchor()));
                }
                None => add_column(block, cell, meaning, &remark, scout, report),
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
        let meant = headings.misspelled(header, |meaning| block.column(meaning).is_none());
        let Some((meaning, remark)) = meant else { return true };
        let field = block.field(meaning).name;
        let message =
            format!("the header {} looks like a misspelling of {field}", quote(&cell.shown()));
        let help = format!(
            "did you mean {}? If it is a column of your own, start it with #",
            header_of(field)
        );
        let problem = Diagnostic::new(Code::MisspelledColumn, message).with_help(help);
        report.add(block.locate(cell.position, problem.of_field(field)));
        // It is read as that field, so that its values are checked and none is missed.
        add_column(block, cell, meaning, &remark, scout, report);
        false
    });
}

fn add_column(
    block: &mut Block<'_>,
    cell: &Cell<'_>,
    meaning: Meaning,
    remark: &Remark,
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let mut column = Column { index: cell.position.column, meaning, unit: None, broken: false };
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
    let field = block.field(column.meaning);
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
    bounds.eq([Some(field.min), Some(field.max)]) || is_type_word(remark)
}

pub(super) fn duplicate(
    block: &Block<'_>,
    field: &str,
    cells: [Position; 2],
    anchor: Position,
) -> Diagnostic {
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
