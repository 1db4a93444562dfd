//! Writes a fight's recording to a file as it goes.

use std::io;
use std::path::PathBuf;

use enfilade_runtime::{Director, RecordingFile};
use godot::classes::Engine;
use godot::prelude::*;

use crate::problem::Result;

#[derive(Default)]
pub(crate) struct Recorder {
    /// Where the game wants it; empty for nowhere.
    pub path: GString,
    /// The file that is being written, or was last.
    pub last_file: PathBuf,
    open: Option<RecordingFile>,
}

impl Recorder {
    /// Starts a file if one is wanted, and writes to it if that is due.
    pub(crate) fn follow(&mut self, director: &mut Director) -> Result {
        let written = match &mut self.open {
            Some(file) => file.update(director),
            None if self.path.is_empty() => Ok(()),
            None => RecordingFile::start(on_disk(&self.path), director).map(|file| {
                (self.last_file, self.open) = (file.path().into(), Some(file));
            }),
        };
        Ok(written.map_err(|error| self.give_up(&error))?)
    }

    /// Ends the file. If the path stays, the next tick starts another.
    pub(crate) fn finish(&mut self, director: &mut Director) -> Result {
        let written = self.open.take().map_or(Ok(()), |file| file.finish(director));
        Ok(written.map_err(|error| self.give_up(&error))?)
    }

    /// Switches recording off, so that the error is logged once.
    fn give_up(&mut self, error: &io::Error) -> String {
        self.open = None;
        format!("it cannot record to {}: {error}", std::mem::take(&mut self.path))
    }
}

/// Godot's own files cannot be made only if they are new, and do not say why they fail.
fn on_disk(path: &GString) -> PathBuf {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let global = settings.map(|mut it| it.call("globalize_path", &[path.to_variant()]));
    global.map_or_else(|| path.to_string(), |it| it.to_string()).into()
}
