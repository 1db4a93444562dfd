//! `diff`.

use std::process::Command;

use serde_json::{Value, json};

use crate::folder::Folder;

const BASE: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance (cm),MinTimeBetweenBursts,\
    EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
    _soldier,,9,4000,2,0.75,0.33,0.5,0.075\n\
    rifleman,_soldier\n\
    sniper,_soldier,1,,,,0.9\n";

/// A folder with `BASE` as `0.csv`, and each edit of it as the next number.
fn versions(edits: &[&[(&str, &str)]]) -> Folder {
    let folder = Folder::new();
    for (number, edits) in [&[][..]].iter().chain(edits).enumerate() {
        folder.write(
            &format!("{number}.csv"),
            edits.iter().fold(BASE.to_owned(), |text, (from, to)| text.replace(from, to)),
        );
    }
    folder
}

fn summary(items: &Value, keys: &[&str]) -> Value {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| Value::from_iter(keys.iter().map(|&key| item[key].clone())))
        .collect()
}

#[test]
fn an_inherited_change_is_listed_once_in_the_designers_unit() {
    let folder = versions(&[&[("4000", "4500"), ("sniper,", "marksman,")]]);
    let diff = folder.ok("diff 0.csv 1.csv --format json").json();
    let expected = json!([
        ["changed", "_soldier", "4000 cm", "4500 cm", "1.csv", "D2", ["rifleman"]],
        ["added", "marksman", null, null, "1.csv", "A4", []],
        ["removed", "sniper", null, null, "0.csv", "A4", []],
    ]);
    assert_eq!(
        summary(&diff["changes"], &["kind", "row", "old", "new", "file", "cell", "inherited_by"]),
        expected
    );
}

#[test]
fn another_way_to_write_the_same_values_is_no_change() {
    let folder = versions(&[&[
        ("(cm)", "(m)"),
        ("4000", "40"),
        ("rifleman,_soldier", "rifleman,_soldier,9"),
    ]]);
    folder.ok("bake 0.csv");
    for arguments in ["diff 0.csv 1.csv", "diff 0.enf 1.csv"] {
        assert_eq!(folder.ok(arguments).out, "No tuning values changed.\n");
    }
}

#[test]
fn better_accuracy_is_shown_to_miss_a_strafing_player() {
    let folder = versions(&[&[("0.33", "0.66")]]);
    let effects = folder.ok("diff 0.csv 1.csv --format json").json()["effects"].take();
    assert_eq!(
        summary(&effects, &["archetype", "player_movement"]),
        json!([["rifleman", "still"], ["rifleman", "strafe"]])
    );
    let rate = |fight: usize, version: &str| effects[fight][version]["hit_rate"].as_f64().unwrap();
    assert!((rate(0, "old") - 0.0804).abs() < 0.005 && (rate(0, "new") - 0.3217).abs() < 0.01);
    let life = |version: &str| effects[0][version]["time_to_kill"]["median"].as_f64().unwrap();
    assert!(life("new") < life("old") / 2.0);
    assert!(rate(1, "new") < rate(1, "old"));
    assert!(folder.ok("diff 0.csv 1.csv").out.contains("raise aim_lead"));
}

#[test]
fn a_distance_is_the_decimal_that_it_looks_like() {
    let folder = versions(&[&[("4000", "2020")]]);
    assert_eq!(folder.ok("diff 0.csv 1.csv --format json").json()["effects"][0]["distance"], 10.1);
}

#[test]
fn a_merge_says_when_ours_lacks_the_column() {
    let folder = versions(&[&[("Lag\n", "Lag,AimLead\n"), ("0.075", "0.075,0.5"), ("0.9", "1")]]);
    folder.write("ours!.csv", BASE);
    let plan = folder.ok("diff 0.csv ours!.csv 1.csv").out;
    assert!(plan.contains("add the column, and type 0.5") && plan.contains("ours!!G4"), "{plan}");
}

#[test]
fn names_stay_text_in_markdown() {
    let folder = versions(&[&[("sniper,", "<b>x|y</b>,")]]);
    let markdown = folder.ok("diff 0.csv 1.csv --format markdown").out;
    assert!(markdown.contains("| &lt;b&gt;x\\|y&lt;/b&gt; | archetype | added |"), "{markdown}");
}

#[test]
fn three_versions_give_cells_to_retype_and_real_conflicts() {
    let ours = [("0.33", "0.4"), ("0.75", "0.6"), (",2,", ",3,")];
    let theirs = [("4000", "5000"), ("0.75", "0.6"), (",,,,0.9", "\nboss,_soldier,20")];
    let folder =
        versions(&[&ours, &theirs, &[("0.33", "0.5"), ("sniper,_soldier,1,,,,0.9\n", "")]]);
    let merge = folder.ok("diff 0.csv 1.csv 2.csv --format json").json();
    let expected = json!([
        ["_soldier", "1", "D2", "5000 cm"],
        ["boss", null, null, "name = boss; inherits = _soldier; max_bullets_per_fire_task = 20"],
        ["sniper", "1", "G4", null],
    ]);
    assert_eq!(summary(&merge["retype"], &["row", "sheet", "cell", "theirs"]), expected);

    let clash = folder.run("diff 0.csv 1.csv 3.csv --format json");
    assert_eq!(
        (clash.code, summary(&clash.json()["conflicts"], &["cell", "ours", "theirs"])),
        (1, json!([["G2", "0.4", "0.5"]]))
    );
    // They deleted a row that we edited.
    assert!(folder.run("diff 0.csv 2.csv 3.csv").out.contains("1 conflict"));
}

#[test]
fn a_revision_is_read_with_its_own_settings_and_through_filters() {
    let folder = Folder::new();
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=a", "-c", "user.email=a@example.invalid"]).args(arguments);
        command
            .current_dir(folder.path(""))
            .output()
            .map(|output| assert!(output.status.success(), "{output:?}"))
    };
    if git(&["init"]).is_err() {
        // Without git there is only the error to test.
        folder.fails("diff git:HEAD", 2, "git could not be run");
        return;
    }
    folder.write("enfilade.toml", "inputs = [\"sheets\"]\nlength_unit = \"cm\"");
    folder.write("sheets/enemies.csv", BASE.replace(" (cm)", ""));
    // A stand-in for Git LFS: the repository holds something that starts as a pointer does.
    folder.write(".gitattributes", "*.csv filter=store");
    git(&["config", "filter.store.clean", "echo version https://git-lfs; cat"]).unwrap();
    git(&["config", "filter.store.smudge", "tail -n +2"]).unwrap();
    git(&["add", "."]).and_then(|()| git(&["commit", "-m", "Tune"])).unwrap();

    folder.write("enfilade.toml", "inputs = [\"sheets\"]");
    folder.write(
        "sheets/enemies.csv",
        BASE.replace(" (cm)", "").replace("4000", "40").replace("sniper", "scout"),
    );
    for arguments in
        ["git:HEAD", "git:HEAD .", "git:HEAD sheets/enemies.csv", "git:HEAD:sheets sheets"]
    {
        let diff = folder.ok(&format!("diff {arguments} --format json")).json();
        assert_eq!(
            summary(&diff["changes"], &["row", "sheet", "cell"]),
            json!([["scout", "enemies", "A4"], ["sniper", "enemies", "A4"]])
        );
    }
    folder.fails("diff git:nowhere", 2, "does not know the revision");
    folder.fails("diff git:HEAD:absent.csv", 2, "cannot read");
}
