//! Writes a fight's recording to a file as it goes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use enfilade_runtime::Director;
use godot::classes::Engine;
use godot::prelude::*;

use crate::problem::Result;

/// The most of a fight that a crash loses.
const TIME_BETWEEN_WRITES: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Recorder {
    /// Where the game wants it; empty for nowhere.
    pub path: GString,
    /// The file that is being written, or was last.
    pub last_file: PathBuf,
    /// With the fight's time at the last write.
    open: Option<(File, Duration)>,
}

impl Recorder {
    /// Starts a file if one is wanted, and writes to it if that is due.
    pub(crate) fn follow(&mut self, director: &mut Director) -> Result {
        match &self.open {
            None if !self.path.is_empty() => self.start(director),
            Some((_, written_at)) if director.now() - *written_at >= TIME_BETWEEN_WRITES => {
                self.write(director, Director::take_recording)
            }
            _ => Ok(()),
        }
    }

    /// Ends the file. If the path stays, the next tick starts another.
    pub(crate) fn finish(&mut self, director: &mut Director) -> Result {
        self.write(director, Director::stop_recording).map(|()| self.open = None)
    }

    fn start(&mut self, director: &mut Director) -> Result {
        let (file, path) =
            create(&on_disk(&self.path)).map_err(|it| self.give_up(director, &it))?;
        (self.open, self.last_file) = (Some((file, director.now())), path);
        director.start_recording();
        self.write(director, Director::take_recording)
    }

    fn write(&mut self, director: &mut Director, take: fn(&mut Director) -> Vec<u8>) -> Result {
        let Some((file, written_at)) = &mut self.open else { return Ok(()) };
        *written_at = director.now();
        Ok(file.write_all(&take(director)).map_err(|it| self.give_up(director, &it))?)
    }

    /// Switches recording off, so that the error is logged once and no bytes pile up.
    fn give_up(&mut self, director: &mut Director, error: &io::Error) -> String {
        self.open = None;
        director.stop_recording();
        format!("it cannot record to {}: {error}", std::mem::take(&mut self.path))
    }
}

/// Godot's own files cannot be made only if they are new, and do not say why they fail.
fn on_disk(path: &GString) -> PathBuf {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let global = settings.map(|mut it| it.call("globalize_path", &[path.to_variant()]));
    global.map_or_else(|| path.to_string(), |it| it.to_string()).into()
}

/// The first of `fight.enr`, `fight-2.enr` and so on that is free, since a game that starts again
/// after a crash must not write over it.
fn create(path: &Path) -> io::Result<(File, PathBuf)> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let (mut free, mut number) = (path.to_owned(), 1_u64);
    loop {
        match File::create_new(&free) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return Ok((made?, free)),
        }
        let mut name = path.file_stem().ok_or(ErrorKind::InvalidFilename)?.to_owned();
        name.push(format!("-{number}"));
        free = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    }
}
