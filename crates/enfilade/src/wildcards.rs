//! `*` and `?` in paths, which the shells of Windows leave to the program.

use std::path::{Component, Path, PathBuf};

use enfilade_bake::files::{Error, Project};
use glob::{MatchOptions, Pattern};

use crate::failure::{Failure, Result};

/// Puts the files that each pattern matches in its place.
pub(crate) fn expand(paths: &mut Vec<PathBuf>) -> Result {
    let mut expanded = Vec::new();
    for path in paths.drain(..) {
        match cfg!(windows) && is_pattern(&path) {
            true => expanded.extend(matches(&path)?),
            false => expanded.push(path),
        }
    }
    // A shell that expands patterns itself passes these on too.
    if !expanded.iter().all(|path| is_lock_file(path)) {
        expanded.retain(|path| !is_lock_file(path));
    }
    *paths = expanded;
    Ok(())
}

/// The `?` of the prefix `\\?\` is no wildcard, and a name with a colon, like `git:REV`, is no file's.
fn is_pattern(path: &Path) -> bool {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let names = String::from_iter(names.map(|name| name.as_os_str().to_string_lossy()));
    names.contains(['*', '?']) && !names.contains(':')
}

/// In order of name, and without hidden files.
fn matches(pattern: &Path) -> Result<Vec<PathBuf>> {
    let name = Project::name_of(pattern);
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let found = glob::glob_with(&with_plain_brackets(pattern), options)
        .map_err(|error| Failure::call(format!("{name} is not a pattern: {}", error.msg)))?;
    let mut paths = Vec::new();
    for path in found {
        let path = path.map_err(|error| Error::Read(error.path().into(), error.into()))?;
        if !is_lock_file(&path) && !name_starts_with(&path, ".") {
            paths.push(path);
        }
    }
    match paths.is_empty() {
        true => Err(Failure::call(format!("no file matches {name}"))),
        false => Ok(paths),
    }
}

/// To glob, `[old]` is one of three letters. To Windows, it is part of a name.
fn with_plain_brackets(pattern: &Path) -> String {
    let parts = pattern.components().map(|part| match part {
        Component::Normal(name) => {
            name.to_string_lossy().replace('[', &Pattern::escape("[")).into()
        }
        _ => part.as_os_str().to_owned(),
    });
    PathBuf::from_iter(parts).to_string_lossy().into()
}

/// Excel keeps `~$enemies.xlsx` beside `enemies.xlsx` while that is open.
fn is_lock_file(path: &Path) -> bool {
    name_starts_with(path, "~$")
}

fn name_starts_with(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
}
