//! The sliders that are not saved yet, in a file, so that they outlast the command.
//!
//! A browser's own storage would not do: it belongs to a port, and each start gets another.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use enfilade_bake::files::Project;
use enfilade_bake::words::{count, printable};
use enfilade_tools::write::{BACKUPS, make_ignored_folder};
use serde::{Deserialize, Serialize};

use super::change::Typed;
use super::stage::Selection;
use super::tuning::Tuning;

/// The file, which is there only while a slider is set.
pub struct Kept {
    path: PathBuf,
    /// What it was last meant to hold.
    stored: Option<Unsaved>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Unsaved {
    encounter: Option<String>,
    difficulty: Option<String>,
    changes: Vec<Typed>,
}

impl Kept {
    /// Among the backups of the project's first input.
    pub fn beside(project: &Project) -> Self {
        let input = project.inputs.first().map_or(Path::new("."), PathBuf::as_path);
        let path = match input.file_name().filter(|_| !input.is_dir()) {
            Some(name) => {
                input.with_file_name(BACKUPS).join(format!("{}.sliders.json", name.display()))
            }
            None => input.join(BACKUPS).join("sliders.json"),
        };
        Self { path, stored: None }
    }

    /// Sets the sliders as they were left, and goes back to their fight unless an encounter was named.
    pub fn restore(&mut self, tuning: &mut Tuning, has_named_encounter: bool) {
        let read = fs::read(&self.path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        let unsaved: Unsaved = match read {
            Ok(unsaved) => unsaved,
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => {
                return self.complain(tuning, "Last time's sliders cannot be read", &error);
            }
        };
        let selection = if has_named_encounter {
            tuning.applied.overrides.selection.clone()
        } else {
            let (encounter, difficulty) = (unsaved.encounter.clone(), unsaved.difficulty.clone());
            Selection { encounter, difficulty: difficulty.map(Some), ..Selection::default() }
        };
        let carried = tuning.carry(tuning.open_project.clone(), selection, unsaved.changes.clone());
        self.stored = carried.is_ok().then_some(unsaved);
        let restored = tuning.applied.overrides.changes.len();
        if restored > 0 {
            let sliders = count(restored, "slider is", "sliders are");
            tuning.notices.insert(0, format!("{sliders} still set from last time, and not saved."));
        }
    }

    /// Brings the file up to date.
    pub(crate) fn store(&mut self, tuning: &mut Tuning) {
        let overrides = &tuning.applied.overrides;
        let unsaved = (!overrides.changes.is_empty()).then(|| Unsaved {
            encounter: overrides.selection.encounter.clone(),
            difficulty: overrides.selection.difficulty.clone().flatten(),
            changes: overrides.changes.iter().map(|change| change.typed.clone()).collect(),
        });
        if unsaved != self.stored {
            self.stored = unsaved;
            if let Err(error) = self.write() {
                self.complain(tuning, "The sliders will not be kept when `play` stops", &error);
            }
        }
    }

    /// It does not wait for the disk, since it runs with each move of a slider.
    fn write(&self) -> io::Result<()> {
        let Some(unsaved) = &self.stored else {
            return if self.path.exists() { fs::remove_file(&self.path) } else { Ok(()) };
        };
        self.path.parent().map_or(Ok(()), make_ignored_folder)?;
        let draft = self.path.with_extension("tmp");
        fs::write(&draft, serde_json::to_vec(unsaved)?)?;
        fs::rename(draft, &self.path)
    }

    fn complain(&self, tuning: &mut Tuning, what: &str, error: &io::Error) {
        let notice = printable(&format!("{what}: {}: {error}.", Project::name_of(&self.path)));
        if !tuning.notices.contains(&notice) {
            tuning.notices.push(notice);
        }
    }
}
