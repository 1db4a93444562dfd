//! A curve in one cell, as people type it.

use enfilade_bake::{Input, Outcome};

use crate::support::*;

fn typed(header: &str, text: &str) -> Outcome {
    edited(|sheet| {
        sheet.write(0, 8, header).unwrap().write(1, 8, text).unwrap();
    })
}

fn curve(outcome: Outcome) -> Vec<(f32, f32)> {
    assert_eq!(problems(&outcome), [""; 0]);
    baked(outcome).tables.archetypes().by_name("rifleman").unwrap().spread_by_distance.to_vec()
}

#[test]
fn every_spelling_gives_the_same_points() {
    for text in [
        "4 m: 1.5, 20 m: 1",
        "4:1.5,20:1",
        "4m:1.5 20m:1",
        "4 m: 1,5, 20 m: 1",
        "4: 1,5; 20: 1;",
        "4m:1,5 20m:1",
        "4 m : 1.5 ,\n20 m : 1",
        "400 cm: 150%, 0.02 km: 100%",
        "4 m: x1.5, 20 m: 1x",
        "4 m = 1.5, 20 m = 1",
        "4 m -> 1.5 | 20 m → 1",
        "{\"4\": 1.5, \"20\": 1}",
        "(4: 1.5), (20: 1)",
        "４ｍ：1.5，20 m：1",
        "4,0 m: 1,5 / 20,0 m: 1,0",
        "4\u{a0}m:\u{a0}1.5,\u{a0}20\u{a0}m: 1",
    ] {
        assert_eq!(curve(typed("SpreadByDistance", text)), [(4.0, 1.5), (20.0, 1.0)], "{text}");
    }
    assert_eq!(curve(typed("SpreadByDistance", "none")), []);
}

#[test]
fn plain_distances_take_the_unit_that_is_written_for_them() {
    let csv = Input::new(
        "a.csv",
        enemies("|SpreadByDistance", "|400:2;2000:1").replace("|20|", "|20 m|"),
    );
    let units = format!("{HEADER}|SpreadByDistance\n||m|s|s|||s|cm\n{RIFLEMAN}|400: 2, 2000: 1");
    let group = format!("||||||||Aim (cm)\n{HEADER}|SpreadByDistance\n{RIFLEMAN}|400: 2, 2000: 1");
    for outcome in [
        typed("Spread by distance (cm)", "400: 2, 2000: 1"),
        typed("Spread by distance (cm)", "4 m: 2, 20 m: 1"),
        typed("SpreadByDistance", "((X=4 m,Y=2),(X=20 m,Y=1))"),
        with_settings("length_unit = \"cm\"", &[csv]),
        archetypes(&units),
        archetypes(&group),
    ] {
        assert_eq!(curve(outcome), [(4.0, 2.0), (20.0, 1.0)]);
    }
}

#[test]
fn what_is_wrong_or_unclear_is_refused_on_its_cell() {
    for (text, code, words) in [
        ("20 m: 1, 4 m: 2", "invalid-value", "4 m after 20 m"),
        ("4 m: 1, 400 cm: 2", "invalid-value", "4 m after 4 m"),
        ("2", "invalid-value", "not a curve"),
        ("4 m: 2, 20 m", "invalid-value", "the factor"),
        ("4 m:", "invalid-value", "the factor"),
        ("4-8 m: 2", "invalid-value", "the distance"),
        ("4 tiles: 2", "invalid-value", "define the unit"),
        ("4:1,5,20:1", "ambiguous-number", "semicolon"),
        ("400: 2, 2000: 1", "ambiguous-unit", "centimetres"),
        ("4: 2, 60 ft: 1", "ambiguous-unit", "only some"),
        ("4 s: 2", "wrong-unit", "the distance"),
        ("2: 4 m, 1: 20 m", "wrong-unit", "a factor has no unit"),
        ("-4 m: 2", "out-of-range", "between 0 and 10000 m"),
        ("4 m: 200", "out-of-range", "between 0 and 100"),
        ("4 m: +50%", "relative-value", "a change"),
    ] {
        assert_says(typed("SpreadByDistance", text), &format!("{code} Archetypes!I2"), words);
    }
}
