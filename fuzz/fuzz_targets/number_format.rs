//! A number format in a good xlsx workbook: a line with a number, and then the format. It is given
//! to a name, a distance and a ratio by turns, as the cell's own and as a conditional one.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

const ROW: [(&str, f64); 8] = [
    ("Name", 7.0),
    ("MaxFireDistance", 20.0),
    ("Accuracy", 0.5),
    ("MaxBulletsPerFireTask", 9.0),
    ("MinTimeBetweenBursts", 2.0),
    ("EnemyRecognitionTime", 1.0),
    ("MuzzleVelocityMultiplier", 1.0),
    ("AimTrackingLag", 0.0),
];

fn sheet(column: usize, number: f64) -> String {
    let headers = ROW.map(|(name, _)| format!(r#"<c t="inlineStr"><is><t>{name}</t></is></c>"#));
    let mut cells = ROW.map(|(_, value)| format!("<c><v>{value}</v></c>"));
    cells[column] = format!(r#"<c s="1"><v>{number:e}</v></c>"#);
    format!(
        r#"<worksheet><sheetData><row>{}</row><row>{}</row></sheetData>
        <conditionalFormatting sqref="E2"><cfRule type="expression" dxfId="0"/></conditionalFormatting>
        </worksheet>"#,
        headers.concat(),
        cells.concat()
    )
}

fn styles(format: &str) -> String {
    let code = format.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let format = format!(r#"<numFmt numFmtId="164" formatCode="{code}"/>"#);
    format!(
        r#"<styleSheet><numFmts>{format}</numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>
        <dxfs><dxf>{format}</dxf></dxfs></styleSheet>"#
    )
}

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let Some((number, format)) = text.split_once('\n') else { return };
    let (number, styles) = (number.parse().unwrap_or(0.5), styles(format));
    for column in 0..3 {
        let sheet = sheet(column, number);
        let workbook = containers::xlsx([&sheet, &styles, "<sst></sst>", "", ""].map(str::as_bytes));
        bake::check(&[Input::new("enemies.xlsx", workbook)], Settings::default());
    }
});
