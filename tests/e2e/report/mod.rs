//! `report`. What the page draws is tested in a browser, by `.ci/browser`.

mod rows;
mod verdict;

use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder};

pub(crate) fn data(folder: &Folder, name: &str) -> Value {
    let page = String::from_utf8(folder.read(name)).unwrap();
    let json = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    assert!(!json.contains('<'));
    serde_json::from_str(json).unwrap()
}

fn report(folder: &Folder) -> Value {
    folder.ok("report . -o page.html");
    data(folder, "page.html")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

fn gap(pellet: &Value) -> f64 {
    pellet[0].as_f64().unwrap().hypot(pellet[1].as_f64().unwrap())
}

/// A project whose player cannot move, which is quick to play, with these rows of Encounters.
fn rooted(enemies: &str, encounters: &str) -> Folder {
    let folder = Folder::with(enemies);
    folder.write(
        "encounters.csv",
        format!("Name,Enemies,PlayerSpeed,PlayerHeight\n_default,,0,none\n{encounters}"),
    );
    folder
}

#[test]
fn every_figure_and_interval_is_that_of_sim_in_the_same_scene() {
    let folder = Folder::with(&ENEMIES.replace(",20,", ",2,"));
    folder.write("difficulties.csv", "Name,AccuracyScale\nhard,1.5");
    folder.write(
        "encounters.csv",
        "Name,Enemies,PlayerHeight,PlayerHealth,PlayerMovement,Arc\n\
         _default,,1.8,300,,\npair,rifleman:2,1.5,,weave,40",
    );
    let report = report(&folder);
    let point = &report["archetypes"][0]["result"][0]["points"][0];
    let duel = "--enemy rifleman@2m --difficulty hard --player-movement";
    for (figures, flags) in [
        (&point["still"], format!("{duel} still")),
        (&point["strafe"], format!("{duel} strafe")),
        (&report["encounters"][0]["result"]["figures"], "--encounter pair".into()),
    ] {
        let sim = &folder.ok(&format!("sim . --format json {flags}")).json()["encounters"][0];
        for (figure, value) in [
            ("time_to_kill", &sim["time_to_kill"]["median"]),
            ("hit_rate", &sim["hit_rate"]),
            ("survival", &sim["survival"]),
        ] {
            let expected = json!({ "value": value, "interval": sim["intervals"][figure] });
            assert_eq!(figures[figure], expected, "{flags}: {figure}");
        }
        assert_eq!(figures["damage_per_second"]["value"], sim["damage_per_second"]);
        assert_eq!(figures["peak_damage"]["value"], sim["peak_damage"]["p90"]);
    }
}

#[test]
fn the_rifleman_hits_as_the_formula_says_from_a_sheet_or_a_baked_file() {
    let folder = Folder::with(ENEMIES);
    folder.ok("report enemies.csv");
    let rifleman = &data(&folder, "enemies.html")["archetypes"][0]["result"][0];
    assert_eq!(each(&rifleman["points"], "distance"), json!([2., 5., 10., 20.]));
    let hit =
        |movement: &str| rifleman["points"][3][movement]["hit_rate"]["value"].as_f64().unwrap();
    // A capsule of 1.8 m by 0.6 m, in a circle of 1.06 m.
    assert!((hit("still") - 0.285).abs() < 0.015 && hit("strafe") < hit("still"));
    for movement in ["still", "strafe"] {
        for pellet in rifleman["patterns"][2][movement].as_array().unwrap() {
            let above = (pellet[1].as_f64().unwrap().abs() - 0.6).max(0.0);
            let gap = pellet[0].as_f64().unwrap().hypot(above);
            assert!((gap - 0.3).abs() < 0.01 || (pellet[2] == "hit") == (gap < 0.3), "{pellet}");
        }
    }

    folder.ok("bake enemies.csv");
    folder.ok("report enemies.enf -o baked.html");
    assert!(data(&folder, "baked.html")["archetypes"][0]["result"][0] == *rifleman);
}

#[test]
fn patterns_and_hit_rates_follow_the_spread_curve_of_whoever_fights() {
    let folder = rooted(ENEMIES, "");
    folder.write(
        "more.csv",
        "Name,Inherits,Accuracy,SpreadByDistance\nwild,rifleman,0.33,\"5 m: 4, 20 m: 1\"",
    );
    folder
        .write("difficulties.csv", "Name,DamageScale,Substitutes\neasy,1,rifleman:wild\nnormal,1,");
    let levels = &report(&folder)["archetypes"][0]["result"];
    // At 2 m his own circle has a radius of 0.106 m, and the player one of 0.3 m.
    for (level, name, radius, rate) in [(0, "wild", 0.423, 0.503), (1, "rifleman", 0.106, 1.0)] {
        let level = &levels[level];
        assert_eq!(level["fighter"], name);
        let pellets = level["patterns"][0]["still"].as_array().unwrap();
        let widest = pellets.iter().map(gap).fold(0.0, f64::max);
        assert!((widest / radius - 1.0).abs() < 0.05, "{name}: {widest}");
        let found = level["points"][0]["still"]["hit_rate"]["value"].as_f64().unwrap();
        assert!((found - rate).abs() < 0.025, "{name}: {found}");
    }
}

#[test]
fn difficulties_run_from_easiest_to_hardest_whatever_their_names() {
    let folder = rooted(ENEMIES, "");
    folder.write("difficulties.csv", "Name,DamageScale\nbrutal,2\nstory,0.5\nfair,1");
    let report = report(&folder);
    assert_eq!(report["difficulties"], json!(["story", "fair", "brutal"]));
    let damage = [0, 1, 2].map(|level| {
        let still = &report["archetypes"][0]["result"][level]["points"][0]["still"];
        still["damage_per_second"]["value"].as_f64().unwrap()
    });
    assert!(damage[1] > 1.5 * damage[0] && damage[2] > 1.5 * damage[1], "{damage:?}");
}

#[test]
fn names_stay_text() {
    let name = "</script><!--<b>";
    let folder = rooted(&ENEMIES.replace("rifleman", name), "");
    assert_eq!(report(&folder)["archetypes"][0]["name"], name);
}

#[test]
fn an_encounter_holds_48_enemies() {
    let encounters =
        &report(&rooted(ENEMIES, "full,rifleman:48,\nover,rifleman:49,"))["encounters"];
    let replay = &encounters[0]["result"]["replay"];
    assert_eq!((length(&replay["enemies"]), &replay["is_cut"]), (48, &false.into()));
    assert_eq!(encounters[1]["refusal"], "it has 49 enemies, and a report holds 48");
}

#[test]
fn a_fast_gun_gets_a_shorter_replay_that_still_knows_its_end_and_a_faster_one_gets_a_note() {
    let folder = Folder::new();
    folder.write(
        "archetypes.csv",
        "Name,Inherits,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
         EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
         fast,,thousand,100,2,10,1,1,1,0\nfaster,fast,more",
    );
    folder.write(
        "weapons.csv",
        "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage,Pellets\n\
         thousand,1,300,6000,100,1,1,10\nmore,1,300,6000,100,1,1,11",
    );
    folder.write(
        "encounters.csv",
        "Name,Enemies,PlayerHealth,PlayerSpeed\n_default,,,0\ncut,fast,4500,\nrefused,faster,,",
    );
    let data = report(&folder);
    assert_eq!(length(&data["archetypes"][0]["result"][0]["patterns"][0]["still"]), 120);
    let replay = &data["encounters"][0]["result"]["replay"];
    // Every pellet hits. A burst of 1,000 starts every 11 s, and its shots and hits are 2,000 events.
    let [end, died] = ["end", "died"].map(|it| replay[it].as_f64().unwrap());
    assert!(replay["is_cut"] == true && (23.0..24.0).contains(&end), "{end}");
    assert!((45.0..46.0).contains(&died), "{died}");
    for row in [&data["archetypes"][1], &data["encounters"][1]] {
        assert!(row["refusal"].as_str().unwrap().contains("more than 1000 pellets"));
    }
}

#[test]
fn sheets_and_baked_files_are_not_written_over() {
    let folder = Folder::with(ENEMIES);
    folder.ok("bake enemies.csv -o tables.bytes");
    for command in ["report enemies.csv -o", "sim enemies.csv --runs 1 --trace"] {
        folder.fails(&format!("{command} enemies.csv"), 2, "never written to");
        folder.fails(&format!("{command} other.ENF"), 2, "baked tables");
        folder.fails(&format!("{command} tables.bytes"), 2, "baked tables");
    }
}

#[test]
fn the_replay_is_the_run_with_the_median_death_or_else_the_median_win() {
    let folder = Folder::with(ENEMIES);
    folder.write("fields.csv", "Name,Type,Default\nhealth,number,100");
    folder.write(
        "encounters.csv",
        "Name,Enemies,PlayerSpeed,PlayerMovement,PlayerDamagePerSecond,PlayerExposedTime,PlayerCoverTime\n\
         _default,,0,,,,\nstill,rifleman@15m,,,,,\nmoving,rifleman:3@8m,2,strafe,,,\nwon,rifleman@20m,,,30,1,1",
    );
    let encounters = &report(&folder)["encounters"];
    let medians =
        [("died", "time_to_kill"), ("died", "time_to_kill"), ("cleared", "time_to_clear")];
    for (at, (ending, figure)) in medians.into_iter().enumerate() {
        let result = &encounters[at]["result"];
        let [replayed, median] = [&result["replay"][ending], &result["figures"][figure]["value"]]
            .map(|time| time.as_f64().unwrap());
        assert!((replayed - median).abs() < 0.001, "{at}: {replayed} and {median}");
    }
}
