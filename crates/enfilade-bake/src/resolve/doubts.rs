//! Cells that are baked as they are stored, though they may not be what the designer sees.

use std::collections::HashSet;

use enfilade_sheet::{Cell, Content, Line, Marks};

use super::Rows;
use super::values::reader;
use crate::cell::{Value, doubt_label};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::find::{Block, Meaning};

/// Warns of the cells of one table. What a whole sheet shares is said once.
pub(super) fn report(rows: &Rows<'_>, report: &mut Report) {
    let mut said = HashSet::new();
    for (row, own) in (0..).zip(&rows.rows) {
        let Some((block, line)) = own.home else { continue };
        if block.sheet.grid.is_bare() {
            continue;
        }
        warn_if_struck(rows, row, (block, line), report);
        for (meaning, cell) in cells_read(rows, row, (block, line)) {
            let field = meaning.map(|meaning| block.field(meaning));
            let of_format = match meaning {
                Some(Meaning::Field(at)) => reader(block, at, None, rows.settings).doubt(&cell),
                _ => doubt_label(&cell),
            };
            for fault in [of_format, of_formula(&cell)].into_iter().flatten() {
                // A stale 0 may never have been calculated at all.
                let is_of_sheet =
                    fault.code == Code::StaleFormula && cell.content != Content::Number(0.0);
                let is_first = said.insert((fault.code, block.sheet.number));
                if is_first || !is_of_sheet {
                    let field = field.map_or("name", |field| field.name);
                    report.add(rows.locate_cell(row, cell.position, field, fault));
                }
            }
        }
    }
}

/// A row's name, which has no meaning, and those of its values that were not refused.
fn cells_read<'a>(
    rows: &Rows<'_>,
    row: u32,
    (block, line): (&Block<'a>, Line<'a>),
) -> impl Iterator<Item = (Option<Meaning>, Cell<'a>)> {
    let sound = block.columns.iter().filter(move |column| match column.meaning {
        Meaning::Field(at) => *rows.value(row, at) != Value::Broken,
        Meaning::Inherits => true,
    });
    let name = block.keys().filter_map(move |column| Some((None, line.get(column)?)));
    name.chain(sound.flat_map(move |column| {
        block.cells_of(line, column).map(|cell| (Some(column.meaning), cell))
    }))
}

fn of_formula(cell: &Cell<'_>) -> Option<Fault> {
    if cell.marks.has(Marks::BLANK_LINK) {
        let help = "fill that cell in; or clear this one, or type 0 if that is meant";
        return Some(Fault::new(
            Code::BlankLink,
            "is 0 only because its formula points at a blank cell",
            help,
        ));
    }
    cell.marks.has(Marks::STALE).then(|| {
        Fault::new(
            Code::StaleFormula,
            "is a formula, and the workbook says that the saved results of its formulas may be out of date",
            "in Excel, set Formulas › Calculation Options to Automatic, and save; in LibreOffice, press Ctrl+Shift+F9 and save",
        )
    })
}

/// Once a row: on its name if that is struck through, else on its first value that is.
fn warn_if_struck(rows: &Rows<'_>, row: u32, home: (&Block<'_>, Line<'_>), report: &mut Report) {
    let is_struck = |cell: &Cell<'_>| cell.marks.has(Marks::STRUCK.and(Marks::PART_STRUCK));
    let Some((meaning, cell)) = cells_read(rows, row, home).find(|(_, cell)| is_struck(cell))
    else {
        return;
    };
    let (message, help) = match (meaning, cell.marks.has(Marks::PART_STRUCK)) {
        (_, true) => {
            ("has text that is partly struck through, but is baked whole", "delete that part")
        }
        (None, _) => {
            ("is struck through, but is still baked", "start its name with # to switch it off")
        }
        _ => {
            ("has a value that is struck through, but is still baked", "clear the cell to drop it")
        }
    };
    let problem = Diagnostic::new(Code::StruckThrough, format!("{} {message}", rows.subject(row)));
    report.add(home.0.locate(cell.position, problem.with_help(help).of_row(rows.name(row))));
}
