//! xlsx and xlsm. calamine streams the values, since asking it for a sheet's range would allocate
//! all its rectangle. What it does not give is read beside it, on a second thread.

mod conditional;
mod extras;
mod package;
mod rich_text;
mod tables;

use std::io::Cursor;
use std::sync::Arc;
use std::thread;

use calamine::{Reader, Style, Xlsx, XlsxError};

use super::book::bind;
use super::styles::Styles;
use super::values::wanted_sheets;
use super::{Reading, Refusal};
use crate::formula::Page;
use crate::{Grid, Marks, Sheet};
pub(super) use conditional::ConditionalRules;
use extras::FileExtras;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(reading: &mut Reading<'_>, has_extras: bool) -> Result<Vec<Sheet>, Refusal> {
    let bytes = reading.bytes;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let names = wanted_sheets(workbook.sheets_metadata(), reading);
    let (all, mut styles) = (workbook.sheet_names(), None);
    let mut read = |names: &[String]| {
        let (grids, extras) = thread::scope(|scope| {
            let extras = has_extras.then(|| scope.spawn(|| extras::read(bytes, names)));
            let grids: Result<Vec<Grid>, _> =
                names.iter().map(|name| read_values(&mut workbook, name, &mut styles)).collect();
            (grids, extras.map_or(Ok(Ok(FileExtras::default())), |thread| thread.join()))
        });
        let FileExtras { sheets, definitions } =
            extras.map_err(|_| Refusal::damaged("its formulas make no sense"))??;
        let mut extras = sheets.into_iter();
        let grids = names.iter().zip(grids.map_err(Refusal::damaged)?);
        let pages = grids
            .map(|(name, grid)| extras.next().unwrap_or_default().page(name, grid, styles.clone()));
        Ok::<(Vec<Page>, _), Refusal>((pages.collect(), definitions))
    };
    let (pages, definitions) = read(&names)?;
    Ok(bind(pages, definitions, |used| {
        let names =
            Vec::from_iter(all.iter().filter(|name| used.contains(&name.to_lowercase())).cloned());
        Ok(read(&names)?.0)
    }))
}

fn read_values(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    styles: &mut Option<Arc<Styles>>,
) -> Result<Grid, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    // All sheets share them, but calamine gives them out only with a sheet.
    let mut filler = styles
        .get_or_insert_with(|| Styles::new(cells.styles().iter().map(format_and_marks)).into())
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
