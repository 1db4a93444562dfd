//! The one place that speaks to IronCalc. It is given only the formulas that are wanted, and the
//! cells that they use.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use ironcalc_base::Model;
use ironcalc_base::expressions::token::{Error, get_error_by_english_name};
use ironcalc_base::types::{Cell, FormulaValue};

use super::compile::page_name;
use super::{CellId, Obstacle, Workbook};
use crate::Stored;
use crate::text::significant;

/// The engine recurses, with large frames, into each function and operator of a formula.
const STACK_BYTES: usize = 256 << 20;

/// Calculates some formulas, given as their cells and their compiled texts. Any other cell holds
/// what `given` has for it, or else what was saved.
pub(super) fn run(
    book: &Workbook,
    formulas: &[(CellId, &str)],
    given: &HashMap<CellId, Stored>,
) -> Vec<Result<Stored, Obstacle>> {
    let calculate = || {
        let mut model = load(book, formulas, given)?;
        model.evaluate();
        Some(formulas.iter().map(|&(cell, _)| result(&model, cell)).collect())
    };
    let results = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let guarded = || catch_unwind(AssertUnwindSafe(calculate)).ok()?;
        thread.spawn_scoped(scope, guarded).ok()?.join().ok()?
    });
    results.unwrap_or_else(|| vec![Err(Obstacle::Other("the calculation failed")); formulas.len()])
}

fn place(cell: CellId) -> (i32, i32) {
    (cell.position.line as i32 + 1, cell.position.column as i32 + 1)
}

fn load(
    book: &Workbook,
    formulas: &[(CellId, &str)],
    given: &HashMap<CellId, Stored>,
) -> Option<Model<'static>> {
    let mut loaded = Model::new_empty("", "en", "UTC", "en").ok()?.workbook;
    let blank = loaded.worksheets.pop()?;
    for page in 0..book.pages.len() {
        let mut sheet = blank.clone();
        (sheet.name, sheet.sheet_id) = (page_name(page), page as u32 + 1);
        loaded.worksheets.push(sheet);
    }

    let mut put = |cell: CellId, value: Stored| {
        let value = match value {
            Stored::Blank => Cell::EmptyCell { s: 0 },
            Stored::Number(number) => Cell::new_number(number, 0),
            Stored::Flag(flag) => Cell::new_boolean(flag, 0),
            Stored::Error(error) => {
                Cell::new_error(get_error_by_english_name(&error).unwrap_or(Error::ERROR), 0)
            }
            Stored::Text(text) => {
                loaded.shared_strings.push(text);
                Cell::new_string(loaded.shared_strings.len() as i32 - 1, 0)
            }
        };
        let (row, column) = place(cell);
        loaded.worksheets[cell.page].sheet_data.set_cell(row, column, value);
    };
    for (page, columns) in columns_used(book, formulas) {
        let cells = book.pages[page].grid.all_stored(|position| {
            columns
                .get(position.column as usize)
                .is_some_and(|lines| lines.contains(&position.line))
        });
        cells.for_each(|(position, value)| put(CellId { page, position }, value));
    }
    given.iter().for_each(|(&cell, value)| put(cell, value.clone()));

    let mut numbers = HashMap::new();
    for &(cell, text) in formulas {
        let (sheet, (row, column)) = (&mut loaded.worksheets[cell.page], place(cell));
        let number = *numbers.entry((cell.page, text.as_ptr())).or_insert_with(|| {
            sheet.shared_formulas.push(text.into());
            sheet.shared_formulas.len() as i32 - 1
        });
        sheet.sheet_data.set_cell(row, column, Cell::new_formula(number, 0));
    }
    Model::from_workbook(loaded, "en").ok()
}

/// For each page and each of its columns, the lines from the first that is used to the last.
fn columns_used(
    book: &Workbook,
    formulas: &[(CellId, &str)],
) -> BTreeMap<usize, Vec<std::ops::Range<u32>>> {
    let mut used = BTreeMap::new();
    for (page, area) in formulas.iter().flat_map(|&(cell, _)| book.areas(cell)) {
        let width = book.pages[page].grid.end().column as usize + 1;
        let columns = used.entry(page).or_insert_with(|| vec![0..0; width]);
        let columns = columns.iter_mut().take(area.last.column as usize + 1);
        for lines in columns.skip(area.first.column as usize) {
            let start =
                if lines.end == 0 { area.first.line } else { lines.start.min(area.first.line) };
            *lines = start..lines.end.max(area.last.line + 1);
        }
    }
    used
}

fn result(model: &Model<'_>, cell: CellId) -> Result<Stored, Obstacle> {
    let (row, column) = place(cell);
    let cell = model.workbook.worksheets[cell.page].cell(row, column);
    let Some(Cell::CellFormula { v: value, .. }) = cell.as_deref() else {
        return Err(Obstacle::Array);
    };
    match value {
        FormulaValue::Number(number) => Ok(Stored::Number(significant(*number))),
        FormulaValue::Boolean(flag) => Ok(Stored::Flag(*flag)),
        FormulaValue::Text(text) => Ok(Stored::Text(text.clone())),
        FormulaValue::Error { ei: error @ (Error::DIV | Error::NA), .. } => {
            Ok(Stored::Error(error.to_string()))
        }
        FormulaValue::Error { ei: Error::CIRC, .. } | FormulaValue::Unevaluated => {
            Err(Obstacle::Circle)
        }
        // Spreadsheets differ on these, as over which texts count as numbers.
        FormulaValue::Error { ei: error, .. } => Err(Obstacle::Error(error.to_string())),
    }
}
