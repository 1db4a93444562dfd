//! Base, ours and theirs.

use serde_json::{Value, json};

use super::{BASE, Edit, projects, summary, versions};
use crate::folder::Folder;

/// The conflicts of two sides, of which each is sound alone.
#[track_caller]
fn conflicts(ours: &[Edit<'_>], theirs: &[Edit<'_>]) -> Value {
    let ran = projects(&[ours, theirs]).run("diff 0 1 2 --format json");
    assert_eq!(ran.err, "");
    let conflicts = summary(&ran.json()["conflicts"], &["code", "row", "field", "cell"]);
    assert_eq!(ran.code, i32::from(conflicts != json!([])));
    conflicts
}

#[test]
fn a_merge_says_when_ours_lacks_the_column() {
    let folder = versions(&[&[("Lag\n", "Lag,AimLead\n"), ("0.075", "0.075,0.5"), ("0.9", "1")]]);
    folder.write("ours!.csv", BASE);
    let plan = folder.ok("diff 0.csv ours!.csv 1.csv").out;
    assert!(plan.contains("add the column, and type 0.5") && plan.contains("ours!!G4"), "{plan}");
}

#[test]
fn three_versions_give_cells_to_retype_and_real_conflicts() {
    let ours = [("0.33", "0.4"), ("0.75", "0.6"), (",2,", ",3,")];
    let theirs = [("4000", "5000"), ("0.75", "0.6"), (",,,,0.9", "\nboss,_soldier,20")];
    let folder =
        versions(&[&ours, &theirs, &[("0.33", "0.5"), ("sniper,_soldier,1,,,,0.9\n", "")]]);
    let merge = folder.ok("diff 0.csv 1.csv 2.csv --format json").json();
    let expected = json!([
        ["_soldier", "1", "D2", "5000 cm"],
        ["boss", null, null, "name = boss; inherits = _soldier; max_bullets_per_fire_task = 20"],
        ["sniper", "1", "G4", null],
    ]);
    assert_eq!(summary(&merge["retype"], &["row", "sheet", "cell", "theirs"]), expected);

    let clash = folder.run("diff 0.csv 1.csv 3.csv --format json");
    assert_eq!(
        (clash.code, summary(&clash.json()["conflicts"], &["cell", "ours", "theirs"])),
        (1, json!([["G2", "0.4", "0.5"]]))
    );
    // They deleted a row that we edited.
    assert!(folder.run("diff 0.csv 2.csv 3.csv").out.contains("1 conflict"));
}

#[test]
fn their_declarations_are_retyped_too() {
    let theirs = [
        ("fields", "5000", "6000"),
        ("fields", "", "price,Weapons,integer,,0,,10"),
        ("weapons", "Damage", "Damage,Price"),
        ("weapons", "2,8", "2,8,25"),
        ("weapons", "1.5,6", "1.5,6,"),
    ];
    let folder = projects(&[&[("archetypes", "150", "160")], &theirs]);
    let price = "name = price; table = Weapons; type = integer; min = 0; default = 10";
    assert_eq!(
        summary(&folder.ok("diff 0 1 2 --format json").json()["retype"], &["table", "theirs"]),
        json!([["weapons", "25"], ["fields", "6000"], ["fields", price]])
    );
    assert_eq!(
        conflicts(&[("fields", "5000", "4000")], &theirs),
        json!([[null, "health", "max", "F2"]])
    );
}

#[test]
fn a_weapon_that_one_removes_and_the_other_takes_up_is_a_conflict() {
    let removes = [("weapons", "pistol,2,250,200,12,1.5,6\n", "")];
    let uses = [("archetypes", "scout,,", "scout,,pistol")];
    let expected = json!([["unknown-reference", "scout", "weapon", "C3"]]);
    assert_eq!(conflicts(&removes, &uses), expected);
    assert_eq!(conflicts(&uses, &removes), expected);

    let folder = projects(&[&removes, &uses]);
    for format in ["human", "markdown"] {
        let text = folder.run(&format!("diff 0 1 2 --format {format}")).out;
        for words in ["1 conflict", "archetypes!C3", "there is no such weapon", "were not played"] {
            assert!(text.contains(words), "{text}");
        }
    }
}

#[test]
fn so_is_any_error_that_only_the_merge_has() {
    assert_eq!(
        conflicts(&[("archetypes", "150", "4000")], &[("fields", "5000", "1000")]),
        json!([["out-of-range", "rifleman", "health", "L2"]])
    );
    assert_eq!(
        conflicts(
            &[("archetypes", "scout,", "scout,medic")],
            &[("archetypes", "medic,", "medic,scout")]
        ),
        json!([["inheritance-cycle", "scout", "inherits", "B3"]])
    );
    assert_eq!(
        conflicts(&[("archetypes", "3,30,2", "3,30,15")], &[("archetypes", "3,30,2", "3,10,2")]),
        json!([["conflicting-values", "scout", "min_fire_distance", "F3"]])
    );
    // A dash is as good as a blank only while there is nothing to inherit.
    assert_eq!(
        conflicts(
            &[("archetypes", "", "recruit,scout,-,1")],
            &[("archetypes", "scout,,", "scout,,pistol")]
        ),
        json!([["invalid-value", "recruit", "weapon", "C5"]])
    );
    let requires = [
        ("fields", "", "price,Weapons,integer,,,,"),
        ("weapons", "Damage", "Damage,Price"),
        ("weapons", "2,8", "2,8,25"),
        ("weapons", "1.5,6", "1.5,6,"),
        ("weapons", "1.5,6", "1.5,6,10"),
    ];
    assert_eq!(
        conflicts(&[("weapons", "", "smg,3,300,900,25,2,4")], &requires),
        json!([["missing-value", "smg", "price", null]])
    );
}

#[test]
fn two_new_rows_of_one_name_are_not_blended() {
    let boss = [("archetypes", "", "boss,rifleman,,20")];
    assert_eq!(
        conflicts(&boss, &[("archetypes", "", "boss,rifleman,pistol")]),
        json!([[null, "boss", "weapon", "C5"], [null, "boss", "max_bullets_per_fire_task", "D5"]])
    );
    assert_eq!(conflicts(&boss, &boss), json!([]));
}

#[test]
fn a_value_may_not_lose_its_field_or_its_unit() {
    let ours = [("archetypes", "", "boss,rifleman,,,,,,,,,,,3")];
    let removes = [("fields", "reach,,number,m,,,0.5\n", ""), ("archetypes", "Reach", "Notes")];
    assert_eq!(conflicts(&ours, &removes), json!([["unknown-column", "boss", "reach", "M5"]]));
    let rescales = [("fields", "m,,,0.5", "cm,,,50")];
    assert_eq!(conflicts(&ours, &rescales), json!([["ambiguous-unit", "boss", "reach", "M5"]]));
    assert_eq!(conflicts(&rescales, &ours), json!([]));
}

#[test]
fn a_balance_test_that_only_the_merge_breaks_is_named() {
    let (ours, theirs) = (("weapons", "2,8", "2,10"), ("archetypes", "0.33", "0.42"));
    let folder = projects(&[&[ours], &[theirs], &[ours, theirs]]);
    folder.ok("check 1");
    folder.ok("check 2");
    let broken = folder.ok("diff 0 1 2 --format json").json()["broken_bounds"].take();
    assert_eq!(
        summary(&broken, &["encounter", "field", "file", "cell"]),
        json!([["squad", "min_time_to_kill", "1/encounters.csv", "D2"]])
    );
    // It is the fight that the retyped workbook has.
    let seconds = broken[0]["new"]["time_to_kill"]["median"].as_f64().unwrap();
    folder.fails("check 3", 1, &format!("dies after {} s", (seconds * 10.0).round() / 10.0));
    assert!(folder.ok("diff 0 1 2").out.contains("The merge would break 1 balance test"));
}

#[test]
fn only_warnings_that_neither_side_has_are_listed() {
    let folder = projects(&[
        &[("archetypes", "rifle,9", "rifle,20")],
        &[("weapons", "600,30", "600,15")],
        &[("weapons", "600,30", "600,5")],
    ]);
    let warnings = |theirs: u32| {
        let merge = folder.ok(&format!("diff 0 1 {theirs} --format json")).json();
        summary(&merge["warnings"], &["code", "row"])
    };
    assert_eq!(warnings(2), json!([["burst-exceeds-magazine", "rifleman"]]));
    assert_eq!(warnings(3), json!([]));
}

#[test]
fn an_adopted_sheet_is_merged_as_its_settings_read_it() {
    let folder = Folder::new();
    folder.write(
        "enfilade.toml",
        "length_unit = \"cm\"\n\
         [sheets.units]\ntable = \"archetypes\"\nkey = \"Unit\"\n\
         columns = { Range = \"max_fire_distance\", Aim = \"accuracy\" }\n\
         defaults = { max_bullets_per_fire_task = 9, min_time_between_bursts = 2, \
         enemy_recognition_time = 1, muzzle_velocity_multiplier = 1, aim_tracking_lag = 0 }",
    );
    let base = "Unit;Range;Aim\n\"grunt, \"\"old\"\"\";2000;0,5\n";
    folder.write("0/units.csv", base);
    folder.write("1/units.csv", base.replace("0,5", "0,125"));
    folder.write("2/units.csv", format!("{base}狙撃手;8000;0,9\n"));
    let merge = folder.ok("diff 0 1 2 --format json").json();
    assert_eq!(summary(&merge["retype"], &["row"]), json!([["狙撃手"]]));
    assert_eq!([&merge["warnings"], &merge["broken_bounds"]], [&json!([]); 2]);
}

#[test]
fn the_starter_merges_with_itself() {
    let text = Folder::starter().ok("diff . . .").out;
    assert_eq!(text, "Nothing to retype into ours.\n\nNo conflicts.\n");
}

#[test]
fn a_merge_of_baked_files_is_said_to_be_unchecked() {
    let folder = projects(&[]);
    folder.ok("bake 0");
    assert!(folder.ok("diff 0.enf 0.enf 0.enf").out.contains("was not checked"));
}

#[test]
fn curves_and_substitutes_compare_by_meaning_and_merge() {
    let folder = Folder::with("");
    for (side, curve, easy, hard) in [
        ("0", "4 m: 2", "", ""),
        ("1", "400 cm: 200%", "rifleman:veteran", ""),
        ("2", "4 m: 1,5; 20 m: 1", "", "veteran:rifleman"),
    ] {
        folder.write(&format!("{side}/enemies.csv"), crate::folder::ENEMIES);
        let more = format!("Name,Inherits,SpreadByDistance\nveteran,rifleman,\"{curve}\"");
        folder.write(&format!("{side}/more.csv"), &more);
        let difficulties = format!("Name,Inherits,Substitutes\neasy,,{easy}\nhard,easy,{hard}");
        folder.write(&format!("{side}/difficulties.csv"), &difficulties);
    }
    let changes = &folder.ok("diff 0 1 --format json").json()["changes"];
    let expected = json!([["easy", "rifleman:veteran", ["hard"]]]);
    assert_eq!(summary(changes, &["row", "new", "inherited_by"]), expected);
    let retype = &folder.ok("diff 0 1 2 --format json").json()["retype"];
    let expected = json!([["veteran", "4 m: 1.5, 20 m: 1"], ["hard", "veteran:rifleman"]]);
    assert_eq!(summary(retype, &["row", "theirs"]), expected);
}

#[test]
fn the_columns_of_numbered_rows_stay_when_the_first_is_no_longer_declared() {
    let folder = Folder::new();
    let fields = "Name,Table,Type\ncount,Waves,integer\ngap,Waves,number\nwhat,Waves,text\n";
    let waves = "count,gap,what\n1,3,a\n2,4,b\n3,5,c\n";
    for (version, fields, waves) in [
        ("base", fields, waves),
        ("ours", fields, &waves.replace("5,c", "5,d")),
        ("theirs", &fields.replace("count,Waves,integer\n", ""), waves),
    ] {
        folder.write(&format!("{version}/Fields.csv"), fields);
        folder.write(&format!("{version}/Waves.csv"), waves);
    }
    let merge = folder.ok("diff base ours theirs --format json").json();
    assert_eq!(summary(&merge["retype"], &["sheet", "cell"]), json!([["Fields", "A2"]]));
}
