//! LibreOffice shows some thousands of formatted numbers. Each must bake to what it shows, from
//! xlsx, xls and ods, or get a diagnostic. `.ci/libreoffice` runs this.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use enfilade_bake::{Input, Options, Outcome, bake};
use rust_xlsxwriter::{ConditionalFormatFormula, Format, Workbook};

#[rustfmt::skip]
const DIGITS: &[&str] = &[
    "General", "0", "0.00", "#.##", "000", "#,##0", "#,##0.0", "0.0,", "0.000,", "#,##0,,", "0%",
    "0.00E+00", "##0.0E+0", "# ?/?", "?/8", "# ##0",
];
/// `{}` stands for each of the above.
#[rustfmt::skip]
const DRESSINGS: &[&str] = &[
    "{}", "{}\" ms\"", "{}\\ \\s", "{}[$ms]", "[$min-409]{}", "\"ms \"{}", "{}_)\"min\"",
    "{}\" (ms)\"", "[Red]{}\" ms\";[Blue]-{}\" s\"", "{};({})", "{};{}", "{};-{};\"-\"", "{};;",
    "[<1]{};{}\" ms\"", "[>=1000]{}\" s\";[>0]{}\" ms\";{}", "[=0]\"off\";{}", "[<0]{};{}", "-{}",
    "{}\"0\"", "\"1\"{}", "{}\" ticks\"", "{}\\%", "{}*0", "* {}\" ms\"", "{}\".5\"", "\"0.\"{}",
    "{}\"E3\"", "\\.{}",
];
#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "0\"m\"00", "0\\.00", "00-00", "0 ms", "0.00s", "0 s", "0 min", "0 \"m\"s", "0\" s\",", "0%%",
    "0,%", "[DBNum1]0", ";;;", "@", "@\" ms\"", "0;0;0;@\" ms\"", "mm:ss", "[ss].0",
    "h:mm", "h:mm:ss", "[h]:mm:ss", "[h]:mm", "[mm]:ss", "h:mm:ss AM/PM",
    "[<1]0.00;h:mm", "[<0]0;[>9]0\" ms\"", "0;[>9]0.0,", "[>9]0\" ms\"", "0.0.0", "0 \"1/2\"",
    "0.0,0", ",0", "0\"\"0", "\"ms\"", "0/\\s", "0.0e-0\" ms\"",
];
const NUMBERS: &[f64] = &[0.0, 0.3, 7.0, 60.5, 500.0, 1500.0, 2_345_678.0, -4.0];

#[derive(Clone, Debug)]
struct Case {
    format: String,
    number: f64,
    /// The format is that of a conditional rule which always holds.
    is_conditional: bool,
}

fn cases() -> Vec<Case> {
    let dressed =
        DRESSINGS.iter().flat_map(|it| DIGITS.iter().map(|digits| it.replace("{}", digits)));
    let own = dressed.chain(ODDITIES.iter().map(|&it| it.into())).map(|format| (format, false));
    let ruled = ["0\" ms\"", "0.0,", "0.00", ";;;"].map(|format| (format.into(), true));
    let cases = own.chain(ruled).flat_map(|(format, is_conditional)| {
        NUMBERS.iter().map(move |&number| Case { format: format.clone(), number, is_conditional })
    });
    cases.collect()
}

/// Case `n` is the enemy `e{n}`, in row `n + 3`; those that are left out inherit a 0.
fn write(path: &Path, cases: &[Case], left_out: &HashSet<usize>) {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Archetypes").unwrap();
    let headers = "Name Wait Inherits MaxBulletsPerFireTask MaxFireDistance MinTimeBetweenBursts \
                   EnemyRecognitionTime Accuracy MuzzleVelocityMultiplier AimTrackingLag";
    sheet.write_row(0, 0, headers.split(' ')).unwrap().set_column_width(1, 40).unwrap();
    sheet.write_row(1, 0, ["_base", "0", "", "9", "20", "2", "1", "1", "1", "0"]).unwrap();
    for (at, case) in cases.iter().enumerate() {
        let (row, format) = (at as u32 + 2, Format::new().set_num_format(&case.format));
        sheet.write(row, 0, format!("e{at}")).unwrap().write(row, 2, "_base").unwrap();
        if left_out.contains(&at) {
            continue;
        } else if case.is_conditional {
            let rule = ConditionalFormatFormula::new().set_rule("=1=1").set_format(format);
            sheet
                .write(row, 1, case.number)
                .unwrap()
                .add_conditional_format(row, 1, row, 1, &rule)
                .unwrap();
        } else {
            sheet.write_with_format(row, 1, case.number, &format).unwrap();
        }
    }
    let fields = workbook.add_worksheet().set_name("Fields").unwrap();
    fields.write_row(0, 0, ["Name", "Type", "Unit"]).unwrap();
    fields.write_row(1, 0, ["wait", "number", "s"]).unwrap();
    workbook.save(path).unwrap();
}

/// The workbook as it is, or as LibreOffice saves it in another type.
fn saved_as(kind: &str, path: &Path) -> Vec<u8> {
    let folder = path.parent().unwrap();
    if kind != "xlsx" {
        let filter = if kind == "csv" { "csv:Text - txt - csv (StarCalc):9,34,76" } else { kind };
        let profile = format!("-env:UserInstallation=file://{}/profile", folder.display());
        let mut soffice = Command::new("soffice");
        soffice
            .args([&profile, "--headless", "--convert-to", filter])
            .arg(path)
            .current_dir(folder);
        assert!(soffice.env("LC_ALL", "C.UTF-8").output().expect("LibreOffice").status.success());
    }
    std::fs::read(path.with_extension(kind)).unwrap()
}

/// The seconds that a person would read in a text, and how far they may be rounded.
fn seconds_in(text: &str) -> Option<(f64, f64)> {
    if text.contains(':') {
        let mut parts = text.split(':').map(|part| part.parse::<f64>().ok());
        return Some((parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?, 0.5));
    }
    let units = [("(ms)", 0.001), ("ms", 0.001), ("min", 60.0), ("s", 1.0), ("", 1.0)];
    let (unit, size) = units.into_iter().find(|(unit, _)| text.contains(unit))?;
    let text = text.replacen(unit, "", 1);
    let is_negative = text.contains('(') || text.trim_start().starts_with('-');
    let text = text.trim_matches([' ', '(', ')', '-']).replace(',', "");
    let (number, step) = match text.split_once('/') {
        Some((top, bottom)) => {
            let (whole, top) = top.rsplit_once(' ').unwrap_or(("0", top));
            let [whole, top, bottom] = [whole, top, bottom].map(|it| it.trim().parse::<f64>().ok());
            (whole? + top? / bottom?, 1.0 / bottom?)
        }
        // Nothing, a dash or a point is how some formats show what rounds to 0.
        None if text.is_empty() || text == "." => (0.0, 1.0),
        None => {
            // LibreOffice leaves out an exponent of 0 before a gap.
            let text = text.trim_end_matches("E+");
            let (digits, power) = text.split_once(['E', 'e']).unwrap_or((text, "0"));
            let decimals = digits.split_once('.').map_or(0, |(_, it)| it.len() as i32);
            (text.replace(' ', "").parse().ok()?, 10f64.powi(power.parse::<i32>().ok()? - decimals))
        }
    };
    Some((if is_negative { -number } else { number } * size, step * size / 2.0))
}

fn remarked(outcome: &Outcome) -> HashSet<usize> {
    let all = outcome.diagnostics.iter();
    all.map(|it| it.row.as_ref().unwrap_or_else(|| panic!("{it}"))[1..].parse().unwrap()).collect()
}

#[test]
#[ignore = "needs LibreOffice"]
fn every_number_bakes_as_it_is_shown_or_is_remarked() {
    let (folder, cases) = (tempfile::tempdir().unwrap(), cases());
    let path = folder.path().join("formats.xlsx");
    write(&path, &cases, &HashSet::new());
    let csv = String::from_utf8(saved_as("csv", &path)).unwrap();
    let shown = Vec::from_iter(csv.lines().skip(2).map(|line| line.split('\t').nth(1).unwrap()));
    assert_eq!(shown.len(), cases.len());

    let mut misread = Vec::new();
    for kind in ["xlsx", "xls", "ods"] {
        let bake_without = |left_out: &HashSet<usize>| {
            write(&path, &cases, left_out);
            bake(&[Input::new("formats", saved_as(kind, &path))], &Options::default())
        };
        let left_out = remarked(&bake_without(&HashSet::new()));
        let tables = bake_without(&left_out).baked.unwrap().tables;
        let enemies = tables.archetypes();
        let wait = enemies.key::<f32>("wait").unwrap();
        for (at, case) in cases.iter().enumerate().filter(|(at, _)| !left_out.contains(at)) {
            let baked =
                f64::from(enemies.custom(enemies.find(&format!("e{at}")).unwrap(), wait).unwrap());
            // LibreOffice cannot show a duration of millions of days.
            let too_long = (shown[at] == "#FMT").then_some((case.number * 86_400.0, 0.5));
            let is_shown =
                too_long.or_else(|| seconds_in(shown[at])).is_some_and(|(seconds, rounding)| {
                    (seconds - baked).abs() <= rounding + baked.abs() * 1e-6
                });
            if !is_shown {
                misread.push(format!("{kind}: {case:?} shows {:?} and bakes {baked}", shown[at]));
            }
        }
        let read = cases.len() - left_out.len();
        println!("{kind}: {read} of {} read, the others remarked", cases.len());
        // Remarking on everything would pass too.
        assert!(read * 3 > cases.len(), "{kind}");
    }
    assert!(misread.is_empty(), "{} misread:\n{}", misread.len(), misread.join("\n"));
}
