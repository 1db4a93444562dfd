//! xlsx and xlsm. calamine streams the values, since asking it for a sheet's range would allocate
//! all its rectangle. What it does not give is read beside it, on a second thread.

mod conditional;
mod extras;
mod package;
mod rich_text;

use std::io::Cursor;
use std::thread;

use calamine::{Reader, Style, Xlsx, XlsxError};

use super::formula::{SheetWithLinks, mark_blank_links};
use super::styles::Styles;
use super::values::wanted_sheets;
use super::{Reading, Refusal};
use crate::{Grid, Marks, Sheet};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(reading: &mut Reading<'_>, has_extras: bool) -> Result<Vec<Sheet>, Refusal> {
    let bytes = reading.bytes;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let names = wanted_sheets(workbook.sheets_metadata(), reading);
    let sheets = read_sheets(&mut workbook, bytes, &names, has_extras)?;
    Ok(mark_blank_links(sheets, |missing| {
        let mut names = workbook.sheet_names();
        names.retain(|name| missing.contains(&name.to_lowercase()));
        read_sheets(&mut workbook, bytes, &names, has_extras).unwrap_or_default()
    }))
}

fn read_sheets(
    workbook: &mut Workbook<'_>,
    bytes: &[u8],
    names: &[String],
    has_extras: bool,
) -> Result<Vec<SheetWithLinks>, Refusal> {
    let (grids, extras) = thread::scope(|scope| {
        let extras = has_extras.then(|| scope.spawn(|| extras::read(bytes, names)));
        let mut styles = None;
        let grids: Result<Vec<Grid>, _> =
            names.iter().map(|name| read_values(workbook, name, &mut styles)).collect();
        (grids, extras.map_or(Ok(Ok(Vec::new())), |thread| thread.join()))
    });
    let mut extras =
        extras.map_err(|_| Refusal::damaged("its formulas make no sense"))??.into_iter();
    let sheets = names.iter().zip(grids.map_err(Refusal::damaged)?);
    Ok(sheets.map(|(name, grid)| extras.next().unwrap_or_default().apply(name, grid)).collect())
}

fn read_values(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    styles: &mut Option<Styles>,
) -> Result<Grid, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    // All sheets share them, but calamine gives them out only with a sheet.
    let mut filler = styles
        .get_or_insert_with(|| Styles::new(cells.styles().iter().map(format_and_marks)))
        .filler();
    while !filler.grid.overflowed
        && let Some((cell, style)) = cells.next_cell_with_style_id()?
    {
        filler.push(cell.get_position().into(), cell.get_value(), style);
    }
    Ok(filler.grid)
}

fn format_and_marks(style: &Style) -> (Option<&str>, Marks) {
    let struck = style.font.as_ref().is_some_and(|font| font.has_strikethrough());
    (style.number_format.as_ref().map(|format| &*format.format_code), Marks::STRUCK.when(struck))
}
