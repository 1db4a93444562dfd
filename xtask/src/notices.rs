//! The licences of the crates that are linked into a program, which must ship with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Result;
use crate::shell::{command, output, root};

/// How the names of licence files start, in lower case.
const LICENCE_FILES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

/// That licence asks a program to say where the source is, and godot-rust's crates hold no text.
const MPL: &str = "These are used unchanged, under the Mozilla Public License 2.0, whose text is at
https://mozilla.org/MPL/2.0/. Their source code is at the addresses that are listed above.";

/// A list of the other people's crates that a package links, then each distinct licence text once.
pub(crate) fn of(workspace: &str, package: &str) -> Result<String> {
    let cargo = |line: &str| output(command(line).current_dir(root().join(workspace)));
    let tree = cargo(&format!(
        "cargo tree --locked --package {package} --edges normal,no-proc-macro --prefix none"
    ))?;
    let linked = BTreeSet::from_iter(tree.lines().filter_map(|line| {
        let mut words = line.split(' ');
        Some((words.next()?, words.next()?.strip_prefix('v')?))
    }));
    let metadata = "cargo metadata --locked --format-version 1 --filter-platform host-tuple";
    let metadata: Value = serde_json::from_str(&cargo(metadata)?)?;

    let mut page = String::from(
        "This links Rust's standard library (MIT OR Apache-2.0), and these crates.\n\n",
    );
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in metadata["packages"].as_array().ok_or("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        if !package["source"].is_null() && linked.contains(&(name, version)) {
            writeln!(page, "{name} {version}: {}  {}", field("license"), field("repository"))?;
            if field("license") == "MPL-2.0" {
                texts.entry(MPL.into()).or_default().insert(name);
            }
            for text in licence_texts(&Path::new(field("manifest_path")).with_file_name(""))? {
                texts.entry(text).or_default().insert(name);
            }
        }
    }
    for (text, crates) in texts {
        write!(page, "\n\n======== {}\n\n{text}\n", Vec::from_iter(crates).join(", "))?;
    }
    Ok(page)
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.path().is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
            texts.push(text.trim_matches('\n').into());
        }
    }
    Ok(texts)
}

#[test]
fn the_library_names_what_it_links_and_nothing_of_the_commands() {
    let page = of(".", "enfilade-c").unwrap();
    assert!(page.contains("\nglam 0.") && page.contains("Permission is hereby granted"), "{page}");
    assert!(!page.contains("calamine") && !page.contains("enfilade"), "{page}");
}
