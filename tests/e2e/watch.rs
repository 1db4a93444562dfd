//! `bake --watch`, against saves as spreadsheets make them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use enfilade_runtime::Tables;

use crate::folder::{ENEMIES, Folder};

pub(crate) struct Watch(Child, Receiver<String>);

impl Watch {
    pub(crate) fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) =
            (BufReader::new(child.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, receiver)
    }

    /// The timeout only keeps a broken watch from hanging the tests.
    pub(crate) fn hear(&self, words: &str) -> String {
        loop {
            let line = self.1.recv_timeout(Duration::from_secs(300)).expect(words);
            if line.contains(words) {
                return line;
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn every_save_is_baked_and_errors_keep_the_last_good_tables() {
    let folder = Folder::with(ENEMIES);
    let accuracy = || {
        Tables::load(&folder.read("enemies.enf"))
            .unwrap()
            .archetypes()
            .by_name("rifleman")
            .unwrap()
            .accuracy
    };
    let save = |contents: &[u8]| {
        folder.write("A1B2C3.tmp", contents);
        fs::rename(folder.path("enemies.csv"), folder.path("D4E5F6.tmp")).unwrap();
        fs::rename(folder.path("A1B2C3.tmp"), folder.path("enemies.csv")).unwrap();
    };
    let watch = Watch::start(&folder, "bake enemies.csv --watch");
    watch.hear("watching");

    save(ENEMIES.replace("0.33", "0.44").as_bytes());
    watch.hear("baked");
    assert_eq!(accuracy(), Some(0.44));

    save(ENEMIES.replace("0.33", "55").as_bytes());
    watch.hear("did you mean 55%?");
    save(b"PK\x03\x04 half a workbook");
    watch.hear("half saved");
    fs::remove_file(folder.path("enemies.csv")).unwrap();
    watch.hear("still trying");
    assert_eq!(accuracy(), Some(0.44));

    // An output that cannot be replaced for a while, as when the game has it open.
    fs::remove_file(folder.path("enemies.enf")).unwrap();
    fs::create_dir(folder.path("enemies.enf")).unwrap();
    folder.write("enemies.csv", ENEMIES);
    watch.hear("cannot write");
    fs::remove_dir(folder.path("enemies.enf")).unwrap();
    watch.hear("baked");
    assert_eq!(accuracy(), Some(0.33));
}

#[test]
fn an_output_that_is_deleted_or_reverted_is_written_again() {
    let folder = Folder::with(ENEMIES);
    let export = "[[export]]\nto = \"unreal-header\"\nfolder = \"source\"";
    folder.write("enfilade.toml", format!("inputs = [\"enemies.csv\"]\n{export}"));
    folder.ok("bake");
    let committed = folder.read("enemies.enf");
    folder.write("enemies.csv", ENEMIES.replace("0.33", "0.44"));
    let watch = Watch::start(&folder, "bake --watch");
    watch.hear("watching");
    let current = folder.read("enemies.enf");
    assert_ne!(current, committed);

    folder.write("enemies.enf", committed);
    watch.hear("baked enemies.enf");
    watch.hear("watching");
    assert_eq!(folder.read("enemies.enf"), current);

    fs::remove_file(folder.path("enemies.enf")).unwrap();
    watch.hear("baked enemies.enf");
    watch.hear("watching");
    fs::remove_dir_all(folder.path("source")).unwrap();
    watch.hear("baked source/");
    watch.hear("watching");
    folder.ok("bake --check");

    folder.write("enemies.csv", ENEMIES.replace("0.33", "55"));
    watch.hear("the last good tables are kept");
    fs::remove_file(folder.path("enemies.enf")).unwrap();
    watch.hear("restored");
    assert_eq!(folder.read("enemies.enf"), current);
}

#[test]
fn a_save_plays_only_the_tests_that_it_reaches_and_says_what_moved() {
    let folder = Folder::with(ENEMIES).against_a_ball();
    let encounters = "Name,Enemies,MaxTimeToKill\nnear,rifleman:3@10m,2\nfar,rifleman:3@20m,50";
    folder.write("encounters.csv", encounters);
    let watch = Watch::start(&folder, "bake . -o out.enf --watch");
    for words in ["baked", "near's max_time_to_kill", "the tests of 2 encounters", "watching"] {
        watch.hear(words);
    }

    folder.write("encounters.csv", encounters.replace("20m", "14m"));
    // What is still broken is said again.
    for words in ["near's max_time_to_kill", "tests of 1 of 2", "moved far: player dies after"] {
        watch.hear(words);
    }
}

#[test]
fn a_save_cuts_short_the_tests_of_the_save_before() {
    let folder = Folder::with(ENEMIES);
    let header = "Name,Enemies,PlayerHealth,MinTimeToKill\n";
    let siege = |at| format!("siege{at},rifleman:3@20m,1000000,600\n");
    folder.write("encounters.csv", header.to_owned() + &String::from_iter((0..2000).map(siege)));
    let watch = Watch::start(&folder, "bake . -o out.enf --watch");
    watch.hear("baked");

    folder.write("encounters.csv", format!("{header}duel,rifleman:3@10m,100,50"));
    let mut said = String::new();
    while !said.contains("duel's min_time_to_kill") {
        said = watch.hear("");
        assert!(!said.contains("the tests of 2000"), "{said}");
    }
}

#[test]
fn a_file_that_is_missing_during_its_save_is_waited_for() {
    let folder = Folder::with(ENEMIES);
    let elite = |accuracy| format!("Name,Inherits,Accuracy\nelite,rifleman,{accuracy}");
    let has_elite =
        || Tables::load(&folder.read("out.enf")).unwrap().archetypes().by_name("elite").is_some();
    folder.write("archetypes.csv", elite("0.5"));
    let watch = Watch::start(&folder, "bake . -o out.enf --watch");
    watch.hear("watching");

    fs::remove_file(folder.path("archetypes.csv")).unwrap();
    std::thread::sleep(Duration::from_millis(600));
    assert!(has_elite());
    folder.write("archetypes.csv", elite("0.6"));
    watch.hear("baked");
    assert!(has_elite());

    fs::remove_file(folder.path("archetypes.csv")).unwrap();
    watch.hear("baked");
    assert!(!has_elite());
}
