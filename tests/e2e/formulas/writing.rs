//! `solve --write`.

use super::{archetypes, parts, project, vouching_for_its_results};
use crate::folder::Folder;

#[test]
fn a_solution_behind_a_formula_is_written_and_passes() {
    for (vary, sheets) in [("rifleman.accuracy", &["1"][..]), ("elite_mult", &["1", "3"])] {
        let folder = project(&[]);
        let before = folder.read("roster.xlsx");
        folder.fails("check", 1, "min_time_to_kill");
        assert_eq!(
            folder.ok(&format!("solve --vary {vary} --write --format json")).json()["written"],
            true
        );
        folder.ok("check --deny-warnings");

        let (old, new) = (parts(&before), parts(&folder.read("roster.xlsx")));
        let changed = Vec::from_iter(old.keys().filter(|&name| old[name] != new[name]).cloned());
        assert_eq!(
            changed,
            Vec::from_iter(sheets.iter().map(|it| format!("xl/worksheets/sheet{it}.xml")))
        );
        let accuracy = &archetypes(&folder, "roster.xlsx")["veteran"]["accuracy"];
        assert!(
            new["xl/worksheets/sheet1.xml"]
                .contains(&format!("<f>G2*elite_mult</f><v>{accuracy}</v>")),
            "{accuracy}"
        );
        assert_eq!(folder.read(".enfilade-backups/roster.0001.xlsx"), before);
    }
}

#[test]
fn nothing_is_written_unless_it_is_asked_for_and_safe() {
    let folder = project(&[]);
    let before = folder.read("roster.xlsx");
    assert!(folder.ok("solve --vary veteran.accuracy").out.contains("fed by"));
    folder.fails(
        "solve --vary veteran.accuracy --write",
        2,
        "rifleman.accuracy (Archetypes!G2) and elite_mult (#Constants!B1)",
    );
    assert_eq!(folder.run("solve --vary elite_mult=1.2..1.3 --write").code, 1);
    folder.write(".~lock.roster.xlsx#", "");
    folder.fails("solve --vary elite_mult --write", 2, "open in LibreOffice");
    assert!(folder.read("roster.xlsx") == before && !folder.path(".enfilade-backups").exists());
}

#[test]
fn a_value_is_written_as_its_cell_shows_it() {
    let blank = ("|3||||0.2", "|3|||_ as 0\" ms\"|0.2");
    for (edits, vary, stored) in [
        (&[][..], "rifleman.max_fire_distance=10m..10.001m", "<v>1000.1</v>"),
        (&[], "rifleman.enemy_recognition_time=2s..3s", "<v>2000</v>"),
        (&[], "rifleman.aim_tracking_lag=0.2s..0.3s", ">200 ms</t>"),
        (&[blank], "recruit.enemy_recognition_time=2..3", "<v>2000</v>"),
        (&[], "rifleman.aim_lead=0.25..0.3", "<v>0.25</v>"),
    ] {
        // The constant does the solving, and the other cell is moved into its range.
        let folder = project(&[edits, &[("|15|13", "|5|13")]].concat());
        folder.ok(&format!("solve --vary elite_mult --vary {vary} --write"));
        let sheet = parts(&folder.read("roster.xlsx")).remove("xl/worksheets/sheet1.xml").unwrap();
        assert!(sheet.contains(stored), "{vary}: {sheet}");
    }
}

#[test]
fn results_that_follow_are_saved_on_sheets_that_are_not_read_too() {
    let only = [
        ("=C2+extra", "11"),
        ("=VLOOKUP(A3,'#Constants'!$D$1:$E$2,2,FALSE)", "0.5"),
        ("unused|7", "twice|=Archetypes!G3*2"),
    ];
    let folder = project(&only);
    folder.ok("solve --vary elite_mult --write");
    let written = folder.read("roster.xlsx");
    folder.write("roster.xlsx", vouching_for_its_results(&written));
    let twice = 2.0 * archetypes(&folder, "roster.xlsx")["veteran"]["accuracy"].as_f64().unwrap();
    assert!(parts(&written)["xl/worksheets/sheet3.xml"].contains(&format!("<v>{twice}</v>")));
}

#[test]
fn a_csv_file_keeps_its_dialect() {
    let folder = Folder::new().against_a_ball();
    let sheet = |accuracy: &str| {
        format!(
            "\u{feff}Name;MaxBulletsPerFireTask;MaxFireDistance;MinTimeBetweenBursts;EnemyRecognitionTime;\
             Accuracy;MuzzleVelocityMultiplier;AimTrackingLag\r\n\"rifleman\";9;20;2;0,75;{accuracy};0,5;0,075"
        )
    };
    folder.write("enemies.csv", sheet("0,5"));
    folder.write("encounters.csv", "Name,Enemies,Distance,MinTimeToKill\nsquad,rifleman:3,15,13\n");
    let solution = folder.ok("solve . --vary rifleman.accuracy --write --format json").json();
    let text = solution["changes"][0]["text"].as_str().unwrap();
    assert!(text.starts_with("0,"), "{text}");
    assert_eq!(String::from_utf8(folder.read("enemies.csv")).unwrap(), sheet(text));
    folder.ok("check . --deny-warnings");
}

#[test]
fn a_duration_is_tried_and_written_as_a_duration() {
    let pause = format!("|{} as mm:ss.0|750", 2.0 / 86_400.0);
    let lag = "|=E2*86400/40|plain";
    let timed = project(&[("|2|750", &pause), ("|75 ms|plain", lag)]);
    let plain = project(&[("|75 ms|plain", "|=E2/40|plain")]);
    let [timed, plain] = [timed, plain].map(|folder| {
        folder.ok("solve --vary rifleman.min_time_between_bursts --write");
        folder.ok("check --deny-warnings");
        archetypes(&folder, "roster.xlsx")
    });
    assert_ne!(timed["rifleman"]["min_time_between_bursts"], 2.0);
    assert_eq!(timed, plain);
}

#[test]
fn a_constant_that_is_a_duration_is_tried_and_written_in_seconds() {
    let pause = format!("unused|{} as mm:ss.0", 2.0 / 86_400.0);
    let timed = project(&[("|2|750", "|='#Constants'!B3 as mm:ss.0|750"), ("unused|7", &pause)]);
    let plain = project(&[("|2|750", "|='#Constants'!B3|750"), ("unused|7", "unused|2")]);
    let [timed, plain] = [timed, plain].map(|folder| {
        folder.ok("solve --vary #Constants!B3 --write");
        folder.ok("check --deny-warnings");
        archetypes(&folder, "roster.xlsx")
    });
    assert_ne!(timed["rifleman"]["min_time_between_bursts"], 2.0);
    assert_eq!(timed, plain);
}
