//! The verdict that opens a report, and what it says of its source.

use serde_json::{Value, json};

use super::{data, each, length, lines, report};
use crate::diff::git::{commit, repository};
use crate::folder::{ENEMIES, Folder};

const ALLOW: &str = "allow = [\"reference-rifle\"]";

fn tested(rows: &str) -> Folder {
    let folder = Folder::with(ENEMIES);
    let top = "Name,Enemies,MaxTimeToKill,Notes,PlayerSpeed\n_default,,,Not inherited.,0";
    folder.write("encounters.csv", format!("{top}\n{rows}"));
    folder
}

fn broken(data: &Value) -> Value {
    let tests = data["verdict"]["tests"].as_array().unwrap().iter();
    let broken = tests.filter(|test| test["judgement"] == "broken");
    broken.map(|test| json!([test["encounter"], test["note"], test["cell"]])).collect()
}

#[test]
fn it_is_that_of_check_on_encounters_that_are_too_many_too_large_or_not_chosen() {
    let sound = lines(24, |n| format!("e{n},rifleman@2m,30,,"));
    let folder = tested(&(sound + "late,rifleman@2m,0.1,Quick.,\nhorde,rifleman:50@2m,0.1,,"));
    folder.write("enfilade.toml", ALLOW);
    folder.fails("check .", 1, "horde's");
    let expected = json!([
        ["late", "Quick.", "encounters.csv › encounters!C27"],
        ["horde", null, "encounters.csv › encounters!C28"]
    ]);
    let all = report(&folder);
    assert_eq!(all["left_out"][2]["names"], json!(["e22", "e23"]), "broken ones keep their cards");
    folder.ok("report . -o page.html --encounter e0");
    for data in [all, data(&folder, "page.html")] {
        assert_eq!(
            (&data["verdict"]["passes"], length(&data["verdict"]["tests"])),
            (&json!(false), 26)
        );
        assert_eq!(broken(&data), expected);
    }
}

#[test]
fn it_fails_for_all_that_check_fails_for_unless_that_is_allowed() {
    let folder = tested("pair,rifleman@2m,30,,");
    folder.fails("check .", 1, "reference rifle");
    let verdict = &report(&folder)["verdict"];
    assert_eq!(
        (&verdict["passes"], each(&verdict["tests"], "judgement")),
        (&json!(false), json!(["holds"]))
    );
    assert!(verdict["problems"][0]["message"].as_str().unwrap().contains("reference rifle"));

    folder.write("enfilade.toml", ALLOW);
    folder.ok("check .");
    let verdict = &report(&folder)["verdict"];
    assert_eq!((&verdict["passes"], &verdict["problems"]), (&json!(true), &json!([])));
}

#[test]
fn the_page_names_its_sheets_their_commit_and_whether_they_have_changed_since() {
    let Some(folder) = repository() else { return };
    let sheet = ENEMIES.replace(",20,", ",2,");
    let source = |name: &str| {
        folder.ok(&format!("report {name} -o page.html"));
        data(&folder, "page.html")["source"].take()
    };
    folder.write("dogs.csv", &sheet);
    commit(&folder, ".", "Add dogs");
    folder.write("cats.csv", &sheet);
    let clean = source("dogs.csv");
    assert_eq!(clean["inputs"], json!(["dogs.csv"]));
    assert_eq!(clean["revision"]["subject"], "Add dogs");
    assert_eq!(clean["revision"]["is_modified"], false);
    assert_eq!(source("cats.csv")["revision"]["is_modified"], true);
    folder.write("dogs.csv", sheet.replace("rifleman", "dog"));
    assert_eq!(source("dogs.csv")["revision"]["is_modified"], true);
}
