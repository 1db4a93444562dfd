//! Where and how a table sits in its sheet.

use rust_xlsxwriter::Format;

use crate::support::*;

#[track_caller]
fn assert_is_the_rifleman(grid: &str, warnings: &[&str]) {
    let outcome = archetypes(grid);
    assert_eq!(problems(&outcome), warnings, "{grid}");
    assert_eq!(baked(outcome).bytes, reference(), "{grid}");
}

#[test]
fn what_stands_round_a_table_is_passed_over() {
    for grid in [
        format!("Enemies\nGlobal scale|1.5\n\n||{HEADER}\n\n||{RIFLEMAN}\n|| "),
        format!("Name|Bursts||||Accuracy\n{HEADER}\n{RIFLEMAN}"),
        format!(
            "{HEADER}|Notes|# dps|// old\n{RIFLEMAN}|ok|#DIV/0!|3\n#flamer|99|?\n||||||||a thought"
        ),
        format!("{HEADER}\n|-|-|-|-|-|-|-\n{RIFLEMAN}"),
        format!("#|{HEADER}\n1|{RIFLEMAN}\n2"),
        format!("{HEADER}\nstring|int|float|float|float|float|float|float\n{RIFLEMAN}"),
        format!("{HEADER}\n{RIFLEMAN}||||scratch far off"),
    ] {
        assert_is_the_rifleman(&grid, &[]);
        assert_is_the_rifleman(&transposed(&grid), &[]);
    }
}

#[test]
fn rows_that_are_not_baked_are_warned_of() {
    let words = "Name|Shots|Furthest shot|Pause|Reaction|Accuracy|Bullet speed|Delay";
    assert_is_the_rifleman(
        &format!("{HEADER}\n{words}\n{RIFLEMAN}"),
        &["skipped-row Archetypes!A2"],
    );
    assert_is_the_rifleman(
        &format!("{HEADER}\n{RIFLEMAN}\nTotal:|9|20\n* a footnote"),
        &["skipped-row Archetypes!A3", "skipped-row Archetypes!A4"],
    );
    assert_is_the_rifleman(
        &format!("sniper|1\n{HEADER}\n{RIFLEMAN}"),
        &["skipped-row Archetypes!A1"],
    );
}

#[test]
fn rows_that_only_look_like_furniture_are_data() {
    let average = RIFLEMAN.replace("rifleman", "Average");
    assert_eq!(
        baked(archetypes(&format!("{HEADER}\n{average}\n{RIFLEMAN}"))).tables.archetypes().len(),
        2
    );
    let outcome = sheets(&[
        ("Archetypes", &enemies("", "")),
        ("Difficulties", "Name|DamageScale\nnormal\nAverage|2"),
    ]);
    assert_eq!(baked(outcome).tables.difficulties().len(), 2);
    let prose =
        format!("{HEADER}|Inherits\nelite|many|far|short|quick|high|||rifleman\n{RIFLEMAN}");
    assert_eq!(problems(&archetypes(&prose)).len(), 5);
}

#[test]
fn a_row_of_units_holds_under_a_repeated_header() {
    let grid =
        format!("{HEADER}\n|-|(cm)|s|ms|%|x|ms\n_t|1\n{HEADER}\nrifleman|9|2000|2|750|33|0.5|75");
    assert_is_the_rifleman(&grid, &[]);
    let disagreeing = grid.replacen("Distance", "Distance (m)", 1);
    assert_eq!(problems(&archetypes(&disagreeing))[0], "wrong-unit Archetypes!C2");
}

#[test]
fn a_repeated_header_may_change_the_order_or_the_table() {
    let grid =
        format!("{}\nAccuracy|Name|Inherits\n0.5|veteran|rifleman\n\n{WEAPONS}", enemies("", ""));
    let tables = baked(sheets(&[("Sheet1", &grid)])).tables;
    assert_eq!(tables.archetypes().by_name("veteran").unwrap().accuracy, Some(0.5));
    assert_eq!(tables.weapons().len(), 1);
}

#[test]
fn the_names_are_found_under_any_usual_header() {
    for key in ["ID", "Row Name", "Enemy", "archetype", "Who", ""] {
        assert_is_the_rifleman(&enemies("", "").replace("Name", key), &[]);
    }
    assert!(
        archetypes(&enemies("", "").replace("Name", "Who"))
            .summary
            .to_string()
            .contains("column A holds the names")
    );
    let nameless = enemies("", "").replace("Name|", "").replace("rifleman|", "");
    assert_eq!(problems(&archetypes(&nameless)), ["missing-column"]);
}

#[test]
fn columns_that_are_not_read_are_warned_of() {
    assert_is_the_rifleman(
        &enemies("|Accuracy (old)|# of pellets", "|0.1|3"),
        &["unknown-column Archetypes!I1"],
    );
    assert_is_the_rifleman(&enemies("", "|0.1"), &["unknown-column Archetypes!I1"]);
}

#[test]
fn a_transposed_tables_problems_have_their_real_cells() {
    let grid = transposed(&enemies("", &format!("\n{}", SNIPER.replace("0.9", "90"))));
    assert_eq!(problems(&sheets(&[("Sheet1", &grid)])), ["out-of-range Sheet1!C6"]);
}

#[test]
fn merged_cells_fill_values_but_titles_stay_titles() {
    let mut sheet =
        worksheet("Archetypes", &format!("{HEADER}\n\n{RIFLEMAN}\n{}", SNIPER.replace("0.8", "")));
    sheet.merge_range(1, 0, 1, 7, "Infantry", &Format::new()).unwrap();
    sheet.merge_range(2, 6, 3, 6, "0.5", &Format::new()).unwrap();
    sheet.write(1_048_575, 16_383, " ").unwrap().set_row_hidden(3).unwrap();
    let outcome = run(book([sheet]));
    assert_eq!(problems(&outcome), ["skipped-row Archetypes!A2"]);
    let tables = baked(outcome).tables;
    assert_eq!(
        tables.archetypes().by_name("sniper").unwrap().muzzle_velocity_multiplier,
        Some(0.5)
    );
}

#[test]
fn centimetres_are_refused_once_a_sheet() {
    let grid = format!("{HEADER}|MinFireDistance\n{RIFLEMAN}|500\n{SNIPER}|1500")
        .replace("|20|", "|2000|")
        .replace("|80|", "|80000|");
    let outcome = archetypes(&grid);
    assert_eq!(problems(&outcome), ["ambiguous-unit Archetypes!C2"]);
    assert!(
        outcome.diagnostics[0]
            .help
            .as_ref()
            .unwrap()
            .contains("MaxFireDistance (cm) and MinFireDistance (cm)")
    );
    assert_eq!(
        problems(&archetypes(&enemies("", "").replace("Name", "---"))),
        ["ambiguous-unit Archetypes!C2"]
    );
}

#[test]
fn units_are_found_wherever_they_stand_by_the_header() {
    let in_cm = RIFLEMAN.replace("|20|", "|2000|");
    for (grid, warnings) in [
        (format!("{HEADER}\nstring|int|float (cm)|float (s)|float|float|float|float\n{in_cm}"), 0),
        (format!("{HEADER}\n#units||cm\n{in_cm}"), 0),
        (format!("||cm|s\n{HEADER}\n{in_cm}"), 0),
        (format!("{HEADER}\n|Shots fired|Reach [cm]|Pause|Reaction|Aim|Speed|Delay\n{in_cm}"), 1),
    ] {
        assert_is_the_rifleman(&grid, &["skipped-row Archetypes!A2"][..warnings]);
    }
    let mut sheet = worksheet("Archetypes", &format!("{HEADER}\n||cm\n{in_cm}"));
    for (column, header) in [(0, "Name"), (5, "Accuracy")] {
        sheet.merge_range(0, column, 1, column, header, &Format::new()).unwrap();
    }
    assert_eq!(baked(run(book([sheet]))).bytes, reference());
}

#[test]
fn a_header_merged_over_two_columns_of_values_is_there_twice() {
    let with = |cells: &str| {
        let mut sheet = worksheet("Archetypes", &enemies("", cells));
        sheet.merge_range(0, 8, 0, 9, "FallbackTasks", &Format::new()).unwrap();
        problems(&run(book([sheet])))
    };
    assert_eq!(
        (with("|hide|taunt"), with("|hide")),
        (vec!["duplicate-column Archetypes!J1".into()], vec![])
    );
}

#[test]
fn a_wrong_first_value_of_a_narrow_table_is_no_description() {
    for (name, grid) in
        [("Tickets", "Name|Tickets\nfire|three"), ("Difficulties", "Name|DamageScale\neasy|x")]
    {
        let outcome = sheets(&[("Archetypes", &enemies("", "")), (name, grid)]);
        assert_eq!(problems(&outcome), [format!("invalid-value {name}!B2")]);
    }
}

#[test]
fn a_sheet_of_variants_is_never_dropped_in_silence() {
    let outcome = sheets(&[
        ("Archetypes", &enemies("", "")),
        ("Bosses", "Name|Inherits|Acuracy\nboss|rifleman|1"),
    ]);
    assert_eq!(problems(&outcome), ["skipped-sheet"]);
    let above = format!("boss|||||0.9|||rifleman\n{}", enemies("|Inherits", ""));
    assert_eq!(problems(&archetypes(&above)), ["stray-row Archetypes!A1"]);
}

#[test]
fn headers_and_data_are_not_taken_for_each_other() {
    let named_like_headers = format!(
        "{HEADER}|Inherits|Weapon\n{}\nb||||||||enemy|weapon",
        RIFLEMAN.replace("rifleman", "enemy")
    );
    let outcome = sheets(&[
        ("Archetypes", &named_like_headers),
        ("Weapons", &WEAPONS.replace("assault_rifle", "weapon")),
    ]);
    assert_eq!(baked(outcome).tables.archetypes().len(), 2);
    let with_scratch = format!("{}\n{HEADER}|||42\n{SNIPER}", enemies("", ""));
    assert_eq!(baked(archetypes(&with_scratch)).tables.archetypes().len(), 2);
    for grid in [
        format!("Name|Tickets\nfire|5\n{}", enemies("", "")),
        enemies("", "\nName|Tickets\nfire|5"),
    ] {
        assert_eq!(baked(archetypes(&grid)).tables.pools().by_name("fire").unwrap().tickets, 5);
    }
    assert_is_the_rifleman(&transposed(&enemies("", "\nNotes|per burst|too far?")), &[]);
}
