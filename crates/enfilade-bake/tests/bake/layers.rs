//! Each module of the crate may use only those before it.

use std::fs;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
const ORDER: &[&str] = &[
    // What every stage speaks of.
    "sheet", "diagnostic", "quantity", "schema", "settings",
    // The stages.
    "read", "find", "cell", "resolve", "declare", "encounters", "validate", "write",
    // What is made of their result.
    "sources", "baked", "dump", "export", "balance", "pipeline", "draft", "declared", "adopt", "files",
    // What bakes it again with other values.
    "what_if", "solve",
];

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The first word of each path that leads to the crate's root. `depth` `super`s lead there too.
fn used_by(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code = String::from_iter(code.filter(|line| !line.trim_start().starts_with("//")));
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let word = |path: &str| {
        String::from_iter(path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_'))
    };
    let paths = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split_terminator(',').collect(),
        None => vec![path],
    });
    paths.map(word).collect()
}

#[test]
fn no_module_uses_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rank = |module: &str| ORDER.iter().position(|&it| it == module);
    for file in files_in(&root).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        let own = rank(module).unwrap_or_else(|| panic!("{module} has no place in the order"));
        let depth = path.iter().filter(|&part| part != "mod").count();
        for used in used_by(&fs::read_to_string(&file).unwrap(), depth) {
            // A name that lib.rs exports has no rank, as it would hide where it is from.
            assert!(rank(&used).is_some_and(|it| it <= own), "{path:?} uses crate::{used}");
        }
    }
}

#[test]
fn every_way_to_another_module_is_seen() {
    let source = "use crate::{find, Code};\n// crate::no\nsuper::super::write::f(super::own);";
    assert_eq!(used_by(source, 2), ["find", "Code", "write"]);
}
