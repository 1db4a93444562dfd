//! Reads the cells that each row has of its own.

use std::rc::Rc;

use enfilade_runtime::name;
use enfilade_runtime::tables::Kind;

use super::bare_lengths::{BareLengths, is_odd};
use super::doubts::warn_if_struck;
use super::names::Catalogue;
use super::{Origin, Parent, Rows};
use crate::cell::{CellReader, Value, is_no_parent};
use crate::diagnostic::{Code, Diagnostic, Fault, Report, words};
use crate::find::{Block, Meaning};
use crate::quantity::{Notation, Unit};
use crate::settings::{Setting, Settings};
use crate::sheet::{Cell, Content, Line, Look};

pub(super) const DEFAULT_POOL_TICKETS: f64 = 2.0;

/// The value that the settings give to the blank cells of one field on one sheet.
pub(super) struct StandIn {
    pub sheet: usize,
    pub field: usize,
    pub value: Value,
}

pub(super) fn read(
    rows: &mut Rows<'_>,
    catalogue: &Catalogue,
    report: &mut Report,
) -> Vec<StandIn> {
    let (mut stand_ins, mut bare) = (Vec::new(), BareLengths::default());
    let mut row = 0;
    while let Some(first) = rows.rows.get(row as usize) {
        let Some((block, _)) = first.home else {
            let tickets = rows.position("tickets");
            rows.slots[tickets].set(row, Value::Number(DEFAULT_POOL_TICKETS), Origin::Default);
            break;
        };
        if stand_ins.last().is_none_or(|it: &StandIn| it.sheet != block.sheet.number) {
            read_stand_ins(rows, block, catalogue, &mut stand_ins, report);
        }
        let readers = Vec::from_iter(block.columns.iter().filter_map(|column| {
            let Meaning::Field(field) = column.meaning else { return None };
            Some((column, field, reader(block, field, column.unit, rows.settings)))
        }));
        let any_struck = block.sheet.grid.looks.iter().any(|look| look.struck);
        for &line in &block.lines {
            rows.rows[row as usize].parent =
                read_parent(rows, row, (block, line), catalogue, report);
            if any_struck {
                warn_if_struck(rows, row, (block, line), report);
            }
            for (column, field, reader) in &readers {
                let Some(cell) = line.get(column.index) else {
                    // Unreal writes an empty map as nothing, which must not become the default.
                    if block.from_unreal
                        && reader.field.kind == Kind::Weights
                        && block.column(Meaning::Inherits).is_none()
                    {
                        rows.slots[*field].set(row, Value::List(Rc::default()), Origin::Cell(row));
                    }
                    continue;
                };
                let value = match reader.read(&cell, catalogue) {
                    _ if column.broken => Value::Broken,
                    Ok((Value::Blank, _)) => continue,
                    Ok((Value::Number(number), true)) => {
                        bare.check(number, rows, row, reader, *field, report)
                    }
                    Ok((value, _)) => value,
                    Err(fault) => {
                        let problem = rows.blame(row, reader.field.name, fault);
                        report.add(rows.locate_own(row, column.meaning, problem));
                        Value::Broken
                    }
                };
                rows.slots[*field].set(row, value, Origin::Cell(row));
            }
            row += 1;
        }
    }
    stand_ins
}

fn reader<'a>(
    block: &'a Block<'a>,
    field: usize,
    header_unit: Option<Unit>,
    settings: &'a Settings,
) -> CellReader<'a> {
    let field = &block.fields[field];
    let unit = settings.units.of_field(field);
    CellReader {
        field,
        units: &settings.units,
        unit,
        header_unit,
        bare_unit: settings.bare_unit(field),
        notation: block.notation,
        hides_percent: block.sheet.hides_percent,
        from_unreal: block.from_unreal,
    }
}

fn read_parent(
    rows: &Rows<'_>,
    row: u32,
    (block, line): (&Block<'_>, Line<'_>),
    catalogue: &Catalogue,
    report: &mut Report,
) -> Parent {
    let cell = block.column(Meaning::Inherits).and_then(|column| line.get(column.index));
    let Some(cell) = cell.filter(|cell| !cell.text().is_some_and(is_no_parent)) else {
        return Parent::None;
    };
    match Fault::of_any(&cell).map_or_else(|| catalogue.lookup(rows.table, &cell.shown()), Err) {
        Ok(parent) => parent.map_or(Parent::Broken, Parent::Row),
        Err(fault) => {
            report.add(rows.locate_own(row, Meaning::Inherits, rows.blame(row, "inherits", fault)));
            Parent::Broken
        }
    }
}

/// The setting that stands in for a block's blank cells of a field.
pub(super) fn stand_in<'a>(block: &Block<'a>, field: usize) -> Option<&'a Setting<String>> {
    let mut defaults = block.rules?.defaults.iter();
    defaults
        .find(|(own, _)| name::matches(own, block.fields[field].name))
        .map(|(_, setting)| setting)
}

fn read_stand_ins(
    rows: &mut Rows<'_>,
    block: &Block<'_>,
    catalogue: &Catalogue,
    stand_ins: &mut Vec<StandIn>,
    report: &mut Report,
) {
    for field in 0..block.fields.len() {
        let Some(setting) = stand_in(block, field) else { continue };
        let content = Content::Text(&setting.value);
        let cell = Cell { position: block.anchor(), content, look: Look::plain(), covered: false };
        let reader = CellReader {
            notation: Notation::Workbook,
            ..reader(block, field, None, rows.settings)
        };
        let value = reader.read(&cell, catalogue).and_then(|read| {
            let length_unit = rows.settings.length_unit.as_ref().map(|(name, _)| name.as_str());
            let header_unit = block.column(Meaning::Field(field)).and_then(|column| column.unit);
            match read {
                (Value::Number(number), true)
                    if number != 0.0
                        && (header_unit.is_some_and(|it| it != reader.bare_unit)
                            || is_odd(number, block, &reader, length_unit)) =>
                {
                    let help = format!(
                        "give it one, in quotes: \"{} {}\"",
                        words::number(number),
                        reader.field.unit
                    );
                    Err(Fault::new(
                        Code::AmbiguousUnit,
                        "has no unit, and could be in more than one",
                        help,
                    ))
                }
                (value, _) => Ok(value),
            }
        });
        let value = value.unwrap_or_else(|fault| {
            let message = format!("the default for {} {}", reader.field.name, fault.complaint);
            let problem = Diagnostic::new(fault.code, message).with_help(fault.help);
            report.add(rows.settings.locate(setting.offset, problem.of_field(reader.field.name)));
            Value::Broken
        });
        if !matches!(value, Value::Blank | Value::Dash) {
            rows.slots[field].open();
            stand_ins.push(StandIn { sheet: block.sheet.number, field, value });
        }
    }
}
