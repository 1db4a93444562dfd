//! `bake --watch`.

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use enfilade_bake::files::{self, Project};

use super::bake::{self, History, Outputs};
use crate::arguments::Bake;
use crate::failure::{Failure, Result};
use crate::load::{self, Run};
use crate::output::terminal;
use crate::saves::{QUIET, Reading, SaveWatcher, Stamp, settled};

pub(super) fn run(arguments: &Bake) -> Result {
    let paths = &arguments.check.inputs.paths;
    // A wrong call is refused at once, like any other.
    let first = Stamp::of(paths);
    let run = load::run(paths)?;
    run.project.iter().try_for_each(|project| {
        project.guard(arguments.output.as_ref().unwrap_or(&project.output))
    })?;
    let (mut last, mut written) = (first.with(run.recordings()), Written::default());
    written.finish(Ok(run), arguments, &last, false);

    let mut watcher = SaveWatcher::new();
    loop {
        if !std::mem::take(&mut written.was_overtaken) {
            watcher.wait(&last);
        }
        let is_retry = written.needs_retry();
        if is_retry || !last.is_current(paths) {
            let read = || load::run(paths);
            let (stamp, run) = settled(paths, &last, read);
            written.finish(run, arguments, &stamp, is_retry && stamp == last);
            last = stamp;
        } else if written.has_errors {
            written.restore();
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
    history: History,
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
                overtaken.set(!stamp.is_current(&arguments.check.inputs.paths));
                looked.set(Instant::now());
            }
            overtaken.get()
        };
        let result = run.and_then(|run| {
            bake::finish(run, arguments, &mut self.history, &is_outdated, is_retry)
        });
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
                    terminal::error(&format!("{message}; still trying"));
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
            let is_device =
                fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
            !is_device && files::verify(path, bytes).is_ok_and(|problem| problem.is_some())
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
