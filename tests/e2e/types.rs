//! Dates, files, lists and maps, through the commands.

use serde_json::json;

use crate::folder::Folder;

const FIELDS: &str = "Name,Table,Type,Unit,Refers to\nicon,Kits,file,,res://art/*.png\n\
    ranges,Kits,list of number,m,\ntags,Kits,list of text,,\nfrom,Kits,date,,\n\
    cost,Kits,map of text to integer,,\nserial,Kits,integer,,\nprice,Kits,number,,\n";
const KITS: &str = "Name;Icon;Ranges;Tags;From;Cost;Serial;Price\n\
    a;ui/shield;1.5, 250 cm;\"red, \"\"x, y\"\"\";2025-03-01;coin:5;9007199254740993;199999.99\n\
    b;sword;none;none;2025-03-02;none;1;2\n";

fn kits() -> Folder {
    let folder = Folder::new();
    for (name, text) in [
        ("enfilade.toml", "inputs = [\"Kits.csv\", \"Fields.csv\"]"),
        ("Fields.csv", FIELDS),
        ("Kits.csv", KITS),
        ("art/sword.png", ""),
        ("art/ui/shield.png", ""),
    ] {
        folder.write(name, text);
    }
    folder
}

#[test]
fn a_file_must_exist_in_that_letter_case() {
    let folder = kits();
    assert_eq!(folder.ok("dump").json()["custom"]["kits"]["a"]["icon"], json!("ui/shield"));
    for (name, words) in [
        ("Sword", "on the disk it is sword.png"),
        ("UI/shield", "on the disk it is ui"),
        ("sword.png", "there is no file art/sword.png.png"),
        ("ui\\shield", "part folders with /"),
    ] {
        folder.write("Kits.csv", KITS.replace("sword", name));
        folder.fails("check", 1, words);
    }
}

#[test]
fn diff_sees_the_last_digit_and_merges_every_type() {
    let folder = kits();
    for (version, kits) in [
        ("base", KITS.into()),
        ("ours", KITS.replace("993", "995").replace("99.99", "99.98")),
        ("theirs", KITS.replace("x, y", "x; y").replace("coin:5", "coin:6")),
    ] {
        folder.write(&format!("{version}/Kits.csv"), kits);
        folder.write(&format!("{version}/Fields.csv"), FIELDS);
    }
    let changes = folder.ok("diff base ours").out;
    assert!(changes.contains("9007199254740995") && changes.contains("199999.98"), "{changes}");
    let merge = folder.ok("diff base ours theirs").out;
    assert!(merge.contains("red, \"x; y\"") && merge.contains("coin:6"), "{merge}");
    folder.ok("template -o blank.xlsx");
}

#[test]
fn unreal_gets_wide_types_only_where_a_value_needs_them() {
    let folder = kits();
    folder.ok("export --to unreal-header -o out");
    folder.ok("export --to unreal-csv -o out");
    let [header, table] = ["out/EnfiladeTables.h", "out/Kits.csv"]
        .map(|name| String::from_utf8(folder.read(name)).unwrap());
    for property in [
        "int64 Serial",
        "double Price",
        "TArray<float> Ranges",
        "FDateTime From",
        "TMap<FString, int32> Cost",
    ] {
        assert!(header.contains(property), "{property}");
    }
    assert!(table.contains("\"(150,250)\"") && table.contains("2025.03.01-00.00.00"), "{table}");
    assert!(!table.contains("()"), "{table}");
}
