//! Exporting typed tables. `.ci/typed` compiles and runs what is exported.

use crate::folder::{ENEMIES, Folder};

const FILES: [(&str, &str); 4] = [
    ("rust", "game_tables.rs"),
    ("csharp", "GameTables.cs"),
    ("cpp", "game_tables.hpp"),
    ("gdscript", "game_tables.gd"),
];
const FIELDS: &str = "Name,Table,Type,Default,Choices\nhealth,Archetypes,integer,100,\n\
                      price,Items,number,,\nslot,Items,choice,hand,hand|belt\n";

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("sheets/archetypes.csv", ENEMIES);
    folder.write("sheets/fields.csv", FIELDS);
    folder.write("sheets/items.csv", "Name,Price\nsword,5\n");
    folder.write("sheets/difficulties.csv", "Name,HealthScale\nhard,1\n");
    let exports = FILES.map(|(to, _)| format!("[[export]]\nto = \"{to}\"\nfolder = \"code\"\n"));
    folder.write("enfilade.toml", format!("inputs = [\"sheets\"]\n{}", exports.concat()));
    folder
}

#[test]
fn the_code_goes_stale_with_a_declaration_and_not_with_a_value() {
    let folder = project();
    let code = || FILES.map(|(_, file)| folder.read(&format!("code/{file}")));
    folder.ok("bake");
    let first = code();
    folder.write("sheets/items.csv", "Name,Price,Slot\nsword,1e300,belt\nshield,2,\n");
    folder.write("sheets/difficulties.csv", "Name,HealthScale\nhard,2\n");
    folder.write("sheets/fields.csv", FIELDS.replace("100", "5000000000"));
    folder.ok("bake");
    assert!(code() == first);

    folder.write("sheets/fields.csv", FIELDS.replace("integer", "number"));
    let said = folder.fails("bake --check", 1, "stale-output").err;
    assert!(FILES.iter().all(|(_, file)| said.contains(file)), "{said}");
    folder.ok("bake");
    assert!(code().iter().zip(&first).all(|(new, old)| new != old));
}

#[test]
fn a_name_that_has_no_identifier_is_one_error_on_its_cell() {
    let rifleman = ENEMIES.lines().nth(1).unwrap().split_once(',').unwrap().1;
    let twins = format!("{}\na.b,{rifleman}\na/b,{rifleman}\n", ENEMIES.lines().next().unwrap());
    for (sheet, text, words, cell) in [
        ("fields", format!("{FIELDS}🙂,Items,number,1,\n"), "no letter or digit", "fields!A5"),
        ("fields", format!("{FIELDS}price!,Items,number,1,\n"), "the same as", "fields!A5"),
        ("fields", FIELDS.replace("belt", "hand?"), "the same as", "fields!E4"),
        ("archetypes", twins, "the same as", "archetypes!A3"),
    ] {
        let folder = project();
        folder.write(&format!("sheets/{sheet}.csv"), text);
        let said = folder.fails("check", 1, words).err;
        assert!(said.contains(cell) && said.matches("[unexportable]").count() == 1, "{said}");
    }
}

#[test]
fn a_file_that_was_written_by_hand_is_not_replaced() {
    let folder = project();
    for (to, file) in FILES {
        folder.write(file, "// Ours.\n");
        folder.fails(&format!("export --to {to} -o ."), 2, "not as an earlier export left it");
        assert_eq!(folder.read(file), b"// Ours.\n");
    }
}
