//! Saved results that are filler, or not data.

use rust_xlsxwriter::{Table, TableColumn, TableFunction};

use crate::parts::*;
use crate::support::*;

#[test]
fn a_link_to_a_blank_cell_is_remarked() {
    let said = |formula: &str| {
        let grid = enemies("", "").replace("0.33", &format!("{formula}→0"));
        problems(&run(recalculated(&[("Archetypes", &grid), ("#Master", "0|=C1→0")])))
    };
    for blank in ["=Z9", "='#Master'!$C$1", "=+'#master'!B1"] {
        assert_eq!(said(blank), ["blank-link Archetypes!F2"], "{blank}");
    }
    for meant in ["='#Master'!A1", "=Z9*2"] {
        assert_eq!(said(meant), [""; 0], "{meant}");
    }
}

#[test]
fn a_link_is_followed_through_a_name_and_a_shared_formula() {
    let grid = enemies("|#Base", &format!("|0\n{SNIPER}"))
        .replace("0.33", "=I2→0")
        .replace("0.9", "=I3→0")
        .replace("|1.5|", "|=Wait→0|");
    let input = rewritten(&recalculated(&[("Archetypes", &grid)]), |_, xml| {
        xml.replace("<f>I2</f>", "<f t=\"shared\" ref=\"F2:F3\" si=\"0\">I2</f>")
            .replace("<f>I3</f>", "<f t=\"shared\" si=\"0\"/>")
            .replace("</sheets>", "</sheets><definedNames><definedName name=\"wait\">Archetypes!$Z$1</definedName></definedNames>")
    });
    assert_eq!(problems(&run(input)), ["blank-link Archetypes!E3", "blank-link Archetypes!F3"]);
}

#[test]
fn ods_has_blank_links_and_copies_of_linked_workbooks() {
    let link = "<table:table-cell table:formula=\"of:=[.Z9]\" office:value-type=\"float\" office:value=\"0\"><text:p>0</text:p></table:table-cell>";
    let rifleman =
        ods_row(RIFLEMAN.split('|').map(|text| if text == "0.33" { link } else { text }));
    assert_eq!(problems(&run(ods(&rifleman))), ["blank-link Enemies!F2"]);

    let with_source = |name: &str| {
        let rows = [HEADER, SNIPER].map(|line| ods_row(line.split('|'))).concat();
        let table =
            format!("<table:table table:name=\"{name}\"><table:table-source/>{rows}</table:table>");
        let input = ods_between("", &ods_row(RIFLEMAN.split('|')), &table);
        baked(with_settings("allow = \"guessed-table\"", &[input])).tables.archetypes().len()
    };
    assert_eq!([with_source("'file:///old.ods'#Enemies"), with_source("Linked")], [1, 2]);
}

#[test]
fn a_declared_totals_row_is_not_data() {
    let mut sheet = worksheet("Archetypes", &enemies("", ""));
    let columns = Vec::from_iter(HEADER.split('|').map(|header| match header {
        "Name" => TableColumn::new().set_header(header).set_total_label("Kokku"),
        _ => TableColumn::new().set_header(header).set_total_function(TableFunction::Average),
    }));
    sheet.add_table(0, 0, 2, 7, &Table::new().set_columns(&columns).set_total_row(true)).unwrap();
    let outcome = run(book([sheet]));
    assert_eq!(problems(&outcome), [""; 0]);
    assert_eq!(baked(outcome).bytes, reference());
}

#[test]
fn any_other_total_is_known_by_its_word_its_formulas_or_its_sums() {
    let closed_by = |last: &str| {
        let outcome =
            run(recalculated(&[("Archetypes", &enemies("", &format!("\n{SNIPER}\n{last}")))]));
        (problems(&outcome), baked(outcome).tables.archetypes().len())
    };
    for total in ["Итого:|10|100", "Kokku|=SUM(B2:B3)→10|=AVERAGE(C2:C3)→50", "Kokku|10|100|6|2.25"]
    {
        assert_eq!(closed_by(total), (vec!["skipped-row Archetypes!A4".into()], 2), "{total}");
    }
    assert_eq!(closed_by("medium|=AVERAGE(B2:B3)→5|50|3|1.125|0.615|0.65|0.1125"), (vec![], 3));
}
