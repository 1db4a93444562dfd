//! Workbooks with formulas: trying values in them, writing to them, comparing and merging them.

mod merge;
mod trying;
mod writing;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::folder::Folder;

/// A sheet starts at a line in brackets. `0.33 as 0%` has a number format, and the last section has
/// the defined names.
const ROSTER: &str = r#"[Archetypes]
Name|Inherits|MaxBulletsPerFireTask|MaxFireDistance (cm)|MinTimeBetweenBursts|EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag|Notes
rifleman||9|2000|2|750 as 0" ms"|0.4 as 0%|0.5|75 ms|plain
veteran|rifleman|=C2+extra|||=VLOOKUP(A3,'#Constants'!$D$1:$E$2,2,FALSE)|=G2*elite_mult|||elite
recruit|rifleman|3||||0.2
[Encounters]
Name|Enemies|Distance|MinTimeToKill|PlayerHeight
squad|veteran:3|15|13|none
[#Constants]
elite_mult|1.25||recruit|0.9
extra|2||veteran|0.5
unused|7
[]
elite_mult|'#Constants'!$B$1
extra|'#Constants'!$B$2
"#;

/// `ROSTER` with some texts replaced, as a script saves it: with no results.
fn roster(edits: &[(&str, &str)]) -> Vec<u8> {
    let text = edits.iter().fold(ROSTER.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    let mut workbook = Workbook::new();
    for section in format!("\n{text}").split("\n[").skip(1) {
        let (name, lines) = section.split_once("]\n").unwrap();
        if name.is_empty() {
            for (name, formula) in lines.lines().filter_map(|line| line.split_once('|')) {
                workbook.define_name(name, &format!("={formula}")).unwrap();
            }
            continue;
        }
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (row, line) in (0..).zip(lines.lines()) {
            for (column, cell) in (0..).zip(line.split('|')).filter(|(_, cell)| !cell.is_empty()) {
                let (cell, format) = cell.split_once(" as ").unwrap_or((cell, "General"));
                let format = Format::new().set_num_format(format);
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write_with_format(row, column, number, &format),
                    _ if cell.starts_with('=') => {
                        sheet.write_with_format(row, column, Formula::new(cell), &format)
                    }
                    _ if cell == "_" => sheet.write_blank(row, column, &format),
                    _ => sheet.write_with_format(row, column, cell, &format),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// A project of `roster.xlsx`.
fn project(edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("enfilade.toml", "inputs = [\"roster.xlsx\"]\nallow = [\"reference-rifle\"]");
    folder.write("roster.xlsx", roster(edits));
    folder
}

fn parts(workbook: &[u8]) -> BTreeMap<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let parts = (0..archive.len()).map(|index| {
        let mut part = archive.by_index(index).unwrap();
        (
            String::from_utf8(part.name_raw().into()).unwrap(),
            std::io::read_to_string(&mut part).unwrap(),
        )
    });
    parts.collect()
}

/// The workbook, claiming that its saved results are current, so that the bake holds them to that.
fn vouching_for_its_results(workbook: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts(workbook) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.replace(" fullCalcOnLoad=\"1\"", "").as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn archetypes(folder: &Folder, input: &str) -> Value {
    folder.ok(&format!("dump {input}")).json()["archetypes"].take()
}

#[test]
fn the_starters_saved_results_are_those_of_its_formulas() {
    let folder = Folder::starter();
    let starter = folder.read("data/enemies.xlsx");
    assert!(parts(&starter)["xl/worksheets/sheet1.xml"].contains("<f>"));
    folder.write("data/enemies.xlsx", vouching_for_its_results(&starter));
    folder.ok("check --skip-balance --deny-warnings");
}
