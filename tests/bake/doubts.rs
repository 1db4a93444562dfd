//! Doubt stops the bake, `allow` waives it, and an ordinary sheet raises none.

use enfilade_bake::{Class, Code, Input, Options, Outcome};
use enfilade_tools::what_if::OpenProject;
use rust_xlsxwriter::Format;

use crate::parts::recalculated;
use crate::support::*;

/// Each diagnostic's severity and code. There are tables exactly if none is an error.
#[track_caller]
fn said(outcome: &Outcome) -> String {
    let all = outcome.diagnostics.iter().map(|it| format!("{} {}", it.severity, it.code));
    let all = Vec::from_iter(all).join(", ");
    assert_eq!(outcome.baked.is_none(), all.contains("error "), "{all}");
    all
}

fn csv(name: &str, grid: &str) -> Input {
    Input::new(format!("{name}.csv"), grid.replace('|', ","))
}

fn items(toml: &str, grid: &str) -> Outcome {
    let fields = "Name|Table|Type\na|Items|number\nb|Items|number\nc|Items|number";
    with_settings(toml, &[csv("Fields", fields), csv("Items", &format!("Name|A|B|C\n{grid}"))])
}

#[test]
fn only_doubts_and_warnings_can_be_allowed() {
    let doubts =
        Code::ALL.iter().filter(|code| code.class() == Class::Doubt).map(|code| code.name());
    let expected = "stray-row unclear-total skipped-sheet struck-through unlikely-value stray-unit \
                    stray-mark short-line guessed-table missing-table unclear-format stale-formula blank-link \
                    reference-rifle";
    assert_eq!(Vec::from_iter(doubts).join(" "), expected);
    for code in Code::ALL {
        let outcome =
            with_settings(&format!("allow = \"{code}\""), &[csv("enemies", &enemies("", ""))]);
        assert_eq!(outcome.baked.is_some(), code.class() != Class::Error, "{code}");
    }
}

#[test]
fn a_waived_doubt_stops_neither_the_bake_nor_later_checks() {
    let marked = csv("enemies", &format!("#|{HEADER}\n1|{RIFLEMAN}\n#2|{SNIPER}"));
    assert_eq!(said(&run(marked.clone())), "error stray-mark");
    let allow = "allow = \"stray-mark\"";
    assert_eq!(
        baked(with_settings(allow, std::slice::from_ref(&marked))).tables.archetypes().len(),
        2
    );

    let exported = format!("{allow}\nexport = {{ to = \"unreal-csv\", folder = \"a\" }}");
    let spaced = String::from_utf8(marked.bytes).unwrap().replace("sniper", "a sniper");
    assert_eq!(said(&with_settings(&exported, &[csv("enemies", &spaced)])), "error unexportable");
}

#[test]
fn a_number_that_is_only_tried_may_be_unlikely() {
    let project =
        OpenProject::open(&[csv("enemies", &enemies("", ""))], &Options::default()).unwrap();
    let address = project.address("rifleman.min_time_between_bursts").unwrap();
    assert_eq!(said(&project.bake(&[(&address, "500")])), "warning unlikely-value");
}

#[test]
fn a_total_is_skipped_only_if_it_is_certain() {
    for (grid, expected) in [
        ("x|1|2|3\ny|2|4|6\nTotal|3|6|9", "warning skipped-row"),
        ("x|1|2|3\ny|2|4|7\nAverage|1.5|3|5", "warning skipped-row"),
        ("x|1|2|3\nName|A|B|C\ny|3|4|7\nAverage|2|3|5", "warning skipped-row"),
        ("x|1|2|3\ny|2|4|6\nTotal|70|80|90", "warning skipped-row"),
        ("x|1|2|3\ny|2|4|6\n|3|6|9", "warning skipped-row"),
        ("x|1|2|3\ny|2|4|6\ngold|3|6|9", "error unclear-total"),
        ("x|-1|9|3\ny|-2|-4|-6\nKokku|-3|5|-3", "error unclear-total"),
        ("x|1|2|3\ny|2|4|6\nMean|70|80|90", "error unclear-total"),
        ("x|1|2|3\ngold|3|6|9\ny|2|4|6", ""),
    ] {
        assert_eq!(said(&items("", grid)), expected, "{grid}");
    }
    let fields = "Name|Table|Type\nTotal|Items|list of number";
    let declared = sheets(&[("Fields", fields), ("Items", "Name|Total\nx|1")]);
    assert_eq!(said(&declared), "");
    let allowed = items("allow = \"unclear-total\"", "x|1|2|3\ny|2|4|6\ngold|3|6|9");
    assert_eq!(baked(allowed).tables.own("items").unwrap().len(), 3);
}

#[test]
fn a_line_above_the_header_is_in_doubt_only_if_it_could_be_a_row() {
    for (above, expected) in [
        (SNIPER, "error stray-row"),
        ("Global scale|1.5", "warning skipped-row"),
        ("Max|9|80|4|1.5|0.9", "warning skipped-row"),
        ("1|2|3|4|5|6|7|8", ""),
        ("Enemies|1st pass", ""),
        ("#sniper|1|80|4|1.5|0.9", ""),
    ] {
        assert_eq!(
            said(&archetypes(&format!("{above}\n{}", enemies("", "")))),
            expected,
            "{above}"
        );
    }
    let unfinished = format!("{HEADER}\nsniper{}\n{RIFLEMAN}", "|n/a".repeat(7));
    assert_eq!(problems(&archetypes(&unfinished))[0], "invalid-value Archetypes!B2");
}

#[test]
fn a_short_line_is_in_doubt_only_if_its_values_could_have_moved() {
    let with = |header: &str, ends: &[&str]| {
        let row = |(at, end): (usize, &&str)| format!("\n{at}{RIFLEMAN}{end}");
        let rows = String::from_iter(ends.iter().enumerate().map(row));
        said(&run(csv("enemies", &format!("{HEADER}|{header}{rows}"))))
    };
    assert_eq!(with("AimLead", &["|1", "|1", ""]), "error short-line");
    assert_eq!(with("FallbackTasks", &["|hide", "|taunt", ""]), "");
    assert_eq!(with("AimLead", &["|1", "", "|1", "", "|1", "", "|1", "|1"]), "");
}

#[test]
fn a_word_is_in_doubt_only_if_it_may_be_meant_as_a_unit() {
    for (title, expected) in [
        ("All distances in ft", "error stray-unit"),
        ("Written by Ana from the ft", "warning stray-unit"),
    ] {
        assert_eq!(said(&archetypes(&format!("{title}\n{}", enemies("", "")))), expected);
    }
    let own = |header: &str, format: &str| {
        let mut sheet = worksheet("Archetypes", &enemies(&format!("|{header}"), ""));
        sheet.write_with_format(1, 8, 50, &Format::new().set_num_format(format)).unwrap();
        said(&run(book([sheet, worksheet("Fields", "Name|Type\nhealth|number")])))
    };
    assert_eq!(own("Health (hearts)", "0"), "warning stray-unit");
    assert_eq!(own("Health (in millions)", "0"), "error stray-unit");
    assert_eq!(own("Health", "0 \"pts\""), "warning unclear-format");
    assert_eq!(own("Health", "0 \"thousand\""), "error unclear-format");
}

#[test]
fn a_unit_is_not_dropped_or_carried_down_unremarked() {
    let in_feet = HEADER.replace("Distance", "Distance (ft)");
    let dropped = archetypes(&format!("{in_feet}\n{RIFLEMAN}\n{HEADER}\n{SNIPER}"));
    assert_says(dropped, "stray-unit Archetypes!C3", "has a unit at C1");
    let carried = archetypes(&format!("{HEADER}\n||ft\n{RIFLEMAN}\n{HEADER}\n{SNIPER}"));
    assert!(carried.summary.to_string().contains("max_fire_distance keeps its unit from C1"));
}

#[test]
fn what_does_not_reach_the_game_raises_no_doubt() {
    let struck = Format::new().set_font_strikethrough();
    let mut sheet = worksheet("Archetypes", &enemies("|AimLead|Notes|Load", "|||1"));
    let mut fields = worksheet("Fields", "Name|Type|Help\nload|number");
    for (line, column, text) in [(1, 8, "-"), (1, 9, "too weak"), (2, 0, "_old")] {
        sheet.write_with_format(line, column, text, &struck).unwrap();
    }
    fields.write_with_format(1, 2, "what it carries", &struck).unwrap();
    assert_eq!(said(&run(book([sheet, fields]))), "");

    let linked = |default: &str| {
        let fields = format!("Name|Type|Default\nload|number|{default}");
        said(&run(recalculated(&[
            ("Archetypes", &enemies("|Load", "|=Z9→0")),
            ("Fields", &fields),
        ])))
    };
    assert_eq!([linked("0"), linked("1")], ["", "error blank-link"]);
}

#[test]
fn a_sheet_is_in_doubt_only_if_it_nearly_has_a_tables_name() {
    for (name, grid, expected) in [
        ("Tikets", "Name|Tickets\nfire|5", "error skipped-sheet"),
        ("Items (2)", "Name|Price\naxe|5", "error skipped-sheet"),
        ("Weapon ideas", "Name|Spread\nlaser|0", "warning skipped-sheet"),
        ("Item ideas", "Name|Price\naxe|5", ""),
    ] {
        let fields = "Name|Table|Type\nprice|Items|number";
        let outcome = sheets(&[("Fields", fields), ("Items", "Name|Price\nsaw|1"), (name, grid)]);
        assert_eq!(said(&outcome), expected, "{name}");
    }
}

#[test]
fn two_tables_that_tie_are_both_read_or_refused() {
    let beside = |second: &str| {
        let grid = format!("Name|Spread|Pellets\n_gun|1|1\n\n{second}");
        said(&sheets(&[("Archetypes", &enemies("", "")), ("Sheet2", &grid)]))
    };
    assert_eq!(beside("Name|Windup|Cooldown\n_bite|1|1"), "");
    assert_eq!(beside("Move|Windup|Cooldown|Duration\n_bite|1|1|2"), "error ambiguous-table");
}
