//! xls and xlsb, whose formats and formulas count as those of xlsx do.

use enfilade_sheet::{Content, Guide, Marks, Sheet};

use crate::parts::*;

struct Everything;

impl Guide for Everything {
    fn wants(&mut self, _: &str) -> bool {
        true
    }
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        stem
    }
    fn encoding_of(&self, _: &str) -> Option<&'static encoding_rs::Encoding> {
        None
    }
    fn skip(&mut self, _: String) {}
}

fn first_sheet(bytes: &[u8]) -> Sheet {
    let mut sheets = enfilade_sheet::read("", bytes, &mut Everything).unwrap();
    enfilade_bake::calculate::calculate_all(&mut sheets);
    sheets.remove(0)
}

/// Each cell of a line as its label, and the marks that it has.
fn described(sheet: &Sheet, line: usize) -> Vec<String> {
    let marks = [
        (Marks::STRUCK, " struck"),
        (Marks::PART_STRUCK, " part struck"),
        (Marks::BLANK_LINK, " blank link"),
        (Marks::STALE, " stale"),
    ];
    let cells = sheet.grid.lines().nth(line).unwrap().cells().map(|cell| {
        let own = marks.iter().filter(|(mark, _)| cell.marks.has(*mark)).map(|(_, word)| *word);
        cell.label().into_owned() + &String::from_iter(own)
    });
    cells.collect()
}

/// LibreOffice saved both. The rich text is the last string, after several records of others.
const XLS: &[u8] = include_bytes!("fixtures/formats.xls");
const ODS: &[u8] = include_bytes!("fixtures/formats.ods");

#[test]
fn xls_and_ods_give_the_same_cells() {
    for bytes in [XLS, ODS] {
        let sheet = first_sheet(bytes);
        assert_eq!(described(&sheet, 0), ["150%", "500 ms", "65 ft", "EN-007", "990573510036133"]);
        let dates = ["2025-03-01", "2025-03-01T10:30:00", "10:30:00", "36:00:00", "36:00:00"];
        assert_eq!(described(&sheet, 1), dates);
        assert_eq!(described(&sheet, 2), ["0 blank link", "9 struck", "a   b"]);
        assert_eq!(described(&sheet, 4), ["215 part struck"]);
    }
}

#[test]
fn an_empty_result_is_none_in_an_xls_file_that_was_never_calculated() {
    let calculates_on_save = [0x5F, 0, 2, 0, 1, 0];
    let mut scripted = XLS.to_vec();
    scripted[XLS.windows(6).position(|record| record == calculates_on_save).unwrap() + 4] = 0;
    let d3 = (2, 3).into();
    assert!(first_sheet(XLS).grid.get(d3).is_none());
    assert_eq!(first_sheet(&scripted).grid.get(d3).unwrap().content, Content::Formula("\"\""));
}

fn record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    let kind =
        if kind < 128 { vec![kind as u8] } else { vec![kind as u8 | 128, (kind >> 7) as u8] };
    [kind, vec![data.len() as u8], data].concat()
}

fn wide(text: &str) -> Vec<u8> {
    let units = text.encode_utf16().flat_map(u16::to_le_bytes);
    (text.len() as u32).to_le_bytes().into_iter().chain(units).collect()
}

/// One row: a percentage, a unit, a struck number, a rich text and a formula.
fn xlsb(calculation: u8) -> Vec<u8> {
    let count = |count: u32| count.to_le_bytes();
    let workbook = [
        record(156, &[&[0; 8], &wide("r1"), &wide("Stats")]),
        record(144, &[]),
        record(157, &[&[0; 24], &[calculation, 0]]),
        record(132, &[]),
    ];
    let style = |format: u8, font: u8| record(47, &[&[0, 0, format, 0, font, 0], &[0; 10]]);
    let styles = [
        record(615, &[&count(1)]),
        record(44, &[&[164, 0], &wide("0\" ms\"")]),
        record(43, &[&[0; 8]]),
        record(43, &[&[0, 0, 8, 0, 0, 0, 0, 0]]),
        record(617, &[&count(4)]),
        [style(0, 0), style(9, 0), style(164, 0), style(0, 1)].concat(),
    ];
    let runs = [0, 0, 1, 0, 1, 0, 0, 0];
    let strings = [
        record(159, &[&count(1), &count(1)]),
        record(19, &[&[1], &wide("215"), &count(2), &runs]),
        record(160, &[]),
    ];
    let number = |column, style, value: f64| {
        record(5, &[&count(column), &count(style), &value.to_le_bytes()])
    };
    let three = [&[0, 0][..], &count(3), &[0x1E, 3, 0], &count(0)].concat();
    let sheet = [
        [record(129, &[]), record(148, &[&[0; 16]]), record(145, &[])].concat(),
        record(0, &[&[0; 17]]),
        [number(0, 1, 1.5), number(1, 2, 500.0), number(2, 3, 9.0)].concat(),
        record(18, &[&count(0), &count(0)]),
        record(9, &[&count(4), &count(0), &3f64.to_le_bytes(), &three]),
        [record(146, &[]), record(130, &[])].concat(),
    ];
    let relations =
        r#"<Relationships><Relationship Id="r1" Target="worksheets/sheet1.bin"/></Relationships>"#;
    zipped(&[
        ("xl/workbook.bin", &workbook.concat()),
        ("xl/_rels/workbook.bin.rels", relations.as_bytes()),
        ("xl/styles.bin", &styles.concat()),
        ("xl/sharedStrings.bin", &strings.concat()),
        ("xl/worksheets/sheet1.bin", &sheet.concat()),
    ])
}

#[test]
fn xlsb_has_its_formats_and_the_state_of_its_formulas() {
    const CALCULATES_ON_SAVE: u8 = 1 << 5;
    let cells = described(&first_sheet(&xlsb(CALCULATES_ON_SAVE)), 0);
    assert_eq!(cells, ["150%", "500 ms", "9 struck", "215 part struck", "3"]);
    assert_eq!(described(&first_sheet(&xlsb(0)), 0)[4], "3 stale");
}
