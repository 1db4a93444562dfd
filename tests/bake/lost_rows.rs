//! No row is lost, shifted or added unremarked.

use enfilade_bake::{Input, Outcome};

use crate::support::*;

fn codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.diagnostics.iter().map(|it| it.code.name()).collect()
}

fn csv(text: &str) -> Outcome {
    run(Input::new("enemies.csv", text.replace('|', ",")))
}

#[test]
fn a_mark_left_of_the_name_switches_the_row_off_and_says_so() {
    for (rifleman, sniper, warnings, rows) in [
        ("Rifleman", "#Sniper", &["skipped-row"][..], 1),
        ("", "#", &["skipped-row"], 1),
        ("1", "// cut", &["skipped-row"], 1),
        ("#1", "#2", &[], 2),
        ("", "#4711", &[], 2),
        ("red", "#ff0000", &[], 2),
        ("#grunt", "#elite", &[], 2),
    ] {
        let grid = format!("#|{HEADER}\n{rifleman}|{RIFLEMAN}\n{sniper}|{SNIPER}");
        for outcome in [archetypes(&grid), archetypes(&transposed(&grid)), csv(&grid)] {
            assert_eq!(codes(&outcome), warnings, "{sniper}");
            assert_eq!(baked(outcome).tables.archetypes().len(), rows, "{sniper}");
        }
    }
    let nameless = format!("#|{HEADER}\n#1|{RIFLEMAN}\n#2||9");
    assert_eq!(problems(&archetypes(&nameless)), ["missing-name Archetypes!B3"]);
}

#[test]
fn a_short_line_among_full_ones_is_refused() {
    let third = RIFLEMAN.replace("rifleman", "third");
    let with = |header: &str, [a, b, c]: [&str; 3]| {
        problems(&csv(&format!("{HEADER}{header}\n{RIFLEMAN}{a}\n{SNIPER}{b}\n{third}{c}")))
    };
    assert_eq!(with("|AimLead", ["|1", "", "|"]), ["short-line enemies!H3"]);
    assert_eq!(with("|AimLead|Notes", ["|1|a", "|", "|1|"]), ["short-line enemies!I3"]);
    // Its writer leaves off blanks, or it only lacks a note.
    assert_eq!(with("|AimLead", ["|1", "", ""]), [""; 0]);
    assert_eq!(with("|Notes", ["|a", "", "|b"]), [""; 0]);
    let stub = format!("Inherits|{HEADER}\n|{RIFLEMAN}\n|{SNIPER}\nsniper|elite|2");
    assert_eq!(problems(&csv(&stub)), [""; 0]);

    let columns = transposed(&enemies("", &format!("\n{SNIPER}"))) + "\nAimLead|0.5";
    assert_eq!(problems(&csv(&columns)), ["short-line enemies!B9"]);
}

#[test]
fn a_sheet_that_nearly_has_a_tables_name_is_refused() {
    let beside =
        |name, grid: &str| codes(&sheets(&[("Archetypes", &enemies("", "")), (name, grid)]));
    for (name, grid) in [
        ("Tikets", "Name|Tickets\nfire|5"),
        ("Tickets (2)", "Name|Tickets\nfire|5"),
        ("Dificulty", "Name|easy\nDamageScale|0.5"),
        ("Feilds", "Name|Type\nhealth|integer"),
        ("Wepons", "Gun|Cone\nrifle|1"),
    ] {
        assert_eq!(beside(name, grid), ["skipped-sheet"], "{name}");
    }
    for (name, grid) in
        [("Tools", "Name|Owner\nsaw|me"), ("Enemy lore", "Name|Weapon\nrifleman|old")]
    {
        assert_eq!(beside(name, grid), [""; 0], "{name}");
    }
}

#[test]
fn a_sheet_joins_a_named_table_unremarked_only_if_it_is_linked() {
    let railgun = WEAPONS.replace("assault_rifle", "railgun");
    let with = |carried: &str, name: &str, grid: &str| {
        sheets(&[("Archetypes", &enemies("|Weapon", carried)), ("Weapons", WEAPONS), (name, grid)])
    };
    assert_eq!(codes(&with("", "Player", &railgun)), ["guessed-table"]);
    assert_eq!(codes(&with("", "Allies", &format!("{HEADER}\n{SNIPER}"))), ["guessed-table"]);
    assert_eq!(codes(&with("|railgun", "Boss guns", &railgun)), [""; 0]);
    assert_eq!(codes(&with("", "Bosses", "Name|Inherits|Accuracy\nboss|rifleman|1")), [""; 0]);

    let grids = [("Archetypes", &*enemies("", "")), ("Weapons", WEAPONS), ("Player", &railgun)];
    let workbook = book(grids.map(|(name, grid)| worksheet(name, grid)));
    assert_eq!(codes(&with_settings("sheets.Player.table = \"weapons\"", &[workbook])), [""; 0]);
}

#[test]
fn brackets_and_quotes_are_no_part_of_a_lists_names() {
    let with = |text: &str| archetypes(&enemies("|FallbackTasks", &format!("|{text}")));
    for text in
        ["[hide, taunt]", "[\"hide\", \"taunt\"]", "{'hide': 1, 'taunt': 1}", "(hide:1; taunt)"]
    {
        assert!(baked(with(text)).bytes == baked(with("hide, taunt")).bytes, "{text}");
    }
    assert!(baked(with("[]")).bytes == baked(with("none")).bytes);
    for text in ["[hide, taunt", "[hide], [taunt]", "3x taunt", "taunt*3"] {
        assert_eq!(problems(&with(text)), ["invalid-value Archetypes!I2"], "{text}");
    }
    assert_eq!(problems(&with("180 turn, cover[2]")), [""; 0]);
}

#[test]
fn a_row_with_no_number_survives_a_fuller_header_under_it() {
    let grid = format!("Name|Inherits\nelite|rifleman\n{}", enemies("", ""));
    assert_eq!(baked(archetypes(&grid)).tables.archetypes().len(), 2);
}
