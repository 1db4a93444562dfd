//! `solve`, with what it prints retyped and checked.

use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder};

const HEADER: &str = "Name,Enemies,Arc,PlayerHeight,PlayerMovement,MinTimeToKill,MaxTimeToKill\n";
const STILL: &str = "still,rifleman:3@20m,40,,still,7,9\n";

fn project(encounters: &str) -> Folder {
    let folder = Folder::with(ENEMIES).against_a_ball();
    folder.write("encounters.csv", format!("{HEADER}{encounters}"));
    folder
}

/// Types each change into its cell, or into a new column. The files have no commas in their cells.
fn retype(folder: &Folder, solution: &Value) {
    for change in solution["changes"].as_array().unwrap() {
        let text = |key: &str| change[key].as_str().unwrap();
        let file = String::from_utf8(folder.read(text("file"))).unwrap();
        let mut rows = Vec::from_iter(file.lines().map(|line| Vec::from_iter(line.split(','))));
        let (row, column) = match change["cell"].as_str() {
            Some(cell) => {
                (cell[1..].parse::<usize>().unwrap() - 1, usize::from(cell.as_bytes()[0] - b'A'))
            }
            None => {
                rows.iter_mut().for_each(|row| row.push(""));
                *rows[0].last_mut().unwrap() = text("field");
                (rows.iter().position(|row| row[0] == text("row")).unwrap(), rows[0].len() - 1)
            }
        };
        rows[row][column] = text("text");
        folder.write(text("file"), String::from_iter(rows.iter().map(|row| row.join(",") + "\n")));
    }
}

#[track_caller]
fn solve_and_check(folder: &Folder, arguments: &str) -> Vec<Value> {
    assert_eq!(folder.run("check .").code, 1);
    let solution = folder.ok(&format!("solve . {arguments} --format json")).json();
    assert_eq!(solution["solved"], true);
    retype(folder, &solution);
    folder.ok("check . --deny-warnings");
    solution["changes"].as_array().unwrap().clone()
}

const TWO_FIELDS: &str = "--vary rifleman.accuracy --vary rifleman.aim_lead";

fn still_and_strafing(height: &str) -> Folder {
    project(&format!(
        "still,rifleman:3@20m,40,{height},still,7,9\nstrafing,rifleman:3@20m,40,{height},strafe,22,28\n"
    ))
}

#[test]
fn an_accuracy_and_a_lead_meet_a_still_and_a_strafing_target() {
    let folder = still_and_strafing("none");
    let changes = solve_and_check(&folder, TWO_FIELDS);
    assert!(changes.iter().all(|it| it["text"].as_str().unwrap().len() <= 4), "{changes:?}");
    assert!(folder.ok("solve . --vary rifleman.accuracy").out.contains("nothing to change"));
}

/// The cone that kills a whole body in 8 s is wider than the 1 m by which they trail his strafe.
#[test]
fn against_a_whole_body_it_takes_more_lag_as_well() {
    let folder = still_and_strafing("1.8");
    assert_eq!(folder.run(&format!("solve . {TWO_FIELDS}")).code, 1);
    solve_and_check(&folder, &format!("{TWO_FIELDS} --vary rifleman.aim_tracking_lag"));
}

#[test]
fn one_field_moves_no_further_than_it_must() {
    let folder = project(STILL);
    let change = &solve_and_check(&folder, "--vary rifleman.accuracy")[0];
    let place = ["table", "row", "field", "sheet", "cell", "old"].map(|key| change[key].clone());
    assert_eq!(json!(place), json!(["Archetypes", "rifleman", "accuracy", "enemies", "F2", 0.33]));
    let nearer = change["new"].as_f64().unwrap() - 0.03;
    folder.write("enemies.csv", ENEMIES.replace("0.33", &nearer.to_string()));
    assert_eq!(folder.run("check . --deny-warnings").code, 1);
}

#[test]
fn six_fields_of_several_kinds_are_solved_and_those_that_do_not_help_stay() {
    let fields = [
        "rifleman.accuracy=30..40%",
        "rifleman.max_bullets_per_fire_task",
        "rifleman.min_time_between_bursts=500ms..3s",
        "rifleman.aim_lead",
        "rifleman.max_fire_distance",
        "still.player_health=80..120",
    ];
    let changes = solve_and_check(&project(STILL), &format!("--vary {}", fields.join(" --vary ")));
    let is_useless = |it: &Value| it["field"] == "aim_lead" || it["field"] == "max_fire_distance";
    assert!(!changes.iter().any(is_useless), "{changes:?}");
}

#[test]
fn an_inherited_whole_number_is_typed_in_the_heirs_own_cell() {
    let folder = project("still,heir:3@20m,40,,still,10,14\n");
    let enemies = ENEMIES.replace("Lag\n", "Lag,Inherits\n").replace("075\n", "075,\n");
    folder.write("enemies.csv", enemies + "heir,,,,,,,,rifleman\n");
    let change = &solve_and_check(&folder, "--vary heir.max_bullets_per_fire_task")[0];
    assert_eq!((&change["cell"], &change["old"]), (&json!("B3"), &json!(9.0)));
    assert_eq!(change["new"].as_f64().unwrap().fract(), 0.0);
}

#[test]
fn a_field_that_is_none_gets_a_number_if_that_helps() {
    let change = &solve_and_check(&project(STILL), "--vary still.player_height=50cm..2m")[0];
    assert_eq!((&change["old"], &change["cell"]), (&Value::Null, &json!("D2")));
}

#[test]
fn an_encounter_that_passes_now_is_kept_passing_or_else_named() {
    let easy = String::from_iter((0..4).map(|it| format!("easy{it},rifleman@20m,,,still,1,\n")));
    let encounters = format!("{STILL}{easy}duel,rifleman@20m,,,still,40,\n");
    let ran = project(&encounters).ok("solve . --vary rifleman.accuracy --encounter still");
    assert!(ran.out.split_once("would stop passing").unwrap().1.contains("duel"), "{}", ran.out);
    let both = "--vary rifleman.accuracy --vary still.player_health=20..100";
    solve_and_check(&project(&encounters), both);
}

#[test]
fn bounds_that_cannot_be_met_give_the_nearest_miss() {
    let folder = project("quick,rifleman@20m,,,still,,0.5\nslow,rifleman@20m,,,still,1,\n");
    let ran = folder.run("solve . --vary rifleman.accuracy=0.2..0.6 --format json");
    let (solution, resists) = (ran.json(), &ran.json()["resists"]);
    assert_eq!((ran.code, &solution["solved"]), (1, &json!(false)));
    assert_eq!(solution["changes"][0]["new"], 0.6);
    assert_eq!(
        json!([resists["encounter"], resists["field"]]),
        json!(["quick", "max_time_to_kill"])
    );

    let ran = folder.run("solve . --vary rifleman.min_fire_distance=30..40");
    assert!(ran.code == 1 && ran.out.contains("would not pass `check`"), "{}", ran.out);
}

#[test]
fn putting_an_enemy_out_of_range_is_no_solution() {
    let folder = project("long,rifleman:3@20m,,,still,29,\n");
    let ran = folder.run("solve . --vary rifleman.max_fire_distance");
    assert!(ran.code == 1 && ran.out.contains("Not solved"), "{}", ran.out);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let folder = project(&format!("{STILL}free,rifleman,,,,,\n"));
    for (arguments, words) in [
        ("rifleman.acuracy", "did you mean accuracy?"),
        ("rifleman.weapon", "is not a number"),
        ("rifleman.accuracy=0.5", "is not LOW..HIGH"),
        ("rifleman.accuracy=0.6..0.2", "must be below"),
        ("rifleman.accuracy=0..2", "its high end is 2"),
        ("rifleman.accuracy=1..2m", "its low end"),
        ("rifleman.max_bullets_per_fire_task=1.5..4", "whole number"),
        ("rifleman.accuracy --vary Rifleman.Accuracy", "varied twice"),
        (&["rifleman.accuracy"; 7].join(" --vary "), "1 to 6"),
        ("rifleman.accuracy --encounter stil", "did you mean still?"),
        ("rifleman.accuracy --encounter free", "has no bound"),
    ] {
        folder.fails(&format!("solve . --vary {arguments}"), 2, words);
    }
    folder.fails("solve enemies.csv --vary rifleman.accuracy", 2, "no encounter has a bound");
    folder.ok("bake enemies.csv");
    folder.fails("solve enemies.enf --vary rifleman.accuracy", 2, "has no cells");
}
