//! Small inputs, written as text.

use enfilade_bake::{Baked, Input, Options, Outcome, Settings, Severity};
use enfilade_tools::balance;
use rust_xlsxwriter::{Workbook, Worksheet};

pub(crate) const HEADER: &str = "Name|MaxBulletsPerFireTask|MaxFireDistance|MinTimeBetweenBursts|\
                                 EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag";
pub(crate) const RIFLEMAN: &str = "rifleman|9|20|2|0.75|0.33|0.5|0.075";
pub(crate) const SNIPER: &str = "sniper|1|80|4|1.5|0.9|0.8|0.15";
pub(crate) const WEAPONS: &str = "Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage\n\
                                  assault_rifle|1|300|600|30|2|8";
pub(crate) const ATTACKS: &str = "Name|TicketPool|MaxDistance|Duration|Cooldown\nbite|fire|2|1|1";

/// The header and the reference rifleman, with more columns and rows: `enemies("|Weapon", "|gun")`.
pub(crate) fn enemies(headers: &str, rest: &str) -> String {
    format!("{HEADER}{headers}\n{RIFLEMAN}{rest}")
}

/// The same grid with one enemy a column.
pub(crate) fn transposed(grid: &str) -> String {
    let rows = Vec::from_iter(grid.lines().map(|line| Vec::from_iter(line.split('|'))));
    let column =
        |at: usize| Vec::from_iter(rows.iter().map(|row| *row.get(at).unwrap_or(&""))).join("|");
    Vec::from_iter((0..rows.iter().map(Vec::len).max().unwrap()).map(column)).join("\n")
}

/// A sheet from lines of cells between bars. A leading `'` keeps a number as text.
pub(crate) fn worksheet(name: &str, grid: &str) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, line) in (0..).zip(grid.lines()) {
        for (column, text) in (0..).zip(line.split('|')) {
            match text.parse::<f64>().ok().filter(|number| number.is_finite()) {
                Some(number) => sheet.write(row, column, number),
                None => sheet.write(row, column, text.strip_prefix('\'').unwrap_or(text)),
            }
            .unwrap();
        }
    }
    sheet
}

pub(crate) fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Input {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    Input::new("enemies.xlsx", workbook.save_to_buffer().unwrap())
}

/// Bakes as `enfilade bake` does: with the exports' check, and then the balance tests.
fn bake(inputs: &[Input], settings: Settings) -> Outcome {
    let options = Options { settings, check: Some(enfilade_export::check), ..Options::default() };
    let mut outcome = enfilade_bake::bake(inputs, &options);
    if let Some(baked) = &outcome.baked {
        let tests = balance::bounded(baked).into_iter();
        let played = Vec::from_iter(tests.map(|at| (at, balance::play(baked, at))));
        let problems = balance::problems(baked, &played, Severity::Warning, &options.settings);
        outcome.diagnostics.extend(problems);
    }
    outcome
}

/// For random values, which may be anywhere in their fields' ranges.
pub(crate) fn any_values() -> Options {
    let settings = Settings::parse("enfilade.toml", b"allow = \"unlikely-value\"").unwrap();
    Options { settings, ..Options::default() }
}

pub(crate) fn run(input: Input) -> Outcome {
    bake(&[input], Settings::default())
}

pub(crate) fn sheets(sheets: &[(&str, &str)]) -> Outcome {
    run(book(sheets.iter().map(|(name, grid)| worksheet(name, grid))))
}

pub(crate) fn archetypes(grid: &str) -> Outcome {
    sheets(&[("Archetypes", grid)])
}

/// The rifleman's sheet after an edit that text cannot describe.
pub(crate) fn edited(edit: impl FnOnce(&mut Worksheet)) -> Outcome {
    let mut sheet = worksheet("Archetypes", &enemies("", ""));
    edit(&mut sheet);
    run(book([sheet]))
}

pub(crate) fn with_settings(toml: &str, inputs: &[Input]) -> Outcome {
    match Settings::parse("enfilade.toml", toml.as_bytes()) {
        Ok(settings) => bake(inputs, settings),
        Err(problems) => problems.into(),
    }
}

/// Each diagnostic as its code and place: `out-of-range Archetypes!F2`.
pub(crate) fn problems(outcome: &Outcome) -> Vec<String> {
    let described = outcome.diagnostics.iter().map(|it| match (&it.sheet, &it.cell, it.line) {
        (Some(sheet), Some(cell), _) => format!("{} {sheet}!{cell}", it.code),
        (_, _, Some(line)) => format!("{} line {line}", it.code),
        _ => it.code.to_string(),
    });
    described.collect()
}

#[track_caller]
pub(crate) fn baked(outcome: Outcome) -> Baked {
    let Some(baked) = outcome.baked else {
        panic!("{}", String::from_iter(outcome.diagnostics.iter().map(ToString::to_string)));
    };
    baked
}

/// The bytes of the reference rifleman alone.
pub(crate) fn reference() -> Vec<u8> {
    baked(archetypes(&enemies("", ""))).bytes
}

/// There is this one problem, and its message or its help has these words.
#[track_caller]
pub(crate) fn assert_says(outcome: Outcome, problem: &str, words: &str) {
    assert_eq!(problems(&outcome), [problem]);
    let said = format!(
        "{} {}",
        outcome.diagnostics[0].message,
        outcome.diagnostics[0].help.as_ref().unwrap()
    );
    assert!(said.contains(words), "{said}");
}
