//! xlsx and xlsm, streamed: asking calamine for a sheet's range would allocate all its rectangle.

use std::io::Cursor;
use std::thread;

use calamine::{
    DataRef, Dimensions, Reader, SheetType, Style, Xlsx, XlsxError, XlsxFormulaMetadata,
};

use super::archive::Survey;
use super::{Reading, Refusal};
use crate::sheet::{Area, Content, Grid, Look, Position, Sheet, limits};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What the pass over values cannot see.
#[derive(Default)]
struct Extras {
    uncalculated: Vec<(Position, String)>,
    merged: Vec<Area>,
}

pub(super) fn read(reading: &mut Reading<'_>, survey: Survey) -> Result<Vec<Sheet>, Refusal> {
    let bytes = &reading.input.bytes[..];
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let names = &wanted_sheets(workbook.sheets_metadata(), reading);

    let (grids, extras) = thread::scope(|scope| {
        let needed = survey.formulas || survey.merges;
        let extras = needed.then(|| scope.spawn(move || read_extras(bytes, names, survey)));
        let grids: Result<Vec<Grid>, _> =
            names.iter().map(|name| read_values(&mut workbook, name)).collect();
        (grids, extras.map_or(Ok(Ok(Vec::new())), |thread| thread.join()))
    });
    let extras = extras.map_err(|_| Refusal::damaged("its formulas make no sense"))?;
    let mut extras = extras.map_err(Refusal::damaged)?.into_iter();

    let sheets = names.iter().zip(grids.map_err(Refusal::damaged)?).map(|(name, mut grid)| {
        let Extras { uncalculated, merged } = extras.next().unwrap_or_default();
        for (position, formula) in uncalculated {
            grid.push(position, Content::Formula(&formula), 0);
        }
        grid.finish(&merged);
        Sheet::new(name, grid)
    });
    Ok(sheets.collect())
}

/// The worksheets that are switched on, hidden or not.
pub(super) fn wanted_sheets(sheets: &[calamine::Sheet], reading: &mut Reading<'_>) -> Vec<String> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| sheet.name.clone()).filter(|name| reading.wants(name)).collect()
}

fn read_values(workbook: &mut Workbook<'_>, sheet: &str) -> Result<Grid, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut grid = Grid::default();
    grid.looks = cells.styles().iter().map(look_of).collect();
    while !grid.overflowed
        && let Some((cell, style)) = cells.next_cell_with_style_id()?
    {
        push(&mut grid, cell.get_position().into(), cell.get_value(), style);
    }
    Ok(grid)
}

fn look_of(style: &Style) -> Look {
    let format = style.number_format.as_ref().map_or("General", |format| &format.format_code);
    let struck = style.font.as_ref().is_some_and(|font| font.has_strikethrough());
    Look { struck, ..Look::of_format(format) }
}

/// Adds a value from any of calamine's readers.
pub(super) fn push(grid: &mut Grid, position: Position, value: &DataRef<'_>, style: usize) {
    let described;
    let content = match value {
        DataRef::Empty => return,
        DataRef::Float(number) => Content::Number(*number),
        DataRef::Int(number) => Content::Number(*number as f64),
        DataRef::Bool(flag) => Content::Flag(*flag),
        DataRef::String(text) => Content::Text(text),
        DataRef::SharedString(text) => Content::Text(text),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Content::Date(text),
        // calamine takes the letters of an unquoted unit, as in `0.00s`, for a date's.
        DataRef::DateTime(date) if grid.looks.get(style).is_some_and(|it| it.suffix.is_some()) => {
            Content::Number(date.as_f64())
        }
        DataRef::DateTime(date) => {
            described = describe(date);
            Content::Date(&described)
        }
        DataRef::Error(error) => {
            described = error.to_string();
            Content::Error(&described)
        }
    };
    grid.push(position, content, style);
}

fn describe(date: &calamine::ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    if !(0.0..LAST_DAY).contains(&date.as_f64()) {
        return "########".into();
    }
    match date.to_ymd_hms_milli() {
        (_, _, _, hour, minute, second, _) if date.as_f64() < 1.0 => {
            format!("{hour}:{minute:02}:{second:02}")
        }
        (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
    }
}

fn read_extras(bytes: &[u8], sheets: &[String], survey: Survey) -> Result<Vec<Extras>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut all = Vec::new();
    for sheet in sheets {
        let mut extras = Extras::default();
        if survey.formulas {
            extras.uncalculated = uncalculated(&mut workbook, sheet, survey.placeholders)?;
        }
        if survey.merges {
            extras.merged = areas(workbook.merge_cells_by_sheet_name(sheet)?);
        }
        all.push(extras);
    }
    Ok(all)
}

pub(super) fn areas(merged: Vec<Dimensions>) -> Vec<Area> {
    merged.iter().map(|area| Area { first: area.start.into(), last: area.end.into() }).collect()
}

fn uncalculated(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    placeholders: bool,
) -> Result<Vec<(Position, String)>, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut found = Vec::new();
    while found.len() < limits::CELLS
        && let Some(cell) = cells.next_cell_with_formula_metadata()?
    {
        let unsaved =
            cell.value == DataRef::Empty || placeholders && cell.value == DataRef::Float(0.0);
        let text = match cell.formula.filter(|_| unsaved) {
            Some(XlsxFormulaMetadata::Normal { formula, .. }) => formula,
            Some(XlsxFormulaMetadata::Shared { formula, .. }) => formula,
            Some(_) => "…".into(),
            None => continue,
        };
        found.push((cell.pos.into(), text));
    }
    Ok(found)
}
