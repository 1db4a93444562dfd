//! The workbook that `init` writes, and the one in `data/`.

use serde_json::{Value, json};

use crate::folder::{Folder, repository};

#[test]
fn the_starter_has_the_reference_rifleman() {
    let folder = Folder::starter();
    folder.ok("check data/enemies.xlsx --deny-warnings");
    let rifleman = &folder.ok("dump data/enemies.xlsx").json()["archetypes"]["rifleman"];
    let expected = json!({
        "max_bullets_per_fire_task": 9, "max_fire_distance": 20, "min_time_between_bursts": 2,
        "enemy_recognition_time": 0.75, "accuracy": 0.33, "muzzle_velocity_multiplier": 0.5,
        "aim_tracking_lag": 0.075, "aim_lead": 0, "max_bullet_spread": 0, "attacks": [],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&rifleman[field], value, "{field}");
    }
}

#[test]
fn the_repositorys_workbook_has_no_problems() {
    let folder = Folder::new();
    folder.write("enemies.xlsx", std::fs::read(repository().join("data/enemies.xlsx")).unwrap());
    assert!(folder.ok("check enemies.xlsx --deny-warnings").err.contains("no problems"));
}

#[test]
fn the_first_releases_workbook_bakes_to_the_same_values() {
    // Its bounds hold in the scene that they were set for.
    let folder = Folder::frozen().against_a_ball();
    folder.ok("bake data/enemies.xlsx ball-Encounters.csv -o now.enf --deny-warnings");
    folder.write("frozen.enf", include_bytes!("frozen/v1.enf"));
    assert_eq!(folder.ok("dump now.enf").out, folder.ok("dump frozen.enf").out);
}

/// The figures of one fight, given as `sim`'s `--enemy` and other flags.
fn fight(folder: &Folder, enemy: &str) -> Value {
    let arguments = format!("sim data/enemies.xlsx --runs 10 --format json --enemy {enemy}");
    folder.ok(&arguments).json()["encounters"][0].take()
}

fn damage(folder: &Folder, enemy: &str) -> f64 {
    fight(folder, enemy)["damage_per_second"].as_f64().unwrap()
}

#[test]
fn the_starter_is_harder_on_hard_however_the_player_moves() {
    let folder = Folder::starter();
    for enemy in ["rifleman@20", "veteran", "sniper", "shotgunner", "machine_gunner", "charger@1"] {
        for movement in ["still", "strafe"] {
            let [easy, hard] = ["easy", "hard"].map(|difficulty| {
                let flags = format!("--player-movement {movement} --difficulty {difficulty}");
                damage(&folder, &format!("{enemy} {flags}"))
            });
            assert!(hard > 1.3 * easy, "{enemy}, {movement}: {easy} and {hard}");
        }
    }
}

#[test]
fn the_shotgunner_owns_close_range_and_nobody_is_an_aimbot_there() {
    let folder = Folder::starter();
    let shotgunner = damage(&folder, "shotgunner@3");
    for other in ["rifleman", "veteran", "machine_gunner"] {
        assert!(damage(&folder, &format!("{other}@3")) < shotgunner, "{other}");
    }
    for enemy in ["rifleman@1", "veteran@1", "shotgunner@1", "machine_gunner@2"] {
        let own = fight(&folder, &format!("{enemy} --player-health 9999"))["enemies"][0].take();
        assert!(own["hits"].as_f64().unwrap() < 0.7 * own["shots"].as_f64().unwrap(), "{enemy}");
    }
}

#[test]
fn the_sniper_warns_and_misses_first_but_on_hard_only_warns() {
    let folder = Folder::starter();
    for (difficulty, laser, misses) in [("normal", 1.5, true), ("hard", 1.125, false)] {
        fight(&folder, &format!("sniper@30 --difficulty {difficulty} --trace t.jsonl"));
        let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
        let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let first = |event: &str| lines.clone().find(|it| it["event"] == event).unwrap();
        assert_eq!(first("windup_started")["seconds"], laser);
        assert_eq!(first("shot")["miss"], misses);
    }
}

#[test]
fn init_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("data/enemies.xlsx", "mine");
    assert!(folder.ok("init").err.contains("kept data/enemies.xlsx"));
    assert_eq!(folder.read("data/enemies.xlsx"), b"mine");
}

#[test]
fn a_grid_says_once_what_all_its_lines_share() {
    let line = "sim --enemy sniper@40m --runs 20 --set sniper.ticket_priority=1,2";
    let grid = Folder::starter().ok(line).out;
    assert!(grid.contains("In every line: warning shots"), "{grid}");
}
