//! The released header, and a program that was written against it, with this library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

#[allow(dead_code, reason = "only its hash is needed")]
#[path = "../../../enfilade-runtime/tests/pinned/fight.rs"]
mod pinned;

const RELEASED: &str = include_str!("../frozen/v1/include/enfilade.h");
const CURRENT: &str = include_str!("../../include/enfilade.h");

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compiler() -> Command {
    let mut command = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    command.arg("-std=c99");
    command
}

/// The header's paragraphs, each on one line and without comments or initialisers.
fn declarations(header: &str) -> Vec<String> {
    let is_kept = |line: &&str| !line.trim_start().starts_with("//") && !line.contains("_INIT ");
    let paragraphs = header.split("\n\n").map(|it| it.lines().filter(is_kept));
    paragraphs.map(|it| Vec::from_iter(it.flat_map(str::split_whitespace)).join(" ")).collect()
}

/// A struct's name and fields.
fn as_struct(declaration: &str) -> Option<(&str, &str)> {
    declaration.strip_prefix("typedef struct ")?.split_once(" }")?.0.split_once(" { ")
}

#[test]
fn the_released_program_plays_the_pinned_fight() {
    // Cargo builds the shared library beside the tests.
    let library = format!("{DLL_PREFIX}enfilade_c{DLL_SUFFIX}");
    let library = std::env::current_exe().unwrap().with_file_name(library);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frozen-fight");
    run(compiler()
        .args(["-Itests/frozen/v1/include", "tests/frozen/v1/examples/fight.c"])
        .arg(&library)
        .arg(format!("-Wl,-rpath,{}", library.parent().unwrap().display()))
        .arg("-o")
        .arg(&program));
    let hash = run(Command::new(program).arg("../enfilade-runtime/tests/frozen/v1.enf"));
    assert_eq!(hash.trim(), format!("{:016X}", pinned::HASH));
}

#[test]
fn the_header_keeps_all_that_was_released_and_adds_fields_only_at_the_end() {
    let (released, current) = (declarations(RELEASED), declarations(CURRENT));
    assert_eq!(released.iter().filter_map(|it| as_struct(it)).count(), 11);
    for old in &released {
        let has_grown_into = |new: &String| match (as_struct(old), as_struct(new)) {
            (Some((name, fields)), Some((new_name, new_fields))) => {
                name == new_name && name != "EnfVec3" && new_fields.starts_with(fields)
            }
            _ => false,
        };
        assert!(current.iter().any(|new| new == old || has_grown_into(new)), "changed: {old}");
    }
}

#[test]
fn no_struct_holds_one_that_can_grow() {
    let current = declarations(CURRENT);
    let structs = Vec::from_iter(current.iter().filter_map(|it| as_struct(it)));
    for (inner, _) in structs.iter().filter(|(_, fields)| fields.starts_with("uint32_t size;")) {
        for (outer, fields) in &structs {
            let is_inner = |it: &str| it.contains(&format!("{inner} ")) && !it.contains('*');
            assert!(!fields.split(';').any(is_inner), "growing {inner} would shift {outer}");
        }
    }
}

/// A later field would lie in the padding, where older programs leave any bits.
#[test]
fn no_struct_has_padding() {
    run(compiler().args(["-Werror=padded", "-fsyntax-only", "-xc", "include/enfilade.h"]));
}

#[test]
fn the_first_sizes_are_those_of_the_released_header() {
    use enfilade_c::*;

    let accepts = |size: u32, call: &dyn Fn(*mut u32) -> EnfResult| {
        let mut words = [0; 32];
        words[0] = size;
        call(words.as_mut_ptr()) != ENF_ERROR_SIZE
    };
    let super::Scene { tables, director, seen, .. } = super::scene();
    let (none, origin) = (ENF_NONE, EnfVec3::default());
    let history = super::get(|out| unsafe { enf_history_new(out) });
    let calls: [(usize, &dyn Fn(*mut u32) -> EnfResult); 10] = unsafe {
        [
            (24, &|it| enf_director_new(tables, it.cast(), &mut std::ptr::null_mut())),
            (40, &|it| enf_director_observe(director, it.cast(), 1)),
            (112, &|it| enf_director_events(director, 0, it.cast(), 1, &mut 0)),
            (48, &|it| enf_director_status(director, seen.enemy, it.cast())),
            (44, &|it| enf_director_spawn(director, 0, none, it.cast(), &mut 0)),
            (40, &|it| enf_rules_default(1, it.cast())),
            (24, &|it| enf_pool_request(std::ptr::null_mut(), 0, it.cast(), &mut 0)),
            (28, &|it| enf_spread_radius(it.cast(), 1.0, &mut 0.0)),
            (16, &|it| enf_history_aim_point(history, it.cast(), 0.0, origin, &mut { origin })),
            (16 + size_of::<usize>(), &|it| enf_tables_value(tables, 0, 0, 0, it.cast())),
        ]
    };
    for (at, (size, call)) in calls.into_iter().enumerate() {
        assert!(accepts(size as u32, call) && !accepts(size as u32 - 1, call), "call {at}");
    }
}
