//! xls and xlsb. calamine gives their values and merged cells, but not their formatting.

use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, Reader, Xls, XlsError, XlsOptions, Xlsb, XlsbError};

use super::values::{push, wanted_sheets};
use super::{Reading, Refusal};
use crate::{Area, Formatting, Grid, Position, Sheet};

/// An xls file is loaded whole, with the blank cells between those that hold something.
const XLS_CELLS: usize = 4_000_000;

pub(super) fn read_xls(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let refuse = |error: XlsError| match error {
        XlsError::Password => Refusal::password(),
        XlsError::CellLimitExceeded { .. } => Refusal {
            help: "save it as .xlsx, or delete the stray cells far from the table",
            ..Refusal::too_large("spans more than the 4 million cells that an .xls file may")
        },
        error => Refusal::damaged(error),
    };
    let mut options = XlsOptions::default();
    options.max_cells = XLS_CELLS;
    let mut workbook =
        Xls::new_with_options(Cursor::new(reading.bytes), options).map_err(refuse)?;

    let mut sheets = Vec::new();
    for name in wanted_sheets(workbook.sheets_metadata(), reading) {
        let (range, mut grid) = (workbook.worksheet_range(&name).map_err(refuse)?, Grid::default());
        // Positions in a range are relative to its start.
        let (top, left) = range.start().unwrap_or_default();
        for (line, column, value) in range.used_cells() {
            let position = Position { line: top + line as u32, column: left + column as u32 };
            push(&mut grid, position, &borrow(value), Formatting::default());
        }
        grid.finish(&areas(workbook.merge_cells_by_sheet_name(&name).map_err(refuse)?));
        sheets.push(Sheet { hides_percent: true, ..Sheet::new(&name, grid) });
    }
    note_what_is_hidden(reading);
    Ok(sheets)
}

fn areas(merged: Vec<Dimensions>) -> Vec<Area> {
    merged.iter().map(|area| Area { first: area.start.into(), last: area.end.into() }).collect()
}

fn borrow(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::DateTimeIso(text) | Data::DurationIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

pub(super) fn read_xlsb(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let mut workbook = Xlsb::new(Cursor::new(reading.bytes)).map_err(Refusal::damaged)?;
    let names = wanted_sheets(workbook.sheets_metadata(), reading);
    let sheets = names.iter().map(|name| {
        let mut grid = Grid::default();
        let mut cells = workbook.worksheet_cells_reader(name)?;
        while !grid.overflowed
            && let Some(cell) = cells.next_cell()?
        {
            push(&mut grid, cell.get_position().into(), cell.get_value(), Formatting::default());
        }
        drop(cells);
        grid.finish(&areas(workbook.merge_cells_by_sheet_name(name)?));
        Ok(Sheet { hides_percent: true, ..Sheet::new(name, grid) })
    });
    let sheets = sheets.collect::<Result<_, XlsbError>>().map_err(Refusal::damaged)?;
    note_what_is_hidden(reading);
    Ok(sheets)
}

fn note_what_is_hidden(reading: &mut Reading<'_>) {
    let file = reading.file;
    reading.guide.assume(format!(
        "{file} has no units in its number formats and no strike-through: this type of file hides both"
    ));
}
