//! The Godot addon: its library for this platform, and its files as they ship.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::{self, read};
use crate::shell::{self, STANDALONE, root};
use crate::{Result, notices};

const WORKSPACE: &str = "engines/godot";
const DEMO: &str = "engines/godot/demo";
/// In any project.
const ADDON: &str = "addons/enfilade";

/// Puts the library in the demo, or else the whole addon in another project.
pub(crate) fn run(is_debug: bool, project: Option<PathBuf>) -> Result {
    let Some(project) = project else {
        let (place, bytes) = library(is_debug)?;
        return replace(&root().join(DEMO).join(place), &bytes);
    };
    if !project.join("project.godot").is_file() {
        return Err(format!("{} has no project.godot", project.display()).into());
    }
    files(is_debug)?.iter().try_for_each(|(place, bytes)| replace(&project.join(place), bytes))
}

/// Each file's place in a project, and its bytes.
pub(crate) fn files(is_debug: bool) -> Result<Vec<(String, Vec<u8>)>> {
    let notice = notices::of(WORKSPACE, "enfilade-godot")?;
    let mut files = vec![library(is_debug)?, (format!("{ADDON}/THIRD-PARTY.txt"), notice.into())];
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        files.push((format!("{ADDON}/{licence}"), read(&root().join(licence))?));
    }
    for (file, place) in disk::files(root().join(DEMO).join(ADDON), ADDON.into())? {
        files.push((place, read(&file)?));
    }
    Ok(files)
}

fn library(is_debug: bool) -> Result<(String, Vec<u8>)> {
    let (profile, folder) = if is_debug { ("dev", "debug") } else { ("release", "release") };
    let target = shell::target().join("godot");
    let build = format!(
        "cargo build --locked --manifest-path {WORKSPACE}/Cargo.toml --profile {profile} {STANDALONE}"
    );
    shell::run(shell::command(&build).arg("--target-dir").arg(&target))?;
    let name = format!("{DLL_PREFIX}enfilade_godot{DLL_SUFFIX}");
    Ok((format!("{ADDON}/bin/{name}"), read(&target.join(folder).join(name))?))
}

/// By renaming, since writing over a library crashes an editor that has it loaded.
fn replace(path: &Path, bytes: &[u8]) -> Result {
    let new = path.with_added_extension("new");
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&new, bytes)?;
        fs::rename(&new, path)
    };
    Ok(write().map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}

#[test]
fn the_addon_has_the_workspaces_version_and_lints() {
    let [ours, addons] = [".", WORKSPACE]
        .map(|folder| fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap());
    let lints = ours.lines().skip_while(|it| *it != "[workspace.lints.rust]").skip(1);
    let lints = Vec::from_iter(lints.take_while(|it| !it.is_empty()));
    let versions = ours.lines().filter(|it| it.starts_with("version") || it.starts_with("rust-v"));
    assert!(!lints.is_empty());
    for line in versions.chain(lints) {
        assert!(addons.lines().any(|it| it == line), "{line}");
    }
}
