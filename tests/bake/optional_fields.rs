//! Built-in fields that a sheet can do without, and the team's own of the same names.

use enfilade_bake::{Baked, ExportFormat, Input};
use enfilade_export::export;

use crate::support::*;

fn exported(baked: &Baked) -> String {
    let formats = [ExportFormat::UnrealHeader, ExportFormat::UnrealCsv];
    formats.into_iter().flat_map(|it| export(baked, it).unwrap()).map(|file| file.text).collect()
}

#[test]
fn columns_at_their_defaults_change_no_byte() {
    let headers =
        "|MinBulletsPerFireTask|BurstWindup|UnsettledSpread|SpreadByDistance|RetargetTime";
    assert_eq!(baked(archetypes(&enemies(headers, "|none|0|3|-|-"))).bytes, reference());
}

#[test]
fn a_declared_field_wins_in_cells_settings_and_exports() {
    let inputs = [
        Input::new("enemies.csv", enemies("|BurstWindup|WarningShots", "|slow|2")),
        Input::new("fields.csv", "Name,Type\nburst_windup,text\nsuppress_time,number"),
    ];
    let baked = baked(with_settings("[sheets.enemies]\ndefaults = { suppress_time = 7 }", &inputs));
    let rifleman = baked.tables.archetypes().by_name("rifleman").unwrap();
    assert_eq!(
        (rifleman.burst_windup, rifleman.suppress_time, rifleman.warning_shots),
        (0.0, 0.0, 2)
    );
    let text = exported(&baked);
    assert!(text.contains("FString BurstWindup;") && !text.contains("float BurstWindup"));
    assert_eq!(text.matches("\"BurstWindup\"").count(), 1);
}

#[test]
fn a_misspelt_header_is_the_same_error_for_every_field() {
    let outcome = archetypes(&enemies("|BurstWindups", "|2"));
    assert_says(outcome, "misspelled-column Archetypes!I1", "did you mean BurstWindup?");
    let outcome = sheets(&[("Enemies", &enemies("", "")), ("Difficulties", "Name|Inherit\nhard")]);
    assert_says(outcome, "misspelled-column Difficulties!B1", "did you mean Inherits?");
}

#[test]
fn a_column_that_holds_something_else_is_told_how_to_stay_unread() {
    let outcome = archetypes(&enemies("|WarningShots", "|often"));
    assert_says(outcome, "invalid-value Archetypes!I2", "If the column is your own");
}

#[test]
fn settings_may_allow_a_retired_code() {
    let inputs = [Input::new("enemies.csv", enemies("", ""))];
    assert_eq!(baked(with_settings("allow = [\"claimed-column\"]", &inputs)).bytes, reference());
}

#[test]
fn no_sheet_becomes_attacks_by_a_blast_radius() {
    let grenades = "Name|Damage|Blast radius\nfrag|100|5";
    let outcome = sheets(&[("Archetypes", &enemies("", "")), ("Player grenades", grenades)]);
    assert_eq!(problems(&outcome), [""; 0]);
    assert_eq!(baked(outcome).bytes, reference());
}

#[test]
fn an_export_has_them_all_and_reads_back() {
    assert!(exported(&baked(archetypes(&enemies("", "")))).contains("BurstWindup"));
    let headers = "|SpreadByDistance|RetargetTime|MinBulletsPerFireTask";
    let written = baked(sheets(&[
        ("Archetypes", &enemies(headers, &format!("|0.07 m: 2, 20 m: 0.5|0|3\n{SNIPER}"))),
        (
            "Attacks",
            "Name|TicketPool|MaxDistance|Duration|Cooldown|BlastRadius\na|fire|2|1|1|4\nb|fire|2|1|1",
        ),
        ("Difficulties", "Name|Substitutes\nhard|rifleman:sniper\neasy"),
    ]));
    let text = exported(&written);
    for part in [
        "((X=7,Y=2),(X=2000,Y=0.5))",
        "TMap<FName, FName> Substitutes;",
        "float RetargetTime = -1.0f;",
    ] {
        assert!(text.contains(part), "{part}");
    }
    let files =
        export(&written, ExportFormat::UnrealCsv).unwrap().into_iter().filter(|it| !it.is_idle);
    let inputs = Vec::from_iter(files.map(|file| Input::new(file.name, file.text)));
    let outcome = with_settings("length_unit = \"cm\"", &inputs);
    assert_eq!(problems(&outcome), [""; 0]);
    assert_eq!(baked(outcome).bytes, written.bytes);
}
