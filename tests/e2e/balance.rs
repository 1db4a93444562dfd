//! Balance tests in `bake`, `check` and `diff`.

use crate::folder::{ENEMIES, Folder};

fn with_bound(field: &str, value: &str) -> Folder {
    let folder = Folder::with(ENEMIES).against_a_ball();
    folder.write("encounters.csv", format!("Name,Enemies,{field}\nduel,rifleman@20m,{value}"));
    folder
}

#[test]
fn the_tables_are_written_first_unless_a_warning_would_stop_them() {
    let folder = with_bound("MaxTimeToKill", "2");
    assert_eq!(folder.run("bake . -o out.enf --deny-warnings").code, 1);
    assert!(!folder.path("out.enf").exists());
    let said = folder.ok("bake . -o out.enf").err;
    assert!(said.find("baked out.enf").unwrap() < said.find("warning[balance]").unwrap(), "{said}");

    let json = folder.ok("bake . -o out.enf --format json").json();
    assert_eq!(json["diagnostics"][0]["code"], "balance");
    let annotations = folder.ok("bake . -o out.enf --format github").out;
    assert_eq!(annotations.matches("title=balance at encounters!C2").count(), 1);
}

#[test]
fn the_tests_can_be_skipped() {
    let folder = with_bound("MaxTimeToKill", "2");
    assert!(folder.ok("check . --skip-balance").err.contains("no balance test was played"));
    folder.ok("bake . -o out.enf --skip-balance --deny-warnings");
}

#[test]
fn a_test_that_is_too_close_to_call_only_warns() {
    let said = with_bound("MinSurvival", "0.33").ok("check .").err;
    assert!(said.contains("warning[too-close-to-call]"), "{said}");
}

#[test]
fn a_diff_has_the_new_columns_and_the_bounds_that_they_break() {
    let folder = Folder::new();
    for (version, enemies, height) in [("a", "rifleman@20m", "none"), ("b", "rifleman:2@9m", "1.8")]
    {
        folder.write(&format!("{version}/enemies.csv"), ENEMIES);
        let rows = format!("Name,Enemies,PlayerHeight,MaxPeakDamage\nduel,{enemies},{height},45");
        folder.write(&format!("{version}/encounters.csv"), rows);
    }
    let diff = folder.ok("diff a b --format json").json();
    let changes = diff["changes"].to_string();
    assert!(changes.contains("rifleman:2@9m") && changes.contains("player_height"), "{changes}");
    let broken = &diff["broken_bounds"][0];
    assert_eq!(broken["field"], "max_peak_damage");
    let [old, new] = ["old", "new"].map(|side| broken[side]["figure"].as_f64().unwrap());
    assert!(old < 45.0 && new > 45.0, "{broken}");
    assert!(folder.ok("explain duel b").out.contains("rifleman:2@9m"));
}
