//! Workbooks written as XML, for the spellings that no one writer uses.

use std::io::{Cursor, Write};

use enfilade_sheet::{Edits, Entry, NameEdit, Stored, edit};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{All, BLANK, edits, number, parts, text};

const SHEETS: &str = r#"<sheets><sheet name="S" r:id="s"/></sheets>"#;
const NO_TABLE: &str = "<table/>";

fn workbook(book: &str, sheet: &str, table: &str) -> Vec<u8> {
    let link = |id, kind, to| format!(r#"<Relationship Id="{id}" Type="a/{kind}" Target="{to}"/>"#);
    let links = link("s", "worksheet", "sheet.xml") + &link("c", "calcChain", "calcChain.xml");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("xl/workbook.xml", format!("<workbook>{book}</workbook>")),
        ("xl/sheet.xml", format!("\u{feff}<?xml version=\"1.0\"?>\n<w>{sheet}</w>")),
        ("xl/table.xml", table.into()),
        (
            "[Content_Types].xml",
            r#"<Types><Override PartName="/xl/calcChain.xml"/></Types>"#.into(),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<R>{links}</R>")),
        ("xl/_rels/sheet.xml.rels", format!("<R>{}</R>", link("t", "table", "table.xml"))),
        ("xl/calcChain.xml", "<calcChain/>".into()),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// One part afterwards, or the reason for the refusal. Either kind of quote is given as `'`.
fn part_after(old: &[u8], edits: &Edits, index: usize) -> String {
    let new = edit("a.xlsx", old, edits, &mut All(None));
    new.map_or_else(|it| it.reason, |new| parts(&new)[index].1.replace('"', "'"))
}

fn sheet_after(sheet: &str, cells: &[(&str, Entry)]) -> String {
    let new = part_after(&workbook(SHEETS, sheet, NO_TABLE), &edits(cells, &[]), 1);
    new.replace("\u{feff}<?xml version='1.0'?>\n<w>", "").replace("</w>", "")
}

fn row_after(row: &str, cells: &[(&str, Entry)]) -> String {
    let new = sheet_after(&format!("<sheetData><row>{row}</row></sheetData>"), cells);
    new.replace("<sheetData><row>", "").replace("</row></sheetData>", "")
}

fn formula(text: &str, result: Option<Stored>) -> Entry {
    Entry::Formula { text: text.into(), result }
}

#[test]
fn each_kind_of_entry_is_spelt_as_excel_spells_it() {
    let result = |it| Entry::Result(Some(it));
    for (entry, new) in [
        (BLANK, "<c s = '3'><extLst/></c>"),
        (number(0.1 + 0.2), "<c s = '3'><v>0.30000000000000004</v><extLst/></c>"),
        (number(-1e300), "<c s = '3'><v>-1E300</v><extLst/></c>"),
        (Entry::Value(Stored::Flag(true)), "<c t='b' s = '3'><v>1</v><extLst/></c>"),
        (
            text("=<&\r_x0041_ "),
            "<c t='inlineStr' s = '3'><is><t xml:space='preserve'>=&lt;&amp;_x000D__x005F_x0041_ </t></is><extLst/></c>",
        ),
        (formula("1<2", None), "<c s = '3'><f>1&lt;2</f><extLst/></c>"),
        (Entry::Result(None), "<c s = '3' cm='1'><f>X</f><extLst/></c>"),
        (
            result(Stored::Text("a".into())),
            "<c t='str' s = '3' cm='1'><f>X</f><v>a</v><extLst/></c>",
        ),
        (
            result(Stored::Error("#CALC!".into())),
            "<c t='e' s = '3' cm='1'><f>X</f><v>#VALUE!</v><extLst/></c>",
        ),
    ] {
        let old = "<c t='e' s = '3' cm='1' vm='2'><f>X</f><v>#N/A</v><extLst/></c>";
        assert_eq!(row_after(old, &[("A1", entry)]), new);
    }
}

#[test]
fn what_is_missing_is_inserted_in_order() {
    let old = "<x:dimension ref='A2'/><x:sheetData><x:row r='2' spans='1:4'><x:c/> <x:c/>\
               <x:c r='D2' /></x:row><!-- <x:row> --><x:row/></x:sheetData>";
    let cells = ["A1", "B2", "C2", "A3", "B3", "E5"].map(|at| (at, number(1.0)));
    let cell = |at| format!("<x:c r='{at}'><x:v>1</x:v></x:c>");
    let [a1, c2, a3, b3, e5] = ["A1", "C2", "A3", "B3", "E5"].map(cell);
    let new = format!(
        "<x:dimension ref='A1:E5'/><x:sheetData><x:row r='1'>{a1}</x:row><x:row r='2'><x:c/> \
         <x:c><x:v>1</x:v></x:c>{c2}<x:c r='D2' /></x:row><!-- <x:row> --><x:row>{a3}{b3}</x:row>\
         <x:row r='5'>{e5}</x:row></x:sheetData>"
    );
    assert_eq!(sheet_after(old, &cells), new);
    assert_eq!(
        sheet_after("<x:sheetData/>", &[("A1", number(1.0)), ("A2", BLANK), ("E5", number(1.0))]),
        format!("<x:sheetData><x:row r='1'>{a1}</x:row><x:row r='5'>{e5}</x:row></x:sheetData>")
    );
}

#[test]
fn a_new_cell_takes_the_style_of_its_row_or_column_or_the_cell_above() {
    let old = "<cols><col min='2' max='2' style='2'/></cols><sheetData><row><c s='1'/></row>\
               <row s='3' customFormat='1'/><row s='4'><c r='C3'><v>1</v></c></row></sheetData>";
    let new = sheet_after(old, &["B2", "A3", "B3", "A4", "B4"].map(|at| (at, number(1.0))));
    for cell in ["'B2' s='3'>", "'A3'>", "'B3' s='2'>", "'A4' s='1'>", "'B4' s='2'>"] {
        assert!(new.contains(cell), "{cell} in {new}");
    }
}

#[test]
fn a_shared_formula_outlives_the_cell_that_held_it() {
    let member = "<c><f t='shared' si='0'/><v>2</v></c>";
    let old = format!("<c><f t='shared' ref='A1:D1' si='0'>A2&amp;$A2</f></c>{}", member.repeat(3));
    assert_eq!(
        row_after(&old, &[("A1", BLANK), ("C1", Entry::Result(None)), ("D1", BLANK)]),
        "<c></c><c><f>B2&amp;$A2</f><v>2</v></c><c><f>C2&amp;$A2</f></c><c></c>"
    );
    assert_eq!(row_after(&old, &[("A1", Entry::Result(None))]), old);
}

#[test]
fn what_excel_would_not_take_is_refused_by_cell() {
    let sheet = "<sheetData><row><c><f t='array' ref='A1:B1'>X</f></c><c><v>1</v></c></row>\
                 </sheetData><mergeCells><mergeCell ref='A2:B2'/></mergeCells>";
    let old = workbook(SHEETS, sheet, "<table ref='A3:B4'/>");
    for (cell, entry, reason) in [
        ("B1", BLANK, "array"),
        ("B2", BLANK, "merged"),
        ("B3", formula("1", None), "header"),
        ("A4", Entry::Result(None), "no formula"),
        ("A4", number(f64::NAN), "cannot hold"),
        ("A4", text(&"x".repeat(32_768)), "cannot hold"),
        ("XFE1", number(1.0), "edge"),
    ] {
        let refusal = part_after(&old, &edits(&[(cell, entry)], &[]), 1);
        assert!(refusal.contains(&format!("S!{cell}")) && refusal.contains(reason), "{refusal}");
    }
    let allowed = [("B1", Entry::Result(Some(Stored::Number(7.0)))), ("A2", BLANK), ("B2", BLANK)];
    assert!(part_after(&old, &edits(&allowed, &[]), 1).contains("<c><v>7</v></c>"));
    assert!(row_after("<c r='B1'/><c r='A1'/>", &[("A1", BLANK)]).contains("out of order"));
}

#[test]
fn the_calculation_chain_goes_when_a_formula_does() {
    let old = workbook(SHEETS, "<sheetData><row><c><f>1</f></c></row></sheetData>", NO_TABLE);
    for (entry, mentions) in [(formula("2", None), 3), (BLANK, 0)] {
        let new = edit("a.xlsx", &old, &edits(&[("A1", entry)], &[]), &mut All(None)).unwrap();
        assert_eq!(parts(&new).iter().filter(|it| it.1.contains("calcChain")).count(), mentions);
    }
}

#[test]
fn a_table_grows_over_new_rows_directly_under_it() {
    let table =
        |area, more| format!("<table ref='{area}'{more}><autoFilter ref='{area}'/></table>");
    let note = "<sheetData><row r='4'><c><v>1</v></c></row></sheetData>";
    let merged = "<sheetData/><mergeCells><mergeCell ref='B4:C4'/></mergeCells>";
    for (sheet, more, cells, area) in [
        ("<sheetData/>", "", ["A3", "B4", "A6"], "A1:B4"),
        ("<sheetData/>", "", ["C3", "A4", "A5"], "A1:B2"),
        ("<sheetData/>", " totalsRowCount='1'", ["A3", "B4", "A6"], "A1:B2"),
        (note, "", ["A3", "A4", "A5"], "A1:B3"),
        (merged, "", ["A3", "A4", "A5"], "A1:B3"),
    ] {
        let old = workbook(SHEETS, sheet, &table("A1:B2", more));
        let edits = edits(&cells.map(|at| (at, number(2.0))), &[]);
        assert_eq!(part_after(&old, &edits, 2), table(area, more));
    }
}

#[test]
fn names_are_added_changed_and_deleted_in_their_scope() {
    let after = |names: &str, name: &str, sheet: Option<&str>, formula: Option<&str>| {
        let before = format!("{SHEETS}<externalReferences/>");
        let old = workbook(&format!("{before}{names}<calcPr/>"), "<sheetData/>", NO_TABLE);
        let [sheet, formula] = [sheet, formula].map(|it| it.map(String::from));
        let names = vec![NameEdit { name: name.into(), sheet, formula }];
        let new = part_after(&old, &Edits { names, ..Edits::default() }, 0);
        new.replace(&format!("<workbook>{}", before.replace('"', "'")), "")
            .replace("<calcPr/></workbook>", "")
    };
    let list = |names: &[&str]| format!("<definedNames>{}</definedNames>", names.concat());
    let global = "<definedName name='Hp'>1&lt;2</definedName>";
    let local = "<definedName name='Hp' localSheetId='0'>S!$A$1</definedName>";
    let (one, both) = (list(&[global]), list(&[global, local]));
    assert_eq!(after("", "Hp", None, Some("1<2")), one);
    assert_eq!(after("<definedNames/>", "Hp", None, Some("1<2")), one);
    assert_eq!(after(&one, "Hp", Some("S"), Some("S!$A$1")), both);
    assert_eq!(after(&both, "HP", None, Some("3")), both.replace("1&lt;2", "3"));
    assert_eq!(after(&both, "hp", Some("S"), None), one);
    assert_eq!(after(&one, "Hp", None, None), "");
    assert_eq!(after("", "Hp2", None, Some("1")), "cannot take the defined name Hp2");
    assert_eq!(after("", "Hp", Some("T"), Some("1")), "has no sheet named T");
}

#[test]
fn broken_xml_never_panics() {
    let sheet = "<dimension ref='A1'/><sheetData><row r='1'><c r='A1' t='s'><f t='shared' si='0' \
                 ref='A1:B1'>é</f></c><c><f t='shared' si='0'/></c></row><row/></sheetData>";
    for (at, character) in sheet.char_indices() {
        for new in ["", "<", ">", "/", "'", " ", "é", "\u{feff}", "4294967295"] {
            let sheet = [&sheet[..at], new, &sheet[at + character.len_utf8()..]].concat();
            sheet_after(&sheet, &[("A1", text("x")), ("C2", number(1.0))]);
        }
    }
}
