//! Writes a recording to a file as the fight goes on.

extern crate std;

use alloc::format;
use core::time::Duration;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::Director;

/// The most of a fight that a crash loses.
const TIME_BETWEEN_WRITES: Duration = Duration::from_millis(250);

/// The file that a director is recording in. It needs the feature `std`.
///
/// A write that fails stops the director's recording, so that no bytes pile up.
#[derive(Debug)]
pub struct RecordingFile {
    file: File,
    path: PathBuf,
    /// The fight's time at the last write.
    written_at: Duration,
}

impl RecordingFile {
    /// Starts to record in the first of `fight.enr`, `fight-2.enr` and so on that is free, since a
    /// game that starts again after a crash must not write over it. It makes the folder if need be.
    pub fn start(path: impl AsRef<Path>, director: &mut Director) -> io::Result<Self> {
        let (file, path) = create(path.as_ref())?;
        let mut started = Self { file, path, written_at: director.now() };
        director.start_recording();
        started.write(director)?;
        Ok(started)
    }

    /// Its path, with the number that it got.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call it in every frame. It writes after each quarter of a second of the fight.
    pub fn update(&mut self, director: &mut Director) -> io::Result<()> {
        let is_due = director.now().abs_diff(self.written_at) >= TIME_BETWEEN_WRITES;
        if is_due { self.write(director) } else { Ok(()) }
    }

    /// Stops the recording, and writes the rest of it.
    pub fn finish(mut self, director: &mut Director) -> io::Result<()> {
        self.file.write_all(&director.stop_recording())
    }

    fn write(&mut self, director: &mut Director) -> io::Result<()> {
        self.written_at = director.now();
        let written = self.file.write_all(&director.take_recording());
        if written.is_err() {
            director.stop_recording();
        }
        written
    }
}

fn create(path: &Path) -> io::Result<(File, PathBuf)> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let (mut free, mut number) = (path.to_path_buf(), 1_u64);
    loop {
        match File::create_new(&free) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return Ok((made?, free)),
        }
        let mut name = path.file_stem().ok_or(ErrorKind::InvalidFilename)?.to_os_string();
        name.push(format!("-{number}"));
        free = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    }
}
