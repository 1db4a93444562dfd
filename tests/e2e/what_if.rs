//! `sim --set`, and grids.

use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder};

fn entries(folder: &Folder, arguments: &str) -> Vec<Value> {
    let mut all = folder.ok(&format!("sim {arguments} --runs 20 --format json")).json();
    serde_json::from_value(all["encounters"].take()).unwrap()
}

#[test]
fn a_set_cell_plays_as_a_saved_one_does() {
    let mut set =
        entries(&Folder::with(ENEMIES), "enemies.csv --set rifleman.accuracy=50%").remove(0);
    let mut saved =
        entries(&Folder::with(&ENEMIES.replace("0.33", "0.5")), "enemies.csv").remove(0);
    assert_eq!(
        (set["set"].take(), saved["set"].take()),
        (json!({"rifleman.accuracy": 0.5}), json!({}))
    );
    assert_eq!(set, saved);
}

#[test]
fn several_values_give_every_combination_in_order() {
    let grid = entries(
        &Folder::frozen(),
        "--enemy rifleman@15m --seconds 10 --player-health 9999 --set rifleman.accuracy=0.2,0.4 --set assault_rifle.damage=6,8 \
         --difficulty easy,hard --player-movement still --player-movement strafe",
    );
    let label = |it: &Value| {
        let set = &it["set"];
        json!([
            set["rifleman.accuracy"],
            set["assault_rifle.damage"],
            it["difficulty"],
            it["player_movement"]
        ])
    };
    assert_eq!(grid.len(), 16);
    assert_eq!(label(&grid[1]), json!([0.2, 6.0, "easy", "strafe"]));
    assert_eq!(label(&grid[14]), json!([0.4, 8.0, "hard", "still"]));
    let damage = |at: usize| grid[at]["damage_per_second"].as_f64().unwrap();
    assert!((damage(14) / damage(10) - 8.0 / 6.0).abs() < 1e-6);
}

#[test]
fn a_grid_is_a_line_for_each_variant() {
    let out = Folder::with(ENEMIES).ok("sim enemies.csv --set rifleman.accuracy=0.3,0.4").out;
    let lines = Vec::from_iter(out.lines());
    assert_eq!(lines[0], "encounter rifleman, difficulty none, movement still");
    assert!(lines[2].starts_with("  rifleman.accuracy  player dies after"), "{out}");
    assert!(lines[4].starts_with("  0.4 ") && lines[4].contains('%'), "{out}");
}

#[test]
fn a_value_that_does_not_bake_is_named_and_a_doubtful_one_is_warned_of() {
    let folder = Folder::with(ENEMIES);
    let sim = |set: &str| format!("sim enemies.csv --runs 1 --set rifleman.{set}");
    folder.fails(&sim("accuracy=0.2,33"), 2, "rifleman.accuracy=33: rifleman's accuracy is 33");
    folder.fails(&sim("accuracy=0,2"), 2, "a decimal comma goes in brackets");
    folder.fails(&sim("accuracy=1 --set rifleman.Accuracy=1"), 2, "set twice");
    let many = Vec::from_iter((1..=40).map(|it| it.to_string())).join(",");
    let both = format!("max_fire_distance={many} --set rifleman.max_bullets_per_fire_task={many}");
    folder.fails(&sim(&both), 2, "over 1000 combinations");
    assert!(folder.ok(&sim("muzzle_velocity_multiplier=9")).err.starts_with("warning: "));
    assert_eq!(folder.read("enemies.csv"), ENEMIES.as_bytes());
}

#[test]
fn a_value_is_checked_against_the_tables_of_the_teams_own_that_it_concerns() {
    let folder = Folder::with(crate::folder::ENEMIES);
    folder.write(
        "fields.csv",
        "Name,Table,Type,Refers to,Default,Max\ndrops,Archetypes,reference,Items,sword,\n\
         made_of,Items,reference,Metals,iron,\nweight,Metals,integer,,,9\n\
         next,Quests,reference,Quests,first,\nreward,Quests,integer,,,50\n",
    );
    folder.write("items.csv", "Name,MadeOf\nsword,iron\nclub,\n");
    folder.write("metals.csv", "Name,Weight\niron,3\n");
    folder.write("quests.csv", "Name,Reward\nfirst,10\n");
    let sim = |set: &str| format!("sim . --enemy rifleman --runs 1 --set {set}");
    for set in ["rifleman.drops=club", "rifleman.accuracy=0.5", "first.reward=50", "iron.weight=9"]
    {
        folder.ok(&sim(set));
    }
    folder.fails(&sim("rifleman.drops=axe"), 2, "axe");
    folder.fails(&sim("first.reward=51"), 2, "50");
}
