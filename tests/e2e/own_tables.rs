//! The team's own tables, through each command.

use serde_json::json;

use crate::folder::{ENEMIES, Folder};

const FILES: [(&str, &str); 4] = [
    ("enemies", ENEMIES),
    (
        "fields",
        "Name,Table,Type,RefersTo,Optional\nenemy,LootDrops,reference,Archetypes,\ngives,LootDrops,references,Items,\nprice,Items,integer,,yes\n",
    ),
    ("loot drops", "Name,Inherits,Enemy,Gives\ncommon,,rifleman,ammo\nrare,common,,\n"),
    ("items", "Name,Price\nammo,\nmedkit,50\n"),
];

/// A folder for each version: `0` as above, and the others with some text replaced.
fn versions(edits: &[&[(&str, &str)]]) -> Folder {
    let folder = Folder::new();
    for (version, edits) in [&[][..]].iter().chain(edits).enumerate() {
        for (name, text) in FILES {
            let text =
                edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
            folder.write(&format!("{version}/{name}.csv"), text);
        }
    }
    folder
}

#[test]
fn explain_and_schema_know_them() {
    let folder = versions(&[]);
    let said = folder.ok("explain rare 0").out;
    assert!(
        said.contains("rare: row of LootDrops") && said.contains("inherited from common"),
        "{said}"
    );
    let schema = folder.ok("schema loot_drops 0").json();
    assert_eq!(
        (&schema["properties"]["gives"]["x-table"], &schema["required"]),
        (&json!("items"), &json!(["enemy", "gives"]))
    );
    folder.fails("schema lootdrop 0", 2, "LootDrops");
    folder.ok("bake 0 -o 0.enf");
    assert!(folder.ok("explain medkit 0.enf").out.contains("50"));
    assert_eq!(
        folder.ok("dump 0.enf").json()["custom"]["loot_drops"]["rare"]["gives"],
        json!(["ammo"])
    );
}

#[test]
fn diff_lists_their_changes_once_at_the_source() {
    let folder = versions(&[&[("rifleman,ammo", "rifleman,medkit"), ("ammo,\n", "ammo,3\n")]]);
    let changes = |old: &str| {
        let changes = folder.ok(&format!("diff {old} 1 --format json")).json()["changes"].take();
        let keys = ["table", "row", "old", "new", "inherited_by"];
        json!(Vec::from_iter(
            changes.as_array().unwrap().iter().map(|it| keys.map(|key| it[key].clone()))
        ))
    };
    assert_eq!(
        changes("0"),
        json!([
            ["items", "ammo", "none", "3", []],
            ["loot_drops", "common", "ammo", "medkit", ["rare"]]
        ])
    );
    folder.ok("bake 0 -o 0.enf");
    assert_eq!(changes("0.enf").as_array().unwrap().len(), 3);
    assert_eq!(folder.ok("diff 0.enf 0").out, "No tuning values changed.\n");
}

#[test]
fn a_merge_retypes_their_cells_and_checks_their_references() {
    let folder = versions(&[
        &[("medkit,50\n", "")],
        &[("rare,common,,", "rare,common,,medkit")],
        &[("ammo,\n", "ammo,3\n")],
    ]);
    let clean = folder.ok("diff 0 2 3 --format json").json();
    assert_eq!(
        (&clean["retype"][0]["table"], &clean["retype"][0]["theirs"], &clean["warnings"]),
        (&json!("items"), &json!("3"), &json!([]))
    );
    let conflict = folder.fails("diff 0 1 2 --format json", 1, "").json()["conflicts"][0].take();
    assert_eq!(
        (&conflict["row"], &conflict["code"]),
        (&json!("rare"), &json!("unknown-reference"))
    );
}

#[test]
fn sim_sets_their_cells_as_any_others() {
    let folder = versions(&[]);
    let sets =
        folder.ok("sim 0 --runs 1 --set medkit.price=5,6 --format json").json()["encounters"]
            .take();
    assert_eq!([0, 1].map(|at| sets[at]["set"]["medkit.price"].as_f64()), [Some(5.0), Some(6.0)]);
    assert!(
        folder
            .run("sim 0 --set loot_drops.rare.enemy=riflman")
            .err
            .contains("did you mean rifleman?")
    );
}

#[test]
fn a_project_without_enemies_says_that_there_is_no_fight() {
    let folder = Folder::new();
    folder.write("fields.csv", "Name,Table,Type\nprice,Items,integer");
    folder.write("items.csv", "Name,Price\nammo,2");
    folder.ok("check . --deny-warnings");
    for command in ["sim .", "report . -o page.html"] {
        folder.fails(command, 2, "no archetypes");
    }
}

#[test]
fn rows_that_are_an_enemy_and_its_gun_are_explained_and_merged() {
    let folder = Folder::new();
    let settings = "[sheets.units]\ntable = [\"archetypes\", \"weapons\"]\ndefaults = { reload_time = \"2 s\" }";
    folder.write("enfilade.toml", settings);
    for (version, accuracy, damage) in [(0, 0.3, 8), (1, 0.4, 8), (2, 0.3, 9)] {
        let header = ENEMIES.lines().next().unwrap().to_owned()
            + ",Spread,MuzzleVelocity,FireRate,MagazineSize,Damage,Attacks";
        let rows = format!(
            "rifleman,9,20,2,0.75,{accuracy},0.5,0.075,1,300,600,30,{damage},\ndog,0,,,1,,,,,,,,,bite"
        );
        folder.write(&format!("{version}/units.csv"), format!("{header}\n{rows}"));
        folder.write(
            &format!("{version}/attacks.csv"),
            "Name,TicketPool,MaxDistance,Duration,Cooldown\nbite,fire,2,1,1",
        );
    }
    let (rifleman, dog) = (folder.ok("explain rifleman 0").out, folder.ok("explain dog 0").out);
    assert!(
        rifleman.contains("rifleman: weapon") && !rifleman.contains("baked file"),
        "{rifleman}"
    );
    assert!(dog.contains("dog: archetype") && !dog.contains("dog: weapon"), "{dog}");
    let merge = folder.ok("diff 0 1 2 --format json").json();
    assert_eq!((&merge["conflicts"], &merge["retype"][0]["field"]), (&json!([]), &json!("damage")));
}
