//! Settings, folders, and long lists of problems.

use crate::folder::{ENEMIES, Folder, Ran};

#[test]
fn settings_are_found_from_below_and_their_paths_are_their_own() {
    let folder = Folder::starter();
    let ran: Ran = folder.command("bake").current_dir(folder.path("data")).output().unwrap().into();
    assert_eq!(ran.code, 0, "{}", ran.err);
    folder.ok("bake --check");
}

#[test]
fn baking_another_workbook_leaves_the_projects_tables_alone() {
    let folder = Folder::starter();
    folder.write("experiment.csv", ENEMIES);
    folder.ok("bake experiment.csv");
    assert!(folder.path("experiment.enf").exists() && !folder.path("data/enemies.enf").exists());
}

#[test]
fn a_mistake_in_the_settings_is_a_diagnostic_with_its_line() {
    let folder = Folder::with(ENEMIES);
    folder.write("enfilade.toml", "\n\ninput = [\"enemies.csv\"]");
    let ran = folder.run("check --format json");
    assert_eq!((ran.code, &ran.json()["diagnostics"][0]["line"]), (1, &3.into()));
}

#[test]
fn a_folder_is_read_without_its_lock_files() {
    let folder = Folder::new();
    folder.write("sheets/Enemies.CSV", ENEMIES);
    for name in ["~$Enemies.xlsx", ".~lock.Enemies.csv#", "readme.md"] {
        folder.write(&format!("sheets/{name}"), "\0");
    }
    folder.ok("bake sheets/ sheets/Enemies.CSV");
    assert!(folder.path("sheets.enf").exists());
}

#[test]
fn a_lock_file_that_a_shells_pattern_caught_is_passed_over() {
    let folder = Folder::with(ENEMIES);
    folder.write("~$enemies.csv", "\0");
    folder.ok("bake ~$enemies.csv enemies.csv");
    assert!(folder.path("enemies.enf").exists());
    folder.fails("check ~$enemies.csv", 1, "~$enemies.csv");
}

#[test]
fn a_thousand_errors_print_as_a_few_and_a_count() {
    let rows = String::from_iter((0..1000).map(|n| format!("e{n},9,20,2,0.75,33,0.5,0.075\n")));
    let folder = Folder::with(&format!("{ENEMIES}{rows}last,9,far,2,1,1,1,0\n"));
    let ran = folder.fails("check enemies.csv", 1, "997 more out-of-range");
    assert_eq!((ran.err.matches("error[").count(), ran.err.contains("invalid-value")), (4, true));
    assert_eq!(
        folder.run("check enemies.csv --format json").json()["diagnostics"]
            .as_array()
            .unwrap()
            .len(),
        1001
    );
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.csv")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.fails("check huge.csv", 1, "too-large");
}

#[test]
fn a_code_can_be_explained() {
    let folder = Folder::new();
    assert!(folder.ok("explain out-of-range").out.contains("75 ms"));
    folder.fails("explain out-of-rnage", 2, "did you mean out-of-range?");
    folder.fails("explain sniper", 2, "name the workbook");
}

#[cfg(unix)]
#[test]
fn the_script_waits_only_after_an_error() {
    let folder = Folder::starter();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_enfilade"), folder.path("enfilade")).unwrap();
    let click = || {
        Ran::from(
            std::process::Command::new(folder.path("bake.command"))
                .env_remove("GITHUB_ACTIONS")
                .output()
                .unwrap(),
        )
    };
    assert!(matches!(click(), Ran { code: 0, out, .. } if out.is_empty()));
    folder.write("data/enemies.xlsx", "");
    assert!(matches!(click(), Ran { code: 1, out, .. } if out.contains("Press Return")));
}
