//! Files that another program has open.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::folder::{ENEMIES, Folder};
use crate::watch::Watch;

// What the holder of a file lets others do.
const NOTHING: u32 = 0;
const READ: u32 = 1;
const DELETE: u32 = 4;

const HELD: &str = "another program has it open";

fn hold(folder: &Folder, name: &str, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(folder.path(name)).unwrap()
}

fn has_draft(folder: &Folder, within: &str) -> bool {
    let mut entries = fs::read_dir(folder.path(within)).unwrap();
    entries.any(|entry| entry.unwrap().path().extension() == Some("tmp".as_ref()))
}

/// A folder whose `enemies.enf` is out of date, and that file's bytes.
fn stale() -> (Folder, Vec<u8>) {
    let folder = Folder::with(ENEMIES);
    folder.ok("bake enemies.csv");
    folder.write("enemies.csv", ENEMIES.replace("0.33", "0.44"));
    let old = folder.read("enemies.enf");
    (folder, old)
}

#[test]
fn tables_are_replaced_under_a_game_that_shares_deletion() {
    let (folder, old) = stale();
    let mut game = hold(&folder, "enemies.enf", READ | DELETE);
    folder.ok("bake enemies.csv");
    folder.ok("bake enemies.csv --check");
    let mut seen = Vec::new();
    game.read_to_end(&mut seen).unwrap();
    assert_eq!(seen, old);
    drop(game);
    assert!(!has_draft(&folder, ""));
}

#[test]
fn a_bake_waits_for_a_game_that_is_loading() {
    let (folder, _) = stale();
    let game = hold(&folder, "enemies.enf", READ);
    let mut bake = folder.command("bake enemies.csv").stderr(Stdio::null()).spawn().unwrap();
    while !has_draft(&folder, "") && bake.try_wait().unwrap().is_none() {}
    // Only so that the first try meets the lock.
    sleep(Duration::from_millis(100));
    drop(game);
    assert!(bake.wait().unwrap().success());
    folder.ok("bake enemies.csv --check");
}

#[test]
fn an_output_that_stays_open_is_kept_whole_and_explained() {
    for (command, output) in [
        ("bake enemies.csv -o out/enemies.enf", "enemies.enf"),
        ("report enemies.csv -o out/enemies.html", "enemies.html"),
        ("sim enemies.csv --runs 1 --trace out/fight.jsonl", "fight.jsonl"),
        ("export enemies.csv --to unreal-csv -o out", "Archetypes.csv"),
    ] {
        let (folder, path) = (Folder::with(ENEMIES), format!("out/{output}"));
        // An export replaces only what an earlier one wrote.
        folder.ok(command);
        let old = folder.read(&path);
        folder.write("enemies.csv", ENEMIES.replace("0.33", "0.44"));
        let _holder = hold(&folder, &path, READ);
        folder.fails(command, 2, &format!("{output}: {HELD}"));
        assert_eq!((folder.read(&path), has_draft(&folder, "out")), (old, false));
    }
}

#[test]
fn a_locked_input_is_explained() {
    let folder = Folder::frozen();
    folder.write("enemies.csv", ENEMIES);
    folder.write("text/enemies.txt", ENEMIES.replace(',', "\t"));
    for (command, input) in [
        ("check", "data/enemies.xlsx"),
        ("check", "enfilade.toml"),
        ("check enemies.csv", "enemies.csv"),
        // Only its contents say that it is a table, so it must not be passed over.
        ("check text", "text/enemies.txt"),
    ] {
        let _holder = hold(&folder, input, NOTHING);
        folder.fails(command, 2, &format!("cannot read {input}: {HELD}"));
    }
}

#[test]
fn locked_tables_are_not_called_stale() {
    let folder = Folder::with(ENEMIES);
    folder.ok("bake enemies.csv");
    let _game = hold(&folder, "enemies.enf", NOTHING);
    folder.fails("bake enemies.csv --check", 2, &format!("cannot read enemies.enf: {HELD}"));
}

#[test]
fn a_file_that_cannot_be_looked_into_is_not_written_over() {
    let (folder, old) = stale();
    folder.write("tables.bytes", &old);
    folder.write("out/Archetypes.csv", ENEMIES);
    for (command, name) in [
        ("report enemies.csv -o tables.bytes", "tables.bytes"),
        ("export enemies.csv --to unreal-csv -o out", "out/Archetypes.csv"),
    ] {
        let _holder = hold(&folder, name, DELETE);
        folder.fails(command, 2, &format!("cannot read {name}: {HELD}"));
    }
}

#[test]
fn a_workbook_that_is_open_for_editing_is_read_and_kept() {
    let folder = Folder::frozen();
    let path = folder.path("data/enemies.xlsx");
    let _excel = File::options().read(true).write(true).share_mode(READ).open(path).unwrap();
    folder.ok("bake --skip-balance");
    assert!(folder.ok("init").err.contains("kept data/enemies.xlsx"));
    folder.fails("template -o data/enemies.xlsx", 2, "it is there already");
}

#[test]
fn a_watch_outlasts_a_locked_save_and_a_locked_output() {
    let folder = Folder::with(ENEMIES);
    let watch = Watch::start(&folder, "bake enemies.csv --watch");
    watch.hear("watching");

    // The watch itself has the sheet open for a moment every second.
    let open = || File::options().write(true).share_mode(NOTHING).open(folder.path("enemies.csv"));
    let mut excel = (0..10_000).find_map(|_| open().ok()).unwrap();
    excel.write_all(ENEMIES.replace("0.33", "0.44").as_bytes()).unwrap();
    assert!(watch.hear("still trying").contains(&format!("enemies.csv: {HELD}")));
    drop(excel);
    watch.hear("baked");
    folder.ok("bake enemies.csv --check");

    let game = hold(&folder, "enemies.enf", READ);
    folder.write("enemies.csv", ENEMIES);
    assert!(watch.hear("still trying").contains(&format!("enemies.enf: {HELD}")));
    drop(game);
    watch.hear("baked");
    folder.ok("bake enemies.csv --check");
}
