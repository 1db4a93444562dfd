//! Where a unit applies, and that none is dropped.

use enfilade_bake::{Input, Outcome};
use enfilade_runtime::tables::Value;
use rust_xlsxwriter::Format;

use crate::support::*;

const RANGED: &str = "Name|MaxBulletsPerFireTask|MinFireDistance|MaxFireDistance|MinTimeBetweenBursts|\
                      EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag";
const IN_METRES: &str = "rifleman|9|2|20|2|0.75|0.33|0.5|0.075";
const IN_CM: &str = "rifleman|9|200|2000|2|0.75|0.33|0.5|0.075";

/// The grid as a workbook and as a CSV file, each with one enemy a row and one a column.
fn every_way(grid: &str) -> [Outcome; 4] {
    let csv = |grid: &str| run(Input::new("Archetypes.csv", grid));
    [archetypes(grid), archetypes(&transposed(grid)), csv(grid), csv(&transposed(grid))]
}

/// The grid with one line's cells merged from one column to another.
fn merged(grid: &str, line: u32, (first, last): (u16, u16)) -> [Outcome; 2] {
    let text = grid.lines().nth(line as usize).unwrap().split('|').nth(first.into()).unwrap();
    let (mut across, mut down) =
        (worksheet("Enemies", grid), worksheet("Enemies", &transposed(grid)));
    across.merge_range(line, first, line, last, text, &Format::new()).unwrap();
    down.merge_range(first.into(), line as u16, last.into(), line as u16, text, &Format::new())
        .unwrap();
    [across, down].map(|sheet| run(book([sheet])))
}

#[track_caller]
fn assert_bake_in_metres(outcomes: impl IntoIterator<Item = Outcome>, codes: &[&str], grid: &str) {
    for outcome in outcomes {
        let found = Vec::from_iter(outcome.diagnostics.iter().map(|it| it.code.name()));
        assert_eq!(found, codes, "{grid}");
        let tidy = baked(archetypes(&format!("{RANGED}\n{IN_METRES}"))).bytes;
        assert!(outcome.baked.map(|it| it.bytes) == codes.is_empty().then_some(tidy), "{grid}");
    }
}

#[test]
fn a_merged_unit_covers_the_columns_that_it_suits() {
    for (grid, line, columns) in [
        (format!("{RANGED}\n||cm||s\n{IN_CM}"), 1, (2, 3)),
        (format!("||cm\n{RANGED}\n{IN_CM}"), 0, (2, 3)),
        (format!("|Burst|Range (cm)||Timing\n{RANGED}\n{IN_CM}"), 0, (2, 3)),
        (format!("|Gun [cm]\n{RANGED}\n{IN_CM}"), 0, (1, 5)),
        (format!("Enemies (distances in cm, times in s)\n\n{RANGED}\n{IN_CM}"), 0, (0, 8)),
    ] {
        assert_bake_in_metres(merged(&grid, line, columns), &[], &grid);
    }
}

#[test]
fn a_groups_unit_needs_no_merge_and_may_stand_apart() {
    for above in [
        "|Burst|Range (cm)||Timing (s)||Aim",
        "||Range in cm",
        "|Gun, cm|||Timing\n",
        "Units||cm|cm|s|s\n",
        "||cm|cm\n|Burst|Range||Timing",
    ] {
        let grid = format!("{above}\n{RANGED}\n{IN_CM}");
        assert_bake_in_metres(every_way(&grid), &[], &grid);
        let later = format!("{RANGED}\n_old|1\n{grid}");
        assert_bake_in_metres(every_way(&later), &[], &later);
    }
    let marked = format!("#units|||cm|cm\n|{IN_CM}");
    assert_bake_in_metres(every_way(&format!("|{RANGED}\n{marked}")), &[], &marked);
}

#[test]
fn a_columns_own_unit_beats_its_groups() {
    let header = RANGED.replace("MaxFireDistance", "MaxFireDistance (m)");
    let grid = format!("||Range (cm)\n{header}\n{}", IN_CM.replace("2000", "20"));
    assert_bake_in_metres(merged(&grid, 0, (2, 3)), &[], &grid);
}

#[test]
fn a_unit_holds_under_its_header_after_another_table() {
    let grid = format!("||Range (cm)\n{RANGED}\n_old|1\nName|Tickets\nfire|2\n{RANGED}\n{IN_CM}");
    assert_bake_in_metres([archetypes(&grid)], &[], &grid);
}

#[test]
fn a_unit_that_may_not_be_meant_stops_the_bake() {
    for above in
        ["All distances in ft", "||Range (tiles)", "||Range (ms)||Aim", "||||Pause (min)||Aim"]
    {
        let grid = format!("{above}\n{RANGED}\n{IN_METRES}");
        assert_bake_in_metres(every_way(&grid), &["stray-unit"], &grid);
    }
    for above in ["Distances in m", "|Arena|40|ft", "||Range (tuned)", "# was in ft", "|On foot"] {
        let grid = format!("{above}\n\n{RANGED}\n{IN_METRES}");
        assert_bake_in_metres(every_way(&grid), &[], &grid);
    }
    // Only a CSV file can have lost a merge.
    let grid = format!("{RANGED}\n||cm|||||||\n{}", IN_CM.replace("2000", "20"));
    let [across, down, csv, csv_down] = every_way(&grid);
    assert_bake_in_metres([across, down], &[], &grid);
    assert_bake_in_metres([csv, csv_down], &["stray-unit"], &grid);
}

fn own(unit: &str, header: &str, cell: &str) -> Outcome {
    sheets(&[
        ("Archetypes", &enemies(&format!("|{header}"), &format!("|{cell}"))),
        ("Fields", &format!("Name|Type|Unit\nload|number|{unit}")),
    ])
}

#[test]
fn an_own_fields_unit_is_converted_or_spoken_of() {
    for (unit, header, cell, number) in [
        ("kg", "Load (lb)", "200", 90.718_474),
        ("kg", "Load", "500 g", 0.5),
        ("coins", "Load (coin)", "3", 3.0),
        ("", "Load (base)", "3", 3.0),
    ] {
        let outcome = own(unit, header, cell);
        assert_eq!(problems(&outcome), [""; 0], "{header}");
        let tables = baked(outcome).tables;
        let id = tables.archetypes().id_at(0).unwrap();
        assert_eq!(tables.archetypes().custom_by_name(id, "load"), Some(Value::Number(number)));
    }
    for (unit, header, cell, expected) in [
        ("gold", "Load (gems)", "3", "stray-unit Archetypes!I1"),
        ("", "Load (thousands)", "3", "stray-unit Archetypes!I1"),
        ("gold", "Load", "3 g", "invalid-value Archetypes!I2"),
    ] {
        assert_eq!(problems(&own(unit, header, cell)), [expected]);
    }
}

fn elite(cells: &str) -> Outcome {
    let weapons = WEAPONS.replace("Damage", "Damage|Inherits|Pellets");
    let weapons = format!("{weapons}\nelite|{cells}\nheir|||||||elite");
    sheets(&[("Archetypes", &enemies("", "")), ("Weapons", &weapons)])
}

#[test]
fn a_change_to_a_value_is_not_taken_for_the_value() {
    for text in ["x2", "2x", "X2", "×2", "*2", "2*", "/2", "'+2", "＋2", "+= 2", "x 1,5"] {
        let outcome = elite(&format!("|||||{text}|assault_rifle"));
        assert_eq!(problems(&outcome), ["relative-value Weapons!G3"], "{text}");
    }
    for text in ["+500 ms", "x2"] {
        let outcome = elite(&format!("||||{text}||assault_rifle"));
        assert_eq!(problems(&outcome), ["relative-value Weapons!F3"], "{text}");
    }
    for (name, grid) in [
        ("Difficulties", "Name|Tickets\nhard|fire:+1"),
        ("Difficulties", "Name|Tickets\nhard|fire:-1"),
        ("Difficulties", "Name|Tickets\nhard|fire:x2"),
        ("Difficulties", "Name|DamageScale\nhard|'+0.5"),
        ("Bosses", "Name|Accuracy|Inherits\nboss|x0.5|rifleman"),
        (
            "Weapons",
            "Name|Damage (x)|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime\ngun|2|1|300|600|30|2",
        ),
    ] {
        let outcome = sheets(&[("Archetypes", &enemies("", "")), (name, grid)]);
        assert_eq!(problems(&outcome), [format!("relative-value {name}!B2")], "{grid}");
    }
}

#[test]
fn a_factor_or_a_sign_that_changes_nothing_is_a_number() {
    assert_eq!(problems(&elite("||||||assault_rifle|x8")), [""; 0]);
    let fast = "Name|MuzzleVelocityMultiplier|Inherits\nboss|2x|rifleman";
    assert_eq!(problems(&sheets(&[("Archetypes", &enemies("", "")), ("Bosses", fast)])), [""; 0]);
    assert_eq!(problems(&own("", "Load|Inherits", "'+1\nheir||||||||'+2|rifleman")), [""; 0]);
}

#[test]
fn a_point_among_decimal_commas_is_in_doubt_all_through_a_workbook() {
    let weapons = WEAPONS.replace("600", "'1.200");
    let with = |accuracy: &str, weapons: &str| {
        problems(&sheets(&[
            ("Archetypes", &enemies("", "").replace("0.33", accuracy)),
            ("Weapons", weapons),
        ]))
    };
    assert_eq!(with("0,33", &weapons), ["ambiguous-number Weapons!D2"]);
    assert_eq!(with("0.33", &WEAPONS.replace("|2|", "|'1.200|")), [""; 0]);
}
