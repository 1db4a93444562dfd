//! Sheets that were not made for Enfilade, baked with the settings and Fields drafted for them.

use enfilade_bake::{Input, Outcome};
use enfilade_export::dump;
use enfilade_tools::adopt::{Adoption, adopt};
use serde_json::{Value, json};

use crate::support::*;

fn workbook(sheets: &[(&str, &str)]) -> Input {
    book(sheets.iter().map(|(name, grid)| worksheet(name, grid)))
}

fn checked(mut inputs: Vec<Input>) -> (Adoption, Outcome) {
    let paths = Vec::from_iter(inputs.iter().map(|input| input.name.clone()));
    let adoption = adopt(&inputs, &paths, "Fields.csv").unwrap();
    inputs.extend(adoption.fields.clone().map(|fields| Input::new("Fields.csv", fields)));
    let outcome = with_settings(&adoption.settings, &inputs);
    (adoption, outcome)
}

/// The dump, of a draft that has not even a warning.
#[track_caller]
fn dumped(input: Input) -> Value {
    let (adoption, outcome) = checked(vec![input]);
    assert_eq!(problems(&outcome), [""; 0], "{}", adoption.settings);
    as_json(outcome)
}

fn as_json(outcome: Outcome) -> Value {
    let mut text = Vec::new();
    dump(&baked(outcome).tables, &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

#[track_caller]
fn own(sheets: &[(&str, &str)]) -> Value {
    dumped(workbook(sheets))["custom"].take()
}

/// The type, unit, choices, table and optionality that are declared for a column of Things.
fn declared(header: &str, cells: &str) -> String {
    let rows = cells.split(';').enumerate().map(|(at, cell)| format!("\nrow{at}|1|{cell}"));
    let grid = format!("Name|Level|{header}{}", String::from_iter(rows));
    let items = "Id|Price\n1|5\n2|6\naxe|7\nshield|8";
    let (adoption, _) = checked(vec![workbook(&[("Things", &grid), ("Items", items)])]);
    let fields = adoption.fields.unwrap();
    let row = fields.lines().nth(2).unwrap().split_once(",Things,").unwrap().1;
    row.split_once(",\"Guessed").unwrap().0.trim_end_matches(',').into()
}

#[test]
fn a_column_has_the_type_of_most_of_its_cells() {
    for (header, cells, expected) in [
        ("Count", "1;2;2", "integer"),
        ("Count", "1;TBD;3", "integer"),
        ("Count", "1;;3", "integer,,,,yes"),
        ("Count", "1;none;3", "integer,,,,yes"),
        ("Speed", "1;2.5", "number"),
        ("Reach (cm)", "100;200", "number,cm"),
        ("wait_ms", "100;200", "number,ms"),
        ("Reach", "1 m;2 m;50 cm", "number,m"),
        ("Price", "5 gold;6 gold", "integer,gold"),
        ("Chance", "25%;50%", "number,ratio"),
        ("Chance", "25%;30", "number,%"),
        ("Chance (%)", "25;30", "number,%"),
        ("Flies", "yes;No", "yes/no"),
        ("IsBoss", "0;1", "yes/no"),
        ("Axis", "x;y;x;y", "choice,,\"x, y\""),
        ("Grade", "A;A-;A;B;B;A", "text"),
        ("Code", "'007;'008", "text"),
        ("Steam", "76561197960;76561197961", "text"),
        ("Roll", "1d6;2d4", "text"),
        ("Gives", "axe;Shield", "reference,,,Items"),
        ("Gives", "axe;sheild", "reference,,,Items"),
        ("Gives", "axe, shield;axe;", "references,,,Items,yes"),
        ("Gives", "axe;banana;pear", "text"),
        ("item_id", "1;2", "reference,,,Items"),
        ("item_id", "1;2;0", "integer"),
        ("Item count", "1;2", "integer"),
        ("Next", "row1;row2;None", "reference,,,Things,yes"),
        ("Label", "Row0;Row1", "text"),
    ] {
        assert_eq!(declared(header, cells), expected, "{header}: {cells}");
    }
}

#[test]
fn a_sound_workbook_bakes_to_the_same_bytes() {
    let input = workbook(&[("Enemies", &enemies("|Weapon", "|assault_rifle")), ("Guns", WEAPONS)]);
    let (adoption, outcome) = checked(vec![input.clone()]);
    assert_eq!((adoption.fields, baked(outcome).bytes), (None, baked(run(input)).bytes));
}

#[test]
fn other_words_for_our_fields_keep_their_units() {
    let grid = "Enemy|Burst size|Range (ft)|Burst delay|Reaction (ms)|Acuracy|\
                Bullet speed multiplier|Aim lag (ms)|HP\ngrunt|5|100|2|500|33%|0.5|75|40";
    let grunt = &dumped(workbook(&[("Sheet1", grid)]))["archetypes"]["grunt"];
    let values = ["max_fire_distance", "enemy_recognition_time", "accuracy", "custom"];
    assert_eq!(json!(values.map(|it| &grunt[it])), json!([30.48, 0.5, 0.33, {"hp": 40}]));

    let tiles = dumped(workbook(&[("Sheet1", &grid.replace("(ft)", "(tiles)"))]));
    assert_eq!(tiles["custom"]["own_enemies"]["grunt"]["range"], 100);
}

#[test]
fn a_row_with_the_columns_of_a_gun_is_armed() {
    let grid = enemies("|Spread|MuzzleVelocity|RPM|Clip|ReloadTime|Damage", "|1|300|600|30|2|8");
    let dump = dumped(workbook(&[("Enemies", &grid)]));
    assert_eq!(dump["archetypes"]["rifleman"]["weapon"], "rifleman");
    assert_eq!(dump["weapons"]["rifleman"]["magazine_size"], 30);
}

#[test]
fn enemies_that_lack_our_fields_get_no_invented_values() {
    let sheets = [("Enemies", "Name|Attack|Accuracy\nimp|3|0.5")];
    let (adoption, _) = checked(vec![workbook(&sheets)]);
    let lacks = ["MaxBulletsPerFireTask", "AimTrackingLag", "Accuracy"];
    assert_eq!(lacks.map(|it| adoption.settings.contains(it)), [true, true, false]);
    assert_eq!(own(&sheets), json!({"own_enemies": {"imp": {"accuracy": 0.5, "attack": 3}}}));
}

#[test]
fn an_archetype_can_carry_a_gun_of_the_teams_own() {
    let (enemies, guns) = (enemies("|Weapon", "|bow"), "Name|Power\nbow|3");
    let dump = dumped(workbook(&[("Enemies", &enemies), ("Weapons", guns)]));
    assert_eq!(dump["archetypes"]["rifleman"]["custom"]["weapon"], "bow");
    assert_eq!(dump["custom"]["own_weapons"]["bow"]["power"], 3);
}

#[test]
fn checking_the_draft_finds_a_misspelled_reference() {
    let enemies = enemies("", &format!("\n{SNIPER}"));
    let loot = "Enemy|Gold\nsniper|5\nriflman|3";
    let (_, outcome) = checked(vec![workbook(&[("Enemies", &enemies), ("Loot", loot)])]);
    assert_says(outcome, "unknown-reference Loot!A3", "did you mean rifleman?");
}

#[test]
fn one_bad_row_does_not_cost_those_below_it() {
    let grid = "Name|HP|Speed\na|1|2\nb|2|3\n\nc|lots|fast\nd|3|4\ne|#REF!|5\nf|5|6";
    let (_, outcome) = checked(vec![workbook(&[("Mobs", grid)])]);
    let expected = ["invalid-value Mobs!B5", "invalid-value Mobs!C5", "cell-error Mobs!B7"];
    assert_eq!(problems(&outcome), expected);
    assert!(outcome.summary.read.iter().any(|it| it.contains("6 rows of Mobs")));
}

#[test]
fn a_wrong_row_is_never_taken_for_a_header_or_a_description() {
    let sound = "x|1|2\ny|2|3\nz|3|4";
    for (rows, row) in [
        (format!("a|lots|fast\n{sound}"), "2"),
        (format!("big imp|TBD|?\n{sound}"), "2"),
        (format!("w|1|2\n\na|lots\n{sound}"), "4"),
        (format!("w|1|2\n\n# Bosses\na|TBD|fast\n{sound}"), "5"),
    ] {
        let (adoption, outcome) =
            checked(vec![workbook(&[("Mobs", &format!("Name|HP|Speed\n{rows}"))])]);
        assert_eq!(adoption.tables.len(), 1, "{rows}");
        assert!(problems(&outcome)[0].ends_with(row), "{rows}: {:?}", problems(&outcome));
    }
    let texts = own(&[("Lines", "Key|Text\nhi|Hello\n#old|Howdy\nbye|Bye")]);
    assert_eq!(texts, json!({"lines": {"hi": {"text": "Hello"}, "bye": {"text": "Bye"}}}));
}

#[test]
fn every_layout_gives_the_same_rows() {
    let expected =
        json!({"mobs": {"imp": {"hp": 10, "speed": 2.5}, "orc": {"hp": 30, "speed": 1}}});
    let rows = "imp|10|2.5\norc|30|1";
    for grid in [
        format!("Name|HP|Speed\n{rows}"),
        format!("Pass 4\n\nName|HP|Speed\n{rows}"),
        format!("名字|生命|速度\nstring|int|float\nid|hp|speed\n{rows}"),
        format!("id|hp|speed\nstring|int|float\nWhat it is|Hit points|How fast\n{rows}"),
        "##var|id|hp|speed\n##type|string|int|float\n|imp|10|2.5\n|orc|30|1".into(),
        "Name|HP|Speed\nimp|10|2.5\n\nName|HP|Speed\norc|30|1".into(),
        "Name|HP||Speed\nimp|10||2.5\norc|30||1".into(),
        transposed(&format!("|HP|Speed\n{rows}")),
        format!("Pass 4\n{}", transposed(&format!("Name|HP|Speed\n{rows}"))),
    ] {
        assert_eq!(own(&[("Mobs", &grid)]), expected, "{grid}");
    }
}

#[test]
fn several_tables_share_a_sheet() {
    let grid =
        "Mobs\nName|HP||Item|Price\nimp|10||axe|5\n|||bow|6\n\nLoot\nMob|Gives\nimp|axe, bow";
    let expected = json!({
        "mobs": {"imp": {"hp": 10}},
        "item": {"axe": {"price": 5}, "bow": {"price": 6}},
        "loot": {"1": {"gives": ["axe", "bow"], "mob": "imp"}},
    });
    assert_eq!(own(&[("Data", grid)]), expected);
}

#[test]
fn the_key_is_the_one_that_other_tables_use() {
    let items = "Id|Name|Price\n1001|Axe|5\n1002|Bow|6";
    let tables = own(&[("Items", items), ("Shop", "Stock|ItemId\n3|1002")]);
    assert_eq!(tables["items"]["1002"], json!({"display_name": "Bow", "price": 6}));
    assert_eq!(tables["shop"]["1"]["item_id"], "1002");
    assert_eq!(own(&[("Items", items)])["items"]["Bow"]["id"], 1002);
    assert_eq!(
        own(&[("Items", "Name|Id\nBig axe|axe")])["items"]["axe"]["display_name"],
        "Big axe"
    );
}

#[test]
fn the_key_is_the_column_in_which_rows_are_switched_off() {
    let marked = own(&[("Items", "Name|Id|Price\nBig axe|axe|1\n#Old axe|old|2")]);
    assert_eq!(marked, json!({"items": {"Big axe": {"id": "axe", "price": 1}}}));
}

#[test]
fn a_table_needs_a_column_besides_its_names() {
    let sheets = [("Sides", "Name|Notes\nred|Hot"), ("Tree", "Name|Inherits\na|\nb|a\nc|a")];
    assert_eq!(own(&sheets), json!({"sides": {"red": {"notes": "Hot"}}}));
}

#[test]
fn the_last_field_may_be_called_total() {
    assert_eq!(own(&[("Scores", "Name|Total\nimp|3")]), json!({"scores": {"imp": {"total": 3}}}));
}

#[test]
fn an_unreal_export_is_read_with_its_spellings() {
    let csv = "---,Health,bFlies,Summons\nImp,\"10.500000\",\"False\",\"()\"\n\
               Boss,\"90.000000\",\"True\",\"(\"\"Imp\"\")\"";
    let boss = &dumped(Input::new("DT_Enemies.csv", csv))["custom"]["own_enemies"]["Boss"];
    assert_eq!(*boss, json!({"b_flies": true, "health": 90, "summons": ["Imp"]}));
}

#[test]
fn headers_that_cannot_be_told_apart_are_left_out_with_a_warning() {
    let grid = "Name|HP|HP||Hit (min)|Hit (max)\nimp|1|2|3|4|5";
    let (_, outcome) = checked(vec![workbook(&[("Mobs", grid)])]);
    assert_eq!(problems(&outcome), ["unknown-column Mobs!B1"]);
    let dump = as_json(outcome);
    let values = dump["custom"]["mobs"]["imp"].as_object().unwrap().values();
    assert_eq!(Vec::from_iter(values), [4, 5]);
}

#[test]
fn names_from_the_sheet_stay_text() {
    let csv = "Name,=1+1,\"a\"\"\n[units]\",@x\u{7f},1-3,Sign (+)\n\
               a,1,2,3,4,+up\nb,1,2,3,4,-down\nc,1,2,3,4,+up\nd,1,2,3,4,-down";
    let (adoption, outcome) = checked(vec![Input::new("=\"x\"]\n#.csv", csv)]);
    assert_eq!(problems(&outcome), [""; 0], "{}", adoption.settings);
    let fields = adoption.fields.unwrap();
    assert_eq!(fields.lines().count(), 6);
    let cells = fields.lines().skip(1).flat_map(|line| line.split(',').take(8));
    for cell in cells.map(|cell| cell.trim_start_matches('"')).filter(|it| !it.is_empty()) {
        assert!(cell.starts_with(char::is_alphabetic), "{cell}");
    }
}

#[test]
fn what_the_team_has_declared_is_kept() {
    let fields = "Name|Table|Type|Max\nprice|Items|integer|5";
    let (_, outcome) =
        checked(vec![workbook(&[("Items", "Name|Price|Weight\naxe|9|2"), ("Fields", fields)])]);
    assert_eq!(problems(&outcome), ["out-of-range Items!B2"]);
}

#[test]
fn sheets_of_one_name_are_told_apart_by_their_files() {
    let inputs = ["a/loot.csv", "b/loot.csv"].map(|name| Input::new(name, "Name,Gold\nimp,1"));
    let (_, outcome) = checked(inputs.into());
    let tables = baked(outcome).tables;
    assert!(tables.find_view("Loot").is_some() && tables.find_view("Loot2").is_some());
}
