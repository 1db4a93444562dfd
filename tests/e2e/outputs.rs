//! What an output may replace.

use crate::folder::{ENEMIES, Folder};

const EXPORT: &str = "export enemies.csv --to unreal-csv -o out";

/// As version 0.1.0 exports a table of one gun.
const RELEASED: &str = "---,\"Spread\",\"MuzzleVelocity\",\"FireRate\",\"MagazineSize\",\"ReloadTime\",\
    \"Damage\",\"Pellets\",\"RecoilPerShot\",\"MaxRecoil\",\"RecoilRecovery\"\n\
    rifle,\"1\",\"30000\",\"600\",\"30\",\"2\",\"8\",\"1\",\"0\",\"0\",\"0\"\n";

#[test]
fn an_export_replaces_an_earlier_one_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let folder = Folder::with(ENEMIES);
        folder.write("out/Weapons.csv", RELEASED.replace('\n', end));
        folder.ok(EXPORT);
        assert!(!String::from_utf8(folder.read("out/Weapons.csv")).unwrap().contains("rifle"));
    }
}

#[test]
fn an_export_leaves_a_teams_own_files_alone() {
    let (header, row) = RELEASED.split_once('\n').unwrap();
    let from_unreal = format!("{}\n{row}", header.replace('"', ""));
    let typed_under_ours = format!("{header}\n{}", row.replace('"', ""));
    for own in [&from_unreal, &typed_under_ours, "---,\"Damage\"\nsword,\"5\"\n", "---\nsword\n"] {
        let folder = Folder::with(ENEMIES);
        folder.write("out/Weapons.csv", own);
        folder.fails(EXPORT, 2, "export to another folder");
        assert_eq!(folder.read("out/Weapons.csv"), own.as_bytes());
    }

    let folder = Folder::with(ENEMIES);
    folder.write("out/EnfiladeTables.h", "#pragma once");
    folder.fails("export enemies.csv --to unreal-header -o out", 2, "export to another folder");
    folder.write("out/Fields.csv", "Name,Crop");
    folder.ok(EXPORT);
    assert_eq!(folder.read("out/Fields.csv"), b"Name,Crop");
}

#[test]
fn an_export_that_became_an_input_is_not_replaced() {
    for inputs in ["out", "out/Weapons.csv"] {
        let folder = Folder::with(ENEMIES);
        folder.write("out/Weapons.csv", RELEASED);
        folder.write("enfilade.toml", format!("inputs = \"{inputs}\""));
        folder.fails(EXPORT, 2, "it is an input");
        assert_eq!(folder.read("out/Weapons.csv"), RELEASED.as_bytes());
    }
}

#[test]
fn two_outputs_cannot_share_a_path() {
    let export = |to, folder| format!("[[export]]\nto = \"unreal-{to}\"\nfolder = \"{folder}\"\n");
    let twice = export("csv", "out") + &export("csv", "new/../OUT");
    for (settings, command) in [
        (&*twice, "bake"),
        (&export("header", "out"), "bake -o out/enfiladetables.h"),
        (&export("header", "out"), "report -o out/EnfiladeTables.h"),
        ("output = \"out/Tables.bytes\"", "report -o out/tables.bytes"),
        ("output = \"out/EnfiladeTables.h\"", "export --to unreal-header -o out"),
    ] {
        let folder = Folder::with(ENEMIES);
        folder.write("enfilade.toml", format!("inputs = \"enemies.csv\"\n{settings}"));
        folder.fails(command, 2, "another output has that path");
        assert!(!folder.path("out").exists(), "{command}");
    }
}
