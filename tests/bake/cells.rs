//! How values are typed and formatted.

use rust_xlsxwriter::Format;

use crate::support::*;

#[test]
fn the_same_numbers_bake_the_same_however_they_are_typed() {
    for row in [
        "rifleman|9 shots|2000 cm|2 sec|750ms|33%|0.5x|75 ms",
        "rifleman|９|' 20\u{a0}|'2E0|0,75|'.33|50 %|0,075",
        "rifleman|8.999999999999998|2000 uu|2.0000000000000004|0.75|0.33|×0.5|7.5e-2 s",
    ] {
        assert_eq!(baked(archetypes(&format!("{HEADER}\n{row}"))).bytes, reference(), "{row}");
    }
}

#[test]
fn a_cells_unit_beats_its_formats_which_beats_its_headers() {
    let formatted = |header: &str, column: u16, number: f64, format: &str| {
        edited(|sheet| {
            sheet.write(0, column, header).unwrap();
            sheet
                .write_with_format(1, column, number, &Format::new().set_num_format(format))
                .unwrap();
        })
    };
    for outcome in [
        formatted("MaxFireDistance (cm)", 2, 2000.0, "0.0"),
        formatted("MaxFireDistance (ft)", 2, 2000.0, "0 \"cm\""),
        formatted("MinTimeBetweenBursts", 3, 2.0, "0.00s"),
        formatted("Accuracy (%)", 5, 33.0, "General"),
        formatted("Accuracy (%)", 5, 0.33, "0%"),
        formatted("Accuracy", 5, 33.0, "0\"%\""),
        formatted("Accuracy (0-1)", 5, 0.33, "0.00"),
        archetypes(&enemies("", "").replace("Distance", "Distance (cm)").replace("|20|", "|20 m|")),
    ] {
        assert_eq!(baked(outcome).bytes, reference());
    }
    assert_eq!(
        problems(&formatted("MaxFireDistance", 2, 20.0, "0 \"px\"")),
        ["wrong-unit Archetypes!C2"]
    );
    assert_eq!(
        problems(&formatted("MaxFireDistance", 2, 20.0, "0%")),
        ["wrong-unit Archetypes!C2"]
    );
    assert_eq!(
        problems(&formatted("MaxFireDistance (tiles)", 2, 20.0, "0")),
        ["wrong-unit Archetypes!C1"]
    );
}

#[test]
fn a_formula_is_its_saved_result() {
    let grid = enemies("", "").replace("|20|", "|=4*5→20|");
    assert_eq!(baked(run(crate::parts::recalculated(&[("Archetypes", &grid)]))).bytes, reference());
}

#[test]
fn what_is_not_a_number_is_refused_by_its_cause() {
    for (text, code) in [
        ("NaN", "invalid-value"),
        ("n/a", "invalid-value"),
        ("1/3", "invalid-value"),
        ("20 tiles", "invalid-value"),
        ("'1e999", "invalid-value"),
        ("03-Jan", "date-value"),
        ("3.1.2026", "date-value"),
        ("#REF!", "cell-error"),
        ("'=B2*2", "uncalculated-formula"),
        ("1e-60", "out-of-range"),
        ("1e300 km", "out-of-range"),
        ("0", "out-of-range"),
        ("-", "missing-value"),
    ] {
        let outcome = archetypes(&enemies("", "").replace("|20|", &format!("|{text}|")));
        assert_eq!(problems(&outcome), [format!("{code} Archetypes!C2")], "{text}");
    }
}

#[test]
fn lists_are_checked_item_by_item() {
    let with = |header: &str, text: &str| {
        sheets(&[
            ("Archetypes", &enemies(&format!("|{header}"), &format!("|{text}"))),
            ("Attacks", ATTACKS),
        ])
    };
    for (header, text, code) in [
        ("Attacks", "bite, claw", "unknown-reference"),
        ("Attacks", "bite, Bite", "invalid-value"),
        ("Attacks", "bite:2", "invalid-value"),
        ("FallbackTasks", "taunt:often", "invalid-value"),
        ("FallbackTasks", "taunt 3", "invalid-value"),
        ("FallbackTasks", "taunt x3", "invalid-value"),
        ("FallbackTasks", "hide:3 taunt:1", "invalid-value"),
        ("FallbackTasks", "hide:70%, taunt:30", "invalid-value"),
        ("FallbackTasks", "none, taunt", "invalid-value"),
        ("FallbackTasks", "n/a", "invalid-value"),
        ("TicketPriority", "+25%", "ambiguous-unit"),
        ("AimLead (%)", "0.5", "ambiguous-unit"),
        ("FallbackTasks", "taunt:-1", "out-of-range"),
        ("TicketPool", "none", "invalid-value"),
    ] {
        assert_eq!(problems(&with(header, text)), [format!("{code} Archetypes!I2")], "{text}");
    }
    let tasks = |text| baked(with("FallbackTasks", text)).bytes;
    assert_eq!(tasks("taunt:0,5; hide"), tasks("hide:1, taunt:0.5"));
}

#[test]
fn a_column_at_its_default_changes_no_byte() {
    let spelled_out = enemies(
        "|SightGrace|TicketPool|FallbackTasks|Weapon|AimLead",
        "|250 ms|Fire|reposition:1|none|-0",
    );
    assert_eq!(baked(archetypes(&spelled_out)).bytes, reference());
}

#[test]
fn names_keep_their_spelling_in_nfc() {
    let rows = ["'007", " E\u{301}claireur ", "42"].map(|name| RIFLEMAN.replace("rifleman", name));
    let tables = baked(archetypes(&format!("{HEADER}\n{}", rows.join("\n")))).tables;
    let names =
        Vec::from_iter(tables.archetypes().iter().map(|(id, _)| tables.archetypes().name(id)));
    assert_eq!(names, ["007", "42", "Éclaireur"]);
}

#[test]
fn an_enemy_without_a_gun_may_leave_the_guns_cells_blank() {
    let dog = "Name|MaxBulletsPerFireTask|EnemyRecognitionTime|Attacks\ndog|0|0.2|bite";
    let tables = baked(sheets(&[("Archetypes", dog), ("Attacks", ATTACKS)])).tables;
    assert_eq!(tables.archetypes().by_name("dog").unwrap().accuracy, None);
}
