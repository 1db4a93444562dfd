//! Two versions.

use serde_json::json;

use super::{projects, summary, versions};

#[test]
fn an_inherited_change_is_listed_once_in_the_designers_unit() {
    let folder = versions(&[&[("4000", "4500"), ("sniper,_soldier,1", "marksman,_soldier,2")]]);
    let diff = folder.ok("diff 0.csv 1.csv --format json").json();
    let expected = json!([
        ["changed", "_soldier", "4000 cm", "4500 cm", "1.csv", "D2", ["rifleman"]],
        ["added", "marksman", null, null, "1.csv", "A4", []],
        ["removed", "sniper", null, null, "0.csv", "A4", []],
    ]);
    assert_eq!(
        summary(&diff["changes"], &["kind", "row", "old", "new", "file", "cell", "inherited_by"]),
        expected
    );
}

#[test]
fn another_way_to_write_the_same_values_is_no_change() {
    let folder = versions(&[&[
        ("(cm)", "(m)"),
        ("4000", "40"),
        ("rifleman,_soldier", "rifleman,_soldier,9"),
    ]]);
    folder.ok("bake 0.csv");
    for arguments in ["diff 0.csv 1.csv", "diff 0.enf 1.csv"] {
        assert_eq!(folder.ok(arguments).out, "No tuning values changed.\n");
    }
}

#[test]
fn better_accuracy_is_shown_to_miss_a_strafing_player() {
    let folder = versions(&[&[("0.33", "0.66")]]);
    let effects = folder.ok("diff 0.csv 1.csv --format json").json()["effects"].take();
    assert_eq!(
        summary(&effects, &["archetype", "player_movement"]),
        json!([["rifleman", "still"], ["rifleman", "strafe"]])
    );
    let rate = |fight: usize, version: &str| effects[fight][version]["hit_rate"].as_f64().unwrap();
    // His outline in a circle of 1.06 m, and then the strip that he covers of one half as wide.
    assert!((rate(0, "old") - 0.285).abs() < 0.015 && (rate(0, "new") - 0.681).abs() < 0.025);
    let life = |version: &str| effects[0][version]["time_to_kill"]["median"].as_f64().unwrap();
    assert!(life("new") < life("old") / 1.9);
    assert!(rate(1, "new") < rate(1, "old"));
    assert!(folder.ok("diff 0.csv 1.csv").out.contains("raise aim_lead"));
}

#[test]
fn a_distance_is_the_decimal_that_it_looks_like() {
    let folder = versions(&[&[("4000", "2020")]]);
    assert_eq!(folder.ok("diff 0.csv 1.csv --format json").json()["effects"][0]["distance"], 10.1);
}

#[test]
fn names_stay_text_in_markdown() {
    let folder = versions(&[&[("sniper,", "<b>x|y</b>,")]]);
    let markdown = folder.ok("diff 0.csv 1.csv --format markdown").out;
    assert!(
        markdown.contains("| &lt;b&gt;x\\|y&lt;/b&gt; | archetype | renamed from sniper |"),
        "{markdown}"
    );
}

#[test]
fn a_change_of_fields_is_listed_once_with_the_rows_that_it_reaches() {
    let folder = projects(&[&[
        ("fields", "5000,100", "6000,120"),
        ("fields", "0.5", "50 cm"),
        ("fields", "", "health,Weapons,number,,,,1"),
    ]]);
    let diff = folder.ok("diff 0 1 --format json").json();
    let expected = json!([
        ["fields", "health", "max", "5000", "6000", "F2", []],
        ["fields", "health", "default", "100", "120", "G2", ["medic", "scout"]],
        ["fields", "health", null, null, null, "A4", ["pistol", "rifle"]],
    ]);
    let keys = ["table", "row", "field", "old", "new", "cell", "inherited_by"];
    assert_eq!(summary(&diff["changes"], &keys), expected);
}

#[test]
fn an_added_enemy_is_shown_with_its_values_and_its_fight() {
    let folder = versions(&[&[("sniper,", "boss,_soldier,20,3000\nsniper,")]]);
    let diff = folder.ok("diff 0.csv 1.csv --format json").json();
    let values = summary(&diff["changes"][0]["values"], &["field", "value", "inherited_from"]);
    for value in
        [json!(["max_fire_distance", "3000 cm", null]), json!(["accuracy", "0.33", "_soldier"])]
    {
        assert!(values.as_array().unwrap().contains(&value), "{values}");
    }

    let fights = &diff["added_effects"];
    assert_eq!(
        summary(fights, &["archetype", "distance", "player_movement", "old"]),
        json!([["boss", 15.0, "still", null], ["boss", 15.0, "strafe", null]])
    );
    assert_eq!(diff["effects"], json!([]));
    let text = folder.ok("diff 0.csv 1.csv").out;
    assert!(text.contains("3000 cm") && text.contains("boss alone at 15 m"), "{text}");

    let seconds = fights[0]["new"]["time_to_kill"]["median"].as_f64().unwrap();
    let played = folder.ok("sim 1.csv --enemy boss@15m").out;
    assert!(played.contains(&format!("{seconds:.1} s")), "{seconds}: {played}");
}

#[test]
fn a_bound_is_blamed_only_on_the_change_that_breaks_it() {
    let folder = projects(&[
        &[("weapons", "2,8", "2,30")],
        &[("weapons", "2,8", "2,40")],
        &[("encounters", "", "duel,scout,10,,1,,")],
    ]);
    let broken = |versions: &str| {
        let diff = folder.ok(&format!("diff {versions} --format json")).json();
        summary(&diff["broken_bounds"], &["encounter", "field", "bound", "cell"])
    };
    assert_eq!(broken("0 1"), json!([["squad", "min_time_to_kill", 11.0, "D2"]]));
    assert_eq!(broken("0 3"), json!([["duel", "max_time_to_kill", 1.0, "E3"]]));
    assert_eq!([broken("1 2"), broken("1 0")], [json!([]), json!([])]);
    let markdown = folder.ok("diff 0 1 --format markdown").out;
    assert!(markdown.contains("### This breaks 1 balance test"), "{markdown}");
}

#[test]
fn a_difference_within_the_uncertainty_is_no_change() {
    let folder = versions(&[&[("0.33", "0.332")]]);
    let effects = folder.ok("diff 0.csv 1.csv --format json").json()["effects"].take();
    assert_ne!(effects[0]["old"]["hit_rate"], effects[0]["new"]["hit_rate"]);
    assert_eq!(summary(&effects, &["changed"]), json!([[[]], [[]]]));
    assert!(folder.ok("diff 0.csv 1.csv").out.contains("by more than chance would explain"));
}

#[test]
fn an_enemy_alone_is_played_as_its_substitute_in_the_default_scene() {
    let folder =
        projects(&[&[("archetypes", "0.33", "0.66")], &[("archetypes", "", "boss,scout,,,80")]]);
    for (version, substitutes) in
        [(0, "scout:rifleman"), (1, "scout:rifleman"), (2, "boss:rifleman")]
    {
        let difficulties = format!("Name,Substitutes\nhard,{substitutes}\n");
        folder.write(&format!("{version}/difficulties.csv"), difficulties);
        folder.write(
            &format!("{version}/encounters.csv"),
            "Name,Enemies,Difficulty\n_default,,hard\n",
        );
    }
    let fights = |versions: &str, key: &str| {
        let diff = folder.ok(&format!("diff {versions} --format json")).json();
        summary(&diff[key], &["archetype", "distance"])
    };
    // Each is played still and strafing, midway between the rifleman's distances.
    let [rifleman, scout, boss] = ["rifleman", "scout", "boss"].map(|name| json!([name, 10.5]));
    assert_eq!(fights("0 1", "effects"), json!([rifleman, rifleman, scout, scout]));
    assert_eq!(fights("0 2", "added_effects"), json!([boss, boss]));
}

#[test]
fn the_same_number_in_another_unit_is_a_change() {
    let in_metres = [("fields", "health,,integer,,", "health,,integer,m,")];
    let diff = projects(&[&in_metres]).run("diff 0 1 --format json").json();
    let changes = summary(&diff["changes"], &["row", "field", "old", "new"]);
    let of_rifleman = json!(["rifleman", "health", "150", "150 m"]);
    assert!(changes.as_array().unwrap().contains(&of_rifleman), "{changes}");
}
