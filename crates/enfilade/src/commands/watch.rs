//! `bake --watch`.
//!
//! Spreadsheets save by writing a temporary file and renaming it, which a watch on the file itself
//! would not survive. So the folders are watched, and any event there is only a hint to look at the
//! inputs again. Looking once a second as well covers network drives, which send no events,
//! and outputs in other folders.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use enfilade_bake::files::{self, Project};
use enfilade_bake::{Code, Settings};
use notify::{RecursiveMode, Watcher};

use super::bake::{self, Outputs};
use super::balance::Tester;
use crate::arguments::Bake;
use crate::failure::{Failure, Result};
use crate::load::{self, Run};
use crate::output::terminal;

const POLL: Duration = Duration::from_secs(1);
/// A save is taken to be over when nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(120);
/// How long a file that is missing, locked or half written is tried before that is said.
const PATIENCE: Duration = Duration::from_millis(1500);

pub(super) fn run(arguments: &Bake) -> Result {
    let paths = &arguments.check.inputs.paths;
    // A wrong call is refused at once, like any other.
    let first = Stamp::of(paths);
    let run = load::run(paths, load::only_reading())?;
    run.project
        .iter()
        .try_for_each(|it| it.guard(arguments.output.as_ref().unwrap_or(&it.output)))?;
    let (mut last, mut written) = (first, Written::default());
    written.finish(Ok(run), arguments, &last, false);

    let (sender, events) = mpsc::channel();
    let hint = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(hint).ok();
    let mut watched = BTreeSet::new();
    loop {
        for folder in last.folders.iter().filter(|&folder| watched.insert(folder.clone())) {
            watcher.iter_mut().for_each(|it| drop(it.watch(folder, RecursiveMode::NonRecursive)));
        }
        if !std::mem::take(&mut written.was_overtaken) {
            wait(&events);
        }
        let is_retry = written.needs_retry();
        if is_retry || Stamp::of(paths) != last {
            let (stamp, run) = settled_run(paths);
            written.finish(run, arguments, &stamp, is_retry && stamp == last);
            last = stamp;
        } else if written.has_errors {
            written.restore();
        }
    }
}

fn wait(events: &Receiver<()>) {
    if events.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Disconnected) {
        sleep(POLL);
    }
    sleep(QUIET);
    events.try_iter().for_each(drop);
}

/// Bakes once the inputs have stopped changing. Half a CSV file is a valid CSV file, so a bake
/// counts only if nothing changed from a moment before it until it was over.
fn settled_run(paths: &[PathBuf]) -> (Stamp, Result<Run>) {
    let mut changed = Instant::now();
    loop {
        let before = Stamp::of(paths);
        sleep(QUIET);
        let run = load::run(paths, load::only_reading());
        let is_unreadable =
            |run: &Run| run.outcome.diagnostics.iter().any(|it| it.code == Code::UnreadableFile);
        if Stamp::of(paths) != before {
            changed = Instant::now();
        } else if changed.elapsed() > PATIENCE || run.as_ref().is_ok_and(|it| !is_unreadable(it)) {
            return (before, run);
        }
    }
}

/// What the bakes so far have left behind.
#[derive(Default)]
struct Written {
    /// The outputs of the last good one.
    outputs: Outputs,
    /// The last one was stopped by its data.
    has_errors: bool,
    /// Why the last one could not read or write a file.
    complaint: Option<String>,
    tester: Tester,
    /// The last one left its tests for a save that came during them.
    was_overtaken: bool,
}

impl Written {
    /// Writes the tables or shows the problems. A file that fails in the same way again is not
    /// complained of again.
    fn finish(&mut self, run: Result<Run>, arguments: &Bake, stamp: &Stamp, is_retry: bool) {
        let last = self.complaint.take();
        let (looked, overtaken) = (Cell::new(Instant::now()), Cell::new(false));
        let is_outdated = || {
            if !overtaken.get() && looked.get().elapsed() > QUIET {
                overtaken.set(Stamp::of(&arguments.check.inputs.paths) != *stamp);
                looked.set(Instant::now());
            }
            overtaken.get()
        };
        let result = run
            .and_then(|run| bake::finish(run, arguments, &mut self.tester, &is_outdated, is_retry));
        self.was_overtaken = overtaken.get();
        self.has_errors = matches!(result, Err(Failure::Data));
        match result {
            Ok(outputs) => {
                self.outputs = outputs;
                terminal::status("watching", "for the next save; Ctrl+C stops");
            }
            Err(Failure::Data) => {
                terminal::status("watching", "for the next save; the last good tables are kept")
            }
            Err(Failure::Call(message)) => {
                if last.as_ref() != Some(&message) {
                    Failure::call(format!("{message}; still trying")).report();
                }
                self.complaint = Some(message);
            }
        }
    }

    /// Whether the same inputs are worth another bake: a file may only have been locked, and
    /// version control may have deleted or reverted an output.
    fn needs_retry(&self) -> bool {
        let is_stale = |(path, bytes): &(PathBuf, Vec<u8>)| {
            // A device or a pipe never holds what was written to it.
            let is_device = fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
            !is_device && files::verify(path, bytes).is_ok_and(|it| it.is_some())
        };
        self.complaint.is_some() || !self.has_errors && self.outputs.iter().any(is_stale)
    }

    /// While there are errors, the last good tables are better than none. They do not replace a
    /// file, which may be the right one for another branch.
    fn restore(&self) {
        for (path, bytes) in self.outputs.iter().filter(|(path, _)| !path.exists()) {
            if files::replace(path, bytes).is_ok() {
                terminal::status("restored", &Project::name_of(path));
            }
        }
    }
}

/// What is known of the inputs without baking them.
#[derive(PartialEq)]
struct Stamp {
    files: Vec<(PathBuf, Option<State>)>,
    folders: Vec<PathBuf>,
}

impl Stamp {
    fn of(paths: &[PathBuf]) -> Self {
        let project = Project::open(paths).ok();
        let mut files = project.as_ref().and_then(|it| it.files().ok()).unwrap_or_default();
        files.push(Project::settings_file().unwrap_or(Settings::FILE_NAME.into()));
        let parents =
            files.iter().filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.into()));
        let folders =
            project.iter().flat_map(|it| &it.inputs).filter(|input| input.is_dir()).cloned();
        let folders = folders.chain(parents).collect();
        Self {
            files: files.into_iter().map(|file| (file.clone(), state(&file))).collect(),
            folders,
        }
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
