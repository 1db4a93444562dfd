//! The types of the team's own fields: one cell in, and its JSON or its error out.

use enfilade_bake::{Input, Outcome};
use rust_xlsxwriter::{ExcelDateTime, Format, Worksheet};
use serde_json::{Value, json};

use crate::own_tables::custom;
use crate::support::*;

const HEADER: &str = "Name|Table|Type|Unit|Length|Min|Max|Choices|Refers to|Optional|Default";

/// A table Kits, whose one field is declared from its Type on.
fn kits(declared: &str, fill: impl FnOnce(&mut Worksheet)) -> Outcome {
    let fields = format!("{HEADER}\nvalue|Kits|{declared}\nprice|Items|integer\nrank|Kits|integer");
    let mut kits = worksheet("Kits", "Name|Value|Rank\na||1");
    fill(&mut kits);
    let items = worksheet("Items", "Name|Price\nherb|3\ncoin|1\nrope, long|2");
    run(book([kits, items, worksheet("Fields", &fields)]))
}

fn typed(declared: &str, text: &str) -> Outcome {
    kits(declared, |sheet| _ = sheet.write(1, 1, text).unwrap())
}

fn formatted(declared: &str, number: f64, format: &str) -> Outcome {
    let format = Format::new().set_num_format(format);
    kits(declared, |sheet| _ = sheet.write_with_format(1, 1, number, &format).unwrap())
}

#[track_caller]
fn value(outcome: Outcome) -> Value {
    custom(outcome)["kits"]["a"]["value"].take()
}

#[track_caller]
fn assert_gives(cases: &[(&str, &str, Value)]) {
    for (declared, text, expected) in cases {
        println!("{text} as {declared}");
        assert_eq!(value(typed(declared, text)), *expected);
    }
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str, &str, &str)]) {
    for (declared, text, code, words) in cases {
        println!("{text} as {declared}");
        assert_says(typed(declared, text), &format!("{code} Kits!B2"), words);
    }
}

#[test]
fn a_number_keeps_all_its_digits_or_is_refused() {
    assert_gives(&[
        ("number", "199999.99", json!(199_999.99)),
        ("number", "0.10000000000000001", json!(0.1)),
        ("number|cm", "0.07 m", json!(7)),
        ("integer", "9223372036854775807", json!(i64::MAX)),
        ("integer", "-9,007,199,254,740,993", json!(-9_007_199_254_740_993_i64)),
        ("integer", "5e18", json!(5_000_000_000_000_000_000_i64)),
        ("integer|$", "$700", json!(700)),
        ("number|€", "-€ 2.5", json!(-2.5)),
        ("integer||||||||'9007199254740993", "", json!(9_007_199_254_740_993_i64)),
    ]);
    assert_refused(&[
        ("number", "9007199254740993", "invalid-value", "more digits"),
        ("number", "1e-400", "invalid-value", "more digits"),
        ("integer", "9223372036854775808", "out-of-range", "64 bits"),
        ("integer", "900719925474099.5", "invalid-value", "whole number"),
        ("integer|$", "€700", "invalid-value", "not a number"),
    ]);
    assert_eq!(value(formatted("number|%", 0.07, "0%")), 7);
    let rounded = formatted("integer", 1_234_567_890_123_456_789.0, "0");
    assert_says(rounded, "invalid-value Kits!B2", "type every digit");
}

#[test]
fn a_date_is_read_where_it_can_be_only_one() {
    for text in [
        "2025-03-13T22:30",
        "2025/3/13 22:30:00",
        "13.03.2025 22:30",
        "3/13/2025 10:30 PM",
        "13 Mar 2025 22:30",
        "20250313T223000Z",
        "2025.03.13-22.30.00",
    ] {
        assert_eq!(value(typed("date", text)), "2025-03-13T22:30:00", "{text}");
    }
    let date = ExcelDateTime::from_ymd(2025, 3, 1).unwrap().and_hms(10, 30, 0).unwrap();
    assert_eq!(value(formatted("date", date.to_excel(), "d/m/yy")), "2025-03-01T10:30:00");
    assert_gives(&[
        ("date|||||||yes", "none", Value::Null),
        ("date||||||||2024-02-29", "", json!("2024-02-29T00:00:00")),
    ]);
    assert_refused(&[
        ("date", "03/04/2025", "invalid-value", "write 2025-04-03 or 2025-03-04"),
        ("date", "2025-02-29", "invalid-value", "not a date"),
        ("date", "1/13/25", "invalid-value", "not a date"),
        ("date", "2025-03-01T10:30+02:00", "invalid-value", "time zone"),
        ("date", "2025-03-01T10:30:00.5", "invalid-value", "whole seconds"),
    ]);
    assert_says(formatted("date", 45717.0, "General"), "invalid-value Kits!B2", "not a date");
}

#[test]
fn a_default_may_be_a_date_cell_only_for_a_date() {
    let declared = |type_name: &str| {
        let mut fields = worksheet(
            "Fields",
            &format!("Name|Table|Type|Default\nvalue|Kits|{type_name}\nrank|Kits|integer"),
        );
        let (date, format) =
            (ExcelDateTime::from_ymd(2025, 3, 1), Format::new().set_num_format("d/m/yy"));
        fields.write_with_format(1, 3, date.unwrap(), &format).unwrap();
        run(book([fields, worksheet("Kits", "Name|Rank\na|1")]))
    };
    assert_eq!(value(declared("date")), "2025-03-01T00:00:00");
    assert_eq!(problems(&declared("text")), ["date-value Fields!D2"]);
}

#[test]
fn a_list_is_parted_however_it_is_typed() {
    for text in
        ["1,2,30", "1, 2, 30", "1;2;30;", "1|2|30", "1 2 30", "[1, 2, 30]", "(1,2,30)", "1\n2\n30"]
    {
        assert_eq!(value(typed("list of integer", text)), json!([1, 2, 30]), "{text}");
    }
    assert_gives(&[
        ("list of number", "1,2", json!([1, 2])),
        ("list of integer", "103,104,105", json!([103, 104, 105])),
        ("list of number||3", "100 200 300", json!([100, 200, 300])),
        ("list of numbers|m", "1.5 250 cm -2", json!([1.5, 2.5, -2])),
        (
            "list of text",
            r#"red, "a, b", 5" disk, "", 007"#,
            json!(["red", "a, b", "5\" disk", "", "007"]),
        ),
        ("list of text", "none", json!([])),
        ("list of yes/no", "yes, 0", json!([true, false])),
        (
            "list of date",
            "2025-03-01 10:30; 2025-03-02",
            json!(["2025-03-01T10:30:00", "2025-03-02T00:00:00"]),
        ),
        ("list of choice|||||Red, Blue", "blue, red, blue", json!(["Blue", "Red", "Blue"])),
        ("list of reference||||||Items", "Herb, coin, herb", json!(["herb", "coin", "herb"])),
        ("list of reference||||||Items", "rope, long", json!(["rope, long"])),
        ("list of number||2|||||yes", "none", Value::Null),
        ("list of number||||||||1,2", "3,4", json!([3, 4])),
        ("list of number|s|||||||500 ms; 2", "", json!([0.5, 2])),
    ]);
}

#[test]
fn a_list_that_could_be_another_is_refused() {
    assert_refused(&[
        ("list of integer", "10 000", "ambiguous-number", "write 10; 000"),
        ("list of integer", "1,000", "ambiguous-number", "one number or several"),
        ("list of integer", "1,250, 2,500", "ambiguous-number", "one number or several"),
        ("list of number", "1,5; 2,5", "ambiguous-number", "one number or several"),
        ("list of integer", "1, x, 3", "invalid-value", "has an item that"),
        ("list of integer", "1,,3", "invalid-value", "an item missing"),
        ("list of integer", "1, 2.5", "invalid-value", "whole number"),
        ("list of integer||1..2", "1, 2, 3", "out-of-range", "must have 1 to 2"),
        ("list of integer|||0|9", "1, 10", "out-of-range", "each item must be between 0 and 9"),
        ("list of number|m", "1 m, 2 s", "wrong-unit", "has an item that"),
        ("list of choice|||||Red, Blue", "red, green", "invalid-value", "Red or Blue"),
    ]);
    assert_says(
        formatted("list of integer", 1100.0, "#,##0"),
        "ambiguous-number Kits!B2",
        "1100 or 1, 100",
    );
}

#[test]
fn among_decimal_commas_only_another_mark_parts_numbers() {
    let with = |cell: &str| {
        let fields = Input::new(
            "Fields.csv",
            "Name,Table,Type\nvalue,Kits,list of number\nodds,Kits,number",
        );
        with_settings(
            "",
            &[fields, Input::new("Kits.csv", format!("Name;Value;Odds\na;{cell};0,5"))],
        )
    };
    assert_eq!(value(with("1,5 | 2,25")), json!([1.5, 2.25]));
    assert_says(with("1,5"), "ambiguous-number Kits!B2", "one number or several");
}

#[test]
fn a_map_has_checked_keys_and_values() {
    let counts = "map of reference to integer|||1|9||Items";
    assert_gives(&[
        (counts, "herb:1, Coin = 5", json!({"coin": 5, "herb": 1})),
        (counts, r#"(("herb", 1),("coin", 5))"#, json!({"coin": 5, "herb": 1})),
        ("map of integer to number|s", "10:500 ms, -2:0,5", json!({"-2": 0.5, "10": 0.5})),
        ("map of number to number", "0.5:1", json!({"0.5": 1})),
        (
            "map of choice to text|||||a, b",
            r#"A: "x, y"; b: 10:30"#,
            json!({"a": "x, y", "b": "10:30"}),
        ),
        ("map of date to yes/no", "2025-03-01 10:30=yes", json!({"2025-03-01T10:30:00": true})),
        ("map of text to integer||||||||a:1", "", json!({"a": 1})),
    ]);
    assert_refused(&[
        (counts, "coin:5, Coin:1", "invalid-value", "twice"),
        (counts, "coin:5, herb", "invalid-value", "not a key and its value"),
        (counts, "coin:", "invalid-value", "a value missing"),
        (counts, "coins:5", "unknown-reference", "did you mean coin?"),
        (counts, "coin:10", "out-of-range", "between 1 and 9"),
        (counts, "coin:1,000", "ambiguous-number", "1 or 1000"),
    ]);
}

#[test]
fn a_wrong_declaration_is_an_error_on_its_cell() {
    for (declared, problem) in [
        ("list of list of text", "invalid-value Fields!C2"),
        ("map of file to reference||||||Items", "conflicting-values Fields!C2"),
        ("list of text|m", "conflicting-values Fields!D2"),
        ("number||3", "conflicting-values Fields!E2"),
        ("list of number||4..1", "invalid-value Fields!E2"),
        ("file||||||art/icon.png", "invalid-value Fields!I2"),
        ("list of number||2||||||1", "out-of-range Fields!K2"),
        ("list of number||||5||||1, 6", "out-of-range Fields!K2"),
    ] {
        assert_eq!(problems(&typed(declared, "1, 2")), [problem], "{declared}");
    }
}
