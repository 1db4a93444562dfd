//! Cells whose stored value may not be what the designer sees.

use std::collections::HashSet;

use enfilade_sheet::{Cell, Line, Look, Marks, Sheet};

use super::rows::default_setting;
use super::values::reader;
use super::{Origin, Parent, Rows};
use crate::cell::{CellReader, Value, doubt_label};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::field;
use crate::find::{Block, Meaning, may_rescale};

/// Reports such cells of one table.
pub(super) fn report(rows: &Rows<'_>, report: &mut Report) {
    let parents = rows.rows.iter().filter_map(|row| row.parent.row());
    let parents = HashSet::<u32>::from_iter(parents.chain(rows.default_row));
    for (row, own) in (0..).zip(&rows.rows) {
        let Some((block, line)) = own.home else { continue };
        let is_unused =
            || own.name.starts_with('_') && !block.is_armed() && !parents.contains(&row);
        if block.sheet.grid.is_bare() || is_unused() {
            continue;
        }
        refuse_if_struck(rows, row, (block, line), report);
        for (meaning, cell) in cells_read(rows, row, (block, line)) {
            let field = meaning.map(|meaning| block.field(meaning));
            let of_format = match meaning {
                Some(Meaning::Field(at)) => reader(block, at, None, rows.settings).doubt(&cell),
                _ => doubt_label(&cell),
            };
            let of_formula = of_formula(&cell, block.sheet).filter(|fault| {
                fault.code != Code::BlankLink || !is_as_if_blank(rows, row, block, meaning)
            });
            for fault in [of_format, of_formula].into_iter().flatten() {
                let field = field.map_or("name", |field| field.name);
                let is_label = fault.code == Code::UnclearFormat
                    && matches!(meaning, Some(Meaning::Field(at))
                        if is_only_labelled(&cell, &reader(block, at, None, rows.settings)));
                let problem = rows.locate_cell(row, cell.position, field, fault);
                report.add(if is_label { problem.into_warning() } else { problem });
            }
        }
    }
}

/// The cells of a row's name, whose `Meaning` is `None`, and of its values that were not refused. A
/// field's help is a note, which the game does not get.
fn cells_read<'a>(
    rows: &Rows<'_>,
    row: u32,
    (block, line): (&Block<'a>, Line<'a>),
) -> impl Iterator<Item = (Option<Meaning>, Cell<'a>)> {
    let sound = block.columns.iter().filter(move |column| match column.meaning {
        Meaning::Field(at) => {
            *rows.value(row, at) != Value::Broken && !field!(Fields.help).is(&rows.fields[at])
        }
        Meaning::Inherits => true,
    });
    let name = block.keys().filter_map(move |column| Some((None, line.get(column)?)));
    name.chain(sound.flat_map(move |column| {
        block.cells_of(line, column).map(|cell| (Some(column.meaning), cell))
    }))
}

/// Whether a row's value is the one that a blank cell would give it.
fn is_as_if_blank(rows: &Rows<'_>, row: u32, block: &Block<'_>, meaning: Option<Meaning>) -> bool {
    let Some(Meaning::Field(at)) = meaning else { return false };
    rows.parent(row) == Parent::None
        && rows.default_row.is_none_or(|it| it == row || rows.origin(it, at) == Origin::Default)
        && !block.is_armed()
        && default_setting(block, at).is_none()
        && rows.value(row, at) == rows.default(at)
}

/// Whether all that a format adds to a number is a word that cannot change it, as in `50 pts`.
fn is_only_labelled(cell: &Cell<'_>, reader: &CellReader<'_>) -> bool {
    let is_label = |word: &&str| word.chars().all(char::is_alphabetic) && !may_rescale(word);
    cell.look.unit().filter(is_label).is_some_and(|word| {
        let [before, after] = [&cell.look.before, &cell.look.after].map(|it| it.replace(word, ""));
        let look = Look { before, after, ..cell.look.clone() };
        reader.doubt(&Cell { look: &look, ..*cell }).is_none()
    })
}

fn of_formula(cell: &Cell<'_>, sheet: &Sheet) -> Option<Fault> {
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
            sheet.remark(cell.position).unwrap_or("repeats a saved result that is out of date"),
            "in Excel, set Formulas › Calculation Options to Automatic, and save; in LibreOffice, press Ctrl+Shift+F9 and save",
        )
    })
}

/// Once a row: on its name if that is struck through, else on its first value that is.
fn refuse_if_struck(rows: &Rows<'_>, row: u32, home: (&Block<'_>, Line<'_>), report: &mut Report) {
    let is_struck =
        |cell: &Cell<'_>| cell.marks.has(Marks::STRUCK.and(Marks::PART_STRUCK)) && !cell.is_dash();
    let Some((meaning, cell)) = cells_read(rows, row, home).find(|(_, cell)| is_struck(cell))
    else {
        return;
    };
    let (message, help) = match (meaning, cell.marks.has(Marks::PART_STRUCK)) {
        (_, true) => {
            ("has text that is partly struck through, but would be baked whole", "delete that part")
        }
        (None, _) => (
            "is struck through, but would be baked",
            "start its name with # to switch it off; or take the line away",
        ),
        _ => (
            "has a value that is struck through, but would be baked",
            "clear the cell to drop it; or take the line away",
        ),
    };
    let problem = Diagnostic::new(Code::StruckThrough, format!("{} {message}", rows.subject(row)));
    report.add(home.0.locate(cell.position, problem.with_help(help).of_row(rows.name(row))));
}
