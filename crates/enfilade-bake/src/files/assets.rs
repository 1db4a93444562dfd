//! Whether the files that cells name exist, in that letter case, on any disk.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use enfilade_sheet::composed;

/// What Godot puts before a path from the project's folder.
const GODOT_ROOT: &str = "res://";

/// The project's folder. Each folder under it is listed once.
pub struct Assets<'a> {
    root: &'a Path,
    /// What each entry is, by its name in NFC, since a Mac may keep it in another form.
    folders: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

/// The part of a path that is not there, and the names that its folder has.
pub(crate) struct MissingPart<'a> {
    pub part: String,
    pub others: Vec<&'a str>,
}

impl<'a> Assets<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, folders: HashMap::new() }
    }

    /// Whether there is the file that a name stands for in a pattern.
    pub fn has(&mut self, pattern: &str, name: &str) -> bool {
        self.find(&Self::path(pattern, name)).is_ok()
    }

    /// The path of what stands for the `*` of a pattern.
    pub(crate) fn path(pattern: &str, name: &str) -> String {
        let [pattern, name] = [pattern, name].map(|it| it.strip_prefix(GODOT_ROOT).unwrap_or(it));
        pattern.replace('\\', "/").replacen('*', name, 1)
    }

    pub(crate) fn find(&mut self, path: &str) -> Result<(), MissingPart<'_>> {
        let mut place = Path::new(".").join(self.root);
        for part in path.split('/') {
            if matches!(part, "." | "..") {
                place.push(part);
                continue;
            }
            match self.folders.entry(place.clone()).or_insert_with_key(|it| list(it)).get(part) {
                Some(entry) => place = entry.clone(),
                None => {
                    let others = self.folders[&place].keys().map(String::as_str).collect();
                    return Err(MissingPart { part: part.into(), others });
                }
            }
        }
        if place.is_file() {
            Ok(())
        } else {
            Err(MissingPart { part: String::new(), others: Vec::new() })
        }
    }
}

fn list(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| (composed(&entry.file_name().to_string_lossy()), entry.path())).collect()
}
