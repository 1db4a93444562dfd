//! The team's own tables.

use enfilade_bake::{Input, Outcome};
use enfilade_export::dump;
use serde_json::{Value, json};

use crate::support::*;

const FIELDS: &str = "Name|Table|Type|Refers to|Optional|Default|Unit|Choices\n";

fn project(fields: &str, own: &[(&str, &str)]) -> Outcome {
    let (fields, enemies) = (format!("{FIELDS}{fields}"), enemies("", &format!("\n{SNIPER}")));
    sheets(&[&[("Archetypes", &*enemies), ("Fields", &*fields)], own].concat())
}

/// What `dump` has under `custom`. The whole of it must fit the project's schema.
#[track_caller]
pub(crate) fn custom(outcome: Outcome) -> Value {
    assert_eq!(problems(&outcome), [""; 0]);
    let (baked, mut json) = (baked(outcome), Vec::new());
    dump(&baked.tables, &mut json).unwrap();
    let mut json: Value = serde_json::from_slice(&json).unwrap();
    jsonschema::validate(&serde_json::from_str(&baked.json_schema(None)).unwrap(), &json).unwrap();
    json["custom"].take()
}

const LOOT: &str = "enemy|Loot drops|reference|Enemies\ngives|LootDrops|references|items\nprice|Items|integer||yes";

#[test]
fn they_refer_to_any_table_inherit_and_may_be_blank() {
    let loot = "Name|Inherits|Enemy|Gives\n_base||rifleman|medkit, ammo\ncommon|_base\nrare|_base|Sniper|none";
    let items = "Item|Price\nmedkit|50\nammo";
    assert_eq!(
        custom(project(LOOT, &[("Loot_Drops", loot), ("Items", items)])),
        json!({
            "items": {"ammo": {"price": null}, "medkit": {"price": 50}},
            "loot_drops": {
                "common": {"enemy": "rifleman", "gives": ["medkit", "ammo"]},
                "rare": {"enemy": "sniper", "gives": []},
            },
        })
    );
}

#[test]
fn their_cells_are_checked_like_any_others() {
    for (loot, expected, words) in [
        (
            "Name|Enemy|Gives\nrare|riflman|ammo",
            "unknown-reference LootDrops!B2",
            "did you mean rifleman?",
        ),
        (
            "Name|Enemy|Gives\nrare|sniper|gold",
            "unknown-reference LootDrops!C2",
            "no such row of Items",
        ),
        ("Name|Enemy|Gives\nrare||ammo", "missing-value LootDrops!B2", "fill it in"),
        ("Name|Enemy|Gives\nrare|none|ammo", "invalid-value LootDrops!B2", "optional"),
        ("Name|Enemy\nrare|sniper", "missing-column", "Gives"),
        (
            "Name|Enemy|Gives|Odds\nrare|sniper|ammo|2",
            "unknown-column LootDrops!D1",
            "declare it in Fields",
        ),
    ] {
        assert_says(
            project(LOOT, &[("LootDrops", loot), ("Items", "Name\nammo")]),
            expected,
            words,
        );
    }
}

#[test]
fn every_type_can_be_null_and_is_told_from_its_zero() {
    let fields = "a|T|number||x\nb|T|integer||x\nc|T|yes/no||x\nd|T|text||x\ne|T|choice||x|||one, two\n\
                  f|T|reference|T|x\ng|T|references|T|x";
    let rows = "Name|A|B|C|D|E|F|G|Inherits\nfull|0|-1|no|\"\"|two|full|none\nblank\ncleared|none|none|none|||none||full";
    let table = custom(project(fields, &[("T", rows)]))["t"].take();
    assert_eq!(
        table["full"],
        json!({"a": 0, "b": -1, "c": false, "d": "", "e": "two", "f": "full", "g": []})
    );
    assert!(table["blank"].as_object().unwrap().values().all(Value::is_null));
    assert_eq!(["a", "b", "c", "f"].map(|it| &table["cleared"][it]), [&Value::Null; 4]);
}

#[test]
fn a_dash_over_an_inherited_yes_could_mean_none() {
    let rows = "Name|Inherits|Rare\ngem||yes\npebble|gem|-";
    let outcome = project("rare|Loot|yes/no||yes", &[("Loot", rows)]);
    assert_says(outcome, "invalid-value Loot!C3", "type none to clear it");
}

#[test]
fn rows_without_names_are_numbered_and_keep_their_order() {
    let rows = String::from_iter((0..11).map(|it| format!("\nsniper|{}", 30 - it)));
    let waves = format!("Enemy|Delay (ms)\n# rifleman|1{rows}");
    let fields = "enemy|Waves|reference|Archetypes\ndelay|Waves|number||||s\nafter|Archetypes|reference|Waves||10";
    let tables = baked(project(fields, &[("Waves", &waves)])).tables;
    let waves = tables.own("waves").unwrap();
    let delay = waves.key::<f32>("delay").unwrap();
    let delays =
        waves.iter().map(|(row, _)| (1000.0 * waves.custom(row, delay).unwrap()).round() as i32);
    assert!(delays.eq((20..=30).rev()));
    let after = tables.archetypes().key::<enfilade_runtime::tables::OwnId>("after").unwrap();
    let tenth = tables.archetypes().custom(tables.archetypes().id_at(0).unwrap(), after).unwrap();
    assert_eq!((tenth.index(), waves.name(tenth)), (9, "10"));
}

#[test]
fn a_project_with_one_needs_no_enemy_and_may_be_csv_files() {
    let fields = Input::new(
        "fields.csv",
        "Name,Table,Type,Unit\nchance,Drops,number,%\nodds,Drops,number,\ncost,Drops,number,gold\ndescription,Drops,text,",
    );
    let drops = Input::new(
        "drops.csv",
        "Name;Chance;Odds;Cost (gold);Description\nrare;25%;12,5%;50 gold;Shiny",
    );
    assert_eq!(
        custom(enfilade_bake::bake(&[drops, fields], &Default::default())),
        json!({"drops": {"rare": {"chance": 25, "odds": 0.125, "cost": 50, "description": "Shiny"}}})
    );
}

#[test]
fn a_sheet_is_theirs_by_its_name_or_the_settings_whatever_its_headers() {
    let fields =
        "type|Gear|text\nunit|Gear|text\nmin|Gear|number\nmax|Gear|number\ndamage|Gear|number";
    let rows = "Name|Type|Unit|Min|Max|Damage\nsword|blade|hand|1|2|3";
    let expected = json!({"gear": {"sword": {"type": "blade", "unit": "hand", "min": 1, "max": 2, "damage": 3}}});
    assert_eq!(custom(project(fields, &[("Gear", rows)])), expected);
    assert_eq!(custom(project(fields, &[("Gear", &transposed(rows))])), expected);
    let input =
        [book([worksheet("Fields", &format!("{FIELDS}{fields}")), worksheet("Weapons", rows)])];
    assert_eq!(custom(with_settings("[sheets.Weapons]\ntable = \"gear\"", &input)), expected);
    assert_says(
        with_settings("[sheets.Weapons]\ntable = \"geer\"", &input),
        "invalid-settings line 2",
        "Gear?",
    );
}

#[test]
fn a_wrong_declaration_is_an_error_on_its_cell() {
    for (fields, expected, words) in [
        (
            "a|Loot|reference|Itmes\nb|Items|text||x",
            "unknown-reference Fields!D2",
            "did you mean Items?",
        ),
        ("a|Loot|reference|Encounters", "unknown-reference Fields!D2", "no such table is baked"),
        ("a|Loot|references", "missing-value Fields!D2", "needs a table"),
        ("a|Loot|number|Weapons", "conflicting-values Fields!D2", "clear it"),
        ("a|Loot|number||yes|3", "conflicting-values Fields!E2", "never null"),
        (
            "a|Loot|references|Archetypes||sniper, boss",
            "unknown-reference Fields!F2",
            "Archetypes does not have",
        ),
        ("a|Pools|number", "invalid-name Fields!B2", "built-in table"),
        ("a|Wepons|number", "unknown-reference Fields!B2", "did you mean Weapons?"),
        ("a|Lot|number", "unknown-reference Fields!B2", "did you mean Loot?"),
    ] {
        let sheets = [("Loot", "Name|A\n"), ("Items", "Name|B\n")];
        assert_says(project(fields, &sheets), expected, words);
    }
}

#[test]
fn too_many_tables_or_fields_are_refused() {
    let many = |row: fn(usize) -> String| project(&String::from_iter((0..3000).map(row)), &[]);
    for outcome in [many(|it| format!("a|T{it}|text\n")), many(|it| format!("a{it}|T|text\n"))] {
        assert_eq!(
            Vec::from_iter(outcome.diagnostics.iter().map(|it| it.code.to_string())),
            ["too-large"]
        );
    }
}

#[test]
fn no_row_is_taken_for_types_or_a_comment_unremarked() {
    let lists = "a|T|references|T\nb|T|references|T";
    assert_eq!(
        custom(project(lists, &[("T", "A|B\nnone|none\n1|none")]))["t"]["2"]["a"],
        json!(["1"])
    );
    let texts = "a|T|text\nb|T|text";
    assert_says(project(texts, &[("T", "A|B\nkey|map\nx|y")]), "stray-row T!A2", "not baked");
    assert_says(
        project(texts, &[("T", "A|B\n#ff0000|red\nx|y")]),
        "stray-row T!A2",
        "switches it off",
    );
    let typed = project("a|T|text\nb|T|integer", &[("T", "A|B\nstring|int\nx|1")]);
    assert_eq!(custom(typed), json!({"t": {"1": {"a": "x", "b": 1}}}));
}
