//! Recordings, in each command that plays them.

use std::time::Duration;

use enfilade_runtime::{Director, Observation, Settings, Tables};
use serde_json::{Value, json};

use crate::diff::git::{commit, repository};
use crate::folder::{ENEMIES, Folder};
use crate::watch::Watch;

const WEAPONS: &str =
    "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage\nrifle,1,300,600,30,2,8\n";

/// Makes a project whose one encounter plays five seconds of two riflemen, which kill him.
fn fill(folder: &Folder, bounds: &str) {
    folder.write("enfilade.toml", "inputs = [\"data\"]");
    folder.write(
        "data/enemies.csv",
        ENEMIES.replace("Lag\n", "Lag,Weapon\n").replace("075\n", "075,rifle\n"),
    );
    folder.write("data/weapons.csv", WEAPONS);
    record(folder, 2);
    name(folder, bounds);
}

fn record(folder: &Folder, riflemen: u32) {
    let scene = "--player-health 1000 --runs 1 --seconds 5 --fps 20";
    folder.ok(&format!("sim --enemy rifleman:{riflemen}@6m {scene} --record tests/bridge.enr"));
}

/// `cells` are his health and the most damage that he may take.
fn name(folder: &Folder, cells: &str) {
    let header = "Name,Recording,PlayerHealth,MaxDamageTaken";
    folder.write("data/encounters.csv", format!("{header}\nbridge,tests/bridge.enr,{cells}\n"));
}

fn project(cells: &str) -> Folder {
    let folder = Folder::new();
    fill(&folder, cells);
    folder
}

fn sim(folder: &Folder, arguments: &str) -> Value {
    folder.ok(&format!("sim {arguments} --format json")).json()["encounters"].take()
}

#[test]
fn the_starters_assault_is_recorded_and_played_again_with_the_same_figures() {
    let folder = Folder::starter();
    let own = &sim(&folder, "--encounter assault --runs 1 --seed 5 --record run.enr")[0];
    let again =
        &sim(&folder, "--recording run.enr --inherits assault --runs 1 --seed 5 --trace run.jsonl")
            [0];
    for figure in ["damage_taken", "hit_rate", "peak_damage", "deliberate_misses", "difficulty"] {
        assert_eq!(again[figure], own[figure], "{figure}");
    }
    assert!(own["damage_taken"].as_f64().unwrap() > 0.0);
    assert_eq!(again["recording"]["reported_damage"], own["damage_taken"]);
    assert!(again["enemies"][0]["seconds_by_reason"]["too_far"].as_f64().unwrap() > 0.0);
    assert!(own["recording"].is_null() && own["enemies"][0]["seconds_by_reason"].is_null());

    let text = folder.ok("sim --recording run.enr --runs 5").out;
    for words in ["moves as recorded", "the game reported", "too far", "waiting for a ticket"] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn set_tries_other_numbers_on_a_file_or_a_row() {
    let folder = project("1000,");
    for what in ["--encounter bridge", "--recording tests/bridge.enr --player-health 1000"] {
        let lines = sim(&folder, &format!("{what} --runs 10 --set rifle.damage=8,12"));
        let [usual, more] = [0, 1].map(|at| lines[at]["damage_taken"].as_f64().unwrap());
        assert!(usual > 50.0 && (more / usual - 1.5).abs() < 1e-9, "{usual} {more}");
    }
    assert!(folder.ok("sim --runs 2 --set rifle.damage=8,12").out.contains("game reported"));
}

#[test]
fn a_file_that_is_missing_damaged_or_cut_short_is_told_of() {
    let folder = project("1000,");
    let whole = folder.read("tests/bridge.enr");
    folder.fails("sim --recording nowhere.enr", 2, "nowhere.enr");
    folder.fails("sim --recording data/weapons.csv", 2, "data/weapons.csv cannot be played");
    folder.fails("sim --recording tests/bridge.enr --recording-target 2", 2, "no target 2");
    folder.fails(
        "sim --recording tests/bridge.enr --player-speed 3",
        2,
        "--player-speed cannot change",
    );
    folder.fails("sim --encounter bridge --max-time-to-clear 3", 2, "when the recording says");
    folder.fails("play --no-open --encounter bridge", 2, "bridge is a recording");

    folder.write("tests/bridge.enr", &whole[..whole.len() - 1]);
    assert!(folder.ok("check").err.contains("short-recording"));
    assert!(folder.ok("sim --runs 2").out.contains("cut short"));
    assert!(folder.ok("sim --runs 2 --set rifle.damage=8,12").out.contains("cut short"));
    assert_eq!(sim(&folder, "--runs 2")[0]["recording"]["cut_short"], true);

    std::fs::remove_file(folder.path("tests/bridge.enr")).unwrap();
    let problem = folder.run("check --format json").json()["diagnostics"][0].take();
    assert_eq!((&problem["code"], &problem["cell"]), (&json!("unknown-reference"), &json!("B2")));
}

#[test]
fn a_recording_that_is_played_is_never_written_over() {
    let folder = project("1000,");
    folder.write("own.enr", folder.read("tests/bridge.enr"));
    for arguments in [
        "--enemy rifleman --record tests/bridge.enr",
        "--recording own.enr --record own.enr",
        "--recording own.enr --trace own.enr",
        "--record data/weapons.csv",
    ] {
        folder.fails(&format!("sim {arguments}"), 2, "it is an input");
    }
}

#[test]
fn its_path_is_from_the_project_wherever_the_command_is_run() {
    let folder = project("1000,");
    let ran = folder.command("check").current_dir(folder.path("data")).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
}

#[test]
fn a_bound_on_it_is_tested_and_solved_for() {
    let folder = project("1000,60");
    folder.fails("check", 1, "bridge's max_damage_taken is 60, but");
    folder.ok("solve --vary rifle.damage --write");
    folder.ok("check");
}

#[test]
fn a_watch_plays_it_again_when_it_comes_or_changes() {
    let folder = project("1000,1000");
    let two = folder.read("tests/bridge.enr");
    std::fs::remove_file(folder.path("data/encounters.csv")).unwrap();
    record(&folder, 1);
    let one = folder.read("tests/bridge.enr");
    std::fs::remove_file(folder.path("tests/bridge.enr")).unwrap();
    name(&folder, "1000,200");

    let watch = Watch::start(&folder, "bake --watch");
    watch.hear("there is no file");
    folder.write("tests/bridge.enr", one);
    watch.hear("baked");
    watch.hear("watching");
    folder.write("tests/bridge.enr", two);
    watch.hear("bridge's max_damage_taken is 200, but");
}

#[test]
fn diff_says_how_much_more_damage_he_would_have_taken_even_if_it_kills_him() {
    let Some(folder) = repository() else { return };
    fill(&folder, "100,");
    commit(&folder, "", "first");
    folder.write("data/weapons.csv", WEAPONS.replace(",8\n", ",10\n"));
    let words = "In the bridge playtest, you would have taken 25% more damage";
    assert!(folder.ok("diff git:HEAD --format markdown").out.contains(words));

    // The revision has its own recording.
    folder.write("data/weapons.csv", WEAPONS);
    std::fs::remove_file(folder.path("data/encounters.csv")).unwrap();
    record(&folder, 1);
    name(&folder, "100,");
    let diff = folder.ok("diff git:HEAD --format json").json();
    assert_eq!(diff["changes"][0]["new"], "recorded again: 5 s, 1 enemy");
    let effect = &diff["effects"][0];
    let [old, new] = ["old", "new"].map(|it| effect[it]["whole_damage"]["mean"].as_f64().unwrap());
    assert!(old > 1.5 * new && effect["damage_change"].is_null(), "{effect}");
}

#[test]
fn the_report_replays_it_with_the_figures_of_sim() {
    let folder = project("1000,");
    folder.ok("report -o page.html");
    let result = crate::report::data(&folder, "page.html")["encounters"][0]["result"].take();
    assert_eq!(
        result["figures"]["damage_taken"]["value"],
        sim(&folder, "--encounter bridge")[0]["damage_taken"]
    );
    assert_eq!(
        (&result["scene"]["recording"], &result["replay"]["end"]),
        (&json!("tests/bridge.enr"), &json!(5.0))
    );
    assert!(result["replay"]["pellets"].as_array().unwrap().len() > 20);
}

#[test]
fn a_replay_is_from_above_in_metres_and_shows_an_enemy_only_once_it_has_come() {
    let folder = project("1000,");
    folder.ok("bake -o game.enf");
    let tables = Tables::load(&folder.read("game.enf")).unwrap();
    let mut game = Director::new(&tables, Settings::new(1).with_units_per_metre(100.0)).unwrap();
    game.start_recording();
    let player = game.add_target([5000.0, 90.0, 0.0]).unwrap();
    for muzzle in [[6000.0, 150.0, 0.0], [5000.0, 400.0, -800.0]] {
        let enemy = game.spawn(tables.archetypes().find("rifleman").unwrap()).unwrap();
        game.observe(Observation::new(enemy, muzzle, Some(player))).unwrap();
        for _ in 0..40 {
            game.step(Duration::from_millis(50));
        }
    }
    folder.write("tests/bridge.enr", game.stop_recording());

    folder.ok("report -o page.html");
    let result = crate::report::data(&folder, "page.html")["encounters"][0]["result"].take();
    let comings = [0, 1].map(|at| {
        let enemy = &result["replay"]["enemies"][at];
        json!([enemy["spawned"], enemy["place"][0][0][1], enemy["place"][1][0][1]])
    });
    assert_eq!(comings, [json!([0.0, 10.0, 0.0]), json!([2.0, 0.0, 8.0])]);
    assert!(result["caveats"].to_string().contains("the game reported no damage"));
}

#[test]
fn outliving_a_recording_says_nothing_of_a_later_bound() {
    let folder = project("1000,");
    let verdict = |health: u32, bound: &str| {
        let line = format!(
            "sim --recording tests/bridge.enr --player-health {health} {bound} --runs 1 --format json"
        );
        folder.run(&line).json()["encounters"][0]["bounds"][0]["verdict"].take()
    };
    assert_eq!(verdict(1000, "--min-time-to-kill 4"), "holds");
    assert_eq!(verdict(1000, "--max-time-to-kill 4"), "broken");
    for (bound, if_he_dies) in
        [("--min-time-to-kill 60", "broken"), ("--max-time-to-kill 60", "holds")]
    {
        assert_eq!([verdict(1000, bound), verdict(10, bound)], ["too close to call", if_he_dies]);
    }
}

#[test]
fn one_whose_grenade_is_still_in_the_air_is_not_idle() {
    let folder = project("1000,");
    folder.write(
        "data/attacks.csv",
        "Name,TicketPool,MaxDistance,Duration,Cooldown,Damage,Fuse\nnade,fire,30,1,5,40,3\n",
    );
    folder.write(
        "data/archetypes.csv",
        "Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks\nbomber,0,0.5,nade\n",
    );
    let says_idle = |seconds| {
        folder
            .ok(&format!("sim --enemy bomber@10m --runs 1 --seconds {seconds}"))
            .out
            .contains("it never attacks")
    };
    assert_eq!([0.4, 2.0].map(says_idle), [true, false]);
}

#[test]
fn it_has_todays_modifiers_and_the_difficulty_that_it_inherits() {
    let folder = project("1000,");
    folder.write("data/modifiers.csv", "Name,Duration,DamageScale\nrage,2,2\n");
    folder.write("data/difficulties.csv", "Name,DamageScale\nhard,3\n");
    folder.write(
        "data/encounters.csv",
        "Name,Difficulty,PlayerHealth\n_default,,10000\n_hard,hard,\n",
    );
    let live = "--enemy rifleman+rage@2m --seconds 8 --fps 20";
    folder.ok(&format!("sim {live} --runs 1 --record rage.enr"));
    let damage = |arguments: String| {
        sim(&folder, &format!("{arguments} --runs 1"))[0]["damage_taken"].take()
    };
    for change in ["--set rage.duration=6", "--set rage.duration=1", "--inherits _hard"] {
        let predicted = damage(format!("--recording rage.enr {change}"));
        assert!(
            predicted == damage(format!("{live} {change}")) && predicted != damage(live.into()),
            "{change}"
        );
    }
}
