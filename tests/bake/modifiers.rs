//! The Modifiers table, the scales of the team's own fields, and teams that had that name first.

use enfilade_bake::{Baked, ExportFormat, Input, Outcome};
use enfilade_export::export;
use enfilade_runtime::tables::Value;
use serde_json::json;

use crate::adopting::{as_json, checked, workbook};
use crate::support::*;

const NONE: [&str; 0] = [];
const FIELDS: &str =
    "Name|Type|Min|Max|Default\narmour|number|||2.5\nhealth|integer|10|300|100\nicon|text|||x";

/// A rifleman with some modifiers, a health, an armour and an icon.
fn project(listed: &str, others: &[(&str, &str)]) -> Outcome {
    let grid = enemies("|Modifiers", &format!("|{listed}"));
    sheets(&[&[("Archetypes", &*grid), ("Fields", FIELDS)], others].concat())
}

fn exported(baked: &Baked) -> Vec<(String, String)> {
    let files = [ExportFormat::UnrealCsv, ExportFormat::UnrealHeader]
        .into_iter()
        .flat_map(|format| export(baked, format).unwrap());
    files.filter(|file| !file.is_idle).map(|file| (file.name, file.text)).collect()
}

#[track_caller]
fn assert_reads_back(first: &Baked) {
    let files = exported(first).into_iter().filter(|(name, _)| name.ends_with(".csv"));
    let files = Vec::from_iter(files.map(|(name, text)| Input::new(name, text)));
    let second = with_settings("length_unit = \"cm\"", &files);
    assert_eq!(problems(&second), NONE);
    assert!(baked(second).bytes == first.bytes);
}

#[test]
fn the_game_gets_the_product_of_all_scales() {
    let modifiers = "Name|Inherits|Duration|AccuracyScale|Health scale (%)\n\
                     elite|||2|150\nflinch|elite|400 ms|25%\nAverage";
    let hard = ("Difficulties", "Name|HealthScale|ArmourScale\nhard|1.11|2");
    let outcome = project("elite", &[("Modifiers", modifiers), hard]);
    assert_eq!(problems(&outcome), NONE);
    let baked = baked(outcome);
    let tables = &baked.tables;
    assert_eq!(tables.modifiers().by_name("flinch").unwrap().duration, Some(0.4));
    assert_eq!(tables.modifiers().by_name("average").unwrap().accuracy_scale, 1.0);
    let (id, hard) = (tables.archetypes().find("rifleman"), tables.difficulties().find("hard"));
    let added = [tables.modifiers().find("flinch").unwrap()];
    let enemy = tables.scaled(id.unwrap(), hard, &added).unwrap();
    assert_eq!(enemy.scales().accuracy_scale, 0.5);
    assert_eq!(enemy.custom_by_name("health"), Some(Value::Integer(250)));
    assert_eq!(enemy.custom_by_name("armour"), Some(Value::Number(5.0)));
    assert_reads_back(&baked);
    let schema = serde_json::from_str(&baked.json_schema(None)).unwrap();
    jsonschema::validate(&schema, &as_json(baked.into())).unwrap();
}

#[test]
fn a_scale_that_no_row_uses_is_not_baked_or_exported() {
    let [without, blank, one] = ["\nhard|2", "|HealthScale\nhard|2", "|HealthScale\nhard|2|100%"]
        .map(|rest| baked(project("", &[("Difficulties", &format!("Name|DamageScale{rest}"))])));
    assert!(without.bytes == blank.bytes && without.bytes == one.bytes);
    for (name, text) in exported(&one) {
        assert!(
            name != "Modifiers.csv" && !text.contains("ealthScale") && !text.contains("h_scale")
        );
    }
    assert!(as_json(one.into())["difficulties"]["hard"].get("custom").is_none());
}

#[test]
fn a_scale_is_held_to_the_ranges_of_the_built_in_ones() {
    let scaled = |text: &str| project("", &[("Modifiers", &format!("Name|ArmourScale\nx|{text}"))]);
    assert_says(scaled("150"), "out-of-range Modifiers!B2", "did you mean 150%?");
    assert_says(scaled("50"), "unlikely-value Modifiers!B2", "did you mean 50%?");
    assert_eq!(problems(&scaled("50x")), NONE);
}

#[test]
fn a_scale_of_nothing_says_why() {
    for table in ["Modifiers", "Difficulties"] {
        for (header, words) in [
            ("IconScale", "icon is neither"),
            ("Shield scale (%)", "declare \"Shield\" in Fields"),
            ("SightGraceScale", "the built-in sight_grace has no scale"),
        ] {
            let outcome = project("", &[(table, &format!("Name|DamageScale|{header}\nx|1|2"))]);
            assert_says(outcome, &format!("unknown-column {table}!C1"), words);
        }
    }
    let slip = project("", &[("Modifiers", "Name|HelthScale\nelite|2")]);
    assert_says(slip, "misspelled-column Modifiers!B1", "did you mean HealthScale?");
}

#[test]
fn a_scale_that_takes_a_field_out_of_its_range_is_an_error() {
    let scaled = |listed, elite: &str, hard: &str| {
        let [elite, hard] = [("elite", elite), ("hard", hard)]
            .map(|(row, by)| format!("Name|HealthScale\n{row}|{by}"));
        project(listed, &[("Modifiers", &elite), ("Difficulties", &hard)])
    };
    assert_eq!(problems(&scaled("elite", "2", "1.502")), NONE);
    assert_eq!(problems(&scaled("", "4", "3")), NONE);
    assert_says(scaled("elite", "4", "2"), "out-of-range Modifiers!B2", "rifleman's health 400");
    assert_says(scaled("elite", "2", "2"), "out-of-range Difficulties!B2", "together with elite");
    assert_says(scaled("", "1", "5%"), "out-of-range Difficulties!B2", "Fields!C3");

    let ally = sheets(&[
        ("Archetypes", &enemies("|IgnoresDifficulty", "|yes")),
        ("Fields", FIELDS),
        ("Difficulties", "Name|HealthScale\nhard|4"),
    ]);
    assert_eq!(problems(&ally), NONE);
}

#[test]
fn a_scale_that_is_declared_or_built_in_stands() {
    let outcome = sheets(&[
        ("Archetypes", &enemies("|Health|Damage", "|100|10")),
        ("Difficulties", "Name|HealthScale|DamageScale\nhard|200|2"),
        (
            "Fields",
            "Name|Table|Type|Max\nhealth||integer\ndamage||number|15\nhealth_scale|Difficulties|integer",
        ),
    ]);
    // It baked before such a scale reached the team's fields, so it is only a warning.
    assert_eq!(problems(&outcome), ["out-of-range Difficulties!C2"]);
    assert_eq!(as_json(outcome)["difficulties"]["hard"]["custom"], json!({"health_scale": 200}));
}

#[test]
fn a_modifier_that_ends_cannot_be_one_for_good() {
    let outcome = project("elite, flinch", &[("Modifiers", "Name|Duration\nelite\nflinch|0.4")]);
    assert_says(outcome, "conflicting-values Archetypes!I2", "flinch lasts only 0.4 s");
}

#[test]
fn a_scale_of_what_nothing_has_is_warned_of() {
    for (header, words) in [("WindupScale", "has a windup"), ("MercyDamageScale", "no pool")] {
        let outcome = project("", &[("Modifiers", &format!("Name|{header}\nelite|2"))]);
        assert_says(outcome, "no-effect Modifiers!B2", words);
    }
}

#[test]
fn a_table_of_the_teams_own_keeps_the_name() {
    for title in ["Modifiers", "Modifier"] {
        let fields = format!(
            "Name|Table|Type|RefersTo\nduration|{title}|text\nperk|Archetypes|reference|{title}"
        );
        let outcome = sheets(&[
            ("Archetypes", &enemies("|Perk|Modifiers", "|burning|elite")),
            (title, "Name|Duration\nburning|3 turns"),
            ("Enemy Modifiers", "Name|AccuracyScale\nelite|2"),
            ("Fields", &fields),
        ]);
        assert_eq!(problems(&outcome), NONE);
        let baked = baked(outcome);
        assert!(baked.tables.own(title).unwrap().find("burning").is_some());
        assert_eq!(baked.tables.modifiers().by_name("elite").unwrap().accuracy_scale, 2.0);
        let files = exported(&baked);
        let header = &files.last().unwrap().1;
        for name in [title, "EnemyModifiers"] {
            assert_eq!(files.iter().filter(|(own, _)| *own == format!("{name}.csv")).count(), 1);
        }
        for name in [title, "EnemyModifier"] {
            assert_eq!(header.matches(&format!("struct FEnfilade{name}Row ")).count(), 1);
        }
        assert_reads_back(&baked);
        let schema = serde_json::from_str(&baked.json_schema(None)).unwrap();
        let dump = as_json(baked.into());
        jsonschema::validate(&schema, &dump).unwrap();
        assert_eq!(dump["custom"][title.to_lowercase()]["burning"]["duration"], "3 turns");
        assert_eq!(dump["archetypes"]["rifleman"]["custom"]["perk"], "burning");
    }
}

#[test]
fn a_field_of_the_teams_own_can_refer_to_the_built_in_table() {
    let outcome = sheets(&[
        ("Archetypes", &enemies("|OnHit", "|flinch")),
        ("Modifiers", "Name|Duration\nflinch|1"),
        ("Fields", "Name|Type|RefersTo\non_hit|reference|modifier"),
    ]);
    assert_eq!(as_json(outcome)["archetypes"]["rifleman"]["custom"]["on_hit"], "flinch");
}

#[test]
fn a_scratch_sheet_of_that_name_does_not_stop_the_bake() {
    let beside = |name, grid| sheets(&[("Archetypes", &enemies("", "")), (name, grid)]);
    for grid in ["Idea|Effect\nburn|ouch", "Name|Effect|Duration\nburn|ouch|3 turns\nburn|x|y"] {
        for name in ["Modifiers", "Modifers", "Modifiers (2)", "Modifier ideas", "Modified"] {
            let outcome = beside(name, grid);
            assert_eq!(problems(&outcome), NONE, "{name}");
            assert!(baked(outcome).bytes == reference());
        }
    }
    for grid in ["Stuns\n\nName|Duration|Notes\nstun|2|ouch", "Name|stun\nDuration|2"] {
        assert!(baked(beside("Modifiers", grid)).tables.modifiers().find("stun").is_some());
    }
    let slip = beside("Modifers", "Name|AccuracyScale\nelite|2");
    assert!(slip.baked.is_some());
    assert_says(slip, "skipped-sheet", "name it Modifiers");
}

#[test]
fn headers_alone_still_mean_difficulties() {
    let grid = "Name|AccuracyScale|DamageScale\neasy|0.5|0.5\nhard|2|2";
    let [named, unnamed, misnamed] = ["Difficulties", "Sheet2", "Modifiers"]
        .map(|name| baked(project("", &[(name, grid)])).bytes);
    assert!(named == unnamed && named == misnamed);
    let scratch = project("", &[("Sheet2", "Name|HealthScale|ArmourScale\nwave 1|1|2")]);
    assert!(baked(scratch).bytes == baked(project("", &[])).bytes);
}

#[test]
fn adopting_tells_our_modifiers_from_the_teams() {
    let adopted = |modifiers| {
        let grid = enemies("|Health|Modifiers", "|100|elite");
        let (adoption, outcome) =
            checked(vec![workbook(&[("Archetypes", &grid), ("Modifiers", modifiers)])]);
        assert_eq!(problems(&outcome), NONE, "{}", adoption.settings);
        assert_eq!(adoption.remarks, NONE);
        as_json(outcome)
    };
    let ours = adopted("Name|AccuracyScale|HealthScale\nelite|2|1.5");
    assert_eq!(ours["modifiers"]["elite"]["custom"]["health_scale"], 1.5);
    assert_eq!(ours["archetypes"]["rifleman"]["modifiers"], json!(["elite"]));
    let theirs = adopted("Name|DamageScale|Cost\nelite|2|7");
    assert_eq!(theirs["custom"]["modifiers"]["elite"], json!({"damage_scale": 2, "cost": 7}));
    assert_eq!(theirs["archetypes"]["rifleman"]["custom"]["modifiers"], "elite");
}
