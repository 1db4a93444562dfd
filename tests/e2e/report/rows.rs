//! Which rows and distances a report shows, and what it says of the rest.

use serde_json::json;

use super::{data, each, length, lines, report, rooted};
use crate::folder::{ENEMIES, Folder};

#[test]
fn thousands_of_archetypes_get_fewer_distances_with_those_in_use_first_and_the_rest_named() {
    let scouts = lines(2100, |n| format!("scout{n:04},1,25,60,1,0.3,1,0"));
    let data = report(&rooted(&(ENEMIES.to_owned() + &scouts), "last,scout2099,"));
    let (shown, left_out) = (&data["archetypes"], &data["left_out"][0]);
    assert_eq!((length(shown), &shown[0]["name"]), (24, &"scout2099".into()));
    assert_eq!(each(&shown[0]["result"][0]["points"], "distance"), json!([2., 5., 10., 20., 25.]));
    assert_eq!((&left_out["count"], length(&left_out["names"])), (&2077.into(), 2000));
    assert_eq!(left_out["names"][0], "scout0022");
}

#[test]
fn a_short_budget_leaves_out_archetypes_and_what_is_past_a_limit_is_named() {
    let scouts = lines(11, |n| format!("scout{n:02},1,20,60,1,0.3,1,0"));
    let folder = rooted(&(ENEMIES.to_owned() + &scouts), &lines(25, |n| format!("e{n},scout00,")));
    folder.write(
        "difficulties.csv",
        format!("Name,DamageScale\n{}", lines(7, |n| format!("d{n},1"))),
    );
    let data = report(&folder);
    assert_eq!((&data["distances"], &data["runs"]), (&json!([5., 20.]), &json!(200)));
    assert_eq!(data["distances_left_out"], json!([2., 10.]));
    assert_eq!(
        ["archetypes", "difficulties", "encounters"].map(|it| length(&data[it])),
        [10, 6, 24]
    );
    assert_eq!(each(&data["left_out"], "names"), json!([["scout09", "scout10"], ["d6"], ["e24"]]));
}

#[test]
fn flags_choose_rows_past_the_limits_and_refuse_unknown_names() {
    let scouts = lines(30, |n| format!("scout{n:02},1,2,60,1,0.3,1,0"));
    let folder = rooted(&(ENEMIES.to_owned() + &scouts), &lines(25, |n| format!("e{n},scout00,")));
    folder.write("difficulties.csv", "Name,DamageScale\neasy,0.5\nhard,2");
    folder.ok("report . -o page.html --archetype Scout29,rifleman --archetype scout29 \
               --difficulty hard,none --encounter e24");
    let data = data(&folder, "page.html");
    assert_eq!(each(&data["archetypes"], "name"), json!(["scout29", "rifleman"]));
    assert_eq!(data["difficulties"], json!(["as written", "hard"]));
    assert_eq!(each(&data["encounters"], "name"), json!(["e24"]));
    assert_eq!(each(&data["left_out"], "count"), json!([29, 1, 24]));

    folder.fails("report . --archetype riflman", 2, "did you mean rifleman?");
    folder.fails("report . --encounter ambush", 2, "there is no encounter");
    folder.fails("report . --difficulty brutal", 2, "there is no difficulty");
}

#[test]
fn a_melee_enemy_runs_in_from_each_distance_as_it_does_in_sim() {
    let folder =
        rooted("Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks\ndog,0,0.5,bite", "");
    folder.write(
        "attacks.csv",
        "Name,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool\nbite,1.5,0.3,0.6,1,100,fire",
    );
    let points = |folder: &Folder| report(folder)["archetypes"][0]["result"][0]["points"].take();
    assert_eq!(each(&points(&folder), "distance"), json!([1.5]));

    folder.write("fields.csv", "Name,Type,Default\nmove_speed,number,20");
    let points = points(&folder);
    assert_eq!(each(&points, "distance"), json!([2., 5., 10., 20., 40., 80.]));
    let sim = folder.ok("sim . --format json --enemy dog@40m --enemy-movement advised").json();
    let median = &sim["encounters"][0]["time_to_kill"]["median"];
    assert!(median.as_f64().unwrap() > 2.0);
    assert_eq!(points[4]["still"]["time_to_kill"]["value"], *median);
}
