//! What a save, or a restart of the command, does to the sliders, and what it tells.

use serde_json::{Value, json};

use super::{ACCURACY, ARCHETYPES, ENCOUNTERS, Playing, RANGE, Tab, project};

const HEIR: &str = "Archetypes.veteran.accuracy";
const LEAST_RANGE: &str = "Archetypes.rifleman.min_fire_distance";
const KEPT: &str = ".enfilade-backups/sliders.json";

fn changed_cells(tab: &Tab) -> Vec<&Value> {
    tab.setup["changes"].as_array().unwrap().iter().map(|it| &it["cell"]).collect()
}

fn notices(tab: &Tab) -> Vec<&str> {
    tab.setup["notices"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

#[test]
fn an_heirs_slider_outlasts_the_save_of_its_parents_cell() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.slide(ACCURACY, 50.0);
    tab.slide(HEIR, 0.7);
    folder.write("enemies.csv", ARCHETYPES.replace("33%", "50%"));
    tab.until(|setup| setup["saves"] == 1);
    assert_eq!(changed_cells(&tab), [HEIR]);
    assert_eq!(notices(&tab), [""; 0]);
    let heir = tab.slider(HEIR);
    assert_eq!([&heir["saved"], &heir["value"]], [0.5, 0.7]);
}

#[test]
fn a_save_that_clashes_with_one_slider_undoes_that_one_and_says_so() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    let heirs_least = "Archetypes.veteran.min_fire_distance";
    let heirs_range = "Archetypes.veteran.max_fire_distance";
    tab.slide(LEAST_RANGE, 12.0);
    // These two fit only in the other order.
    tab.slide(heirs_range, 4000.0);
    tab.slide(heirs_least, 30.0);
    tab.slide(heirs_range, 5000.0);
    folder.write("enemies.csv", ARCHETYPES.replace("2000", "1000"));
    tab.until(|setup| setup["saves"] == 1);
    assert_eq!(changed_cells(&tab), [heirs_range, heirs_least]);
    let [notice] = notices(&tab)[..] else { panic!("{}", tab.setup["notices"]) };
    assert!(notice.starts_with("rifleman.min_fire_distance was set to 12 m here, and is undone"));

    tab.slide(ACCURACY, 50.0);
    assert_eq!(notices(&tab).len(), 1);
    tab.tune(json!("dismiss"));
    assert_eq!(notices(&tab), [""; 0]);
}

#[test]
fn sliders_outlast_the_command_and_give_way_to_what_was_saved_meanwhile() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.slide(ACCURACY, 50.0);
    tab.slide(RANGE, 1600.0);
    tab.tune(json!({ "encounter": "solo" }));
    drop(playing);

    folder.write("enemies.csv", ARCHETYPES.replace("33%", "40%"));
    let playing = Playing::start(&folder, ".");
    let tab = playing.join();
    assert_eq!(tab.setup["encounter"], "solo");
    assert_eq!(changed_cells(&tab), [RANGE]);
    assert_eq!(
        notices(&tab),
        [
            "1 slider is still set from last time, and not saved.",
            "rifleman.accuracy was set to 50% here, and is undone: the workbook now has 40% there."
        ]
    );
    drop(playing);

    let playing = Playing::start(&folder, ". --encounter pair");
    let mut tab = playing.join();
    assert!(tab.setup["encounter"] == "pair" && tab.slider(RANGE)["value"] == 1600.0);
    tab.tune(json!({ "undo": null }));
    assert!(!folder.path(KEPT).exists());
    drop(playing);

    folder.write(KEPT, "{");
    let playing = Playing::start(&folder, ".");
    assert!(notices(&playing.join())[0].starts_with("Last time's sliders cannot be read"));
}

#[test]
fn sliders_that_cannot_be_kept_still_work_and_that_is_told() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    folder.write(".enfilade-backups", "a file in the folder's place");
    tab.slide(ACCURACY, 50.0);
    tab.slide(ACCURACY, 60.0);
    assert_eq!(tab.slider(ACCURACY)["value"], 60.0);
    assert!(matches!(notices(&tab)[..], [it] if it.starts_with("The sliders will not be kept")));
}

#[test]
fn after_a_save_it_tells_what_check_finds_in_any_encounter() {
    let folder = project();
    let playing = Playing::start(&folder, ". --encounter solo");
    let mut tab = playing.join();
    folder.write("encounters.csv", ENCOUNTERS.replace(",3\n", ",300\n"));
    while tab.checked["is_done"] != true {
        tab.hear("checked");
    }
    let messages = |problems: &Value| {
        Vec::from_iter(problems.as_array().unwrap().iter().map(|it| it["message"].to_string()))
    };
    let found = messages(&tab.checked["problems"]);
    assert!(found.iter().any(|it| it.contains("pair's min_time_to_kill")), "{found:?}");
    assert_eq!(found, messages(&folder.run("check . --format json").json()["diagnostics"]));
}

#[test]
fn sliders_come_back_on_the_difficulty_that_they_were_set_on() {
    let folder = crate::folder::Folder::starter();
    let playing = Playing::start(&folder, "--encounter three_riflemen");
    let mut tab = playing.join();
    tab.tune(json!({ "difficulty": "hard" }));
    tab.slide("Difficulties.hard.accuracy_scale", 2.0);
    drop(playing);

    let playing = Playing::start(&folder, "data/enemies.xlsx");
    assert_eq!(playing.join().slider("Difficulties.hard.accuracy_scale")["value"], 2.0);
}

#[test]
fn sliders_are_not_written_into_a_workbook_that_has_a_mistake() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.slide(RANGE, 1600.0);
    folder.write("enemies.csv", ARCHETYPES.replace("33%", "300%"));
    tab.until(|setup| setup.to_string().contains("must be between"));
    tab.tune(json!("save"));
    assert!(tab.setup["refusal"].as_str().unwrap().contains("has a mistake"));
    assert_eq!(changed_cells(&tab), [RANGE]);
}
