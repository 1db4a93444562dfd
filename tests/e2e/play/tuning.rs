//! Saves and sliders.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{ACCURACY, ARCHETYPES, ENCOUNTERS, Playing, RANGE, events, project};
use crate::folder::Folder;

#[test]
fn a_slider_gives_the_figures_of_set_and_the_cell_to_retype() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    assert_eq!(tab.figures()["bounds"][0]["judgement"], "holds");
    assert_eq!(
        (&tab.slider(RANGE)["value"], &tab.slider(RANGE)["unit"]),
        (&json!(2000.0), &json!("cm"))
    );

    tab.slide(ACCURACY, 95.0);
    let sim = folder.ok("sim . --encounter pair --set rifleman.accuracy=95% --format json").json();
    let (found, expected) = (tab.figures(), &sim["encounters"][0]);
    assert_eq!(found["figures"]["hit_rate"]["value"], expected["hit_rate"]);
    assert_eq!(found["figures"]["time_to_kill"]["value"], expected["time_to_kill"]["median"]);
    assert_eq!(found["bounds"][0]["judgement"], "broken");
    let heir = tab.slider("Archetypes.veteran.accuracy");
    assert_eq!((&heir["value"], &heir["is_set"]), (&json!(0.95), &json!(false)));
    let line = tab.setup["changes"][0]["words"].as_str().unwrap();
    assert!(
        line.starts_with("Set rifleman.accuracy to 95% (was 33%) at ")
            && line.ends_with("enemies!G2"),
        "{line}"
    );

    tab.slide(ACCURACY, 33.0);
    assert_eq!(tab.setup["changes"], json!([]));
}

#[test]
fn a_constant_has_a_slider_and_save_writes_it_once_the_workbook_is_closed() {
    let folder = Folder::starter();
    let (playing, before) =
        (Playing::start(&folder, "data/enemies.xlsx"), folder.read("data/enemies.xlsx"));
    let mut tab = playing.join();
    let (base, health) = ("[data/enemies.xlsx]# Constants!B2", "Archetypes.rifleman.health");
    assert_eq!(tab.slider(base)["field"], "base_health");
    tab.slide(base, 150.0);
    assert_eq!(tab.slider(health)["value"], 150.0);

    let refusal_of_save = |tab: &mut super::Tab| {
        tab.tune(json!("save"));
        tab.setup["refusal"].as_str().unwrap_or_default().to_owned()
    };
    // The formula's saved result is a change too, now that its constant has moved.
    tab.slide(health, 100.0);
    assert_eq!(tab.slider(health)["value"], 100.0);
    tab.slide(health, 70.0);
    assert!(refusal_of_save(&mut tab).contains("fed by base_health (# Constants!B2)"));
    tab.tune(json!({ "undo": health }));
    folder.write("data/~$enemies.xlsx", "");
    assert!(refusal_of_save(&mut tab).contains("close it and try again"));
    assert!(tab.slider(base)["is_set"] == true && folder.read("data/enemies.xlsx") == before);

    std::fs::remove_file(folder.path("data/~$enemies.xlsx")).unwrap();
    assert_eq!(refusal_of_save(&mut tab), "");
    assert_eq!((&tab.setup["changes"], &tab.slider(base)["saved"]), (&json!([]), &json!(150.0)));
    assert_eq!(folder.ok("dump").json()["archetypes"]["veteran"]["custom"]["health"], 210);
}

#[test]
fn a_fights_modifiers_and_second_guns_have_sliders() {
    let folder = Folder::starter();
    let playing = Playing::start(&folder, "data/enemies.xlsx --encounter elite_riflemen");
    let mut tab = playing.join();
    assert_eq!(tab.figures()["groups"][0]["name"], "rifleman+elite");
    assert_eq!(tab.slider("Modifiers.elite.health_scale")["value"], 1.5);
    tab.slide("Modifiers.elite.damage_scale", 0.0);
    assert_eq!(tab.figures()["figures"]["damage_per_second"]["value"], 0.0);
    tab.tune(json!({ "encounter": "sniper_close" }));
    assert_eq!(tab.slider("Weapons.pistol.damage")["value"], 10.0);
    assert!(tab.setup["sliders"].as_array().unwrap().iter().all(|it| it["table"] != "Modifiers"));
}

#[test]
fn a_value_that_the_bake_refuses_changes_nothing() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.tune(json!({ "type": { "cell": RANGE, "text": "30 m" } }));
    for (tweak, why) in [
        (json!({ "slide": { "cell": ACCURACY, "value": 1e308 } }), "accuracy"),
        (json!({ "type": { "cell": RANGE, "text": "3 s" } }), "max_fire_distance"),
        (
            json!({ "slide": { "cell": "Archetypes.rifleman.min_fire_distance", "value": 31 } }),
            "min_fire_distance",
        ),
        (json!({ "slide": { "cell": "Archetypes.rifleman.name", "value": 1 } }), "no such slider"),
        (json!({ "encounter": "siege" }), "no such encounter"),
        (json!({ "difficulty": "hard" }), "no such difficulty"),
        (json!({ "enemy_movement": "advised" }), "move_speed"),
    ] {
        tab.tune(tweak);
        assert!(tab.setup["refusal"].as_str().unwrap().contains(why), "{}", tab.setup["refusal"]);
        assert_eq!(
            (&tab.slider(RANGE)["value"], tab.setup["changes"].as_array().unwrap().len()),
            (&json!(3000.0), 1)
        );
    }
    tab.tune(json!({ "undo": null }));
    assert_eq!(
        (&tab.slider(RANGE)["value"], &tab.setup["refusal"]),
        (&json!(2000.0), &json!(null))
    );
}

#[test]
fn a_save_changes_the_same_life_and_a_bad_one_does_not() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    let life = tab.play(1, json!({}))["life"]["number"].clone();

    folder.write("enemies.csv", ARCHETYPES.replace("2000", "1000").replace("33%", "330%"));
    tab.until(|setup| setup["mistakes"] != json!([]));
    assert!(tab.setup["mistakes"][0]["place"].as_str().unwrap().ends_with("enemies!G2"));
    assert!(!events(&tab.play(3, json!({})), "shot").is_empty());

    folder.write("enemies.csv", ARCHETYPES.replace("2000", "1000"));
    tab.until(|setup| setup["mistakes"] == json!([]));
    let frame = tab.play(3, json!({}));
    assert!(events(&frame, "shot").is_empty() && frame["states"][1] == "too far");
    assert_eq!((&frame["life"]["number"], &frame["replay"]["end"]), (&life, &json!(7.0)));

    // Other enemies need another life.
    folder.write("encounters.csv", ENCOUNTERS.replace("rifleman@15m", "rifleman:2@5m"));
    tab.until(|setup| setup["saves"] == 2);
    let frame = tab.step(0, json!({}));
    assert_eq!(
        (frame["states"].as_array().unwrap().len(), &frame["replay"]["end"]),
        (3, &json!(0.0))
    );
}

#[test]
fn a_save_keeps_the_sliders_of_cells_that_it_left_alone() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.slide(ACCURACY, 50.0);
    tab.slide(RANGE, 1600.0);
    // A new first row moves the others down.
    folder.write(
        "enemies.csv",
        ARCHETYPES.replace("33%", "40%").replace("\nrifleman", "\nally,rifleman,,,,,,,\nrifleman"),
    );
    tab.until(|setup| setup["saves"] == 1);
    assert_eq!([&tab.slider(ACCURACY)["value"], &tab.slider(RANGE)["value"]], [40.0, 1600.0]);
    assert!(
        matches!(&tab.setup["changes"].as_array().unwrap()[..], [it] if it["words"].as_str().unwrap().ends_with("!D3"))
    );
    assert_eq!(
        tab.setup["notices"],
        json!([
            "rifleman.accuracy was set to 50% here, and is undone: the workbook now has 40% there."
        ])
    );

    folder.write("encounters.csv", ENCOUNTERS.replace("pair", "couple"));
    tab.until(|setup| setup["saves"] == 2);
    assert_eq!(tab.setup["encounter"], "couple");
    assert_eq!(tab.slider(RANGE)["value"], 1600.0);
}

#[test]
fn a_difficulty_brings_its_stand_ins_sliders_and_leaves_the_bounds_behind() {
    let folder = Folder::starter();
    let playing = Playing::start(&folder, "--encounter sniper_far");
    let mut tab = playing.join();
    assert_eq!(tab.figures()["bounds"].as_array().unwrap().len(), 3);
    tab.tune(json!({ "difficulty": "hard" }));
    let mut rows =
        Vec::from_iter(tab.setup["sliders"].as_array().unwrap().iter().map(|it| it["row"].clone()));
    rows.dedup();
    assert_eq!(
        rows,
        ["constants", "marksman_rifle", "elite_sniper", "pistol", "sidearm", "fire", "hard"]
    );
    assert_eq!(tab.figures()["bounds"], json!([]));

    tab.tune(json!({ "encounter": "charge" }));
    let has = |cell| tab.setup["sliders"].as_array().unwrap().iter().any(|it| it["cell"] == cell);
    assert!(has("Attacks.lunge.blast_radius") && !has("Archetypes.charger.accuracy"));
}

#[test]
fn an_enemys_card_starts_with_its_gun_and_has_its_constants() {
    let folder = Folder::starter();
    let playing = Playing::start(&folder, "--encounter assault");
    let setup = playing.join().setup;
    let (cards, sliders) =
        (setup["cards"].as_array().unwrap(), setup["sliders"].as_array().unwrap());
    let positions = |list: &Value| serde_json::from_value::<Vec<usize>>(list.clone()).unwrap();
    assert_eq!(
        Vec::from_iter(cards.iter().map(|it| &it["name"])),
        ["shotgunner", "rifleman", "machine_gunner", "sniper", "fire", "melee", "normal"]
    );
    let sniper = positions(&cards[3]["main"]);
    assert_eq!(sliders[sniper[0]]["cell"], "Weapons.marksman_rifle.damage");
    assert_eq!(
        Vec::from_iter(sniper[1..].iter().map(|&at| &sliders[at]["field"])),
        [
            "accuracy",
            "max_bullets_per_fire_task",
            "min_time_between_bursts",
            "health",
            "base_health"
        ]
    );
    let on_cards = cards.iter().flat_map(|it| [positions(&it["main"]), positions(&it["rest"])]);
    assert_eq!(BTreeSet::from_iter(on_cards.flatten()), BTreeSet::from_iter(0..sliders.len()));
}

#[test]
fn the_shares_are_those_of_sim_beside_the_saved_workbooks_in_any_tab() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    playing.join().slide("Archetypes.veteran.accuracy", 0.9);
    let mut tab = playing.join();
    tab.figures();
    for (key, flags) in [("saved", ""), ("result", " --set veteran.accuracy=90%")] {
        let sim = folder.ok(&format!("sim . --encounter pair --format json{flags}")).json();
        let (found, expected) = (&tab.outlook[key], &sim["encounters"][0]);
        assert_eq!(found["groups"][1]["share"], expected["enemies"][1]["share"]);
        assert_eq!(found["figures"]["damage_taken"]["value"], expected["damage_taken"]);
    }
    assert_ne!(tab.outlook["saved"]["groups"], tab.outlook["result"]["groups"]);
}
