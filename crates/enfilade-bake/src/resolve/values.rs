//! Reads the cells that each row has of its own.

use std::collections::HashMap;

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Line};

use super::bare_lengths::BareLengths;
use super::catalogue::Catalogue;
use super::{Origin, Parent, Rows};
use crate::cell::{CellReader, Value, could_be_value, is_no_parent};
use crate::diagnostic::{Fault, Report};
use crate::field;
use crate::find::{Block, Meaning};
use crate::quantity::Unit;
use crate::schema::{DEFAULT_POOL_TICKETS, DISTANCE, is_optional};
use crate::settings::Settings;

pub(super) fn read(rows: &mut Rows<'_>, catalogue: &Catalogue<'_>, report: &mut Report) {
    let by_key = |choice| (name::key(choice), choice);
    let choices = Vec::from_iter(
        rows.fields.iter().map(|it| HashMap::from_iter(it.choices.lines().map(by_key))),
    );
    let mut bare = BareLengths::default();
    let mut row = 0;
    while let Some(first) = rows.rows.get(row as usize) {
        let Some((block, _)) = first.home else {
            let tickets = field!(Tickets.tickets).position;
            rows.values[tickets].set(row, Value::Number(DEFAULT_POOL_TICKETS), Origin::Default);
            break;
        };
        let readers = Vec::from_iter(block.columns.iter().filter_map(|column| {
            let Meaning::Field(field) = column.meaning else { return None };
            let reader = reader(block, field, column.unit, rows.settings);
            Some((column, field, CellReader { choices: Some(&choices[field]), ..reader }))
        }));
        for &line in &block.lines {
            rows.rows[row as usize].parent =
                read_parent(rows, row, (block, line), catalogue, report);
            for (column, field, reader) in &readers {
                let mut cells = block.cells_of(line, column);
                let Some(cell) = cells.next() else {
                    // Unreal writes an empty list or map as nothing, which must not become the default.
                    let may_be_empty = !reader.field.kind.is_scalar() && !is_optional(reader.field);
                    if block.from_unreal
                        && may_be_empty
                        && block.column(Meaning::Inherits).is_none()
                    {
                        let empty = Cell::typed(block.anchor(), "()");
                        if let Ok((empty, _)) = reader.read(&empty, catalogue) {
                            rows.values[*field].set(row, empty, Origin::Cell(row));
                        }
                    }
                    continue;
                };
                let read = if reader.field.may_continue {
                    reader.read_cells(&Vec::from_iter([cell].into_iter().chain(cells)), catalogue)
                } else {
                    reader.read(&cell, catalogue).map_err(|fault| (fault, cell.position))
                };
                let value = match read {
                    _ if column.broken => Value::Broken,
                    Ok((Value::Blank, _)) => continue,
                    Ok((value, true)) => bare.check(value, rows, row, reader, *field, report),
                    Ok((value, _)) => value,
                    Err((mut fault, position)) => {
                        let is_needed = reader.field.custom || reader.field.default.is_none();
                        if !is_needed && !could_be_value(&cell, reader.field) {
                            fault.help += ". If the column is your own, start its header with #";
                        }
                        report.add(rows.locate_cell(row, position, reader.field.name, fault));
                        Value::Broken
                    }
                };
                rows.values[*field].set(row, value, Origin::Cell(row));
            }
            row += 1;
        }
    }
}

pub fn reader<'a>(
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
        bare_length: settings.bare_unit(&DISTANCE),
        notation: block.notation,
        from_unreal: block.from_unreal,
        choices: None,
    }
}

fn read_parent(
    rows: &Rows<'_>,
    row: u32,
    (block, line): (&Block<'_>, Line<'_>),
    catalogue: &Catalogue<'_>,
    report: &mut Report,
) -> Parent {
    let cell = block.column(Meaning::Inherits).and_then(|column| line.get(column.index));
    let Some(cell) = cell.filter(|cell| !cell.text().is_some_and(is_no_parent)) else {
        return Parent::None;
    };
    match Fault::of_any(&cell).map_or_else(|| catalogue.lookup(rows.table, &cell.label()), Err) {
        Ok(parent) => parent.map_or(Parent::Broken, Parent::Row),
        Err(fault) => {
            report.add(rows.locate_own(row, Meaning::Inherits, rows.blame(row, "inherits", fault)));
            Parent::Broken
        }
    }
}
