//! LibreOffice calculates some thousands of formulas, and saves them as xlsx and as ods. Each must
//! come to the same here, or be left to its saved result. `.ci/libreoffice` runs this.

mod cases;
mod workbook;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use encoding_rs::Encoding;
use enfilade_runtime::Random;
use enfilade_sheet::formula::{Calculation, Obstacle, vouched_functions};
use enfilade_sheet::{Guide, Position, Sheet, Stored, is_off};

use cases::{EDGE, HOLES, NATIVE, REFUSED, SURE, WILD};

/// A file that LibreOffice did not save has Excel's meaning of these: a link to a blank cell is 0,
/// and a table's name leaves out its header.
const AS_IN_EXCEL: [&str; 2] = ["In!B8", "(Arms)"];

/// Up to `count` formulas for each line. A twin is filled as its formula is.
fn generate(lines: &str, count: usize, random: &mut Random) -> Vec<String> {
    let mut fill = |line: &str| {
        let (mut formula, times) = (line.to_owned(), if line.contains('≡') { 2 } else { 1 });
        for (hole, fillings) in HOLES {
            while formula.contains(hole) {
                let filling = fillings[(random.fraction() * fillings.len() as f32) as usize];
                formula = formula.replacen(hole, filling, times);
            }
        }
        formula
    };
    let lines = lines.trim().lines();
    lines.flat_map(|line| BTreeSet::from_iter((0..count).map(|_| fill(line)))).collect()
}

fn convert(folder: &Path, kind: &str, files: &[&str]) {
    let profile = format!("-env:UserInstallation=file://{}/profile", folder.display());
    let mut soffice = Command::new("soffice");
    soffice.args([&profile, "--headless", "--convert-to", kind, "--outdir", "saved"]).args(files);
    let output = soffice.current_dir(folder).env("LC_ALL", "C.UTF-8").output();
    assert!(output.expect("LibreOffice").status.success());
}

struct SwitchedOn;

impl Guide for SwitchedOn {
    fn wants(&mut self, sheet: &str) -> bool {
        !is_off(sheet)
    }
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        stem
    }
    fn encoding_of(&self, _: &str) -> Option<&'static Encoding> {
        None
    }
    fn skip(&mut self, _: String) {}
}

fn read(path: &Path) -> Vec<Sheet> {
    enfilade_sheet::read("proof", &std::fs::read(path).unwrap(), &mut SwitchedOn).ok().unwrap()
}

fn is_same(ours: &Stored, theirs: &Stored) -> bool {
    match (ours, theirs) {
        (Stored::Number(a), Stored::Number(b)) => (a - b).abs() <= 1e-12 * b.abs().max(1e-3),
        (&Stored::Flag(flag), Stored::Number(number)) => f64::from(flag) == *number,
        // LibreOffice gives a result the format of the flags that went into it.
        (Stored::Number(number), Stored::Flag(flag)) => (*number != 0.0) == *flag,
        (Stored::Text(text), Stored::Blank) => text.is_empty(),
        (Stored::Error(_), Stored::Error(_)) => true,
        _ => ours == theirs,
    }
}

/// What is wrong with the formulas of one file, going by the results in another.
fn faults(folder: &Path, file: &str, saved: &str) -> Vec<String> {
    let (mut sheets, saved) = (read(&folder.join(file)), read(&folder.join(saved)));
    let book = sheets[0].formulas.as_ref().unwrap().calculation.book.clone();
    let calculation = Arc::new(Calculation::of_all(book.clone()));
    // No saved result counts for a formula that was just edited.
    let all = Vec::from_iter(sheets.iter().flat_map(|sheet| book.formulas_on(&sheet.name)));
    let results = calculation.after_edit(&all).0;
    let (mut faults, mut calculated) = (Vec::new(), 0);
    for (sheet, saved) in sheets.iter_mut().zip(&saved) {
        calculation.apply(sheet);
        for cell in book.formulas_on(&sheet.name) {
            let (own, name) = (cell.position, &*sheet.name);
            let formula = book.formula(cell).unwrap().shown(own);
            let has_twin = formula.to_uppercase().contains("XLOOKUP") && name == "Sure";
            let theirs =
                saved.grid.stored(Position { column: own.column + u32::from(has_twin), ..own });
            let is_alarm = sheet.remark(own).is_some_and(|it| it.starts_with("was saved"));
            let is_sound = match (&results[&cell], name) {
                (result, "Refused" | "Circle") => result.is_err(),
                (result, "Edge") => result.is_ok() && !is_alarm,
                (Ok(_), "Wild")
                    if file == "bare.xlsx" && AS_IN_EXCEL.iter().any(|it| formula.contains(it)) =>
                {
                    true
                }
                // An ods file has no tables. LibreOffice writes all but a bare name as cells.
                (Err(Obstacle::NotUnderstood(name)), _) if name == "Arms" => file.ends_with("ods"),
                (Ok(ours), _) => is_same(ours, &theirs) && (has_twin || !is_alarm),
                (Err(_), "Wild") => !is_alarm,
                (Err(why), _) => matches!((why, &theirs), (Obstacle::Error(_), Stored::Error(_))),
            };
            calculated += usize::from(results[&cell].is_ok());
            if !is_sound {
                faults
                    .push(format!("{file} {name} {formula}: {:?}, not {theirs:?}", results[&cell]));
            }
        }
    }
    println!("{file}: {calculated} of {} calculated", all.len());
    faults
}

#[test]
fn every_vouched_function_has_a_case() {
    let words = SURE.split(|c: char| !c.is_ascii_uppercase() && !c.is_ascii_digit() && c != '.');
    let words = BTreeSet::from_iter(words.map(|word| word.trim_start_matches('.')));
    assert_eq!(Vec::from_iter(vouched_functions().filter(|it| !words.contains(it))), [""; 0]);
}

#[test]
#[ignore = "needs LibreOffice"]
fn every_formula_comes_to_what_libreoffice_says_or_is_left_alone() {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Random::new(1));
    let folder = folder.path();
    let lists =
        [("Sure", SURE, 40), ("Wild", WILD, 80), ("Edge", EDGE, 40), ("Refused", REFUSED, 1)];
    let lists = lists.map(|(name, lines, count)| (name, generate(lines, count, random)));
    std::fs::write(folder.join("bare.xlsx"), workbook::xlsx(&lists).unwrap()).unwrap();
    std::fs::write(folder.join("native.fods"), workbook::fods(&generate(NATIVE, 30, random)))
        .unwrap();
    convert(folder, "xlsx", &["bare.xlsx"]);
    convert(folder, "ods", &["bare.xlsx", "native.fods"]);

    let mut all = faults(folder, "bare.xlsx", "saved/bare.xlsx");
    for file in ["saved/bare.xlsx", "saved/bare.ods", "saved/native.ods"] {
        all.extend(faults(folder, file, file));
    }
    assert!(all.is_empty(), "{} faults:\n{}", all.len(), all.join("\n"));
}
