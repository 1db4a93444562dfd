//! The formulas behind a row's values, and the cells that they come from.

use std::collections::HashSet;

use enfilade_bake::sources::{Row, Sources};
use enfilade_bake::{Table, words};
use enfilade_sheet::Stored;
use enfilade_sheet::formula::{Calculation, CellId};

use crate::figures::short_value;

/// For one value. A chain of formulas may be as long as its sheet.
const MOST_CELLS: usize = 12;

/// For each value that is a formula's, a line for it and one for each cell that it comes from: what
/// it is, its cell, its value and any formula.
pub(super) fn lines(table: &Table, row: &Row, sources: &Sources) -> Vec<[String; 4]> {
    let mut lines = Vec::new();
    for value in row.values() {
        let Some(spot) = sources.origin(table, row, value) else { continue };
        let Some((calculation, cell)) =
            sources.cell_at(&spot).filter(|(it, cell)| it.book.formula(*cell).is_some())
        else {
            continue;
        };
        let book = &calculation.book;
        let (mut waiting, mut seen) = (vec![(0, Ok(cell))], HashSet::new());
        while let Some((depth, operand)) = waiting.pop() {
            let indent = "· ".repeat(depth);
            let cell = match operand {
                _ if seen.len() == MOST_CELLS => {
                    lines.push([format!("{indent}…"), String::new(), String::new(), String::new()]);
                    break;
                }
                _ if !seen.insert(operand.clone()) => continue,
                Ok(cell) => cell,
                Err(range) => {
                    lines.push([format!("{indent}a range"), range, String::new(), String::new()]);
                    continue;
                }
            };
            let read = sources.read_at(&book.spot(&spot.file, cell));
            let name = match (book.name_of(cell), read) {
                _ if depth == 0 => value.field.to_string(),
                (Some(defined), _) => defined.name.clone(),
                (None, Some((_, row, value))) => format!("{}.{}", row.name, value.field),
                (None, None) => "a cell".into(),
            };
            let formula = book
                .formula(cell)
                .map(|formula| words::shorten(&formula.shown(cell.position), 120));
            lines.push([
                indent + &name,
                book.address(cell),
                short_value(&shown(calculation, cell)),
                formula.unwrap_or_default(),
            ]);
            waiting
                .extend(book.operands(cell).into_iter().rev().map(|operand| (depth + 1, operand)));
        }
    }
    lines
}

/// A cell's value, with the unit of its format.
pub(crate) fn shown(calculation: &Calculation, cell: CellId) -> String {
    match (calculation.value(cell), calculation.book.grid_of(cell).get(cell.position)) {
        (Stored::Blank, _) => "blank".into(),
        (Stored::Number(number), Some(own)) => own.look.show(number),
        (value, _) => words::shorten(&value.to_string(), 60),
    }
}
