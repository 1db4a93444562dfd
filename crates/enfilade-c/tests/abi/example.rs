//! The C example, compiled against the header and run on this library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::{Command, Output};

#[allow(dead_code, reason = "only its hash is needed")]
#[path = "../../../enfilade-runtime/tests/pinned/fight.rs"]
mod pinned;

const HEADER: &str = include_str!("../../include/enfilade.h");

fn play_with(header: &str, folder: &str) -> Output {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("enfilade.h"), header).unwrap();
    // Cargo builds the shared library beside the tests.
    let library = format!("{DLL_PREFIX}enfilade_c{DLL_SUFFIX}");
    let library = std::env::current_exe().unwrap().with_file_name(library);
    let program = folder.join("fight");
    let mut compiler = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    compiler.args(["-std=c99", "examples/fight.c", "-I"]).arg(&folder).arg(&library);
    compiler.arg(format!("-Wl,-rpath,{}", library.parent().unwrap().display()));
    assert!(compiler.arg("-o").arg(&program).status().unwrap().success(), "{compiler:?}");
    Command::new(program).arg("../enfilade-runtime/tests/frozen/v1.enf").output().unwrap()
}

#[test]
fn it_plays_the_pinned_fight() {
    let played = play_with(HEADER, "fight");
    assert_eq!(String::from_utf8_lossy(&played.stdout), format!("{:016X}\n", pinned::HASH));
}

#[test]
fn it_is_refused_with_a_header_of_another_fingerprint() {
    let played = play_with(&HEADER.replace("#define ENF_ABI ", "#define ENF_ABI ~"), "mismatch");
    let message = String::from_utf8_lossy(&played.stderr);
    assert!(message.contains("built for another Enfilade library"), "{message}");
    assert_eq!(played.status.code(), Some(1));
}
