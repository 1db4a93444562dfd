//! `report`. What the page draws is tested in a browser, by `.ci/report`.

use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder};

fn data(folder: &Folder, name: &str) -> Value {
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

#[test]
fn the_rifleman_hits_as_the_formula_says_from_a_sheet_or_a_baked_file() {
    let folder = Folder::with(ENEMIES);
    folder.ok("report enemies.csv");
    let rifleman = &data(&folder, "enemies.html")["archetypes"][0];
    assert_eq!(rifleman["distances"][7], 20.0);
    let hit = |movement: usize| rifleman["levels"][0][movement]["hit"][7].as_f64().unwrap();
    assert!((hit(0) - 8.04).abs() < 1.0 && hit(1) < hit(0), "{} {}", hit(0), hit(1));
    for pellet in rifleman["levels"][0][0]["patterns"][2].as_array().unwrap() {
        let gap = pellet[0].as_f64().unwrap().hypot(pellet[1].as_f64().unwrap());
        assert!((gap - 0.3).abs() < 0.005 || pellet[2] == (gap < 0.3), "{pellet}");
    }

    folder.ok("bake enemies.csv");
    folder.ok("report enemies.enf -o baked.html");
    assert!(folder.read("baked.html") == folder.read("enemies.html"));
}

#[test]
fn patterns_and_hit_chances_follow_the_spread_curve_of_whoever_fights() {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "more.csv",
        "Name,Inherits,Accuracy,SpreadByDistance\nwild,rifleman,0.33,\"5 m: 4, 20 m: 1\"",
    );
    folder
        .write("difficulties.csv", "Name,DamageScale,Substitutes\neasy,1,rifleman:wild\nnormal,1,");
    let report = report(&folder);
    let rifleman = &report["archetypes"][0];
    // At 2.5 m his own circle has a radius of 0.132 m, and the player one of 0.3 m.
    for (level, name, radius, chance) in [(0, "wild", 0.529, 32.2), (1, "rifleman", 0.132, 100.0)] {
        assert_eq!(rifleman["fighters"][level]["name"], name);
        let still = &rifleman["levels"][level][0];
        let gap = |it: &Value| it[0].as_f64().unwrap().hypot(it[1].as_f64().unwrap());
        let widest = still["patterns"][0].as_array().unwrap().iter().map(gap).fold(0.0, f64::max);
        assert!((widest / radius - 1.0).abs() < 0.05, "{name}: {widest}");
        assert!(
            (still["hit"][0].as_f64().unwrap() - chance).abs() < 2.5,
            "{name}: {}",
            still["hit"]
        );
    }
}

#[test]
fn names_stay_text() {
    let name = "</script><!--<b>";
    let folder = Folder::with(&ENEMIES.replace("rifleman", name));
    folder.ok("report enemies.csv");
    assert_eq!(data(&folder, "enemies.html")["archetypes"][0]["name"], name);
}

#[test]
fn thousands_of_archetypes_show_those_in_use_first_and_name_the_rest() {
    let folder = Folder::with(
        &(ENEMIES.to_owned() + &lines(2100, |n| format!("scout{n:04},1,20,60,1,0.3,1,0"))),
    );
    folder.write("encounters.csv", "Name,Enemies\nlast,scout2099");
    let data = report(&folder);
    let (shown, left_out) = (&data["archetypes"], &data["left_out"][0]);
    assert_eq!(
        (length(shown), &shown[0]["name"], &shown[0]["runs"]),
        (24, &"scout2099".into(), &16.into())
    );
    assert_eq!((&left_out["count"], length(&left_out["names"])), (&2077.into(), 2000));
    assert_eq!(left_out["names"][0], "scout0022");
}

#[test]
fn difficulties_and_encounters_past_their_limits_are_named() {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "difficulties.csv",
        format!("Name,DamageScale\n{}", lines(7, |n| format!("d{n},1"))),
    );
    folder.write(
        "encounters.csv",
        format!("Name,Enemies\n{}", lines(13, |n| format!("e{n},rifleman"))),
    );
    let data = report(&folder);
    let shown = [&data["difficulties"], &data["archetypes"][0]["levels"], &data["encounters"]];
    assert_eq!(shown.map(length), [6, 6, 12]);
    assert_eq!([1, 2].map(|at| &data["left_out"][at]["names"]), [&json!(["d6"]), &json!(["e12"])]);
}

#[test]
fn a_replay_holds_48_enemies() {
    let folder = Folder::with(ENEMIES);
    folder.write("encounters.csv", "Name,Enemies\nfull,rifleman:48\nover,rifleman:49");
    let replays = &report(&folder)["encounters"];
    assert_eq!((length(&replays[0]["enemies"]), &replays[0]["is_cut"]), (48, &false.into()));
    assert_eq!(replays[1]["refusal"], "it has 49 enemies, and a replay holds 48");
}

#[test]
fn a_fast_gun_gets_fewer_runs_and_a_shorter_replay_and_a_faster_one_gets_a_note() {
    let folder = Folder::new();
    folder.write(
        "archetypes.csv",
        "Name,Inherits,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
         EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
         fast,,thousand,100,20,5,1,0.3,1,0\nfaster,fast,more",
    );
    folder.write(
        "weapons.csv",
        "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage,Pellets\n\
         thousand,1,300,6000,100,1,1,10\nmore,1,300,6000,100,1,1,11",
    );
    folder.write("encounters.csv", "Name,Enemies\ncut,fast:2\nrefused,faster");
    let data = report(&folder);
    let (chart, replay) = (&data["archetypes"][0], &data["encounters"][0]);
    assert_eq!((&chart["runs"], length(&chart["levels"][0][0]["patterns"][0])), (&4.into(), 120));
    assert!(replay["is_cut"] == true && replay["end"].as_f64().unwrap() < 30.0);
    assert!((7900..=8000).contains(&(length(&replay["shots"]) + length(&replay["harm"]))));
    for section in [&data["archetypes"][1], &data["encounters"][1]] {
        assert!(section["refusal"].as_str().unwrap().contains("more than 1000 pellets"));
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
