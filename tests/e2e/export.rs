//! Unreal's Data Tables.

use crate::folder::{ENEMIES, Folder};

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn an_export_is_in_centimetres_and_reads_back_to_the_same_bytes() {
    let folder = Folder::frozen();
    folder.write("more.csv", "Name,Inherits,MaxFireDistance,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks,FallbackTasks\nÉclair,sniper,26.07,,,,none\ndog,,,0,1,rifle_butt,\nzz,rifleman,0.5,,,,\n");
    folder.ok("bake data/enemies.xlsx more.csv -o first.enf");
    for input in ["data/enemies.xlsx more.csv", "first.enf"] {
        folder.ok(&format!("export {input} --to unreal-csv -o unreal"));
        let archetypes = text(&folder, "unreal/Archetypes.csv");
        assert!(
            archetypes.contains("\nrifleman,\"assault_rifle\",\"9\",\"2000\",")
                && archetypes.contains("\"2607\"")
        );
        assert!(
            archetypes.contains(r#","(""frag_grenade"",""rifle_butt"")","((""reposition"", 3),("#)
        );
        assert!(text(&folder, "unreal/Weapons.csv").contains("\nmarksman_rifle,\"0.2\",\"0\","));
    }
    folder.write("enfilade.toml", "length_unit = \"cm\"");
    folder.ok("bake unreal -o second.enf --deny-warnings");
    assert_eq!(folder.ok("dump first.enf").out, folder.ok("dump second.enf").out);
    assert_eq!(folder.read("first.enf"), folder.read("second.enf"));
}

#[test]
fn the_starters_export_reads_back_to_the_same_tables() {
    let folder = Folder::starter();
    let before = folder.ok("dump data/enemies.xlsx").out;
    folder.ok("export --to unreal-csv -o unreal");
    folder.write("enfilade.toml", "length_unit = \"cm\"");
    folder.ok("bake unreal -o back.enf --deny-warnings");
    assert_eq!(folder.ok("dump back.enf").out, before);
}

#[test]
fn every_bake_keeps_the_exports_current_and_check_verifies_them() {
    let folder = Folder::with(ENEMIES);
    let exports = "[[export]]\nto = \"unreal-csv\"\nfolder = \"Content\"\n[[export]]\nto = \"unreal-header\"\nfolder = \"Source\"";
    folder.write("enfilade.toml", format!("inputs = \"enemies.csv\"\n{exports}"));
    folder.ok("bake");
    assert!(text(&folder, "Source/EnfiladeTables.h").contains("a speed of 0 means hitscan"));
    let exported = text(&folder, "Content/Archetypes.csv");
    folder.write("Content/Archetypes.csv", exported.replace('\n', "\r\n"));
    folder.ok("bake --check");
    folder.write("Content/Archetypes.csv", exported.replace("2000", "2500"));
    folder.fails("bake --check", 1, "Content/Archetypes.csv is stale");
    folder.ok("bake");
    assert_eq!(text(&folder, "Content/Archetypes.csv"), exported);
}

#[test]
fn what_unreal_would_alter_or_a_spreadsheet_run_is_refused_with_its_cell() {
    let folder = Folder::new();
    folder.write("fields.csv", "Name,Type,Default\nmotto,text,onward\n3d model,text,box");
    let rows = ["heavy gunner,", "None,", "=cmd,", "o'neil,", "fine,@SUM(A1)"]
        .map(|row| format!("{row},rifleman\n"));
    folder.write("more.csv", format!("Name,Motto,Inherits\n{}", rows.concat()));
    folder.write("enemies.csv", ENEMIES);
    folder.ok("check .");
    let ran = folder.fails("export . --to unreal-csv -o unreal", 1, "unexportable");
    for cell in ["fields!A3", "more!A2", "more!A3", "more!A4", "more!A5", "more!B6"] {
        assert!(ran.err.contains(cell), "{cell}: {}", ran.err);
    }
    assert!(!folder.path("unreal").exists());
}

#[test]
fn an_export_never_replaces_a_designers_sheet() {
    let folder = Folder::with(ENEMIES);
    folder.write("old/Weapons.csv", "Name,Spread");
    folder.fails("export enemies.csv --to unreal-csv -o old", 2, "never written to");
    folder.fails("export . --to unreal-csv -o .", 2, "never written to");
    assert!(!folder.path("old/Archetypes.csv").exists());
}

#[test]
fn help_stays_inside_its_tooltip() {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "fields.csv",
        "Name,Type,Default,Help\nrank,integer,1,\"a \"\"b\"\"))\n#error c\\\"",
    );
    folder.ok("export . --to unreal-header -o Source");
    assert!(
        text(&folder, "Source/EnfiladeTables.h").contains(r#"(ToolTip = "a \"b\")) #error c\\"))"#)
    );
}

#[test]
fn a_tooltip_fits_unreals_header_tool_and_keeps_its_unit() {
    let tooltip = |help: &str| {
        let folder = Folder::with(ENEMIES);
        folder.write("fields.csv", format!("Name,Type,Unit,Default,Help\nreach,number,m,1,{help}"));
        folder.ok("export . --to unreal-header -o Source");
        let header = text(&folder, "Source/EnfiladeTables.h");
        let before = header.split_once("\"))\n\tfloat Reach").unwrap().0;
        before.rsplit_once("ToolTip = \"").unwrap().1.to_owned()
    };
    let longest = "長".repeat(1023 - " Unit: cm.".len());
    assert_eq!(tooltip(&longest), format!("{longest} Unit: cm."));
    for help in [longest + "長", "😀".repeat(600), "\\".repeat(600), "a\\".repeat(600)] {
        let tooltip = tooltip(&help);
        assert!(tooltip.encode_utf16().count() < 1024, "{tooltip}");
        assert!(tooltip.ends_with("… Unit: cm.") && !tooltip.contains("\\…"), "{tooltip}");
    }
}

/// A project of the team's own tables, and an own reference on a built-in one.
fn with_loot() -> Folder {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "fields.csv",
        "Name,Table,Type,Unit,Refers to,Optional\nprice,Items,integer,,,yes\nreach,Items,number,m,,yes\n\
         gives,Loot drops,references,,Items,yes\nenemy,Loot drops,reference,,Archetypes,\n\
         carries,Archetypes,reference,,Items,yes",
    );
    folder.write("items.csv", "Name,Price,Reach (m)\nmedkit,-1,0.07\nammo,,");
    folder.write(
        "loot_drops.csv",
        "Enemy,Gives\nrifleman,\"medkit, ammo\"\nrifleman,none\nrifleman,",
    );
    folder
}

#[test]
fn own_tables_are_exported_and_read_back() {
    let folder = with_loot();
    folder.ok("bake . -o first.enf");
    for (input, to) in [(".", "unreal"), ("first.enf", "again")] {
        folder.ok(&format!("export {input} --to unreal-csv -o {to}"));
        assert_eq!(
            text(&folder, &format!("{to}/Items.csv")),
            "---,\"Price\",\"Reach\"\nammo,\"\",\"\"\nmedkit,\"-1\",\"7\"\n"
        );
        assert!(text(&folder, &format!("{to}/LootDrops.csv")).ends_with(
            "\n1,\"rifleman\",\"(\"\"medkit\"\",\"\"ammo\"\")\"\n2,\"rifleman\",\"\"\n3,\"rifleman\",\"\"\n"
        ));
    }
    folder.ok("export . --to unreal-header -o Source");
    let header = text(&folder, "Source/EnfiladeTables.h");
    for part in [
        "struct FEnfiladeLootDropsRow : public FTableRowBase",
        "\"0 if it was left blank.\"))\n\tint32 Price = 0;",
        "\"Refers to: Items. None if it was left blank.\"))\n\tFName Carries;",
        "TArray<FName> Gives;",
    ] {
        assert!(header.contains(part), "{part}: {header}");
    }
    folder.write("enfilade.toml", "length_unit = \"cm\"");
    folder.ok("bake unreal -o second.enf --deny-warnings");
    // A Data Table has no null, so an optional list that is empty reads back as one.
    let [mut first, second] =
        ["first", "second"].map(|it| folder.ok(&format!("dump {it}.enf")).json());
    first["custom"]["loot_drops"]["2"]["gives"].take();
    assert_eq!(first, second);
}

#[test]
fn names_that_would_collide_are_refused_on_their_cells() {
    for (declaration, sheet, cell) in [
        ("super,Items,text,,,yes", "", "fields!A7"),
        ("PI,Items,text,,,yes", "", "fields!A7"),
        ("p_i,Items,text,,,yes", "", "fields!A7"),
        ("OUT,Items,text,,,yes", "", "fields!A7"),
        ("f_name,Items,text,,,yes", "", "fields!A7"),
        ("FEnfiladeItemsRow,Items,text,,,yes", "", "fields!A7"),
        ("Pri ce,ITEMS,text,,,yes", "", "fields!A7"),
        ("price,Pool,text,,,yes", "", "fields!B7"),
        ("price,Aux,text,,,yes", "", "fields!B7"),
        ("price,Items!,text,,,yes", "", "fields!B7"),
        ("price,../Items,text,,,yes", "", "fields!B7"),
        ("price,Gear,text,,,yes", "Name,Price\nvest,\"\"\"\"\"\"", "gear!B2"),
        ("price,Gear,text,,,yes", "Name,Price\nvest,1\nbig hat,2", "gear!A3"),
    ] {
        let folder = with_loot();
        folder.write("fields.csv", format!("{}\n{declaration}", text(&folder, "fields.csv")));
        if !sheet.is_empty() {
            folder.write("gear.csv", sheet);
        }
        let ran = folder.fails("export . --to unreal-csv -o unreal", 1, cell);
        assert!(!folder.path("unreal").exists(), "{declaration}: {}", ran.err);
    }
}

#[test]
fn a_declared_field_takes_the_place_of_the_built_in_one_of_its_name() {
    let folder = with_loot();
    let fields = text(&folder, "fields.csv");
    folder.write("fields.csv", format!("{fields}\naim_lead,Archetypes,text,,,yes"));
    folder.ok("export . --to unreal-csv -o unreal");
    assert_eq!(text(&folder, "unreal/Archetypes.csv").matches("AimLead").count(), 1);
    folder.ok("export . --to unreal-header -o header");
    let header = std::fs::read_dir(folder.path("header")).unwrap().next().unwrap().unwrap();
    let header = std::fs::read_to_string(header.path()).unwrap();
    assert!(header.contains("FString AimLead") && !header.contains("float AimLead "), "{header}");
}
