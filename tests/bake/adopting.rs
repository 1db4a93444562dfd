//! Sheets that were not made for Enfilade, baked with the settings and Fields drafted for them.

use enfilade_bake::{Input, Outcome};
use enfilade_export::dump;
use enfilade_tools::adopt::{Adoption, adopt};
use serde_json::{Value, json};

use crate::support::*;

pub(crate) fn workbook(sheets: &[(&str, &str)]) -> Input {
    book(sheets.iter().map(|(name, grid)| worksheet(name, grid)))
}

pub(crate) fn checked(mut inputs: Vec<Input>) -> (Adoption, Outcome) {
    let paths = Vec::from_iter(inputs.iter().map(|input| input.name.clone()));
    let has_file = |pattern: &str, name: &str| pattern == "*" && name.starts_with("art/");
    let adoption = adopt(&inputs, &paths, "Fields.csv", &has_file).unwrap();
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

pub(crate) fn as_json(outcome: Outcome) -> Value {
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
        ("Steam", "76561197960;76561197961", "integer"),
        ("Serial", "'1E0005;'1E0006", "text"),
        ("Code", "1;2;3;4;5;6;7;8;9;10;11;12;'0042", "text"),
        ("Gold", "5M;15M", "text"),
        ("Gold", "5m;900", "text"),
        ("Gold", "5 k;900", "text"),
        ("Grip", "1H;2H", "text"),
        ("Version", "'1.10;'1.1", "text"),
        ("Price", "'1.10;'2.25;'3", "number"),
        ("Price", "$5;$1,250.50", "number,\"$\""),
        ("Offset", "4,8;12,20", "text"),
        ("Ids", "101,102;103,104,105", "text"),
        ("Limit", "1;2;inf", "text"),
        ("Limit", "1;2;null", "text"),
        ("Limit", "1;2;3;4;5;6;7;8;9;10;11;12;13;14;15;16;17;18;19;20;max;max", "text"),
        ("Flies", "yes;no;maybe", "text"),
        ("Side", "red;Red;blue;blue", "text"),
        ("Start", "2025-03-01;2025-03-02 10:30", "date"),
        ("Start", "01/02/2025;13/02/2025", "text"),
        ("Icon", "art/a.png;art/b.png", "file,,,\"*\""),
        ("Icon", "art/a.png;gone/b.png", "text"),
        ("Frames", "11,24,12;4", "list of integer"),
        ("Waits", "0.5 s, 1 s;200 ms", "list of number,s"),
        ("Tags", "undead,slow;slow", "list of text"),
        ("Line", "Hello, you;Bye, now", "text"),
        ("Cost", "gem:5, herb:1;gem:2", "map of text to integer"),
        ("Cost", "axe:5, shield:1;axe:2", "map of reference to integer,,,Items"),
        ("Gives", "axe, axe;shield", "list of reference,,,Items"),
        ("item_id", "1;2;-1", "integer"),
        ("Item", "axe;shield;N/A", "text"),
        ("Item", "axe;shield;ITEM_NONE", "text"),
        ("Item", "axe;shield;random;random", "text"),
        ("Next", "row1;row2;row9", "text"),
        ("Folder", "Axe;Shield", "text"),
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
        "##comment|a|b|c\n##var|id|hp|speed\n|imp|10|2.5\n|orc|30|1".into(),
        "##|title_rows=2\n|id|hp|speed\n|string|int|float\n|imp|10|2.5\n|orc|30|1".into(),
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
fn what_is_left_out_is_remarked() {
    let sheets = [
        ("Sides", "Name|Notes\nred|Hot"),
        ("Tree", "Name|Inherits\na|\nb|a\nc|a"),
        ("Mobs", "Name|HP|#Old|Notes||1|2|3\nimp|1|2|Weak\norc|2|3"),
    ];
    let tables =
        json!({"sides": {"red": {"notes": "Hot"}}, "mobs": {"imp": {"hp": 1}, "orc": {"hp": 2}}});
    assert_eq!(own(&sheets), tables);
    let (adoption, _) = checked(vec![workbook(&sheets)]);
    let places = adoption.remarks.iter().map(|remark| remark.split(" not baked").next().unwrap());
    let expected = [
        "enemies.xlsx › Tree: 7 cells within A1:B4 are",
        "enemies.xlsx › Mobs: 3 cells within F1:H1 are",
        "enemies.xlsx › Mobs: \"#Old\" in column C is",
        "enemies.xlsx › Mobs: \"Notes\" in column D is",
    ];
    assert_eq!(Vec::from_iter(places), expected);
}

#[test]
fn a_row_of_types_is_heeded() {
    let expected =
        json!({"kits": {"1": {"code": "7", "skills": [1, 2]}, "2": {"code": "8", "skills": [5]}}});
    for list in ["int[]", "[int]", "list,int", "(list#sep=,),int", "List<int>"] {
        let plain = format!("id|skills|code\nint|{list}|string\n1|1,2|7\n2|5|8");
        let marked =
            format!("##var|id|skills|code\n##type|int|{list}|string\n##|a|b|c\n|1|1,2|7\n|2|5|8");
        assert_eq!(
            [own(&[("Kits", &plain)]), own(&[("Kits", &marked)])],
            [expected.clone(), expected.clone()],
            "{list}"
        );
    }
    let lines = own(&[("Lines", "key|speaker|mood\nstring|Speaker|MoodType\nhi|Ann|Glad")]);
    assert_eq!(lines, json!({"lines": {"hi": {"mood": "Glad", "speaker": "Ann"}}}));
}

#[test]
fn a_row_of_types_is_never_baked_among_numbered_rows() {
    let grid = "speaker|mood|line\nSpeaker|MoodType|string\nAnn|Glad|hi\nAnn|Sad|bye";
    let (_, outcome) = checked(vec![workbook(&[("Talk", grid)])]);
    assert!(outcome.baked.is_none());
    let (_, outcome) = checked(vec![workbook(&[("Talk", &grid.replace("Speaker", "#Speaker"))])]);
    assert_eq!(as_json(outcome)["custom"]["talk"].as_object().unwrap().len(), 2);
}

#[test]
fn levels_may_head_the_columns() {
    let stats = own(&[("Growth", "Curve|1|2|3\nslow|10|20|30\nfast|15|40|90")]);
    assert_eq!(stats["growth"]["fast"]["column_3"], 90);
}

#[test]
fn a_csv_file_may_have_a_decimal_comma_of_its_own() {
    for (csv, speed) in [
        ("Name;Speed\nimp;1,5\norc;2", json!(1.5)),
        ("Name\tSpeed\nimp\t1,5\norc\t0,25", json!(1.5)),
        ("Name\tSpeed\nimp\t1,5\norc\t2,4", json!("1,5")),
        ("Name,Speed\nimp,\"1,250\"\norc,\"12,000.5\"", json!(1250)),
    ] {
        assert_eq!(
            dumped(Input::new("Mobs.csv", csv))["custom"]["mobs"]["imp"]["speed"],
            speed,
            "{csv}"
        );
    }
}

#[test]
fn a_list_may_go_on_over_columns_or_rows() {
    let mut sheet = worksheet("Kits", "id|parts|||||item_id\n1|10|11|12|||5\n2|20|||||6");
    sheet.merge_range(0, 1, 0, 5, "parts", &Default::default()).unwrap();
    let kits =
        json!({"1": {"item_id": 5, "parts": [10, 11, 12]}, "2": {"item_id": 6, "parts": [20]}});
    assert_eq!(dumped(book([sheet]))["custom"]["kits"], kits);

    let csv = Input::new("Kits.csv", "id,parts,,,item_id\n1,10,11,12,5\n2,20,,,6");
    assert_eq!(dumped(csv)["custom"]["kits"], kits);

    let heroes = own(&[("Heroes", "Id|Title|Exp\nH1|Knight|0\n||10\n||20\nH2|Mage|5")]);
    assert_eq!(heroes["heroes"]["H1"], json!({"exp": [0, 10, 20], "title": "Knight"}));
    // Lists would pair 20 with 7, so each line stays a row.
    let ragged = own(&[("Heroes", "Id|Title|Exp|Hp\nH1|Knight|0|5\n|||7\n||20|9")]);
    assert_eq!(ragged["heroes"]["2"], json!({"exp": null, "hp": 7, "id": null, "title": null}));
}

#[test]
fn the_key_is_one_that_bakes() {
    let mobs = "mob_id|Name|Level\nm1|Imp|1\nm2|Orc|2\nm3|Imp|3\nm4|Rat|4";
    let tables = own(&[("Data", mobs), ("Mod", mobs), ("Gold", "Level|Gold\n1|50\n2|80")]);
    let imp = json!({"display_name": "Imp", "level": 3});
    assert_eq!([&tables["data"]["m3"], &tables["mod"]["m3"]], [&imp, &imp]);
    assert_eq!(tables["gold"]["2"], json!({"gold": 80, "level": 2}));
}

#[test]
fn two_columns_may_name_the_rows() {
    let skills = own(&[("Skills", "Id|Level|Cost\n1|1|4\n1|11|5\n11|1|6")]);
    assert_eq!([&skills["skills"]["1_11"]["cost"], &skills["skills"]["11_1"]["cost"]], [5, 6]);
}

#[test]
fn a_sheet_of_constants_is_one_row() {
    let expected = json!({"game": {"1": {"gravity": 9.81, "lives": 3, "title": "Siege"}}});
    for head in ["", "Setting|Value\n", "Pass 4\nVariable|Value\n"] {
        assert_eq!(
            own(&[("Game", &format!("{head}Lives|3\nGravity|9.81\nTitle|Siege"))]),
            expected
        );
    }
    assert_eq!(own(&[("Gems", "Name|Value\nruby|5\njade|3")])["gems"]["jade"]["value"], 3);
}

#[test]
fn constants_may_have_a_column_of_units() {
    for grid in [
        "Setting|Value|Unit\ngravity|600|in/s2\nregen|500|ms\nlives|3\ngod|no",
        "Name|Unit|Value|Notes\ngravity|in/s2|600\nregen|ms|500|slow\nlives||3\ngod||no",
    ] {
        let expected = json!({"gravity": 600, "regen": 500, "lives": 3, "god": false});
        assert_eq!(own(&[("Game", grid)])["game"]["1"], expected);
        let fields = checked(vec![workbook(&[("Game", grid)])]).0.fields.unwrap();
        assert!(fields.contains("regen,Game,number,ms,"), "{fields}");
    }
    let priced = "Name|Value|Unit\nruby|5|gold\njade|3|gold";
    assert_eq!(own(&[("Gems", priced)])["gems"]["jade"]["value"], 3);
}

#[test]
fn a_total_has_no_say_in_the_types() {
    let drafted = |rest: &str| {
        let grid = format!("Name|HP|Cost|Speed\nimp|1|5|2\norc|2|6|3{rest}");
        let (adoption, outcome) = checked(vec![crate::parts::recalculated(&[("Mobs", &grid)])]);
        (adoption.fields, as_json(outcome))
    };
    for total in ["\nAverage|=AVERAGE(B2:B3)→1.5", "\nAverage|1.5\nTotal|3|11", "\n|=SUM(B2:B3)→3"]
    {
        assert_eq!(drafted(total), drafted(""), "{total}");
    }
    let (_, with_row) = drafted("\naverage|4\nogre|9|9|9");
    assert_eq!(with_row["custom"]["mobs"]["average"]["hp"], 4);
}

#[test]
fn a_row_with_only_an_id_is_a_row_and_a_title_is_not() {
    let (_, outcome) = checked(vec![workbook(&[("Mobs", "Name|HP\nimp|1\nbig_rat\norc|2")])]);
    assert_eq!(as_json(outcome)["custom"]["mobs"]["big_rat"], json!({"hp": null}));
    let (_, outcome) = checked(vec![workbook(&[("Mobs", "Name|HP\nimp|1\nBosses\norc|2")])]);
    assert_eq!(problems(&outcome), ["skipped-row Mobs!A3"]);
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

#[test]
fn of_many_tables_with_its_names_a_column_refers_to_the_hinted_or_the_fullest_or_the_first() {
    let table = |at: usize| {
        let more = if at == 30 { "bow,3\n" } else { "" };
        Input::new(format!("kit{at}box.csv"), format!("Name,Price{at}\naxe,1\nshield,2\n{more}"))
    };
    let mut inputs = Vec::from_iter((0..40).map(table));
    let shop = "Name,Gift,Prize,kit20box_id\nann,axe,axe,axe\nbob,shield,bow,shield\n";
    inputs.push(Input::new("shop.csv", shop));
    let (adoption, outcome) = checked(inputs);
    assert_eq!(problems(&outcome), [""; 0]);
    let fields = adoption.fields.unwrap();
    let of_shop = fields.lines().filter(|row| row.contains(",Shop,"));
    let targets = Vec::from_iter(of_shop.map(|row| row.split(',').nth(5).unwrap()));
    assert_eq!(targets, ["Kit0box", "Kit30box", "Kit20box"]);
}
