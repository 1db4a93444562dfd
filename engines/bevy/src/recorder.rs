//! Writes a fight's recording to a file as it goes.

use std::io;
use std::path::PathBuf;

use bevy_ecs::prelude::*;
use enfilade_runtime::{Director, RecordingFile};
use tracing::error;

use crate::Fight;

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
    open: Option<RecordingFile>,
}

impl Recorder {
    /// Ends and starts files as is wanted, and writes if that is due.
    pub(crate) fn follow(&mut self, wanted: Option<&RecordTo>, director: &mut Director) {
        if wanted != self.tried.as_ref() {
            let finished = self.open.take().map(|file| file.finish(director));
            self.check(finished);
            self.tried = wanted.cloned();
            let Some(RecordTo(path)) = wanted else { return };
            match RecordingFile::start(path, director) {
                Ok(file) => (self.last_file, self.open) = (Some(file.path().into()), Some(file)),
                Err(error) => error!("the fight cannot be recorded to {}: {error}", path.display()),
            }
        } else {
            let updated = self.open.as_mut().map(|file| file.update(director));
            self.check(updated);
        }
    }

    /// Gives up the file if a write has failed.
    fn check(&mut self, written: Option<io::Result<()>>) {
        if let (Some(Err(error)), Some(path)) = (written, &self.last_file) {
            error!("the recording in {} ends early: {error}", path.display());
            self.open = None;
        }
    }
}
