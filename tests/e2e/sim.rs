//! `sim` against arithmetic, and the balance tests.

use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder, Ran};

fn first(folder: &Folder, arguments: &str) -> Value {
    folder.ok(&format!("sim {arguments} --format json")).json()["encounters"][0].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A rifleman who cannot miss, with a weapon of these cells.
fn marksman(weapon: &str) -> Folder {
    let folder = Folder::with(
        &ENEMIES.replace("Lag\n", "Lag,Weapon\n").replace("0.33,0.5,0.075", "1,0.5,0,gun"),
    );
    folder.write("weapons.csv", format!("Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage,Pellets\ngun,0,{weapon}"));
    folder
}

#[test]
fn hit_rates_agree_with_the_closed_form() {
    let folder = Folder::with(ENEMIES);
    for distance in [4.0, 7.0, 12.0, 20.0] {
        let result = first(
            &folder,
            &format!(
                "enemies.csv --enemy rifleman@{distance} --fps 1 --player-height none --player-health 9999"
            ),
        );
        let expected = (0.3 / (distance * 1f64.to_radians().tan() / 0.33)).powi(2).min(1.0);
        let error =
            (expected * (1.0 - expected) / (200.0 * number(&result["enemies"][0]["shots"]))).sqrt();
        assert!(
            (number(&result["hit_rate"]) - expected).abs() <= 4.0 * error,
            "{distance} m: {result}"
        );
        assert_eq!(result["enemies"][0]["reference_rifle"], true);
    }
    assert!(folder.ok("sim enemies.csv --runs 1").out.contains("reference rifle"));
}

#[test]
fn dooms_zombieman_hits_as_often_as_in_doom() {
    let folder = marksman("");
    folder.write(
        "weapons.csv",
        "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage,SpreadShape,VerticalSpread\n\
         gun,22.4,hitscan,600,1000,1,9,centred,0",
    );
    for (distance, expected) in [(5, 0.445), (10, 0.239), (20, 0.124)] {
        let result = first(
            &folder,
            &format!(". --enemy rifleman@{distance} --player-radius 0.5 --player-health 9999"),
        );
        let rate = number(&result["hit_rate"]);
        assert!((rate / expected - 1.0).abs() < 0.07, "{distance} m: {rate}");
    }
}

#[test]
fn the_output_and_the_trace_tell_modifiers_second_guns_and_grenades() {
    let folder = Folder::starter();
    let enemies = "--enemy veteran+elite+flinching:2@20m,veteran@20m --enemy sniper@5m --runs 2";
    let said = folder.ok(&format!("sim {enemies}")).out;
    assert_eq!(said.matches("\n  veteran+elite+flinching ").count(), 2, "{said}");
    let result = first(&folder, &format!("{enemies} --trace t.jsonl"));
    let added = [1, 2].map(|at| &result["enemies"][at]["modifiers"]);
    assert_eq!(added, [&json!(["elite", "flinching"]), &json!([])]);

    let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
    let lines =
        Vec::from_iter(trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let all = |event: &str| Vec::from_iter(lines.iter().filter(|it| it["event"] == event));
    let told = |event| {
        json!(Vec::from_iter(all(event).iter().map(|it| [&it["t"], &it["enemy"], &it["modifier"]])))
    };
    assert_eq!(
        told("modifier_added"),
        json!([[0.0, 0, "elite"], [0.0, 0, "flinching"], [0.0, 1, "elite"], [0.0, 1, "flinching"]])
    );
    assert_eq!(told("modifier_ended"), json!([[0.6, 0, "flinching"], [0.6, 1, "flinching"]]));
    let shots = all("shot");
    assert!(shots.iter().any(|it| it["enemy"] == 3));
    assert!(
        shots
            .iter()
            .all(|it| it["weapon"] == if it["enemy"] == 3 { "pistol" } else { "assault_rifle" })
    );
    let (thrown, landed) = (all("attack_thrown")[0], all("attack_landed")[0]);
    assert_eq!((&thrown["point"], &thrown["enemy"]), (&json!([0.0, 0.0, 0.0]), &landed["enemy"]));
    assert!(
        (number(&thrown["t"]) + number(&thrown["seconds"]) - number(&landed["t"])).abs() < 1e-9
    );

    folder.fails("sim --enemy veteran+elit:2", 2, "did you mean elite?");
    folder.fails("sim --enemy veteran+elite+elite", 2, "one modifier twice");
    folder.fails("sim --enemy veteran+a+b+c+d+e+f+g+h+i", 2, "more than 8");
    folder.write("data/archetypes.csv", "Name,Inherits\nveteran+elite,rifleman");
    let whole = &first(&folder, "data --enemy veteran+elite --runs 1")["enemies"][0];
    assert_eq!((&whole["archetype"], &whole["modifiers"]), (&json!("veteran+elite"), &json!([])));
}

#[test]
fn a_gun_that_cannot_miss_agrees_with_arithmetic() {
    // The 13th shot kills: it is the fourth of the burst at 3.55 s, and flies 0.1 s.
    let result =
        first(&marksman("300,600,30,2,8,1"), ". --enemy rifleman@15m --seconds 12 --runs 3");
    assert_eq!(
        (&result["hit_rate"], &result["time_to_kill"]["median"]),
        (&1.0.into(), &3.95.into())
    );
    assert!((number(&result["damage_per_second"]) - 13.0 * 8.0 / 3.95).abs() < 1e-9);
    let held = 0.8 + 0.4;
    assert!((number(&result["pools"]["fire"]["utilisation"]) - held / (2.0 * 3.95)).abs() < 1e-9);

    // Four pellets of 5 a shot, at once: the fifth shot kills.
    let result = first(&marksman("hitscan,600,30,2,5,4"), ". --seconds 2 --runs 1");
    assert_eq!(
        (&result["time_to_kill"]["p90"], &result["enemies"][0]["shots"]),
        (&1.15.into(), &20.0.into())
    );
}

#[test]
fn slow_bullets_take_their_time_and_are_dodged() {
    let folder = marksman("10,600,30,2,100,1");
    let at_15 =
        |more: &str| first(&folder, &format!(". --enemy rifleman@15 --seconds 4 --runs 1{more}"));
    assert_eq!(at_15("")["time_to_kill"]["median"], 3.75);
    assert_eq!(at_15(" --player-movement weave")["time_to_kill"]["median"], Value::Null);
}

#[test]
fn waits_and_shares_are_each_enemys_own() {
    let result = first(
        &marksman("300,600,30,2,8,1"),
        ". --enemy rifleman:3@20m --seconds 6 --runs 1 --arc 360 --player-health 9999",
    );
    let waits = [0, 1, 2].map(|enemy| number(&result["enemies"][enemy]["longest_wait"]));
    assert_eq!(waits, [0.0, 0.3, 1.0]);
    assert!((number(&result["enemies"][2]["share"]) - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn an_idle_enemy_is_out_of_range_only_if_nothing_that_it_has_reaches() {
    let folder = Folder::frozen();
    folder.write(
        "more.csv",
        "Name,Inherits,MaxBulletsPerFireTask,Attacks\nthrower,rifleman,0,frag_grenade",
    );
    let is_out = |enemy: &str| {
        let arguments = format!("--enemy {enemy} --difficulty easy --runs 1");
        folder.ok(&format!("sim data/enemies.xlsx more.csv {arguments}")).out.contains("its range")
    };
    // On easy there are no tickets for grenades, which reach from 8 to 25 m.
    assert_eq!(["thrower@22", "thrower@5", "rifleman@22"].map(is_out), [false, true, true]);
}

#[test]
fn a_still_trace_is_the_same_at_any_frame_rate() {
    let folder = Folder::frozen();
    let trace = |fps: &str| {
        folder.ok(&format!("sim --enemy veteran:3@20m --enemy sniper --enemy shotgunner@1.5 --runs 1 --player-health 99999 --fps {fps} --trace t.jsonl"));
        String::from_utf8(folder.read("t.jsonl")).unwrap()
    };
    let at_60 = trace("60");
    assert!(["30", "144", "7.3"].iter().all(|fps| trace(fps) == at_60));
    let lines =
        Vec::from_iter(at_60.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(lines.is_sorted_by_key(|line| number(&line["t"])));
    for event in [
        "ticket_granted",
        "ticket_released",
        "shot",
        "hit",
        "reload_started",
        "fallback",
        "attack_landed",
    ] {
        assert!(lines.iter().any(|line| line["event"] == event), "{event}");
    }
}

#[test]
fn the_default_figures_are_those_of_60_frames_and_another_rate_is_obeyed() {
    let folder = Folder::frozen();
    let play = |movement: &str, fps: &str| {
        let enemies = "--enemy veteran:3@20m --enemy sniper --enemy shotgunner@1.5";
        first(&folder, &format!("{enemies} --runs 5 --player-movement {movement}{fps}"))
    };
    for movement in ["still", "strafe"] {
        assert_eq!(play(movement, ""), play(movement, " --fps 60"), "{movement}");
    }
    assert_ne!(play("strafe", ""), play("strafe", " --fps 1"));
    folder.fails("sim --enemy rifleman --seconds 3600 --fps 10000", 2, "too much");
}

#[test]
fn the_number_of_threads_changes_nothing_and_the_seed_does() {
    let folder = Folder::frozen();
    let run = |threads: &str, seed: u32| {
        let arguments = format!(
            "sim --enemy veteran:2 --player-movement weave --seconds 3 --runs 300 --format json --seed {seed}"
        );
        Ran::from(folder.command(&arguments).env("RAYON_NUM_THREADS", threads).output().unwrap())
            .json()
    };
    assert_eq!(run("1", 7), run("5", 7));
    assert_ne!(run("1", 7), run("1", 8));
}

#[test]
fn a_broken_bound_fails_check_on_its_cell_and_only_warns_in_bake() {
    let folder = Folder::with(ENEMIES).against_a_ball();
    folder.write("encounters.csv", "Name,Enemies,Distance,MinTimeToKill,MaxTimeToKill\nfine,rifleman:3,20,14,25\nquick,rifleman:3,20,,10\nsafe,rifleman,50,30,\nlost,rifleman,50,,30");
    let problems = folder.run("check . --format json");
    let cells = Vec::from_iter(
        problems.json()["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", it["code"], it["cell"])),
    );
    assert_eq!(
        (problems.code, cells.join(", ")),
        (1, r#""balance" "E3", "idle-enemy" "B4", "idle-enemy" "B5", "balance" "E5""#.into())
    );
    let median = number(&first(&folder, ". --encounter Quick --fps 2")["time_to_kill"]["median"]);
    assert!(problems.out.contains(&format!("dies after {} s", (median * 10.0).round() / 10.0)));
    assert!(folder.ok("bake . -o out.enf").err.contains("warning[balance]"));
}

#[test]
fn a_bad_request_gets_a_clear_error() {
    let folder = Folder::frozen();
    for (arguments, words) in [
        ("--enemy riflman", "did you mean rifleman?"),
        ("--enemy rifleman:0", "whole number"),
        ("--enemy rifleman:4000000000", "between 1 and 10000"),
        ("--enemy rifleman@3s", "not a length"),
        ("--enemy rifleman@-3", "distance"),
        ("--encounter nothing", "try three_riflemen"),
        ("--difficulty hrad", "did you mean hard?"),
        ("--player-movement fly", "still, strafe or weave"),
        ("--player-health 0", "health"),
        ("--fps NaN", "frame rate"),
        ("--runs 0", "runs"),
        ("--seconds 86400 --runs 1000000", "too much"),
        ("--trace data/enemies.xlsx", "never written to"),
    ] {
        folder.fails(&format!("sim {arguments}"), 2, words);
    }
}

#[test]
fn each_column_of_the_scene_has_a_flag() {
    let folder = marksman("hitscan,600,3000,2,10,1");
    folder.write(
        "fields.csv",
        "Name,Type,Unit,Default\nhealth,number,,100\nmove_speed,number,km/h,18",
    );
    let figures = |flags: &str| first(&folder, &format!(". --runs 20 {flags}"));
    // 90 damage from 0.75 to 1.55 s, and every 2.8 s.
    let healed = figures("--enemy rifleman --player-regen-delay 500ms --player-regen-rate 60");
    assert_eq!((number(&healed["survival"]), number(&healed["peak_damage"]["max"])), (1.0, 90.0));
    assert_eq!(healed["time_to_clear"], Value::Null);
    let duel = figures("--enemies rifleman:2@20,5m,rifleman@30 --player-damage-per-second 50");
    assert_eq!(
        (number(&duel["enemies"][1]["distance"]), number(&duel["time_to_clear"]["median"])),
        (20.5, 6.0)
    );
    // At 5 m/s he is in range after 2 s, and fires a frame later at most.
    let charge = figures("--enemy rifleman@30 --enemy-movement advised --player-health 10");
    assert!((2.0..2.02).contains(&number(&charge["time_to_kill"]["median"])), "{charge}");
    let hidden = figures("--enemy rifleman --player-exposed-time 0.3 --player-cover-time 2");
    assert_eq!(number(&hidden["enemies"][0]["shots"]), 0.0);

    let said = folder
        .ok("sim . --runs 20 --enemy rifleman:2 --arc 40deg --player-height 180cm --details")
        .out;
    assert!(
        ["1.8 m tall", "across 40°", "0.0% (likely between 0.0% and 16.1%)"]
            .iter()
            .all(|words| said.contains(words)),
        "{said}"
    );
    assert!(
        folder
            .ok("sim . --runs 1 --max-peak-damage 90")
            .out
            .contains("holds: most damage in one second at most 90")
    );
    assert!(folder.fails("sim . --runs 1 --min-survival 50%", 1, "").out.contains("broken"));
    folder.fails("sim . --enemy-movement charge", 2, "advised");
}

#[test]
fn each_number_of_the_scene_is_checked_against_its_fields_range() {
    let folder = Folder::with(ENEMIES);
    let help = folder.ok("sim --help").out;
    for field in enfilade_encounter::fields::scene_numbers() {
        let flag = format!("--{}", field.name.replace('_', "-"));
        assert!(help.contains(&flag), "{flag}");
        let words =
            format!("{} is -1, but it must be between {} and {}", field.name, field.min, field.max);
        folder.fails(&format!("sim . {flag} -1"), 2, &words);
    }
    folder.ok("sim . --runs 1 --player-height none");
    folder.fails("sim . --player-speed none", 2, "not a speed");
    folder.fails("sim . --min-survival 2", 2, "between 0 and 1");
}
