//! `sim --set`, `explain` and `diff`.

use serde_json::{Value, json};

use super::{project, roster};
use crate::folder::Folder;

fn figures(folder: &Folder, flags: &str) -> Vec<Value> {
    let sim = folder.ok(&format!("sim --runs 5 --format json{flags}")).json();
    sim["encounters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fight| json!([fight["hit_rate"], fight["duration"]]))
        .collect()
}

#[test]
fn a_value_that_is_set_gives_the_fight_of_the_workbook_with_that_value() {
    let folder = project(&[]);
    for (set, edit) in [
        ("rifleman.accuracy=20%", ("0.4 as", "0.2 as")),
        ("elite_mult=2", ("1.25", "2")),
        ("#Constants!B1=200%", ("1.25", "2")),
        ("Constants!B1=200%", ("1.25", "2")),
        ("Archetypes!G2=0.2", ("0.4 as", "0.2 as")),
        ("'#constants'!E2=3", ("veteran|0.5", "veteran|3")),
        ("veteran.accuracy=0.9", ("=G2*elite_mult", "0.9")),
    ] {
        let tried = figures(&folder, &format!(" --set {set}"));
        assert_eq!(tried, figures(&project(&[edit]), ""), "{set}");
        assert_ne!(tried, figures(&folder, ""), "{set}");
    }
}

#[test]
fn a_formula_sees_a_value_in_the_unit_of_its_cell() {
    let edits = [("=G2*elite_mult", "=D2/4000")];
    let tried = figures(&project(&edits), " --set rifleman.max_fire_distance=30m");
    assert_eq!(tried, figures(&project(&[edits[0], ("|2000|", "|3000|")]), ""));
}

#[test]
fn a_name_that_is_a_bare_number_can_be_set() {
    let bare = |number| project(&[("'#Constants'!$B$1", number)]);
    assert_eq!(figures(&bare("1.25"), " --set elite_mult=2"), figures(&bare("2"), ""));
}

#[test]
fn a_wrong_constant_is_named() {
    let folder = project(&[]);
    folder.fails("sim --set elite_mul=2", 2, "did you mean elite_mult?");
    folder.fails("sim --set #Constants!Z9=2", 2, "no filled cell");
    folder.fails("sim --set elite_mult=high", 2, "takes a number");
    folder.fails("sim --set elite_mult=9", 2, "veteran's accuracy is 3.6");
}

#[test]
fn a_value_that_reaches_a_formula_which_is_not_calculated_is_refused() {
    let folder = project(&[
        ("=G2*elite_mult", "=GEOMEAN(G2,elite_mult)"),
        ("=C2+extra", "9"),
        ("=VLOOKUP(A3,'#Constants'!$D$1:$E$2,2,FALSE)", "1"),
    ]);
    folder.write("roster.xlsx", super::vouching_for_its_results(&folder.read("roster.xlsx")));
    folder.ok("sim --runs 1 --set recruit.accuracy=0.3");
    for command in ["sim --set elite_mult=1", "solve --vary rifleman.accuracy"] {
        let said = folder.fails(command, 2, "Archetypes!G3").err;
        assert!(said.contains("does not calculate GEOMEAN"), "{said}");
    }
}

#[test]
fn explain_shows_a_formula_and_its_cells() {
    let page = project(&[]).ok("explain veteran").out;
    let lines =
        Vec::from_iter(page.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    let accuracy = [
        "accuracy Archetypes!G3 0.5 =G2*elite_mult",
        "· rifleman.accuracy Archetypes!G2 40%",
        "· elite_mult #Constants!B1 1.25",
    ];
    assert!(lines.windows(3).any(|three| three == accuracy), "{page}");
}

/// Each change as its kind, its row, its new value, and the rows and fields that follow from it.
fn changes(edits: &[(&str, &str)]) -> Value {
    let folder = project(&[]);
    folder.write("new.xlsx", roster(edits));
    let diff = folder.ok("diff roster.xlsx new.xlsx --format json").json();
    let each = |items: &Value, show: &dyn Fn(&Value) -> Value| {
        Value::from_iter(items.as_array().unwrap().iter().map(show))
    };
    let follower = |it: &Value| json!([it["row"], it["field"]]);
    each(&diff["changes"], &|it| {
        json!([it["kind"], it["row"], it["new"], each(&it["follows"], &follower)])
    })
}

#[test]
fn diff_lists_a_changed_constant_once_with_what_follows() {
    assert_eq!(
        changes(&[("1.25", "1.5"), ("veteran|0.5", "veteran|0.6"), ("unused|7", "unused|8")]),
        json!([
            ["constant", "elite_mult", "1.5", [["veteran", "accuracy"]]],
            ["constant", "veteran", "0.6", [["veteran", "enemy_recognition_time"]]],
        ])
    );
    assert_eq!(
        changes(&[("0.4 as", "0.3 as")]),
        json!([["changed", "rifleman", "30%", [["veteran", "accuracy"]]]])
    );
    assert_eq!(
        changes(&[("=G2*elite_mult", "=G2*elite_mult/2"), ("1.25", "1.5")]),
        json!([["changed", "veteran", "0.3", []]])
    );
}

#[test]
fn diff_lists_a_renamed_row_once() {
    assert_eq!(
        changes(&[("rifleman", "grunt")]),
        json!([["renamed", "grunt", "grunt", [["recruit", "inherits"], ["veteran", "inherits"]]]])
    );
    assert_eq!(
        changes(&[("recruit|rifleman|3||||0.2", "boss|veteran|20")]),
        json!([["added", "boss", null, []], ["removed", "recruit", null, []]])
    );
}
