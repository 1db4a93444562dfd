//! `report`. What the page draws is tested in a browser, by `.ci/report`.

use serde_json::Value;

use crate::folder::{ENEMIES, Folder};

fn data(folder: &Folder, name: &str) -> Value {
    let page = String::from_utf8(folder.read(name)).unwrap();
    let json = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    assert!(!json.contains('<'));
    serde_json::from_str(json).unwrap()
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
fn names_stay_text() {
    let name = "</script><!--<b>";
    let folder = Folder::with(&ENEMIES.replace("rifleman", name));
    folder.ok("report enemies.csv");
    assert_eq!(data(&folder, "enemies.html")["archetypes"][0]["name"], name);
}

#[test]
fn hundreds_of_archetypes_say_what_was_left_out() {
    let rows = String::from_iter((1..300).map(|it| format!("scout{it:03},1,20,60,1,0.3,1,0\n")));
    let folder = Folder::with(&format!("{ENEMIES}{rows}"));
    folder.ok("report enemies.csv");
    let data = data(&folder, "enemies.html");
    assert_eq!(data["archetypes"].as_array().unwrap().len(), 24);
    assert_eq!(data["left_out"][0]["count"], 276);
    assert_eq!(data["left_out"][0]["names"][275], "scout299");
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
