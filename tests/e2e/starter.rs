//! The workbook that `init` writes, and the one in `data/`.

use serde_json::json;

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
fn init_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("data/enemies.xlsx", "mine");
    assert!(folder.ok("init").err.contains("kept data/enemies.xlsx"));
    assert_eq!(folder.read("data/enemies.xlsx"), b"mine");
}
