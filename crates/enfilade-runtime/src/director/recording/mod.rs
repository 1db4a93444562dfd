//! Recordings: all that a game told a director, to be played again. `docs/recording.md` has the format.

mod blocks;
mod call;
#[cfg(feature = "std")]
mod file;
mod reader;
mod recorder;
mod wire;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

pub use call::Call;
#[cfg(feature = "std")]
pub use file::RecordingFile;
pub(super) use recorder::Recorder;

use super::Director;
use crate::{Error, Tables, TargetId};

/// # Recording
impl Director {
    /// Starts to record the fight as it now is, and every call that changes it. A recording that was
    /// under way is dropped.
    pub fn start_recording(&mut self) {
        self.recorder = Some(Box::new(Recorder::new(&self.fight, &self.save())));
    }

    /// Whether it is recording.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Hands over what has been recorded since the last call, and goes on recording. Append it to a
    /// file every second or so, and a crash loses only that much. Empty unless it is recording.
    pub fn take_recording(&mut self) -> Vec<u8> {
        self.recorder.as_mut().map(|recorder| recorder.take()).unwrap_or_default()
    }

    /// Ends the recording, and hands over all of it that has not been taken.
    pub fn stop_recording(&mut self) -> Vec<u8> {
        self.recorder.take().map(|recorder| recorder.finish()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn record(&mut self, call: Call) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&call, &self.fight);
        }
    }
}

/// A recorded fight, with its rows found in some tables.
///
/// ```
/// # use enfilade_runtime::{Call, Director, Recording, Settings, Tables};
/// # let tables = Tables::load(include_bytes!("../../../tests/frozen/v1.enf"))?;
/// # let mut game = Director::new(&tables, Settings::new(1))?;
/// # game.start_recording();
/// # game.step(core::time::Duration::from_secs(1));
/// # let bytes = game.stop_recording();
/// let recording = Recording::load(&bytes, &tables)?;
/// let mut director = recording.director(None);
/// for call in recording.calls() {
///     for event in call.apply(&mut director)? {
///         println!("{event:?}");
///     }
/// }
/// assert_eq!(director.save(), game.save());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    start: Director,
    calls: Vec<Call>,
    is_cut_short: bool,
}

impl Recording {
    /// Reads and checks all of a recording. The tables need not be those that it was made with, but
    /// must have each row that it names.
    pub fn load(bytes: &[u8], tables: &Tables) -> Result<Self, Error> {
        reader::read(bytes, tables).map_err(|error| match error {
            Error::BadSave(error) => Error::BadRecording(error),
            error => error,
        })
    }

    /// The fight as it was when the recording started. With `None` it has the game's own seed, and so,
    /// on the game's tables, the calls give the game's events bit for bit.
    pub fn director(&self, seed: Option<u64>) -> Director {
        let mut director = self.start.clone();
        let own = &mut director.fight.tuning.settings.seed;
        *own = seed.unwrap_or(*own);
        director
    }

    /// What the game then told it, in order. Before the first step come the place of everyone who was
    /// there already, and each body that had been given.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Every target that it ever has, in the order that they were added.
    pub fn targets(&self) -> Vec<TargetId> {
        let added = self.calls.iter().filter_map(|call| match call {
            Call::AddTarget(target, _) => Some(*target),
            _ => None,
        });
        let first = self.start.fight.targets.slots.handles().iter().flatten().copied();
        let mut targets = Vec::from_iter(first.chain(added));
        targets.sort_unstable();
        targets
    }

    /// The sum of its steps.
    pub fn duration(&self) -> Duration {
        self.calls.iter().fold(Duration::ZERO, |sum, call| match call {
            Call::Step(step) => sum.saturating_add(*step),
            _ => sum,
        })
    }

    /// Whether it ends without having been stopped, as after a crash. It plays as far as it goes.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}
