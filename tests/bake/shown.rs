//! Cells that show something other than what they store.

use enfilade_bake::Outcome;
use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatFormula, Format,
    FormatScript,
};

use crate::parts::*;
use crate::support::*;

/// The pause that a cell bakes to, and the codes of what is said.
fn pause(outcome: Outcome) -> (Option<f32>, String) {
    let said = Vec::from_iter(outcome.diagnostics.iter().map(|it| it.code.name())).join(" ");
    let tables = outcome.baked.map(|baked| baked.tables);
    (tables.and_then(|it| it.archetypes().by_name("rifleman")?.min_time_between_bursts), said)
}

fn ods_pause(styles: &str, cell: &str) -> (Option<f32>, String) {
    let cells = RIFLEMAN.split('|').map(|text| if text == "2" { cell } else { text });
    pause(run(ods_between(styles, &ods_row(cells), "")))
}

#[test]
fn xlsx_and_ods_agree_on_what_a_format_shows() {
    for (format, number, shown, baked, said) in [
        ("#,##0[$ms]", 500.0, "500ms", Some(0.5), ""),
        ("\"ms \"0", 500.0, "ms 500", Some(0.5), ""),
        ("0.00,\\ \\s", 500.0, "0.50 s", Some(0.5), ""),
        ("[<1]0.00;0\" ms\"", 500.0, "500 ms", Some(0.5), ""),
        ("[<1]0.00;0\" ms\"", 0.25, "0.25", Some(0.25), ""),
        ("# ?/?\" s\"", 2.5, "2 1/2 s", Some(2.5), ""),
        ("0.0;-0.0;\"-\"", 0.0, "-", Some(0.0), ""),
        ("0.000,", 5.0, "0.005", None, "unclear-format"),
        ("0\\.00", 5.0, "0.05", None, "unclear-format"),
        ("-0", 5.0, "-5", None, "unclear-format"),
        ("0;0;\"off\"", 0.0, "off", None, "unclear-format"),
        (";;;", 5.0, "", None, "unclear-format"),
        ("0\" ticks\"", 5.0, "5 ticks", None, "wrong-unit"),
        ("\"min \"0\" s\"", 5.0, "min 5 s", None, "wrong-unit"),
        ("0\"0 ms\"", 5.0, "50 ms", None, "wrong-unit"),
    ] {
        let xlsx = edited(|sheet| {
            sheet.write_with_format(1, 3, number, &Format::new().set_num_format(format)).unwrap();
        });
        assert_eq!(pause(xlsx), (baked, said.into()), "{format}");
        let cell = format!(
            "<table:table-cell office:value-type=\"float\" office:value=\"{number}\"><text:p>{shown}</text:p></table:table-cell>"
        );
        assert_eq!(ods_pause("", &cell), (baked, said.into()), "{shown}");
    }
}

#[test]
fn a_number_typed_as_text_takes_the_unit_of_its_format() {
    let outcome = edited(|sheet| {
        sheet.write_with_format(1, 3, "500", &Format::new().set_num_format("@\" ms\"")).unwrap();
    });
    assert_eq!(pause(outcome), (Some(0.5), "".into()));
}

#[test]
fn a_name_is_what_its_format_shows() {
    let outcome = edited(|sheet| {
        sheet.write_with_format(1, 0, 7, &Format::new().set_num_format("\"EN-\"000")).unwrap();
    });
    assert_eq!(problems(&outcome), [""; 0]);
    assert!(baked(outcome).tables.archetypes().by_name("EN-007").is_some());
}

#[test]
fn a_rule_that_may_change_the_unit_is_remarked() {
    let format = |code| Format::new().set_num_format(code);
    let above = |bound: f64, code| {
        let rule =
            ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::GreaterThan(bound));
        pause(edited(|sheet| {
            _ = sheet.add_conditional_format(1, 3, 900, 3, &rule.set_format(format(code))).unwrap()
        }))
        .1
    };
    assert_eq!(
        [above(1.0, "0\" ms\""), above(2.0, "0\" ms\""), above(1.0, "0.00")],
        ["unclear-format", "", ""]
    );
    let any = ConditionalFormatFormula::new().set_rule("=$A2<>\"\"").set_format(format("0\" ms\""));
    let outcome = edited(|sheet| _ = sheet.add_conditional_format(1, 3, 1, 3, &any).unwrap());
    assert_eq!(problems(&outcome), ["unclear-format Archetypes!D2"]);
}

#[test]
fn rich_text_is_not_read_as_its_bare_letters() {
    let plain = Format::new();
    let rich = |column, format: Format, [first, second]: [&str; 2]| {
        problems(&edited(|sheet| {
            sheet.write_rich_string(1, column, &[(&plain, first), (&format, second)]).unwrap();
        }))
    };
    let struck = || Format::new().set_font_strikethrough();
    let raised = Format::new().set_font_script(FormatScript::Superscript);
    assert_eq!(rich(2, struck(), ["2", "15"]), ["invalid-value Archetypes!C2"]);
    assert_eq!(rich(2, raised, ["10", "2"]), ["invalid-value Archetypes!C2"]);
    assert_eq!(rich(0, struck(), ["rifleman", "_old"]), ["struck-through Archetypes!A2"]);
    assert_eq!(rich(2, Format::new().set_bold(), ["2", "0"]), [""; 0]);
}

#[test]
fn ods_knows_what_is_struck_through() {
    let styles = "<style:style style:name=\"S\"><style:text-properties style:text-line-through-style=\"solid\"/></style:style>\
                  <style:style style:name=\"heir\" style:parent-style-name=\"S\"/>";
    let part = "<table:table-cell><text:p><text:span text:style-name=\"S\">2</text:span>1</text:p></table:table-cell>";
    let whole = "<table:table-cell table:style-name=\"heir\"><text:p>2</text:p></table:table-cell>";
    assert_eq!(ods_pause(styles, part), (None, "invalid-value".into()));
    assert_eq!(ods_pause(styles, whole), (None, "struck-through".into()));
}

#[test]
fn an_error_that_was_saved_as_zero_is_an_error() {
    let cell = "<table:table-cell office:value-type=\"float\" office:value=\"0\"><text:p>#DIV/0!</text:p></table:table-cell>";
    assert_eq!(ods_pause("", cell), (None, "cell-error".into()));
}

#[test]
fn a_format_on_a_cell_that_is_not_read_is_nobodys_business() {
    let outcome = edited(|sheet| {
        sheet.write_with_format(1, 30, 5, &Format::new().set_num_format("0\"m\"00")).unwrap();
    });
    assert_eq!(problems(&outcome), [""; 0]);
}
