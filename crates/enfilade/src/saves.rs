//! Notices when a project's files are saved.
//!
//! Spreadsheets save by writing a temporary file and renaming it, which a watch on the file itself
//! would not survive. So the folders are watched, and any event there is only a hint to look at the
//! inputs again. Looking once a second as well covers network drives, which send no events,
//! and outputs in other folders.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use enfilade_bake::files::Project;
use enfilade_bake::{Code, Diagnostic, Settings};
use enfilade_tools::load::{Opened, Run};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::failure::Result;

const POLL: Duration = Duration::from_secs(1);
/// A save is taken to be over when nothing has changed for this long.
pub(crate) const QUIET: Duration = Duration::from_millis(120);
/// How long a file that is missing, locked or half written is tried before that is said.
const PATIENCE: Duration = Duration::from_millis(1500);

/// A watch on the folders of a project's files.
pub(crate) struct SaveWatcher {
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    hints: Receiver<()>,
}

impl SaveWatcher {
    pub(crate) fn new() -> Self {
        let (sender, hints) = mpsc::channel();
        let hint = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        };
        Self { watcher: notify::recommended_watcher(hint).ok(), watched: BTreeSet::new(), hints }
    }

    /// Waits until these files are worth another look.
    pub(crate) fn wait(&mut self, stamp: &Stamp) {
        for folder in stamp.folders.iter().filter(|&folder| self.watched.insert(folder.clone())) {
            self.watcher
                .iter_mut()
                .for_each(|watcher| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
        }
        if self.hints.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Disconnected) {
            sleep(POLL);
        }
        sleep(QUIET);
        self.hints.try_iter().for_each(drop);
    }
}

/// What a bake of the inputs came to.
pub(crate) trait Reading {
    fn problems(&self) -> &[Diagnostic];
    /// Only a bake can say which the cells name.
    fn recordings(&self) -> Vec<PathBuf>;
}

impl Reading for Run {
    fn problems(&self) -> &[Diagnostic] {
        &self.outcome.diagnostics
    }

    fn recordings(&self) -> Vec<PathBuf> {
        self.project.iter().flat_map(|project| project.settings.recordings.paths()).collect()
    }
}

impl Reading for Opened {
    fn problems(&self) -> &[Diagnostic] {
        self.result.as_ref().err().map_or(&[], Vec::as_slice)
    }

    fn recordings(&self) -> Vec<PathBuf> {
        self.recordings.clone()
    }
}

/// Reads the inputs once they have stopped changing. Half a CSV file is a valid CSV file, so a
/// reading counts only if nothing changed from a moment before it until it was over. A folder is a
/// valid project without the file that is being saved, so one that has gone since `last` is waited for.
pub(crate) fn settled<T: Reading>(
    paths: &[PathBuf],
    last: &Stamp,
    read: impl Fn() -> Result<T>,
) -> (Stamp, Result<T>) {
    let (mut changed, mut recordings) = (Instant::now(), last.recording_paths());
    loop {
        let before = Stamp::of(paths).with(recordings.clone());
        sleep(QUIET);
        let result = read();
        let is_whole = |reading: &T| {
            before.has_the_files_of(last)
                && reading.problems().iter().all(|problem| problem.code != Code::UnreadableFile)
        };
        recordings = result.as_ref().map_or(recordings, T::recordings);
        if Stamp::of(paths).with(recordings.clone()) != before {
            changed = Instant::now();
        } else if changed.elapsed() > PATIENCE || result.as_ref().is_ok_and(is_whole) {
            return (before, result);
        }
    }
}

/// What is known of the inputs without baking them.
#[derive(PartialEq)]
pub(crate) struct Stamp {
    files: Vec<(PathBuf, Option<State>)>,
    recordings: Vec<(PathBuf, Option<State>)>,
    folders: Vec<PathBuf>,
}

impl Stamp {
    pub(crate) fn of(paths: &[PathBuf]) -> Self {
        let project = Project::open(paths).ok();
        let mut files =
            project.as_ref().and_then(|project| project.files().ok()).unwrap_or_default();
        files.push(Project::settings_file().unwrap_or(Settings::FILE_NAME.into()));
        let parents =
            files.iter().filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.into()));
        let folders = project
            .iter()
            .flat_map(|project| &project.inputs)
            .filter(|input| input.is_dir())
            .cloned();
        let folders = folders.chain(parents).collect();
        Self {
            files: files.into_iter().map(|file| (file.clone(), state(&file))).collect(),
            recordings: Vec::new(),
            folders,
        }
    }

    /// This stamp, of some recordings too.
    pub(crate) fn with(self, recordings: Vec<PathBuf>) -> Self {
        let recordings = recordings.into_iter().map(|file| (file.clone(), state(&file))).collect();
        Self { recordings, ..self }
    }

    /// Whether nothing has changed since it was taken.
    pub(crate) fn is_current(&self, paths: &[PathBuf]) -> bool {
        Self::of(paths).with(self.recording_paths()) == *self
    }

    fn recording_paths(&self) -> Vec<PathBuf> {
        self.recordings.iter().map(|(file, _)| file.clone()).collect()
    }

    fn has_the_files_of(&self, earlier: &Self) -> bool {
        earlier.present().is_subset(&self.present())
    }

    fn present(&self) -> BTreeSet<&PathBuf> {
        self.files.iter().filter(|(_, state)| state.is_some()).map(|(file, _)| file).collect()
    }
}

/// A file's length, time, and hash.
type State = (u64, SystemTime, u64);

/// Some file systems keep times to two seconds, so a small file's contents count too.
fn state(file: &Path) -> Option<State> {
    const SMALL: u64 = 1 << 20;
    let (metadata, mut hasher) = (fs::metadata(file).ok()?, DefaultHasher::new());
    if metadata.is_file() && metadata.len() <= SMALL {
        fs::read(file).ok()?.hash(&mut hasher);
    }
    Some((metadata.len(), metadata.modified().ok()?, hasher.finish()))
}
