//! `check`, `bake`, `dump` and `schema`.

use std::fs;

use serde_json::json;

use crate::folder::{ENEMIES, Folder, repository};

#[test]
fn a_failed_bake_keeps_the_last_good_file() {
    let folder = Folder::with(ENEMIES);
    folder.ok("bake enemies.csv");
    let good = folder.read("enemies.enf");
    folder.write("enemies.csv", ENEMIES.replace("0.33", "33"));
    let ran = folder.fails("bake enemies.csv", 1, "did you mean 33%?");
    assert_eq!((folder.read("enemies.enf"), ran.out), (good, String::new()));
}

#[test]
fn an_unchanged_bake_leaves_the_file_untouched() {
    let folder = Folder::with(ENEMIES);
    folder.ok("bake enemies.csv -o out/tables.enf");
    let file = fs::File::options().write(true).open(folder.path("out/tables.enf")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    drop(file);
    folder.ok("bake enemies.csv -o out/tables.enf");
    let modified = fs::metadata(folder.path("out/tables.enf")).unwrap().modified().unwrap();
    assert_eq!(modified, std::time::UNIX_EPOCH);
}

#[test]
fn bake_check_says_whether_the_file_is_stale_and_writes_nothing() {
    let folder = Folder::with(ENEMIES);
    folder.fails("bake --check enemies.csv", 1, "has not been baked");
    assert!(!folder.path("enemies.enf").exists());
    folder.ok("bake enemies.csv");
    folder.ok("bake --check enemies.csv");
    folder.write("enemies.csv", ENEMIES.replace("0.33", "0.5"));
    folder.fails("bake --check enemies.csv", 1, "is stale");
}

#[test]
fn json_names_the_cell() {
    let ran = Folder::with(&ENEMIES.replace("0.33", "90")).run("check ./enemies.csv --format json");
    let expected = json!([{
        "severity": "error", "code": "out-of-range", "file": "enemies.csv", "sheet": "enemies",
        "cell": "F2", "line": null, "row": "rifleman", "field": "accuracy",
        "message": "rifleman's accuracy is 90, but it must be between 0 and 1",
        "help": "did you mean 90%?",
    }]);
    assert_eq!((ran.code, &ran.json()["diagnostics"]), (1, &expected));
}

#[test]
fn warnings_fail_only_when_denied() {
    let folder = Folder::with(&ENEMIES.replace("0.075", "0.75"));
    folder.fails("bake enemies.csv --deny-warnings", 1, "long-tracking-lag");
    assert!(!folder.path("enemies.enf").exists());
    folder.ok("bake enemies.csv");
}

#[test]
fn a_wrong_call_exits_2_and_harms_nothing() {
    let folder = Folder::with(ENEMIES);
    folder.fails("check", 2, "nothing to read");
    folder.fails("check absent.xlsx", 2, "no such file");
    folder.fails("check enemies.csv --format yaml", 2, "yaml");
    folder.fails("schema wepons", 2, "did you mean Weapons?");
    folder.fails("bake enemies.csv -o ./enemies.csv", 2, "never written to");
    folder.fails("bake enemies.csv -o .", 2, "folder");
    assert_eq!(folder.read("enemies.csv"), ENEMIES.as_bytes());
}

#[test]
fn a_workbook_and_its_baked_file_dump_the_same_text() {
    let folder = Folder::starter();
    folder.ok("bake data/enemies.xlsx");
    let dump = folder.ok("dump data/enemies.xlsx");
    assert_eq!(dump.out, folder.ok("dump data/enemies.enf").out);
    assert!(
        dump.out.contains("\"accuracy\": 0.33,") && dump.out.contains("\"max_fire_distance\": 20,")
    );

    assert_eq!(dump.json()["custom"]["loot"]["scope"]["dropped_by"], json!(["sniper"]));
    // The committed schemas are those of the built-in tables.
    for (table, rows) in dump.json().as_object().unwrap().iter().filter(|it| it.0 != "custom") {
        let schema = fs::read(repository().join(format!("schemas/{table}.schema.json"))).unwrap();
        let validator =
            jsonschema::validator_for(&serde_json::from_slice(&schema).unwrap()).unwrap();
        rows.as_object().unwrap().values().for_each(|row| validator.validate(row).unwrap());
        assert!(!validator.is_valid(&json!({"surprise": 1})));
    }

    folder.write("cut.enf", &folder.read("data/enemies.enf")[..100]);
    folder.fails("dump cut.enf", 1, "cut short");
}
