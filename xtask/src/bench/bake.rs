//! A whole bake, against one bare streaming pass of calamine over the same bytes.

use std::hint::black_box;
use std::io::Cursor;

use calamine::{Reader, Xlsx, XlsxError};
use enfilade_bake::{Input, Options, bake};

use super::workbooks::workbook;
use super::{Goal, cost, race};
use crate::Result;

pub(super) fn run() -> Result {
    for (rows, goal) in [(10_000, Goal::AtMost(4.0)), (100_000, Goal::None)] {
        let inputs = [Input::new("enemies.xlsx", workbook(rows)?)];
        let options = Options::default();
        bake(&inputs, &options).baked.ok_or("the workbook does not bake")?;
        stream(&inputs[0].bytes)?;
        let times = race(7, || bake(&inputs, &options), || stream(&inputs[0].bytes));
        cost(&format!("bake, {rows} rows"), times, goal);
    }
    Ok(())
}

fn stream(bytes: &[u8]) -> std::result::Result<(), XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for name in workbook.sheet_names() {
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        while let Some(cell) = cells.next_cell()? {
            black_box(cell);
        }
    }
    Ok(())
}
