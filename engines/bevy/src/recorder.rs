//! Writes a fight's recording to a file as it goes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy_ecs::prelude::*;
use enfilade_runtime::Director;
use tracing::error;

use crate::Fight;

/// The most of a fight that a crash loses.
const TIME_BETWEEN_WRITES: Duration = Duration::from_millis(250);

/// While this resource is there, each [`Fight`] is recorded in a file, from the end of the frame. If
/// the file exists, the name gets a number. Remove the resource to end the file.
///
/// ```
/// # let mut app = bevy_app::App::new();
/// app.insert_resource(enfilade_bevy::RecordTo::new("playtests/bridge.enr"));
/// ```
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct RecordTo(pub PathBuf);

impl RecordTo {
    /// Records in this file, and makes its folder if need be.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }
}

pub(crate) fn record(mut fight: ResMut<Fight>, wanted: Option<Res<RecordTo>>) {
    if let Fight { director: Some(director), recorder, .. } = fight.bypass_change_detection() {
        recorder.follow(wanted.as_deref(), director);
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    /// What was last tried, so that a mistake is logged once.
    tried: Option<RecordTo>,
    /// The file that is being written, or was last.
    pub last_file: Option<PathBuf>,
    /// With the fight's time at the last write.
    open: Option<(File, Duration)>,
}

impl Recorder {
    /// Ends and starts files as is wanted, and writes if that is due.
    pub(crate) fn follow(&mut self, wanted: Option<&RecordTo>, director: &mut Director) {
        let is_due = |written_at| director.now().abs_diff(written_at) >= TIME_BETWEEN_WRITES;
        if wanted != self.tried.as_ref() {
            self.write(director, Director::stop_recording);
            (self.open, self.tried) = (None, wanted.cloned());
            if let Some(RecordTo(path)) = wanted {
                self.start(path, director);
            }
        } else if self.open.as_ref().is_some_and(|(_, written_at)| is_due(*written_at)) {
            self.write(director, Director::take_recording);
        }
    }

    fn start(&mut self, path: &Path, director: &mut Director) {
        match create(path) {
            Ok((file, path)) => {
                (self.open, self.last_file) = (Some((file, director.now())), Some(path));
                director.start_recording();
                self.write(director, Director::take_recording);
            }
            Err(error) => error!("the fight cannot be recorded to {}: {error}", path.display()),
        }
    }

    fn write(&mut self, director: &mut Director, take: fn(&mut Director) -> Vec<u8>) {
        let (Some((file, written_at)), Some(path)) = (&mut self.open, &self.last_file) else {
            return;
        };
        *written_at = director.now();
        if let Err(error) = file.write_all(&take(director)) {
            error!("the recording in {} ends early: {error}", path.display());
            self.open = None;
            director.stop_recording();
        }
    }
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
