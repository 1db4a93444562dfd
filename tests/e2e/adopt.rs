//! `adopt`, `template`, and folders of text files.

use serde_json::json;

use crate::folder::{ENEMIES, Folder};

const MOBS: &str = "Name\tHP\nimp\t10\n";
const README: &str = "Our tables.\n\"Never\tedit them\n\tby hand.\n";

#[test]
fn a_refused_sheet_is_pointed_to_adopt_and_then_bakes() {
    let folder = Folder::with("Name,HP,Accuracy\nimp,10,0.5\n");
    folder.write("loot.csv", "Enemy,Gold\nimp,3\nimp,4\n");
    folder.fails("check enemies.csv", 1, "enfilade adopt");
    folder.fails("check loot.csv", 1, "enfilade adopt");
    assert!(folder.ok("adopt .").err.contains("no problems"));
    folder.ok("bake --deny-warnings");
    assert_eq!(folder.ok("dump").json()["custom"]["loot"]["2"], json!({"enemy": "imp", "gold": 4}));
}

#[test]
fn adopt_ends_as_check_does_and_keeps_its_draft() {
    let folder = Folder::with(ENEMIES);
    folder.write("loot.csv", "Enemy,Gold\nriflman,3\n");
    folder.fails("adopt enemies.csv loot.csv", 1, "did you mean rifleman?");
    folder.write("loot.csv", "Enemy,Gold\nrifleman,3\n");
    folder.ok("check --deny-warnings");
}

#[test]
fn adopt_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("mobs.txt", MOBS);
    folder.write("Fields.csv", "mine");
    folder.ok("adopt mobs.txt");
    let settings = folder.read("enfilade.toml");
    folder.fails("adopt mobs.txt", 2, "there already");
    assert_eq!(folder.read("enfilade.toml"), settings);
    assert_eq!([folder.read("Fields.csv"), folder.read("mobs.txt")], [b"mine", MOBS.as_bytes()]);
}

#[test]
fn adopt_sees_which_files_exist_and_says_what_it_leaves_out() {
    let folder = Folder::new();
    folder.write("game/art/imp.png", "");
    folder.write(
        "game/data/mobs.csv",
        "Name,Icon,Model,Notes\nimp,res://art/imp.png,art/Imp.png,Weak\n",
    );
    assert!(folder.ok("adopt game/data").err.contains("\"Notes\" in column D is not baked"));
    folder.write("game/data/mobs.csv", "Name,Icon,Model\nimp,res://art/orc.png,art/Orc.png\n");
    let problems = folder.run("check --format json").json()["diagnostics"].take();
    assert_eq!(Vec::from_iter(problems.as_array().unwrap().iter().map(|it| &it["cell"])), ["B2"]);
}

#[test]
fn with_no_table_nothing_is_written() {
    let folder = Folder::with("");
    folder.fails("adopt enemies.csv", 1, "is empty");
    folder.fails("adopt absent.csv", 2, "no such file");
    assert!(!folder.path("enfilade.toml").exists());
}

#[test]
fn a_folder_of_text_files_is_read_without_its_readme() {
    let folder = Folder::new();
    folder.write("data/Enemies.txt", ENEMIES.replace(',', "\t"));
    folder.write("data/mobs.txt", MOBS);
    folder.write("data/readme.txt", README);
    folder.ok("check data --deny-warnings");
    folder.fails("bake data -o data/mobs.txt", 2, "never written to");
    folder.ok("adopt data");
    assert_eq!(folder.ok("dump").json()["custom"]["mobs"]["imp"]["hp"], 10);
}

#[test]
fn text_files_beside_other_sheets_are_read_only_once_adopted() {
    let folder = Folder::new();
    folder.write("data/Enemies.csv", ENEMIES);
    folder.write("data/old.txt", ENEMIES.replace(',', "\t"));
    folder.write("data/readme.txt", README);
    folder.ok("check data --deny-warnings");
    folder.write("data/old.txt", MOBS);
    folder.ok("adopt data");
    assert_eq!(folder.ok("dump").json()["custom"]["old"]["imp"]["hp"], 10);
}

#[test]
fn a_template_has_the_teams_columns_and_no_rows() {
    let folder = Folder::with(ENEMIES);
    let table = "Loot: what the enemies leave behind [v2]";
    let choices = String::from_iter((0..99).map(|at| format!("kind{at},")));
    let fields = format!(
        "Name,Table,Type,Choices,Refers to\nété,Archetypes,reference,,{table}\n\
         Notes,{table},choice,\"{choices}\",\nweapon,Archetypes,text,,\n"
    );
    folder.write("Fields.csv", fields);
    // The enemies lack the new columns, which is when a template is wanted.
    folder.fails("check enemies.csv Fields.csv", 1, "missing-column");
    folder.ok("template enemies.csv Fields.csv -o new.xlsx");

    let read = folder.run("check new.xlsx --format json").json();
    assert!(
        read["summary"]["read"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it.as_str().unwrap().contains(": 0 "))
    );
    let messages = read["diagnostics"].to_string();
    assert!(messages.contains("Été") && !messages.contains("duplicate-column"), "{messages}");
}

#[test]
fn a_template_needs_no_project_and_replaces_no_file() {
    let folder = Folder::with(ENEMIES);
    folder.ok("template -o new.xlsx");
    folder.ok("check new.xlsx enemies.csv --deny-warnings");
    folder.fails("template -o new.xlsx", 2, "there already");
    folder.fails("template -o new.csv", 2, ".xlsx");
    folder.write("Fields.csv", "Name,Type\nhealth,nubmer\n");
    folder.fails("template Fields.csv -o other.xlsx", 1, "did you mean number?");
}

#[test]
fn a_draft_of_too_many_tables_is_whole_and_says_so() {
    let folder = Folder::new();
    for file in 0..257 {
        folder.write(&format!("data/set{file}.csv"), format!("Name,Gold\nimp{file},3\n"));
    }
    folder.fails("adopt data", 1, "has 257 tables of your own, and a project can have only 256");

    // One table fewer, as the message advises.
    let text = |file| String::from_utf8(folder.read(file)).unwrap();
    folder.write("enfilade.toml", text("enfilade.toml").replace("\"Set256\"", "\"Set0\""));
    let fields = text("Fields.csv");
    let kept = Vec::from_iter(fields.lines().filter(|row| !row.contains(",Set256,")));
    folder.write("Fields.csv", kept.join("\n"));
    assert_eq!(folder.ok("dump").json()["custom"]["set0"]["imp256"]["gold"], 3);
}
