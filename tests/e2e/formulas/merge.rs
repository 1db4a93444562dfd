//! `merge`.

use serde_json::{Value, json};

use super::{archetypes, parts, roster};
use crate::diff::git::{commit, git, repository};
use crate::folder::{ENEMIES, Folder, Ran};

type Edits<'a> = &'a [(&'a str, &'a str)];

/// Merges, after a dry run that must say the same and change nothing.
fn merged(base: Edits<'_>, ours: Edits<'_>, theirs: Edits<'_>) -> (Folder, Ran) {
    let folder = Folder::new();
    for (name, edits) in [("base", &[][..]), ("ours", ours), ("theirs", theirs)] {
        folder.write(&format!("{name}.xlsx"), roster(&[base, edits].concat()));
    }
    let before = folder.read("ours.xlsx");
    let mut dry = folder.run("diff base.xlsx ours.xlsx theirs.xlsx --format json").json();
    assert_eq!(folder.read("ours.xlsx"), before);
    let ran = folder.run("merge base.xlsx ours.xlsx theirs.xlsx --format json");
    dry["written"] = ran.json()["written"].take();
    assert_eq!(dry, ran.json());
    assert_eq!(
        dry["written"] == true && dry["retype"] != json!([]),
        folder.read("ours.xlsx") != before
    );
    (folder, ran)
}

/// The merge must bake as the workbook with `both` does, and still do so with another constant.
#[track_caller]
fn assert_merges(ours: Edits<'_>, theirs: Edits<'_>, both: Edits<'_>) -> Folder {
    let (folder, ran) = merged(&[], ours, theirs);
    assert_eq!((ran.code, &ran.json()["conflicts"]), (0, &json!([])));
    folder.write("both.xlsx", roster(both));
    assert_eq!(archetypes(&folder, "ours.xlsx"), archetypes(&folder, "both.xlsx"));
    folder
}

fn conflicts(base: Edits<'_>, ours: Edits<'_>, theirs: Edits<'_>) -> Value {
    let (_, ran) = merged(base, ours, theirs);
    assert_eq!(ran.code, 1);
    let merge = ran.json();
    let conflicts = merge["conflicts"].as_array().unwrap().iter();
    json!([
        merge["written"],
        Value::from_iter(conflicts.map(|it| json!([it["sheet"], it["cell"]])))
    ])
}

const BOSS: (&str, &str) = ("\n[Enc", "\nboss|rifleman|=C2*2\n[Enc");

#[test]
fn constants_are_merged_and_formulas_stay() {
    let (ours, theirs) = (
        [("0.4 as", "0.3 as")],
        [
            ("1.25", "1.5"),
            ("extra|2", "extra|3"),
            ("unused|7", "unused|8"),
            ("|elite\n", "|the elite\n"),
        ],
    );
    let folder = assert_merges(&ours, &theirs, &[&ours[..], &theirs].concat());
    let parts = parts(&folder.read("ours.xlsx"));
    assert!(parts["xl/worksheets/sheet1.xml"].contains("<f>G2*elite_mult</f><v>0.45</v>"));
    assert!(
        parts["xl/worksheets/sheet1.xml"].contains("the elite")
            && parts["xl/worksheets/sheet3.xml"].contains("<v>8</v>")
    );
}

#[test]
fn their_formulas_follow_the_rows_and_columns_that_either_side_moved() {
    // We put a row first, and they add one whose formula uses the row above it.
    let first =
        [("Notes\n", "Notes\nscout|rifleman|1\n"), ("C2+", "C3+"), ("(A3", "(A4"), ("G2*", "G3*")];
    let theirs = [("\nrecruit|rifleman", "\nboss|veteran|=C3*2\nrecruit|rifleman")];
    let both = [&first[..], &[("\n[Enc", "\nboss|veteran|22\n[Enc")]].concat();
    let folder = assert_merges(&first, &theirs, &both);
    assert!(
        parts(&folder.read("ours.xlsx"))["xl/worksheets/sheet1.xml"]
            .contains("<f>C4*2</f><v>22</v>")
    );
    // Their formulas only shifted, which is no edit of ours.
    assert_merges(&[("=C2+extra", "=C2-extra")], &first, &[&first[..], &[("C3+", "C3-")]].concat());
}

#[test]
fn a_new_constant_comes_with_its_name() {
    let theirs = [
        ("unused|7", "unused|7\ngreen|0.6"),
        ("|3||||0.2", "|3||||=G2*green"),
        ("[]\n", "[]\ngreen|'#Constants'!$B$4\n"),
    ];
    let ours = [("unused|7", "unused|7\nmine|5")];
    assert_merges(&ours, &theirs, &theirs);
}

#[test]
fn a_range_takes_in_the_rows_that_both_added() {
    let base =
        [("unused|7", "unused|7\n[#Bonus]\na|1\nb|2"), ("=C2+extra", "=SUM('#Bonus'!B1:B2)")];
    let (folder, ran) = merged(
        &base,
        &[("b|2", "b|2\nours|4"), ("B1:B2", "B1:B3")],
        &[("a|1", "a|1\ntheirs|8"), ("B1:B2", "B1:B3")],
    );
    assert_eq!(ran.code, 0, "{}", ran.out);
    assert_eq!(archetypes(&folder, "ours.xlsx")["veteran"]["max_bullets_per_fire_task"], 15);
}

#[test]
fn a_row_that_they_renamed_keeps_our_edit() {
    let (ours, theirs) = (("|3||||0.2", "|4||||0.2"), ("recruit|rifleman", "rookie|rifleman"));
    assert_merges(&[ours], &[theirs], &[ours, theirs]);
}

#[test]
fn their_number_is_written_in_our_unit() {
    let ours = [("(cm)", "(m)"), ("|2000|", "|20|")];
    assert_merges(
        &ours,
        &[("|2000|", "|2500|"), ("rifleman|3|", "rifleman|3|900")],
        &[ours[0], ("|2000|", "|25|"), ("rifleman|3|", "rifleman|3|9")],
    );
    // Only the format changes, and with it the value.
    let shorter = [("|2000|", "|2000 as 0\" mm\"|")];
    assert_merges(&[], &shorter, &shorter);
}

#[test]
fn a_cell_in_conflict_stays_ours_and_the_rest_is_merged() {
    let (ours, theirs) = ([("1.25", "1.3")], [("1.25", "1.5"), BOSS]);
    assert_eq!(conflicts(&[], &ours, &theirs), json!([true, [["#Constants", "B1"]]]));
    let merged = archetypes(&merged(&[], &ours, &theirs).0, "ours.xlsx");
    assert_eq!(
        (&merged["veteran"]["accuracy"], &merged["boss"]["max_bullets_per_fire_task"]),
        (&json!(0.52), &json!(18))
    );
    assert_eq!(
        conflicts(&[], &[("G2*elite_mult", "G2+0.1")], &[("=G2*elite_mult", "0.5")]),
        json!([true, [["Archetypes", "G3"]]])
    );
}

#[test]
fn what_cannot_be_applied_safely_is_a_conflict() {
    let total = [("\n[Enc", "\nTotal||=SUM(C2:C4)\n[Enc")];
    assert_eq!(
        conflicts(&total, &[], &[("\nTotal", "\nboss|rifleman|5\nTotal"), ("C2:C4", "C2:C5")]),
        json!([true, [[null, null], ["Archetypes", "C5"]]])
    );
    assert_eq!(
        conflicts(&[], &[], &[("[]\n", "[#Ideas]\nflamer\n[]\n")]),
        json!([true, [["#Ideas", null]]])
    );
    // Each is sound alone, and together they are out of range.
    assert_eq!(
        conflicts(&[], &[("0.4 as", "0.7 as")], &[("1.25", "2")]),
        json!([false, [["Archetypes", "G3"]]])
    );
    let uses = [("unused|7", "unused|7||x|=Archetypes!C4+1")];
    assert_eq!(
        conflicts(&[], &uses, &[("recruit|rifleman|3||||0.2\n", "")]),
        json!([false, [["#Constants", "E3"]]])
    );
}

#[test]
fn a_csv_file_gains_and_loses_lines() {
    let folder = Folder::new();
    let base = format!("{ENEMIES}scout,1,20,2,1,0.3,0.5,0\nmedic,2,20,2,1,0.3,0.5,0\n")
        .replace('\n', "\r\n");
    let theirs = |text: &str| {
        text.replace("scout,1,20,2,1,0.3,0.5,0\r\n", "") + "\"boss, big\",30,50,1,2,0.9,1,0.1\r\n"
    };
    folder.write("base.csv", &base);
    folder.write("ours.csv", base.replace("medic,2", "medic,4"));
    folder.write("theirs.csv", theirs(&base));
    folder.ok("merge base.csv ours.csv theirs.csv");
    assert_eq!(
        String::from_utf8(folder.read("ours.csv")).unwrap(),
        theirs(&base.replace("medic,2", "medic,4"))
    );
}

#[test]
fn git_merges_two_branches_with_the_lines_of_the_guide() {
    let Some(folder) = repository() else { return };
    let guide =
        std::fs::read_to_string(crate::folder::repository().join("docs/designers.md")).unwrap();
    let line =
        |start: &str| guide.lines().find_map(|line| line.trim().strip_prefix(start)).unwrap();
    let driver = line("git config merge.enfilade.driver ").trim_matches('"');
    let program = format!("'{}'", env!("CARGO_BIN_EXE_enfilade"));
    git(
        &folder,
        "",
        &["config", "merge.enfilade.driver", &driver.replacen("enfilade", &program, 1)],
    );
    folder.write(".gitattributes", line("echo \"").split('"').next().unwrap());
    folder.write("game/enfilade.toml", "inputs = [\"data\"]");
    folder.write("game/data/archetypes.csv", "Name,Inherits\nguard,veteran\n");
    let save = |edits: Edits<'_>| {
        folder.write("game/data/roster.xlsx", roster(edits));
        commit(&folder, "", "Tune");
    };
    save(&[]);
    git(&folder, "", &["branch", "theirs"]);
    save(&[("0.4 as", "0.3 as")]);
    git(&folder, "", &["checkout", "theirs"]);
    save(&[("1.25", "1.5"), BOSS]);
    git(&folder, "", &["checkout", "-"]);
    git(&folder, "", &["merge", "--no-edit", "theirs"]);

    let merged = archetypes(&folder, "game/data");
    assert_eq!(
        (&merged["guard"]["accuracy"], &merged["boss"]["accuracy"]),
        (&json!(0.45), &json!(0.3))
    );
    let status = std::process::Command::new("git")
        .args(["status", "--porcelain"])
        .current_dir(folder.path(""))
        .output();
    assert_eq!(status.unwrap().stdout, b"");
}

#[test]
fn a_formula_that_counts_columns_or_rows_is_not_merged_into_another_layout() {
    let ours = [("0.4 as", "0.3 as")];
    // They put a column into the range that is looked up, and mend the count.
    let column =
        [("recruit|0.9", "recruit|1|0.9"), ("veteran|0.5", "veteran|2|0.5"), ("$E$2,2", "$F$2,3")];
    assert_eq!(conflicts(&[], &ours, &column), json!([false, [["Archetypes", "F3"]]]));

    let numbered = [("recruit|rifleman|3", "recruit|rifleman|=ROW()")];
    let row = [("\nrecruit|rifleman", "\nboss|rifleman|2\nrecruit|rifleman")];
    assert_eq!(conflicts(&numbered, &ours, &row), json!([false, [["Archetypes", "C4"]]]));
    // Where we inserted the row, the new number is ours to keep.
    assert_eq!(conflicts_of(&numbered, &row, &ours), json!([]));
}

fn conflicts_of(base: Edits<'_>, ours: Edits<'_>, theirs: Edits<'_>) -> Value {
    merged(base, ours, theirs).1.json()["conflicts"].take()
}

#[test]
fn their_formula_is_not_merged_into_a_cell_of_another_unit() {
    let theirs = [("recruit|rifleman|3||||", "recruit|rifleman|3|||=extra*3 as 0\" ms\"|")];
    assert_eq!(conflicts(&[], &[], &theirs), json!([false, [["Archetypes", "F4"]]]));
}

#[test]
fn a_name_stays_with_our_value_when_they_moved_its_cell() {
    let moved = [("extra|2|", "||"), ("unused|7", "unused|7\n\nmore|2"), ("$B$2", "$B$5")];
    let (folder, ran) = merged(&[], &[("extra|2", "extra|5")], &moved);
    assert_eq!(ran.code, 1);
    assert_eq!(archetypes(&folder, "ours.xlsx")["veteran"]["max_bullets_per_fire_task"], 14);
}

#[test]
fn a_range_takes_in_both_sides_new_rows_in_the_new_rows_too() {
    let sheet = |rows: &[(&str, u32)]| {
        let formula = format!("=1/SUM($C$2:$C${})", rows.len() + 2);
        let rows =
            rows.iter().map(|(name, shots)| format!("{name}|rifleman|{shots}||||{formula}\n"));
        String::from_iter(rows)
    };
    let old = super::ROSTER.split_inclusive('\n').skip(3).take(2).collect::<String>();
    let versions = [&[("a", 1)][..], &[("a", 1), ("b", 4)], &[("a", 1), ("c", 6)]].map(sheet);
    let base = [(&*old, &*versions[0]), ("veteran:3|15|13", "a:3|15")];
    let [ours, theirs] = [1, 2].map(|at| [(&*versions[0], &*versions[at])]);
    let (folder, ran) = merged(&base, &ours, &theirs);
    assert_eq!(ran.json()["conflicts"], json!([]));
    let rows = archetypes(&folder, "ours.xlsx");
    assert_eq!(["a", "b", "c"].map(|name| rows[name]["accuracy"].as_f64()), [Some(0.05); 3]);
}

#[test]
fn rows_with_no_names_are_matched_by_their_cells_and_keep_their_order() {
    let merge = |ours: &str, theirs: &str| {
        let folder = Folder::new();
        folder.write("enfilade.toml", "inputs = [\"fields.csv\", \"waves.csv\"]");
        folder.write("fields.csv", "Name,Table,Type\nenemy,Waves,text\ncount,Waves,integer\n");
        for (name, rows) in [("base", "cop,4 cop,3"), ("waves", ours), ("theirs", theirs)] {
            folder.write(
                &format!("{name}.csv"),
                format!("Enemy,Count\n{}\n", rows.replace(' ', "\n")),
            );
        }
        let code = folder.run("merge base.csv waves.csv theirs.csv").code;
        let text = String::from_utf8(folder.read("waves.csv")).unwrap();
        (code, Vec::from_iter(text.lines().skip(1)).join(" "))
    };
    let (same, edited, inserted) = ("cop,4 cop,3", "cop,4 cop,8", "dog,1 cop,4 cop,3");
    assert_eq!(merge(inserted, edited), (0, "dog,1 cop,4 cop,8".into()));
    assert_eq!(merge(same, inserted), (0, inserted.into()));
    assert_eq!(merge(edited, inserted), (1, edited.into()));
    let appended = merge("cop,4 cop,3 dog,1", "cop,4 cop,3 bat,2");
    assert_eq!(appended, (0, "cop,4 cop,3 dog,1 bat,2".into()));
}
