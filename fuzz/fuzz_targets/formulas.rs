//! A formula on each line, for column A. Column B has a value of each kind, and `base` names B1.

#![no_main]

use enfilade_fuzz::{bake, cells, containers};
use enfilade_sheet::formula::Calculation;
use enfilade_sheet::{Position, Sheet, Stored};

const NAMES: &[u8] =
    br#"<definedNames><definedName name="base">Enemies!$B$1</definedName></definedNames>"#;

fn sheet(formulas: &[String], base: f64) -> Option<Sheet> {
    let values = [
        &format!("<c><v>{base}</v></c>"),
        "<c><v>-0.5</v></c>",
        r#"<c t="inlineStr"><is><t>grunt</t></is></c>"#,
        r#"<c t="b"><v>1</v></c>"#,
        r#"<c t="e"><v>#N/A</v></c>"#,
        "",
    ];
    let rows = String::from_iter(values.iter().enumerate().map(|(line, value)| {
        let formula = formulas.get(line).map(|it| it.replace('&', "&amp;").replace('<', "&lt;"));
        let formula = formula.map_or(String::new(), |it| format!("<f>{it}</f>"));
        format!("<row><c>{formula}</c>{value}</row>")
    }));
    let xml = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    cells::sheet(&containers::xlsx([
        xml.as_bytes(),
        b"<styleSheet/>",
        b"<sst/>",
        b"<table/>",
        NAMES,
    ]))
}

fn calculated(sheet: &Sheet) -> Option<Calculation> {
    Some(Calculation::of_all(sheet.formulas.as_ref()?.calculation.book.clone()))
}

fn check(texts: &[String]) -> Option<()> {
    let before = sheet(texts, 3.0)?;
    let formulas = before.formulas.as_ref()?;
    let spelt = Vec::from_iter(formulas.cells().map(|cell| {
        before.formula(cell.position).expect("it is listed as one").text(cell.position)
    }));
    // An empty line has no formula, and would move those below it.
    if spelt.len() != texts.len() {
        return None;
    }

    let after = sheet(&spelt, 8.0).expect("what is spelt out reads");
    for at in formulas.cells().map(|cell| cell.position) {
        if let Some(formula) = before.formula(at).filter(|it| it.is_understood()) {
            assert!(after.formula(at) == Some(formula), "{} parses otherwise", formula.text(at));
        }
    }

    let base = formulas.cell(Position { line: 0, column: 1 });
    let (before, after) = (calculated(&before)?, calculated(&after)?);
    let what_if = before.what_if(&[(base, Stored::Number(8.0))]).0;
    for cell in formulas.cells() {
        let tried = what_if.get(&cell).map_or(Ok(before.value(cell)), Clone::clone);
        // A formula that is not calculated has no saved result here, and is blank.
        if let (Ok(tried), edited) = (tried, after.value(cell))
            && tried != Stored::Blank
            && edited != Stored::Blank
        {
            assert_eq!(tried, edited, "in {}", cell.position);
        }
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    check(&Vec::from_iter(String::from_utf8_lossy(data).lines().take(6).map(String::from)));
});
