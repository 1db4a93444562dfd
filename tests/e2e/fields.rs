//! The team's own fields, through the commands.

use crate::folder::{ENEMIES, Folder};

#[test]
fn they_are_in_the_schema_the_dump_the_diff_and_the_explanation() {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "fields.csv",
        "Name,Type,Unit,Max,Default,Help\nmove_speed,number,m/s,20,4,How fast.",
    );
    folder.ok("bake . -o old.enf");
    folder.write(
        "enemies.csv",
        ENEMIES.replace("Lag\n", "Lag,Move speed\n").replace("0.075", "0.075,9 km/h"),
    );

    let schema = folder.ok("schema archetypes .").json();
    assert_eq!(schema["properties"]["custom"]["properties"]["move_speed"]["maximum"], 20);
    let rifleman = folder.ok("dump .").json()["archetypes"]["rifleman"].take();
    assert_eq!(rifleman["custom"]["move_speed"], 2.5);
    jsonschema::validate(&schema, &rifleman).unwrap();
    assert!(folder.ok("diff old.enf .").out.contains("4 m/s → 9 km/h"));
    assert!(folder.ok("explain rifleman .").out.contains("enemies!I2 (9 km/h)"));
}

#[test]
fn a_field_with_thousands_of_choices_bakes_and_has_a_template() {
    let folder = Folder::new();
    let choices = Vec::from_iter((0..8000).map(|number| format!("Choice{number}")));
    folder.write(
        "fields.csv",
        format!("Name,Table,Type,Choices\nkind,Items,choice,{}\n", choices.join("|")),
    );
    folder.write("items.csv", "Name,Kind\nsword,choice 7999\n");
    assert_eq!(folder.ok("dump .").json()["custom"]["items"]["sword"]["kind"], "Choice7999");
    folder.ok("template . -o out/blank.xlsx");
}
