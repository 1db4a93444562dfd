//! Lists and reads the files that ship.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

/// A file, or all in a folder but what builds leave there.
pub(crate) fn files(path: PathBuf, place: String) -> Result<Vec<(PathBuf, String)>> {
    if !path.is_dir() {
        return Ok(vec![(path, place)]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(&path)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !matches!(&*name, "bin" | "obj") && !name.starts_with('.') {
            found.extend(files(path.join(&name), format!("{place}/{name}"))?);
        }
    }
    found.sort();
    Ok(found)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}
