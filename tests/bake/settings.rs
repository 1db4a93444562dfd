//! `enfilade.toml`.

use enfilade_bake::{Input, Outcome, Settings};

use crate::support::*;

const GUNS: &str = "|Id|Name|Cone|Speed|RPM|Clip|Reload|Dmg||scratch\n\
                    |assault_rifle|AR-9|1|10000|600|30||8||5\n\n|old numbers|1|2|3";
const ADOPTED: &str = r#"ignore_columns = ["Na*"]
[units]
px = "0.03 m"
[sheets."guns.xlsx!Sheet1"]
table = "weapons"
key = "Id"
range = "B1:I2"
defaults = { reload_time = 2.000 }
[sheets."guns.xlsx!Sheet1".columns]
Cone = "spread"
Speed = "muzzle_velocity (px/s)"
RPM = "fire_rate"
Clip = "magazine_size"
Reload = "reload_time"
Dmg = "damage"
"#;

fn adopted(from: &str, to: &str) -> Outcome {
    let guns = Input::new("data/guns.xlsx", book([worksheet("Sheet1", GUNS)]).bytes);
    let archetypes = Input::new("enemies.csv", enemies("", "").replace("Name", "Enemy"));
    with_settings(&ADOPTED.replace(from, to), &[archetypes, guns])
}

fn csv(toml: &str, text: &str) -> Outcome {
    with_settings(toml, &[Input::new("enemies.csv", text)])
}

#[test]
fn a_teams_sheet_is_adopted_as_it_is() {
    let outcome = adopted("", "");
    assert_eq!(problems(&outcome), [""; 0]);
    assert_eq!(
        baked(outcome).bytes,
        baked(sheets(&[("Archetypes", &enemies("", "")), ("Weapons", WEAPONS)])).bytes
    );
}

#[test]
fn a_mistake_in_the_settings_is_one_problem_on_its_line() {
    for (from, to, expected) in [
        ("[units]", "[units", "invalid-settings line 2"),
        ("0.03 m", "0.03 furlongs", "invalid-settings line 3"),
        ("\"weapons\"", "\"wepons\"", "invalid-settings line 5"),
        ("\"Id\"", "\"Idd\"", "invalid-settings line 6"),
        ("B1:I2", "B1-I2", "invalid-settings line 7"),
        ("range", "output", "invalid-settings line 7"),
        ("2.000", "\"2 m\"", "wrong-unit line 8"),
        ("2.000", "2000", "out-of-range line 8"),
        ("reload_time = 2.000", "reload_time = 2, pelets = 1", "invalid-settings line 8"),
        ("Cone =", "Come =", "invalid-settings line 10"),
        ("\"spread\"", "\"cone_angle\"", "invalid-settings line 10"),
        ("ignore_columns = [\"Na*\"]", "allow = [\"out-of-range\"]", "invalid-settings line 1"),
        ("ignore_columns = [\"Na*\"]", "length_unit = 100", "invalid-settings line 1"),
    ] {
        let mut outcome = adopted(from, to);
        outcome.diagnostics.retain(|it| it.severity == enfilade_bake::Severity::Error);
        assert_eq!(problems(&outcome), [expected], "{to}");
    }
}

#[test]
fn a_setting_of_the_wrong_type_is_told_how_to_mend_it() {
    for (toml, line, words) in [
        ("inputs = 3", 1, "put it in quotes"),
        ("inputs = [\n\"a\",\n3]", 3, "put it in quotes"),
        ("inputs = [\n\"a\",\n\" \"]", 3, "fill it in"),
        ("\noutput = \"\"", 2, "fill it in"),
        ("output = [\"a.enf\"]", 1, "remove the brackets"),
        ("output = 2026-01-03", 1, "put it in quotes"),
        ("allow = [\n\"stray-unit\",\n\"stray-units\"]", 3, "did you mean stray-unit?"),
        ("\nunits = \"px\"", 2, "write a [section]"),
        ("[sheets]\nenemies = \"weapons\"", 2, "write a [section]"),
        ("\nimputs = \"a\"", 2, "did you mean inputs?"),
        ("[sheets.a]\nkey = \"Id\"\nskip_row = \"b\"", 3, "did you mean skip_rows?"),
        ("[sheets.a]\nzzz = 1", 2, "use table, key, range"),
        ("[sheets.a]\nallow = []", 2, "move it above"),
        ("[sheets.a]\ntable = []", 2, "name one table"),
        ("[sheets.a.defaults]\nb = 1\nc = [2]", 3, "write a number"),
        ("\n[[export]]\nto = \"unreal-csv\"", 2, "folder = "),
        ("[export]\nto = \"unreal-csv\"\nfoldr = \"a\"", 3, "did you mean folder?"),
        ("[export]\nfolder = \"a\"\nto = \"unreal-cvs\"", 3, "did you mean unreal-csv?"),
    ] {
        assert_says(csv(toml, &enemies("", "")), &format!("invalid-settings line {line}"), words);
    }
}

#[test]
fn the_schema_takes_the_settings_that_the_bake_takes() {
    let schema = serde_json::from_str(&Settings::json_schema()).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let manual = include_str!("../../docs/settings.md").split("```toml").skip(1);
    let sound = manual.filter_map(|rest| rest.split("```").next()).chain([
        ADOPTED,
        "inputs = \"a\"\nallow = \"stray-unit\"\n[export]\nto = \"unreal-csv\"\nfolder = \"b\"",
        "[sheets.a]\ntable = [\"archetypes\", \"weapons\"]\ndefaults = { b = 1, c = true }",
    ]);
    let wrong = [
        "input = []",
        "inputs = [1]",
        "allow = [\"out-of-range\"]",
        "sheets.a.skip = \"b\"",
        "export = [{ to = \"unreal-csv\" }]",
        "export = [{ to = \"godot\", folder = \"a\" }]",
    ];
    for (toml, is_sound) in sound.map(|it| (it, true)).chain(wrong.map(|it| (it, false))) {
        assert_eq!(Settings::parse("enfilade.toml", toml.as_bytes()).is_ok(), is_sound, "{toml}");
        assert_eq!(validator.is_valid(&toml::from_str(toml).unwrap()), is_sound, "{toml}");
    }
}

#[test]
fn length_unit_says_what_a_bare_length_means() {
    let centimetres = "length_unit = \"cm\"";
    assert_eq!(
        baked(csv(centimetres, &enemies("", "").replace("|20|", "|2000|"))).bytes,
        reference()
    );
    assert_eq!(
        baked(csv(centimetres, &enemies("", "").replace("|20|", "|20 m|"))).bytes,
        reference()
    );
    assert_eq!(problems(&csv(centimetres, &enemies("", ""))), ["ambiguous-unit enemies!C2"]);
    assert!(csv("length_unit = \"m\"", &enemies("", "").replace("|20|", "|2000|")).baked.is_some());
}

#[test]
fn warnings_can_be_allowed_and_sheets_ignored() {
    assert_eq!(
        problems(&csv("allow = \"long-tracking-lag\"", &enemies("", "").replace("0.075", "1"))),
        [""; 0]
    );
    let workbook = book(["Enemies", "Old"].map(|name| worksheet(name, &enemies("", ""))));
    assert_eq!(
        baked(with_settings("sheets.old.table = \"ignore\"", &[workbook])).bytes,
        reference()
    );
}

#[test]
fn a_renamed_header_keeps_its_unit() {
    for header in ["Range (cm)", "Range_cm"] {
        let toml = format!("sheets.enemies.columns = {{ \"{header}\" = \"max_fire_distance\" }}");
        let sheet = enemies("", "").replace("MaxFireDistance", header).replace("|20|", "|2000|");
        assert_eq!(baked(csv(&toml, &sheet)).bytes, reference());
    }
}

#[test]
fn a_default_is_held_to_the_same_units_as_a_cell() {
    let blank = enemies("", "").replace("|20|", "||");
    let with = |default: &str, sheet: &str| {
        csv(&format!("sheets.enemies.defaults.max_fire_distance = {default}"), sheet)
    };
    assert_eq!(baked(with("20", &blank)).bytes, reference());
    assert_eq!(problems(&with("2000", &blank)), ["ambiguous-unit line 1"]);
    assert_eq!(
        problems(&with("20", &blank.replace("Distance", "Distance (ft)"))),
        ["ambiguous-unit line 1"]
    );
}

#[test]
fn a_section_that_another_overrides_is_warned_of() {
    let toml =
        "sheets.enemies.defaults.aim_lead = 1\nsheets.\"enemies.csv!enemies\".key = \"Name\"";
    assert_eq!(problems(&csv(toml, &enemies("", ""))), ["unused-setting line 1"]);
}

#[test]
fn unreals_own_spellings_of_nothing_are_read_as_that() {
    let header = HEADER.replace("Name", "---");
    let dog = Input::new(
        "DT_Enemies.csv",
        format!(
            "{header}|Weapon|Attacks|FallbackTasks\ndog|0|0.000000|0|1|0|0.000000|0|None|(\"bite\")|"
        ),
    );
    let tables =
        baked(with_settings("length_unit = \"cm\"", &[dog, Input::new("attacks.csv", ATTACKS)]))
            .tables;
    let dog = tables.archetypes().by_name("dog").unwrap();
    assert_eq!((dog.max_fire_distance, dog.weapon, dog.fallback_tasks.len()), (None, None, 0));
}

#[test]
fn rows_are_skipped_by_name_and_the_summary_says_which() {
    let toml = "sheets.enemies.skip_rows = [\"Draft\", \"test_*\"]";
    let junk = "\ndraft|?\nTest 2|1|2|3|4|5|6|7|8|9\ntest_bare";
    let outcome = csv(toml, &enemies("", junk));
    assert_eq!(problems(&outcome), [""; 0]);
    let said = "\"draft\", \"Test 2\" and \"test_bare\", as skip_rows says";
    assert!(outcome.summary.skipped[0].ends_with(said), "{:?}", outcome.summary.skipped);
    assert_eq!(baked(outcome).bytes, reference());

    let testudo = enemies("", "").replace("rifleman", "testudo");
    assert!(baked(csv(toml, &testudo)).tables.archetypes().by_name("testudo").is_some());
}

#[test]
fn a_reference_to_a_skipped_row_says_so_once() {
    let sheet = enemies("|Inherits", "|\ntest_a|1|||||||\nb||||||||test_a\nc||||||||test_a");
    let outcome = csv("sheets.enemies.skip_rows = \"test_*\"", &sheet);
    assert_says(outcome, "unknown-reference enemies!I4", "take \"test_*\" out of skip_rows");
}

#[test]
fn numbered_rows_cannot_be_skipped_by_name() {
    let fields = worksheet("Fields", "Name|Table|Type\ndelay|Waves|number");
    let workbook = book([fields, worksheet("Waves", "Delay\n1\n2")]);
    let outcome = with_settings("sheets.waves.skip_rows = [\"1\"]", &[workbook]);
    assert_says(outcome, "invalid-settings line 1", "no column of names");
}

#[test]
fn a_time_in_fire_rate_is_the_time_between_shots() {
    let with = |header: &str, cell: &str, rename: bool| {
        let rename = if rename {
            format!("sheets.weapons.columns.\"{header}\" = \"fire_rate\"")
        } else {
            String::new()
        };
        let weapons = WEAPONS.replace("FireRate", header).replace("600", cell);
        let inputs =
            [Input::new("enemies.csv", enemies("", "")), Input::new("weapons.csv", weapons)];
        with_settings(&format!("units.tick = \"20 ms\"\n{rename}"), &inputs)
    };
    let expected = baked(with("FireRate", "600", false)).bytes;
    for (header, cell, rename) in [
        ("FireRate", "0.1 s", false),
        ("FireRate", "100ms", false),
        ("FireRate", "5 tick", false),
        ("FireRate (s)", "0.1", false),
        ("fire_rate_ms", "100", false),
        ("FireRate (ms)", "600 rpm", false),
        ("Delay (ms)", "100", true),
        // These are rates, though they end in a unit of time.
        ("FireRate/s", "10", false),
        ("Shots per second", "10", true),
        ("Shots a second", "10", true),
        ("Rate (shots / s)", "10", true),
    ] {
        let outcome = with(header, cell, rename);
        assert_eq!(problems(&outcome), [""; 0], "{header}");
        assert_eq!(baked(outcome).bytes, expected, "{header} {cell}");
    }
    assert_says(with("FireRate", "0 s", false), "out-of-range weapons!D2", "above 0");
    assert_says(with("FireRate", "600 min", false), "wrong-unit weapons!D2", "rpm");
    assert_says(with("FireRate (min)", "600", false), "wrong-unit weapons!D1", "rpm");
}
