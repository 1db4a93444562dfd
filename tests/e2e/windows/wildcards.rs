//! Patterns that cmd and PowerShell pass on as they were typed.

use crate::folder::{ENEMIES, Folder};

/// Two sheets in `data[1]`, and what a spreadsheet leaves beside them.
fn sheets() -> Folder {
    let folder = Folder::new();
    folder.write("data[1]/a.csv", ENEMIES);
    folder.write("data[1]/B.CSV", ENEMIES.replace("rifleman", "sniper"));
    folder.write("data[1]/~$a.csv", "\0");
    folder.write("data[1]/._a.csv", "\0");
    folder
}

#[test]
fn a_pattern_reads_what_its_files_read() {
    let folder = sheets();
    let named = folder.ok(r"dump data[1]\a.csv data[1]\B.CSV").out;
    assert!(named.contains("rifleman") && named.contains("sniper"));
    for pattern in [r"data[1]\*.csv", "data[1]/?.csv", r".\d*\*", r"**\*.csv"] {
        assert_eq!(folder.ok(&format!("dump {pattern}")).out, named, "{pattern}");
    }
    let verbatim = folder.path("data[1]").canonicalize().unwrap();
    for path in [folder.path("data[1]//*.csv"), verbatim.join("*.csv"), verbatim] {
        let dump = folder.command("dump").arg(&path).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&dump.stdout), named, "{path:?}");
    }
}

#[test]
fn every_command_that_takes_sheets_takes_a_pattern() {
    let folder = sheets();
    for command in [
        "check",
        "bake",
        "sim --runs 1",
        "report",
        "schema archetypes",
        "explain sniper",
        "export --to unreal-header -o out",
        "template -o new.xlsx",
        "diff",
        "adopt",
    ] {
        folder.ok(&format!(r"{command} data[1]\*.csv"));
    }
    folder.fails("solve --vary a.accuracy *.ods", 2, "no file matches *.ods");
}

#[test]
fn a_pattern_that_finds_nothing_is_an_error() {
    let folder = sheets();
    folder.fails(r"check data[1]\a.csv *.xlsx", 2, "no file matches *.xlsx");
    folder.fails(r"check data[1]\~*", 2, "no file matches data[1]/~*");
    folder.fails("check a**.csv", 2, "a**.csv is not a pattern");
}

#[test]
fn only_paths_are_patterns() {
    let folder = Folder::with(ENEMIES);
    folder.write("rifleman.accuracy=0.5", "");
    folder.fails("sim enemies.csv --set rifleman.accuracy=0.?", 2, "0.?");
    folder.fails("explain e*.csv enemies.csv", 2, "e*.csv");
    assert!(!folder.run("diff git:HEAD:*.csv").err.contains("no file matches"));
}
