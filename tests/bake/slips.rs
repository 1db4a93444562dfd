//! What a designer is told of a slip: it must point at the slip, and at nothing else.

use enfilade_bake::{Input, Outcome};

use crate::support::*;

fn beside(name: &str, grid: &str) -> Outcome {
    sheets(&[("Archetypes", &enemies("", "")), (name, grid)])
}

fn gun(from: &str, to: &str) -> Outcome {
    beside("Weapons", &WEAPONS.replace(from, to))
}

#[test]
fn an_unlikely_value_gets_its_likely_reading() {
    let scale = beside("Difficulties", "Name|DamageScale\nstory|50");
    assert_says(scale, "unlikely-value Difficulties!B2", "did you mean 50%?");
    assert_says(gun("600", "0.1"), "unlikely-value Weapons!D2", "which is 600 rpm");
    assert_says(gun("600", "5"), "unlikely-value Weapons!D2", "did you mean 5/s?");
    assert_says(gun("300", "0.9"), "unlikely-value Weapons!C2", "did you mean 0.9 km/s?");

    let headed = WEAPONS.replace("Time", "Time (s)|Inherits").replace("|2|", "|500||");
    let inherited = beside("Weapons", &(headed + "\nheir||||||assault_rifle"));
    assert_says(inherited, "unlikely-value Weapons!F2", "did you mean 500 ms?");

    let toml = "sheets.enemies.defaults = { fallback_interval = 500 }";
    let outcome = with_settings(toml, &[Input::new("enemies.csv", enemies("", ""))]);
    assert_says(outcome, "unlikely-value line 1", "did you mean 500 ms?");
}

#[test]
fn a_unit_in_the_cell_says_that_an_unlikely_value_is_meant() {
    let formatted = edited(|sheet| {
        let format = rust_xlsxwriter::Format::new().set_num_format("0 \"s\"");
        sheet.write_with_format(1, 3, 500, &format).unwrap();
    });
    let scale = beside("Difficulties", "Name|DamageScale\nbrutal|50x");
    for outcome in [gun("600", "0.1 rpm"), gun("|2|", "|500 s|"), formatted, scale] {
        assert_eq!(problems(&outcome), [""; 0]);
    }
}

#[test]
fn every_default_is_usual_and_every_usual_number_allowed() {
    for field in enfilade_bake::BuiltIn::ALL.iter().flat_map(|table| table.fields()) {
        let Some((least, most)) = field.usual else { continue };
        assert!(least < most && most <= field.max, "{}", field.name);
        if let Some(enfilade_runtime::tables::Preset::Number(default)) = field.default {
            assert!((least..=most).contains(&default), "{}", field.name);
        }
    }
}

#[test]
fn a_range_is_no_date() {
    for text in ["1.5-3", "1.5 - 3.5", "1–3 s", "1 to 3", "1..3", "1.5/3"] {
        let outcome = gun("|2|", &format!("|{text}|"));
        assert_says(outcome, "invalid-value Weapons!F2", "a cell holds one number");
    }
}

#[test]
fn a_little_too_much_is_no_other_unit() {
    let lead = |text: &str| archetypes(&enemies("|AimLead", text));
    assert_says(lead("|1.2"), "out-of-range Archetypes!I2", "1 is the most");
    let in_percent = archetypes(&enemies("|AimLead (%)", "|300"));
    assert_says(in_percent, "out-of-range Archetypes!I2", "100% is the most");
    assert_says(lead("|20"), "out-of-range Archetypes!I2", "did you mean 20%?");
}

#[test]
fn a_count_is_shown_its_colon() {
    for text in ["rifleman x3", "3 rifleman", "rifleman (3)"] {
        let outcome = beside("Encounters", &format!("Name|Enemies\nambush|{text}"));
        assert_says(outcome, "invalid-value Encounters!B2", "write rifleman:3");
    }
    let misspelled = beside("Encounters", "Name|Enemies\nambush|3 riflemen");
    let both = "did you mean rifleman? (a count goes after a colon, as in name:3)";
    assert_says(misspelled, "unknown-reference Encounters!B2", both);
    let outcome = beside("Difficulties", "Name|Tickets\nhard|fire 3");
    assert_says(outcome, "invalid-value Difficulties!B2", "write fire:3");
}

#[test]
fn a_teams_own_bound_is_said_with_its_cell() {
    let health = |cell: &str| {
        let fields = "Name|Type|Min|Max\narmour|integer|0|9\nhealth|integer|1|5000";
        sheets(&[("Archetypes", &enemies("|Health|Armour", cell)), ("Fields", fields)])
    };
    let declared = "is declared at enemies.xlsx › Fields!";
    assert_says(health("|12000|0"), "out-of-range Archetypes!I2", &format!("Max {declared}D3"));
    assert_says(health("|0|0"), "out-of-range Archetypes!I2", &format!("Min {declared}C3"));
}

#[test]
fn an_enemy_without_a_gun_is_asked_only_for_its_bullets() {
    for dog in ["dog||||0.2||||bite", "dog||2||0.2||||bite", "dog||||0.2"] {
        let outcome = sheets(&[
            ("Archetypes", &enemies("|Attacks", &format!("\n{dog}"))),
            ("Attacks", ATTACKS),
        ]);
        assert_says(outcome, "missing-value Archetypes!B3", "type 0 bullets");
    }
}

#[test]
fn a_row_that_is_switched_off_is_said_to_be_once() {
    let heirs = "\na||||||||rifleman\nb||||||||#rifleman";
    let grid = enemies("|Inherits", heirs).replacen("\nrifleman", "\n#rifleman", 1);
    let outcome =
        sheets(&[("Archetypes", &grid), ("Encounters", "Name|Enemies\nambush|a, rifleman:3")]);
    assert_says(
        outcome,
        "unknown-reference Archetypes!I3",
        "switch it on again at enemies.xlsx › Archetypes!A2",
    );

    let outcome =
        sheets(&[("Archetypes", &enemies("|Weapon", "|assault_rifle")), ("#Weapons", WEAPONS)]);
    assert_says(outcome, "unknown-reference Archetypes!I2", "\"#Weapons\" is switched off");
}
