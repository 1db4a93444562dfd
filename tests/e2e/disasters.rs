//! Whatever happens to a bake, the last good file stays whole and the message is clear.

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant, SystemTime};

use enfilade_runtime::Random;

use crate::folder::{ENEMIES, Folder, Ran};

/// A folder with two large projects, `a.csv` and `b.csv`, and the bytes that each bakes to.
fn two_projects() -> (Folder, [Vec<u8>; 2]) {
    let folder = Folder::new();
    let baked = [("a", 0.5), ("b", 0.6)].map(|(name, accuracy)| {
        let rows = (0..1500).map(|n| format!("enemy_{n},9,20,2,0.75,{accuracy},0.5,0.075\n"));
        folder.write(&format!("{name}.csv"), ENEMIES.to_owned() + &String::from_iter(rows));
        folder.ok(&format!("bake {name}.csv -o out.enf"));
        folder.read("out.enf")
    });
    (folder, baked)
}

#[test]
fn a_bake_that_is_killed_leaves_the_old_file_or_the_new() {
    let (folder, baked) = two_projects();
    let (start, mut random) = (Instant::now(), Random::new(1));
    folder.ok("bake a.csv -o out.enf");
    // The time only aims the kills at the end of a bake, where it writes. Nothing is asserted of it.
    let usual = start.elapsed();
    for _ in 0..25 {
        let other = if folder.read("out.enf") == baked[0] { "b" } else { "a" };
        let mut bake = folder
            .command(&format!("bake {other}.csv -o out.enf"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(usual.mul_f32(0.6 + 0.5 * random.fraction()));
        bake.kill().and_then(|()| bake.wait()).unwrap();
        assert!(baked.contains(&folder.read("out.enf")));
    }
    folder.ok("bake a.csv -o out.enf");
}

#[test]
fn a_killed_bakes_draft_is_cleared_up_and_a_running_ones_is_not() {
    let folder = Folder::with(ENEMIES);
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    let files = [
        (".enfilade-killed.tmp", yesterday),
        (".enfilade-active.tmp", SystemTime::now()),
        ("notes.tmp", yesterday),
    ];
    for (name, modified) in files {
        fs::File::create(folder.path(name)).unwrap().set_modified(modified).unwrap();
    }
    folder.ok("bake enemies.csv -o out.enf");
    assert_eq!(files.map(|(name, _)| folder.path(name).exists()), [false, true, true]);
}

#[test]
fn two_bakes_at_once_never_show_half_a_file() {
    let (folder, baked) = two_projects();
    for _ in 0..6 {
        let mut bakes = ["a", "b"].map(|name| {
            folder
                .command(&format!("bake {name}.csv -o out.enf"))
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        });
        while bakes.iter_mut().any(|bake| bake.try_wait().unwrap().is_none()) {
            // Windows refuses a read, or a rename, while the other is under way.
            let read = fs::read(folder.path("out.enf"));
            assert!(read.map_or(cfg!(windows), |bytes| baked.contains(&bytes)));
        }
        assert!(cfg!(windows) || bakes.iter_mut().all(|bake| bake.wait().unwrap().success()));
    }
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_harms_nothing() {
    let (folder, baked) = two_projects();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" bake a.csv -o out.enf --format human",
        env!("CARGO_BIN_EXE_enfilade"),
    ]);
    let ran = Ran::from(shell.current_dir(folder.path("")).output().unwrap());
    assert!(ran.code == 2 && ran.err.contains("cannot write out.enf"), "{}", ran.err);
    assert_eq!(
        (&folder.read("out.enf"), fs::read_dir(folder.path("")).unwrap().count()),
        (&baked[1], 3)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_called_that() {
    let folder = Folder::with(ENEMIES);
    folder.fails("bake enemies.csv -o /dev/full", 2, "the disk is full");
    let dump =
        folder.command("dump enemies.csv").stdout(fs::File::create("/dev/full").unwrap()).output();
    assert!(
        matches!(dump.unwrap().into(), Ran { code: 2, err, .. } if err.contains("standard output"))
    );
}

#[test]
fn a_read_only_output_is_refused() {
    let (folder, baked) = two_projects();
    let mut permissions = fs::metadata(folder.path("out.enf")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out.enf"), permissions).unwrap();
    folder.fails("bake a.csv -o out.enf", 2, "read-only");
    assert_eq!(folder.read("out.enf"), baked[1]);
    folder.ok("bake b.csv -o out.enf");
}

#[test]
fn a_closed_pipe_ends_a_dump_quietly() {
    let (folder, _) = two_projects();
    let mut dump =
        folder.command("dump a.csv").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    dump.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert!(
        matches!(dump.wait_with_output().unwrap().into(), Ran { code: 0, err, .. } if err.is_empty())
    );
}
