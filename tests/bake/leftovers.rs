//! Nothing is left behind: each filled cell of a random table is baked, switched off, or named in a
//! diagnostic.
//!
//! Every such cell holds a number that no other does. The test looks for those in the dump, and
//! knows nothing else of how the bake took the sheet.

use enfilade_bake::{Diagnostic, Input, Outcome};
use enfilade_export::dump;
use enfilade_sheet::{Position, column_letters};

use crate::model::Dice;
use crate::support::*;

const FIELDS: &str = "Name|Table|Type|Optional\nprice|Kits|integer|x\nweight|Kits|number|x\n\
                      title|Kits|text|x\nparts|Kits|list of integer|x";

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Field(&'static str),
    Unknown,
    Headless,
    Off,
}

/// A table as it is typed, and the cells that must not be lost.
struct Typed {
    lines: Vec<Vec<String>>,
    header: usize,
    marked: Vec<(usize, usize, String)>,
}

fn columns(dice: &mut Dice) -> Vec<Column> {
    let mut columns = vec![Column::Name];
    columns.extend(["Price", "Weight", "Title", "Parts"].map(Column::Field));
    let extras = if dice.one_in(8) { 45 } else { dice.below(5) };
    columns.extend(
        (0..extras).map(|_| {
            dice.pick(&[Column::Unknown, Column::Headless, Column::Headless, Column::Off])
        }),
    );
    dice.shuffle(&mut columns);
    columns
}

fn typed(dice: &mut Dice) -> Typed {
    let columns = columns(dice);
    let header = dice.below(3);
    let mut typed = Typed { lines: Vec::new(), header, marked: Vec::new() };
    let (mut next, mut is_off) = (70_001, false);
    for line in 0..header + 2 + dice.below(7) {
        // The first row fills every column, so that none stands apart from the table.
        let (is_first, is_above) = (line == header + 1, line < header);
        let has_name = is_first || is_above || !dice.one_in(3);
        let is_loose = !has_name && dice.one_in(2);
        // The rest of a row's list is switched off with it.
        is_off = if has_name { !is_first && dice.one_in(6) } else { is_off && !is_loose };
        let mut cells = Vec::new();
        for (at, &column) in columns.iter().enumerate() {
            let is_filled = match column {
                Column::Name => has_name,
                Column::Field("Price") if is_above => true,
                Column::Field(_) if is_loose => false,
                Column::Field("Parts") => is_first || !dice.one_in(3),
                Column::Field(_) => has_name && (is_first || dice.one_in(2)),
                _ => is_first || (has_name || is_loose) && dice.one_in(3),
            };
            next += 7 + dice.below(90);
            let text = match column {
                Column::Name if line == header => "Name".into(),
                Column::Field(name) if line == header => name.into(),
                Column::Unknown if line == header => format!("Extra{at}"),
                Column::Off if line == header => dice.pick(&["Notes", "# dps"]).into(),
                _ if line == header || !is_filled => String::new(),
                Column::Name => format!("{}kit{next}", if is_off { "#" } else { "" }),
                Column::Field("Title") => format!("word{next}"),
                _ => next.to_string(),
            };
            if line != header && is_filled && !is_off && column != Column::Off {
                typed.marked.push((line, at, next.to_string()));
            }
            cells.push(text);
        }
        typed.lines.push(cells);
    }
    typed
}

/// Whether a diagnostic is on a cell's row, or names its column.
fn names(
    problem: &Diagnostic,
    typed: &Typed,
    (line, column): (usize, usize),
    is_flipped: bool,
) -> bool {
    let at = problem.cell.as_deref().and_then(Position::parse);
    let on_line = at.map(|at| if is_flipped { at.column } else { at.line });
    let header = match (&*typed.lines[typed.header][column], is_flipped) {
        ("", false) => format!("column {} (", column_letters(column as u32)),
        ("", true) => format!("row {} (", column + 1),
        (header, _) => format!("\"{header}\""),
    };
    on_line == Some(line as u32) || line > typed.header && problem.message.contains(&header)
}

fn bake(grid: &str, is_csv: bool) -> Outcome {
    let kits = match is_csv {
        true => Input::new("Kits.csv", grid.replace('|', ",")),
        false => book([worksheet("Kits", grid)]),
    };
    with_settings("", &[Input::new("Fields.csv", FIELDS.replace('|', ",")), kits])
}

#[test]
fn every_cell_is_baked_switched_off_or_named() {
    let (mut found, mut named) = (0, 0);
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let typed = typed(dice);
        let grid = Vec::from_iter(typed.lines.iter().map(|line| line.join("|"))).join("\n");
        let is_flipped = dice.one_in(3);
        let outcome =
            bake(&if is_flipped { transposed(&grid) } else { grid.clone() }, dice.one_in(2));
        // After an error the game gets nothing, so it can lack nothing unremarked.
        let Some(baked) = &outcome.baked else { continue };
        let mut json = Vec::new();
        dump(&baked.tables, &mut json).unwrap();
        let json = String::from_utf8(json).unwrap();
        for (line, column, marker) in &typed.marked {
            let is_baked = json.contains(marker);
            let is_named = |problem| names(problem, &typed, (*line, *column), is_flipped);
            assert!(
                is_baked || outcome.diagnostics.iter().any(is_named),
                "seed {seed} loses {marker}:\n{grid}\n{:?}",
                problems(&outcome)
            );
            *if is_baked { &mut found } else { &mut named } += 1;
        }
    }
    assert!(found > 1500 && named > 1000, "{found} cells were baked, and {named} named");
}

#[test]
fn a_line_with_nothing_that_is_read_is_named() {
    let outcome = bake("Name|Price|Owner\na|5|me\n||you", false);
    assert_says(outcome, "unknown-column Kits!C1", "nothing else is in row 3");

    let scratch = enemies("", "\n\n|Accuracy|AimLead\n|0.5|1");
    assert_says(sheets(&[("Sheet1", &scratch)]), "skipped-row Sheet1!B4", "row 4 or row 5");
}

#[test]
fn what_stands_apart_from_a_table_is_in_the_summary() {
    let outcome = bake("Name|Price\na|5|||a thought", false);
    assert_eq!(problems(&outcome), [""; 0]);
    assert!(outcome.summary.to_string().contains("column E, apart from the table"));
}
