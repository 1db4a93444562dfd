//! Tables that are not one named row to a line: lists that go on, names in parts, and constants.

use enfilade_bake::{Input, Options, Outcome};
use enfilade_export::dump;
use enfilade_tools::what_if::OpenProject;
use rust_xlsxwriter::{Format, Worksheet};
use serde_json::{Value, json};

use crate::support::*;

const PARTS: &str = "price|Kits|integer\nparts|Kits|list of integer";
const CONSTANTS: &str = "lives|Kits|integer\ndelay|Kits|number|||s\ntitle|Kits|text";

fn fields(rows: &str) -> Input {
    let text = format!("Name|Table|Type|Refers to|Optional|Unit\n{rows}");
    Input::new("fields.xlsx", book([worksheet("Fields", &text)]).bytes)
}

fn of_sheet(toml: &str, declared: &str, sheet: Worksheet) -> Outcome {
    with_settings(toml, &[fields(declared), book([sheet])])
}

fn kits(declared: &str, grid: &str) -> Outcome {
    of_sheet("", declared, worksheet("Kits", grid))
}

fn csv(declared: &str, grid: &str) -> Outcome {
    with_settings("", &[fields(declared), Input::new("Kits.csv", grid.replace('|', ","))])
}

/// The rows of Kits, which must have come with these diagnostics.
#[track_caller]
fn rows(outcome: Outcome, expected: &[&str]) -> Value {
    assert_eq!(problems(&outcome), expected, "{:#?}", outcome.diagnostics);
    let mut json = Vec::new();
    dump(&baked(outcome).tables, &mut json).unwrap();
    serde_json::from_slice::<Value>(&json).unwrap()["custom"]["kits"].take()
}

fn two_kits() -> Value {
    json!({"a": {"parts": [11, 12, 13], "price": 5}, "b": {"parts": [21, 22], "price": 6}})
}

#[test]
fn a_list_takes_an_item_from_each_column_and_each_nameless_row() {
    for grid in [
        "Name|Parts|||Price\na|11|12|13|5\nb||21|22|6",
        "Name|Price|Parts||\na|5|11|12|13\nb|6|21|-|22",
        "Name|Price|Parts\na|5|11\n||12\n||13\nb|6|\n||21\n||22",
        "Name|Parts||Price|Notes\na|11|12|5|\n|13|||spare\nb|21||6|\n||22||",
        "Name|Price|Parts\na|5|11\n||12\n#||97\n||13\n#old|1|98\n||99\nb|6|21\n||22",
    ] {
        for outcome in [kits(PARTS, grid), kits(PARTS, &transposed(grid)), csv(PARTS, grid)] {
            assert_eq!(rows(outcome, &[]), two_kits(), "{grid}");
        }
    }
}

#[test]
fn a_merge_makes_no_item_of_its_own() {
    let merged = |grid: &str, areas: &[(u32, u16, u32, u16, &str)]| {
        let mut sheet = worksheet("Kits", grid);
        for &(top, left, bottom, right, text) in areas {
            sheet.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
        }
        of_sheet("", PARTS, sheet)
    };
    let across = "Name||||Price\na|11|12|13|5\nb|21|||6";
    let outcome = merged(across, &[(0, 1, 0, 3, "Parts"), (2, 2, 2, 3, "22")]);
    assert_eq!(rows(outcome, &[]), two_kits());
    let down = "Name|Price|Parts\n||11\n||12\n||13\nb|6|21\n||22";
    assert_eq!(rows(merged(down, &[(1, 0, 3, 0, "a"), (1, 1, 3, 1, "5")]), &[]), two_kits());

    let shared = merged("Name|Price|Parts\na|5\nb|6", &[(1, 2, 2, 2, "7"), (1, 3, 2, 3, "7")]);
    assert_eq!(rows(shared, &[])["b"]["parts"], json!([7, 7]));
    let beside = merged("Name|Price\na|5|11|12|99", &[(0, 2, 0, 3, "Parts")]);
    assert_eq!(rows(beside, &["unknown-column Kits!E1"])["a"]["parts"], json!([11, 12]));
}

#[test]
fn what_cannot_go_on_with_a_list_is_refused_on_its_cell() {
    for (lines, expected) in [
        ("a|5|11\n\n||12", "missing-name Kits!A4"),
        ("a|5|11\n|6|12", "missing-name Kits!A3"),
        ("a|5|11\n# a remark\n||12", "missing-name Kits!A4"),
        ("a|5|11\n# too strong||12\n||13", "missing-name Kits!A4"),
        ("a|5|11, 12\n||13", "invalid-value Kits!C2"),
        ("a|5|11\n||12\n||many", "invalid-value Kits!C4"),
    ] {
        assert_eq!(problems(&kits(PARTS, &format!("Name|Price|Parts\n{lines}"))), [expected]);
    }
    let references = kits("next|Kits|references|Kits", "Name|Next\na|a\n|a");
    assert_eq!(problems(&references), ["missing-name Kits!A3"]);

    let mut struck = worksheet("Kits", "Name|Price|Parts\na|5|11");
    struck.write_with_format(2, 2, 12, &Format::new().set_font_strikethrough()).unwrap();
    assert_eq!(problems(&of_sheet("", PARTS, struck)), ["struck-through Kits!C3"]);
}

#[test]
fn setting_a_list_replaces_all_of_its_cells() {
    let grid = "Name|Price|Parts|\na|5|11|12\n||13\nb|6|21|22";
    let inputs = [fields(PARTS), book([worksheet("Kits", grid)])];
    let project = OpenProject::open(&inputs, &Options::default()).unwrap();
    let address = project.address("kits.a.parts").unwrap();
    let changed = rows(project.bake(&[(&address, "1, 2")]), &[]);
    assert_eq!(
        [&changed["a"]["parts"], &changed["b"]["parts"]],
        [&json!([1, 2]), &json!([21, 22])]
    );
}

#[test]
fn a_key_of_two_columns_names_the_rows() {
    let keyed = |declared: &str, grid: &str| {
        of_sheet("sheets.kits.key = [\"Id\", \"Level\"]", declared, worksheet("Kits", grid))
    };
    let grid = "Level|Id|Price\n11|1|5\nLevel|Id|Price\n1|11|6\n2|#11|7";
    for grid in [grid.into(), transposed(grid)] {
        let expected = json!({"1_11": {"price": 5}, "11_1": {"price": 6}});
        assert_eq!(rows(keyed("price|Kits|integer", &grid), &[]), expected);
    }
    let declared = "id|Kits|text\nlevel|Kits|integer";
    assert_eq!(
        rows(keyed(declared, "Id|Level\nBlades\nsword|2"), &["skipped-row Kits!A2"]),
        json!({"sword_2": {"id": "sword", "level": 2}})
    );
    for (grid, expected) in [
        ("Id|Level|Price\n1||5", "missing-name Kits!B2"),
        ("Id|Level|Price\n1|2|5\n1|2|6", "duplicate-name Kits!A3"),
        ("Id|Tier|Price\n1|2|5", "invalid-settings line 1"),
    ] {
        assert_eq!(problems(&keyed("price|Kits|integer", grid)), [expected]);
    }
}

#[test]
fn fields_down_a_column_are_one_row_of_constants() {
    let expected = json!({"1": {"lives": 3, "delay": 0.5, "title": "Siege"}});
    for grid in [
        "lives|3\ndelay|0.5\ntitle|Siege",
        "lives|3\ndelay|500|ms\ntitle|Siege",
        "Name|Value\nlives|3\ndelay (ms)|500\ntitle|Siege",
        "Key|Type|Value|Unit|Notes\nlives|int|3||3 is kind\ndelay|float|500|ms|\ntitle|text|Siege||",
        "Tuning\n\nSetting|Value\nPlayer\nlives|3\n\nDelay\ndelay|0.5\n\nSetting|Value\ntitle|Siege",
    ] {
        assert_eq!(rows(kits(CONSTANTS, grid), &[]), expected, "{grid}");
        assert_eq!(rows(csv(CONSTANTS, grid), &[]), expected, "{grid}");
    }
    for (grid, warning) in [
        ("lives|3|at the start\ndelay|0.5\ntitle|Siege", "unknown-column Kits!C1"),
        ("Name|Value|Max\nlives|3|9\ndelay|0.5|1\ntitle|Siege", "unknown-column Kits!C1"),
        ("Name|Value\nlives|3\ndelay|0.5\ntitle|Siege\nspeed|2", "unknown-column Kits!A5"),
    ] {
        assert_eq!(rows(kits(CONSTANTS, grid), &[warning]), expected, "{grid}");
    }
    for grid in ["lives|3", "Key|Value\nlives|3"] {
        assert_eq!(rows(kits("lives|Kits|integer", grid), &[]), json!({"1": {"lives": 3}}));
    }
    let listed = kits(PARTS, "Name|Value\nprice|5\nparts|11|12|13");
    assert_eq!(rows(listed, &[])["1"], two_kits()["a"]);
}

#[test]
fn no_constant_is_cut_short_and_no_row_is_taken_for_one() {
    let comma = csv(CONSTANTS, "Name|Value\nlives|3\ndelay|0,5\ntitle|Siege");
    assert_eq!(problems(&comma), ["extra-cells Kits!C3"]);
    let among_notes = kits(PARTS, "Name|Value\nprice|5|in gold\nparts|11|12");
    assert_eq!(problems(&among_notes), ["extra-cells Kits!C3"]);

    let two = "price|Kits|integer\nsize|Kits|integer";
    for (grid, names) in [
        ("Name|sword\nprice|5\nsize|1", &["sword"][..]),
        ("Name|Budget|Value\nprice|5|6\nsize|1|2", &["Budget", "Value"]),
        ("price|5|6\nsize|1|2", &["1", "2"]),
    ] {
        let rows = rows(kits(two, grid), &[]);
        assert_eq!(Vec::from_iter(rows.as_object().unwrap().keys()), names);
    }
}

#[test]
fn unticked_boxes_below_a_table_are_no_rows() {
    let declared = "price|Kits|integer\nrare|Kits|yes/no";
    for (grid, name) in [("Name|Price|Rare\na|5", "a"), ("|Price|Rare\n|5", "1")] {
        let mut sheet = worksheet("Kits", grid);
        sheet.write_column(1, 2, [false; 40]).unwrap();
        let text = format!("{grid}|FALSE{}", "\n||FALSE".repeat(40));
        for outcome in [of_sheet("", declared, sheet), csv(declared, &text)] {
            assert_eq!(rows(outcome, &[]), json!({name: {"price": 5, "rare": false}}));
        }
    }
    let ticked = csv(declared, "Name|Price|Rare\na|5|FALSE\n||TRUE");
    assert_eq!(problems(&ticked), ["missing-name Kits!A3"]);
    let only_boxes = csv("rare|Kits|yes/no", "Rare\nTRUE\nFALSE");
    assert_eq!(rows(only_boxes, &[]), json!({"1": {"rare": true}, "2": {"rare": false}}));
}

#[test]
fn an_id_is_never_taken_for_a_position() {
    let with = |header: &str, lines: &str| {
        let declared = format!("{header}|Kits|integer\nnext|Kits|reference|Kits|yes");
        kits(&declared, &format!("{header}|Next|Inherits\n{lines}"))
    };
    for header in ["Id", "KitId", "Kit", "No", "GearID"] {
        assert_says(with(header, "2|1\n1"), "unknown-reference Kits!B2", "set key = ");
    }
    assert_says(with("Id", "2||2\n1"), "unknown-reference Kits!C2", "by their positions");
    assert_says(with("Id", "10|20\n20"), "unknown-reference Kits!B2", "set key = \"Id\"");
    assert_says(with("Id", "1|1\n1"), "unknown-reference Kits!B2", "if ids repeat");
    assert_eq!(rows(with("Id", "1|2\n2\n9"), &[])["1"]["next"], "2");
    assert_eq!(rows(with("Count", "2|1\n1"), &[])["1"]["next"], "1");

    let declared = "id|Kits|integer\nnext|Kits|reference|Kits|yes";
    let keyed =
        of_sheet("sheets.kits.key = \"Id\"", declared, worksheet("Kits", "Id|Next\n2|1\n1"));
    assert_eq!(rows(keyed, &[])["2"], json!({"id": 2, "next": "1"}));
}
