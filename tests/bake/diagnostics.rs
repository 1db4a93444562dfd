//! Every code as a designer sees it, and the rule that each problem is said once.

use enfilade_bake::{Code, Input, Outcome, files};
use rust_xlsxwriter::{Format, Formula};

use crate::parts::recalculated;
use crate::support::*;

fn changed(from: &str, to: &str) -> Outcome {
    archetypes(&enemies("", "").replace(from, to))
}

fn armed(weapons: &str) -> Outcome {
    sheets(&[("Archetypes", &enemies("|Weapon", "|assault_rifle")), ("Weapons", weapons)])
}

fn beside(name: &str, grid: &str) -> Outcome {
    sheets(&[("Archetypes", &enemies("", "")), (name, grid)])
}

/// An encounter of a rifleman who has a weapon, and 100 health.
fn tested(grid: &str) -> Outcome {
    sheets(&[
        ("Archetypes", &enemies("|Weapon", "|assault_rifle")),
        ("Weapons", WEAPONS),
        ("Fields", "Name|Type|Default\nhealth|number|100"),
        ("Encounters", grid),
    ])
}

fn example(code: Code) -> Outcome {
    let csv = |text: String| Input::new("enemies.csv", text.replace('|', ","));
    match code {
        Code::UnreadableFile => {
            run(Input::new("enemies.xlsx", "version https://git-lfs.github.com"))
        }
        Code::TooLarge => run(csv(format!("Name|Accuracy\n{}", "a\n".repeat(300_001)))),
        Code::InvalidSettings => with_settings("lenght_unit = \"cm\"", &[]),
        Code::NoArchetypes => sheets(&[("Budget", "Item|Cost\ncoffee|3"), ("Enemies", HEADER)]),
        Code::AmbiguousTable => beside("Sheet2", "Name|Inherits|Damage\nknife||3"),
        Code::MissingColumn => changed("|Accuracy", "|#Accuracy"),
        Code::DuplicateColumn => archetypes(&enemies("|accuracy", "|0.1")),
        Code::MisspelledColumn => changed("Accuracy", "Acuracy"),
        Code::ExtraCells => run(csv(enemies("", "").replace("0.33", "0,33"))),
        Code::MissingName => changed("rifleman", ""),
        Code::InvalidName => changed("rifleman", "rifle\u{1b}[2Jman"),
        Code::DuplicateName => {
            archetypes(&enemies("", &format!("\n{}", RIFLEMAN.replace("rifle", "Rifle "))))
        }
        Code::MissingValue => changed("0.33", ""),
        Code::InvalidValue => changed("|20|", "|about 20|"),
        Code::WrongUnit => changed("0.75", "3 m"),
        Code::AmbiguousUnit => changed("|20|", "|2000|"),
        Code::AmbiguousNumber => changed("|20|", "|1,250 cm|"),
        Code::DateValue => edited(|sheet| {
            sheet.write_with_format(1, 5, 46_025, &Format::new().set_num_format("d-mmm")).unwrap();
        }),
        Code::CellError => edited(|sheet| {
            sheet.write(1, 3, Formula::new("=1/0").set_result("#DIV/0!")).unwrap();
        }),
        Code::UncalculatedFormula => edited(|sheet| {
            sheet.write(1, 3, Formula::new("=NORM.INV(0.9,E2,0.1)")).unwrap();
        }),
        Code::OutOfRange => archetypes(&enemies(
            "",
            &format!("\n{}", SNIPER.replace("sniper", "狙撃手").replace("0.9", "90")),
        )),
        Code::UnknownReference => armed(&WEAPONS.replace("assault", "asault")),
        Code::InheritanceCycle => {
            archetypes(&enemies("|Inherits", &format!("|sniper\n{SNIPER}|rifleman")))
        }
        Code::ConflictingValues => sheets(&[
            ("Archetypes", &enemies("|TicketCost", "|2")),
            ("Difficulties", "Name|Tickets\neasy|fire:1"),
        ]),
        Code::Balance => tested("Name|Enemies|MinTimeToKill\nambush|rifleman:3|30"),
        Code::Unexportable => with_settings(
            "export = { to = \"unreal-csv\", folder = \"a\" }",
            &[csv(enemies("", "").replace("rifleman", "heavy gunner"))],
        ),
        Code::StaleOutput => {
            Vec::from_iter(files::verify("enemies.enf".as_ref(), b"").unwrap()).into()
        }
        Code::UnknownColumn => armed(&(WEAPONS.replace("Damage", "Damage|Bullets") + "|8")),
        Code::SkippedRow => changed("rifleman", "Infantry\nrifleman"),
        Code::StrayRow => archetypes(&format!("{SNIPER}\n{}", enemies("", ""))),
        Code::UnclearTotal => {
            archetypes(&enemies("", &format!("\n{}", SNIPER.replace("sniper", "Average"))))
        }
        Code::SkippedSheet => beside("Weapons", "Gun|Cone|Clip\nrifle|1|30"),
        Code::StruckThrough => edited(|sheet| {
            sheet
                .write_with_format(1, 0, "rifleman", &Format::new().set_font_strikethrough())
                .unwrap();
        }),
        Code::UnusedSetting => {
            with_settings("[sheets.Olde]\ntable = \"ignore\"", &[csv(enemies("", ""))])
        }
        Code::BurstExceedsMagazine => armed(&WEAPONS.replace("|30|", "|6|")),
        Code::AccuracyHasNoEffect => armed(&WEAPONS.replace("|1|", "|0|")),
        Code::NoEffect => archetypes(&enemies("|UnsettledSpread", "|4")),
        Code::IdleEnemy => beside("Difficulties", "Name|Tickets\neasy|fire:0"),
        Code::LongTrackingLag => changed("0.075", "0.75"),
        Code::RelativeValue => {
            armed(&(WEAPONS.replace("Damage", "Damage|Inherits") + "\nelite||||||x2|assault_rifle"))
        }
        Code::UnlikelyValue => armed(&WEAPONS.replace("|2|", "|500|")),
        Code::StrayUnit => changed("Name", "All distances in ft\nName"),
        Code::StrayMark => archetypes(&format!("#|{HEADER}\n1|{RIFLEMAN}\n#2|{SNIPER}")),
        Code::ShortLine => run(csv(enemies("|AimLead", &format!("|1\n{SNIPER}")))),
        Code::MissingTable => beside("Fields", "Name|Table|Type\nprice|Items|integer"),
        Code::GuessedTable => sheets(&[
            ("Archetypes", &enemies("", "")),
            ("Weapons", WEAPONS),
            ("Player Weapons", &WEAPONS.replace("assault_rifle", "railgun")),
        ]),
        Code::UnclearFormat => edited(|sheet| {
            sheet.write_with_format(1, 2, 20, &Format::new().set_num_format("0.00,")).unwrap();
        }),
        Code::StaleFormula => {
            run(recalculated(&[("Archetypes", &enemies("", "").replace("|20|", "|=B2*3→20|"))]))
        }
        Code::BlankLink => {
            run(recalculated(&[("Archetypes", &enemies("", "").replace("0.33", "=Z9→0"))]))
        }
        Code::UnplayableRecording => {
            crate::recordings::naming(b"a note of the playtest, and no recording".to_vec())
        }
        Code::ShortRecording => {
            let whole = crate::recordings::duel();
            crate::recordings::naming(whole[..whole.len() - 1].to_vec())
        }
        Code::TooClose => {
            tested("Name|Enemies|PlayerHeight|MinSurvival\nduel|rifleman@20m|none|0.33")
        }
        Code::ReferenceRifle => beside("Encounters", "Name|Enemies|MinTimeToKill\nduel|rifleman|2"),
        Code::Undecided => tested(
            "Name|Enemies|PlayerHealth|PlayerDamagePerSecond|MaxSurvival\nduel|rifleman|50000|0.1|0.5",
        ),
    }
}

#[test]
fn each_code_reads_as_its_snapshot() {
    for &code in Code::ALL {
        let outcome = example(code);
        let codes = Vec::from_iter(outcome.diagnostics.iter().map(|problem| problem.code));
        assert_eq!(codes, [code], "{:#?}", outcome.diagnostics);
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(code.name(), outcome.diagnostics[0].to_string());
        });
    }
}

#[test]
fn all_mistakes_come_at_once_in_reading_order() {
    let outcome = archetypes(&format!("{HEADER}\na|8.5|20|2|1|33|1|75\nb|1|far||3 m|1|1|0"));
    let expected = [
        "invalid-value Archetypes!B2",
        "out-of-range Archetypes!F2",
        "out-of-range Archetypes!H2",
        "invalid-value Archetypes!C3",
        "missing-value Archetypes!D3",
        "wrong-unit Archetypes!E3",
    ];
    assert_eq!(problems(&outcome), expected);
    assert_eq!(outcome.diagnostics[2].help.as_deref(), Some("did you mean 75 ms?"));
    assert!(outcome.baked.is_none());
}

#[test]
fn a_mistake_causes_no_others() {
    let cases = [
        // Those who name a broken weapon, or one whose name is lost, are not at fault.
        (armed(&WEAPONS.replace("600", "fast")), "invalid-value Weapons!D2"),
        (armed(&WEAPONS.replace("assault_rifle", "")), "missing-name Weapons!A2"),
        // Nor is a child for the values of a parent that is not there.
        (
            archetypes(&enemies("|Inherits", "\nb||||||||riflman")),
            "unknown-reference Archetypes!I3",
        ),
        // A refused maximum is compared with nothing.
        (
            archetypes(&enemies("|MinFireDistance", "|5").replace("|20|", "|-20|")),
            "out-of-range Archetypes!C2",
        ),
        (
            sheets(&[("Archetypes", HEADER), ("Encounters", "Name|Enemies\nambush|rifleman:3")]),
            "no-archetypes",
        ),
        (changed("Accuracy", "#REF!"), "cell-error Archetypes!F1"),
        (changed("Distance", "Distance (s)"), "wrong-unit Archetypes!C1"),
    ];
    for (outcome, expected) in cases {
        assert_eq!(problems(&outcome), [expected]);
    }
}

#[test]
fn rules_across_fields_stop_the_bake() {
    let attack = |headers: &str, cells: &str| {
        beside("Attacks", &(ATTACKS.replace("Cooldown", &format!("Cooldown|{headers}")) + cells))
    };
    let cases = [
        (archetypes(&enemies("|MinFireDistance", "|20")), "Archetypes!I2"),
        (archetypes(&enemies("|TicketCost", "|3")), "Archetypes!I2"),
        (changed("|9|", "|0|"), "Archetypes!B2"),
        (attack("Windup", "|1.5"), "Attacks!F2"),
        (attack("MinDistance", "|2"), "Attacks!F2"),
        (attack("TicketCost", "|3"), "Attacks!F2"),
    ];
    for (outcome, cell) in cases {
        assert_eq!(problems(&outcome), [format!("conflicting-values {cell}")]);
    }
}

#[test]
fn a_huge_cell_in_the_last_column_is_drawn_small() {
    let csv = format!("{0}{HEADER}\n{0}{RIFLEMAN}{1}", ",".repeat(70_000), "x".repeat(70_000));
    let outcome = run(Input::new("enemies.csv", csv.replace('|', ",")));
    assert_eq!(outcome.diagnostics.len(), 1);
    assert!(outcome.diagnostics[0].to_string().len() < 800);
}
