//! A bake with a formula in each row, against the same bake with their results typed in.

use std::io::{Cursor, Write};

use enfilade_bake::{Input, Options, bake};
use rust_xlsxwriter::Formula;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::workbooks::{Style, unsaved};
use super::{Goal, cost, race};
use crate::Result;

#[derive(Clone, Copy, PartialEq)]
enum Results {
    Typed,
    Saved,
    /// A script left a 0 for each.
    Missing,
}

struct Case {
    name: &'static str,
    /// With `#` for the number of its row. Column P has 2 in each row.
    formula: &'static str,
    result: fn(u32) -> u32,
    /// The smaller of its two sizes.
    rows: u32,
}

#[rustfmt::skip]
const CASES: [Case; 4] = [
    Case { name: "arithmetic", formula: "P#*elite_mult+1", result: |_| 7, rows: 10_000 },
    Case { name: "a short lookup", formula: "VLOOKUP(B#,Weapons!$A$2:$G$21,7,FALSE)", result: |_| 8, rows: 10_000 },
    Case { name: "a running sum", formula: "SUM(P$2:P#)", result: |row| 2 * row, rows: 10_000 },
    Case { name: "a long lookup", formula: "VLOOKUP(A#,A:P,16,FALSE)", result: |_| 2, rows: 300 },
];

pub(super) fn run() -> Result {
    let run = |input: &[Input; 1]| bake(input, &Options::default());
    for case in CASES {
        let typed = workbook(&case, case.rows, Results::Typed)?;
        for (results, kind) in [(Results::Saved, "saved"), (Results::Missing, "unsaved")] {
            let small = workbook(&case, case.rows, results)?;
            let large = workbook(&case, 10 * case.rows, results)?;
            let bytes = |input| run(input).baked.map(|baked| baked.bytes);
            if bytes(&small).is_none_or(|own| Some(own) != bytes(&typed)) {
                return Err(format!("{}, {kind}, bakes to other values", case.name).into());
            }
            let work = format!("bake, {} rows, {}, {kind}", case.rows, case.name);
            cost(&work, race(9, || run(&small), || run(&typed)), Goal::AtMost(4.0));
            cost(
                "  ten times as many",
                race(3, || run(&large), || run(&small)),
                Goal::AtMost(15.0),
            );
        }
    }
    Ok(())
}

fn workbook(case: &Case, rows: u32, results: Results) -> Result<[Input; 1]> {
    let mut workbook = unsaved(rows, Style::Clean)?;
    let sheet = workbook.worksheet_from_index(0)?.write_row(0, 14, ["Score", "# Base"])?;
    for row in 1..=rows {
        let formula = Formula::new(case.formula.replace('#', &(row + 1).to_string()));
        let result = (case.result)(row);
        match results {
            Results::Typed => sheet.write(row, 14, result),
            Results::Saved => sheet.write(row, 14, formula.set_result(result.to_string())),
            Results::Missing => sheet.write(row, 14, formula),
        }?
        .write(row, 15, 2)?;
    }
    let fields = workbook.add_worksheet().set_name("Fields")?;
    fields.write_row(0, 0, ["Name", "Type"])?.write_row(1, 0, ["Score", "number"])?;
    workbook.add_worksheet().set_name("#Constants")?.write(0, 0, 3)?;
    workbook.define_name("elite_mult", "='#Constants'!$A$1")?;
    let bytes = workbook.save_to_buffer()?;
    let bytes = if results == Results::Missing { bytes } else { trusted(bytes)? };
    Ok([Input::new("enemies.xlsx", bytes)])
}

/// The workbook without the mark which says that a script wrote its results.
fn trusted(workbook: Vec<u8>) -> Result<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(workbook))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let part = old.by_index(index)?;
        if part.name_raw() == b"xl/workbook.xml" {
            new.start_file("xl/workbook.xml", SimpleFileOptions::default())?;
            let xml = std::io::read_to_string(part)?;
            new.write_all(xml.replace(" fullCalcOnLoad=\"1\"", "").as_bytes())?;
        } else {
            new.raw_copy_file(part)?;
        }
    }
    Ok(new.finish()?.into_inner())
}
