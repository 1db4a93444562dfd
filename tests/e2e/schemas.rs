//! The committed schemas, against what the command prints and reads.

use std::fs;

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::folder::{ENEMIES, Folder, Ran, repository};

fn committed(name: &str) -> String {
    fs::read_to_string(repository().join(format!("schemas/{name}.schema.json"))).unwrap()
}

fn validator(name: &str) -> Validator {
    jsonschema::validator_for(&serde_json::from_str(&committed(name)).unwrap()).unwrap()
}

fn validate<'a>(name: &str, documents: impl IntoIterator<Item = &'a str>) {
    let validator = validator(name);
    for text in documents {
        let json = serde_json::from_str(text).unwrap();
        if let Err(error) = validator.validate(&json) {
            panic!("{error}, at {} of this {name}: {text}", error.instance_path());
        }
    }
}

/// Holds the JSON and the trace of a run, in whichever test, to their schemas.
pub(crate) fn validate_outputs(folder: &Folder, arguments: &str, ran: &Ran) {
    let words = Vec::from_iter(arguments.split(' '));
    if arguments.contains("--format json") && !ran.out.is_empty() {
        let versions = words[1..].iter().take_while(|it| !it.starts_with('-')).count();
        let name = match words[0] {
            "bake" => "check",
            "diff" if versions == 3 => "merge",
            command => command,
        };
        validate(name, [&*ran.out]);
    }
    if let Some([_, path]) = words.windows(2).find(|it| it[0] == "--trace" && ran.code == 0) {
        validate("trace", String::from_utf8(folder.read(path)).unwrap().lines());
    }
}

#[test]
fn an_output_that_lacks_a_key_or_has_a_wrong_type_does_not_fit() {
    let folder = Folder::with(ENEMIES);
    folder.write("new.csv", ENEMIES.replace("0.33", "0.9"));
    folder.write("bad.csv", ENEMIES.replace("0.33", "9"));
    folder.write("encounters.csv", "Name,Enemies,Distance,MinTimeToKill\nduel,rifleman,10,1\n");
    for (name, arguments, pointer) in [
        ("check", "check bad.csv", "/diagnostics/0/cell"),
        ("sim", "sim enemies.csv encounters.csv --runs 5", "/encounters/0/time_to_kill/median"),
        (
            "solve",
            "solve enemies.csv encounters.csv --vary rifleman.accuracy",
            "/encounters/0/after/0/figure",
        ),
        ("diff", "diff enemies.csv new.csv", "/effects/0/new/hit_rate"),
        ("merge", "diff enemies.csv enemies.csv new.csv", "/retype/0/theirs"),
    ] {
        let sound = folder.run(&format!("{arguments} --format json")).json();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let [mut wrong, mut lacking] = [sound.clone(), sound];
        *wrong.pointer_mut(pointer).expect(pointer) = json!([]);
        lacking.pointer_mut(parent).and_then(Value::as_object_mut).unwrap().remove(key);
        assert!(![wrong, lacking].iter().any(|it| validator(name).is_valid(it)), "{name}");
    }
    let hit = json!({"t": 1, "event": "hit", "enemy": 0, "damage": 8});
    let no_damage = json!({"t": 1, "event": "hit", "enemy": 0});
    assert_eq!([hit, no_damage].map(|it| validator("trace").is_valid(&it)), [true, false]);
}

#[test]
fn the_starters_settings_point_to_their_schema() {
    let folder = Folder::starter();
    let settings = String::from_utf8(folder.read("enfilade.toml")).unwrap();
    let path = settings.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    assert_eq!(folder.read(path), committed("settings").as_bytes());
    assert_eq!(folder.ok("schema --of settings").out, committed("settings"));
}
