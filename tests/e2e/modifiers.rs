//! Modifiers and second guns, through the commands that read a project.

use serde_json::{Value, json};

use crate::explain::line;
use crate::folder::Folder;

const PROJECT: [(&str, &str); 7] = [
    (
        "archetypes",
        "Name,Inherits,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
         EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Modifiers,Attacks\n\
         soldier,,rifle,9,30,2,0.75,0.2,0.5,0.075,,\n\
         veteran,soldier,,,,,,,,,elite,\n\
         gunner,soldier,,,,,,,,,,volley\n",
    ),
    (
        "weapons",
        "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage\n\
         rifle,1,300,600,30,2,8\npistol,0.5,250,200,12,1.5,6\n",
    ),
    (
        "attacks",
        "Name,TicketPool,MaxDistance,Duration,Cooldown,Weapon,Bullets\nvolley,fire,30,1,2,pistol,4\n",
    ),
    (
        "modifiers",
        "Name,Duration,AccuracyScale,DamageScale,HealthScale\nelite,,2,1.25,1.5\nflinch,1,0.5,,\n",
    ),
    ("difficulties", "Name,AccuracyScale,HealthScale\nhard,1.5,1.1\n"),
    ("fields", "Name,Type,Default\nhealth,integer,100\narmour,number,2\n"),
    ("encounters", "Name,Enemies,Distance\nplain,soldier:2,20\nelites,soldier+elite:2,20\n"),
];

/// Writes the project into a subfolder, with some texts replaced.
fn write(folder: &Folder, name: &str, edits: &[(&str, &str)]) {
    for (table, text) in PROJECT {
        let text = edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        folder.write(&format!("{name}/{table}.csv"), text);
    }
}

fn project() -> Folder {
    let folder = Folder::new();
    write(&folder, "a", &[]);
    folder
}

/// Some members of each item of a list, without repeats.
fn members(list: &Value, keys: &[&str]) -> Value {
    let of = |item: &Value| Value::from_iter(keys.iter().map(|&key| item[key].clone()));
    let mut items = Vec::from_iter(list.as_array().unwrap().iter().map(of));
    items.dedup();
    items.into()
}

#[test]
fn explain_shows_each_factor() {
    let folder = project();
    folder.ok("bake a -o a.enf");
    let of = |name: &str, field| line(&folder, &format!("explain {name}"), field);
    assert_eq!(of("veteran a", "health"), "150 default 100 × 1.5 (elite's health_scale)");
    assert_eq!(of("veteran a", "armour"), "2 default");
    assert_eq!(
        of("veteran a.enf --difficulty hard", "health"),
        "165 the baked file 100 × 1.1 (health_scale) × 1.5 (elite's health_scale)"
    );
    assert_eq!(
        of("soldier+elite+flinch a --difficulty hard", "accuracy"),
        "0.3 archetypes!H2 0.2 × 1.5 (accuracy_scale) × 2 (elite's accuracy_scale) \
         × 0.5 (flinch's accuracy_scale)"
    );
    assert!(folder.ok("explain veteran a").out.contains("guns and attacks is × 1.25 (elite's"));
    assert_eq!(of("elite a", "health_scale"), "1.5 modifiers!E2");
    assert!(folder.ok("explain elite a").out.contains("It is always on veteran."));
    folder.fails("explain soldier+elit a", 2, "did you mean elite?");
    folder.fails("explain soldier+elite+elite a", 2, "one modifier twice");
    folder.fails("explain elite+soldier a", 2, "name the archetype first");
    folder.fails("explain volley+elite a", 2, "there is no archetype");
}

#[test]
fn diff_plays_whatever_a_modifier_or_a_second_gun_reaches() {
    let folder = project();
    let diff = |edits: &[(&str, &str)]| {
        write(&folder, "b", edits);
        let diff = folder.ok("diff a b --format json").json();
        [
            members(&diff["changes"], &["table", "row", "field"]),
            members(&diff["effects"], &["encounter", "archetype"]),
        ]
    };
    assert_eq!(
        diff(&[("elite,,2", "elite,,4")]),
        [
            json!([["modifiers", "elite", "accuracy_scale"]]),
            json!([["elites", null], [null, "veteran"]])
        ]
    );
    assert_eq!(
        diff(&[("1.5,6", "1.5,20")]),
        [json!([["weapons", "pistol", "damage"]]), json!([[null, "gunner"]])]
    );
    // A new field's scales come with it, and a new name's mentions go with it.
    let [added, _] = diff(&[("armour,number,2", "armour,number,2\nscore,integer,5")]);
    assert_eq!(added, json!([["fields", "score", null]]));
    let [renamed, _] = diff(&[("elite,", "crack,"), ("+elite", "+crack")]);
    assert_eq!(renamed, json!([["modifiers", "crack", "name"]]));
    folder.ok("bake a -o a.enf");
    assert_eq!(folder.ok("diff a.enf a --format json").json()["changes"], json!([]));
}

#[test]
fn diff_plays_an_archetype_within_reach_of_an_attack_that_changed() {
    let folder = Folder::new();
    let near = ("volley,fire,30", "volley,fire,6");
    write(&folder, "a", &[near]);
    for edit in [("1.5,6", "1.5,20"), (",volley\n", ",\n")] {
        write(&folder, "b", &[near, edit]);
        let effects = &folder.ok("diff a b --format json").json()["effects"];
        let played = members(effects, &["archetype", "distance"]);
        assert_eq!(played, json!([["gunner", 15.0], ["gunner", 3.0]]));
    }
}

#[test]
fn the_modifiers_that_an_encounter_adds_must_keep_a_field_in_range() {
    let folder = Folder::new();
    let limit = [
        ("Default\nhealth,integer,100\narmour,number,2", "Default,Max\nhealth,integer,100,140"),
        (",elite,\n", ",,\n"),
    ];
    write(&folder, "a", &limit);
    folder.fails("check a", 1, "makes soldier's health 150");
    write(&folder, "a", &[limit[0], limit[1], ("+elite", "")]);
    folder.ok("check a");
}

#[test]
fn a_field_among_the_modifiers_is_taken_for_its_scale() {
    let folder = Folder::new();
    write(&folder, "a", &[("DamageScale,HealthScale", "DamageScale,Health")]);
    assert!(folder.run("check a").err.contains("did you mean health_scale?"));
}

#[test]
fn two_edits_of_a_modifier_are_merged() {
    let folder = project();
    write(&folder, "b", &[("elite,,2", "elite,,3")]);
    write(&folder, "c", &[("1.25,1.5", "1.25,2.5")]);
    folder.ok("merge a b c");
    let elite = &folder.ok("dump b").json()["modifiers"]["elite"];
    assert_eq!(
        [&elite["accuracy_scale"], &elite["custom"]["health_scale"]],
        [&json!(3), &json!(2.5)]
    );
}

#[test]
fn a_scale_can_be_solved_for_though_it_has_no_column() {
    let bounded = |header: &'static str, cells: &'static str| {
        let folder = Folder::new();
        let edits = [
            (",HealthScale\nelite,,2,1.25,1.5\nflinch,1,0.5,,", "\nelite,,2,1.25"),
            ("Distance\nplain,soldier:2,20\nelites,soldier+elite:2,20", header),
            ("CELLS", cells),
        ];
        write(&folder, "a", &edits);
        assert_eq!(folder.run("check a").code, 1, "{header}");
        folder
    };
    let solved = |folder: Folder, field: &str| {
        let solution = folder.ok(&format!("solve a --vary {field} --format json")).json();
        assert_eq!(solution["solved"], true);
        solution["changes"][0]["text"].as_str().unwrap().parse::<f64>().unwrap()
    };
    let folder = bounded("Distance,MaxPeakDamage\nCELLS", "elites,soldier+elite,20,20");
    assert!(solved(folder, "elite.accuracy_scale=0.1..2") < 2.0);
    let folder = bounded(
        "Distance,PlayerDamagePerSecond,MaxSurvival\nCELLS",
        "elites,soldier+elite,10,100,10%",
    );
    assert!(solved(folder, "elite.health_scale=1..10") > 1.0);
}

#[test]
fn a_template_and_a_schema_have_the_scales() {
    let folder = project();
    let schema = folder.ok("schema modifiers a").json();
    assert_eq!(schema["properties"]["custom"]["properties"]["armour_scale"]["default"], 1);
    folder.ok("template a -o blank.xlsx");
    let book = enfilade_bake::Input::new("blank.xlsx", folder.read("blank.xlsx"));
    let (options, mut report) = Default::default();
    let sheets = enfilade_bake::pipeline::read_sheets(&[book], &options, &mut report);
    let modifiers = sheets.iter().find(|sheet| sheet.name == "Modifiers").unwrap();
    let mut headers = modifiers.grid.lines().next().unwrap().cells();
    assert!(headers.any(|cell| enfilade_runtime::name::matches(&cell.shown(), "health_scale")));
}

#[test]
fn a_table_of_the_teams_own_called_modifiers_is_still_theirs() {
    let folder = Folder::with(crate::folder::ENEMIES);
    folder.write("fields.csv", "Name,Table,Type\ncost,Modifiers,integer");
    folder.write("modifiers.csv", "Name,Cost\nburning,3");
    folder.write("enemy-modifiers.csv", "Name,AccuracyScale\nelite,2");
    assert!(folder.ok("schema modifiers .").json()["properties"]["cost"].is_object());
    assert!(folder.ok("schema enemy_modifiers .").json()["properties"]["duration"].is_object());
    assert!(folder.ok("explain burning .").out.starts_with("burning: row of Modifiers"));
    assert!(folder.ok("explain elite .").out.starts_with("elite: enemy modifier"));
    folder.ok("template . -o out/blank.xlsx");
    for _ in 0..2 {
        folder.ok("export . --to unreal-csv -o out");
    }
    assert!(folder.read("out/Modifiers.csv").starts_with(b"---,\"Cost\""));
    assert!(folder.read("out/EnemyModifiers.csv").starts_with(b"---,\"Duration\""));
}
