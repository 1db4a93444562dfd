//! xlsx and xlsm. calamine streams the values, since asking it for a sheet's range would allocate
//! all its rectangle. What it does not give is read beside it, in `extras.rs`.

mod conditional;
mod extras;
mod package;
mod rich_text;
mod shares;
mod tables;

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use calamine::{Reader, Style, Xlsx, XlsxError};
use rayon::prelude::*;

use super::book::bind;
use super::styles::Styles;
use super::values::wanted_sheets;
use super::{Reading, Refusal};
use crate::formula::Page;
use crate::{Grid, Marks, Sheet};
pub(super) use conditional::ConditionalRules;
use extras::FileExtras;

type ShareReader = Xlsx<Cursor<Vec<u8>>>;

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let bytes = reading.bytes;
    let shares = shares::divide(bytes, shares::count(bytes)?)?;
    let has_extras = shares.par_iter().any(|share| extras::are_in(share));
    let opened = shares.into_par_iter().map(|share| Xlsx::new(Cursor::new(share)));
    let mut shares: Vec<ShareReader> =
        opened.collect::<Result<_, _>>().map_err(Refusal::damaged)?;
    let names = wanted_sheets(shares[0].sheets_metadata(), reading);
    let (all, styles) = (shares[0].sheet_names(), OnceLock::new());
    let mut read = |names: &[String]| {
        let (extras, grids) = rayon::join(
            || if has_extras { extras::read(bytes, names) } else { Ok(FileExtras::default()) },
            || read_grids(&mut shares, names, &styles),
        );
        let FileExtras { sheets, definitions } = extras?;
        let mut extras = sheets.into_iter();
        let pages = names.iter().zip(grids.map_err(Refusal::damaged)?).map(|(name, grid)| {
            extras.next().unwrap_or_default().page(name, grid, styles.get().cloned())
        });
        Ok::<(Vec<Page>, _), Refusal>((pages.collect(), definitions))
    };
    let (pages, definitions) = read(&names)?;
    Ok(bind(pages, definitions, |used| {
        let names =
            Vec::from_iter(all.iter().filter(|name| used.contains(&name.to_lowercase())).cloned());
        Ok(read(&names)?.0)
    }))
}

/// Reads the shares of some sheets side by side, and joins them up.
fn read_grids(
    shares: &mut [ShareReader],
    sheets: &[String],
    styles: &OnceLock<Arc<Styles>>,
) -> Result<Vec<Grid>, XlsxError> {
    let of_each_share = shares.par_iter_mut().map(|share| {
        sheets.iter().map(|sheet| read_values(share, sheet, styles)).collect::<Result<Vec<_>, _>>()
    });
    let mut of_each_share = of_each_share.collect::<Result<Vec<_>, _>>()?.into_iter();
    let mut grids = of_each_share.next().unwrap_or_default();
    for later in of_each_share {
        grids.par_iter_mut().zip(later).for_each(|(grid, rows)| grid.append(&rows));
    }
    Ok(grids)
}

fn read_values(
    workbook: &mut ShareReader,
    sheet: &str,
    styles: &OnceLock<Arc<Styles>>,
) -> Result<Grid, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    // All sheets share them, but calamine gives them out only with a sheet.
    let mut filler = styles
        .get_or_init(|| Styles::new(cells.styles().iter().map(format_and_marks)).into())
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
