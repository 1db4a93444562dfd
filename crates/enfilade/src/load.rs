//! Loads the project that a command line names, showing its progress and its errors.

use std::path::PathBuf;
use std::sync::Arc;

use enfilade_bake::files::Project;
use enfilade_bake::words::printable;
use enfilade_bake::{Baked, Diagnostic, Options, Outcome, Severity};
pub(crate) use enfilade_tools::load::Run;
use enfilade_tools::load::{self, Opened};
use enfilade_tools::what_if::OpenProject;

use crate::failure::{Failure, Result};
use crate::output::{human, progress, terminal};

/// Gives some work the usual options, and shows each stage that it bakes with them.
pub(crate) fn with_progress<T>(work: impl FnOnce(Options) -> T) -> T {
    progress::during(|bar| {
        let (bar, mut options) = (bar.clone(), load::options());
        options.progress = Some(Arc::new(move |stage| bar.set_message(printable(stage))));
        work(options)
    })
}

pub(crate) fn run(paths: &[PathBuf]) -> Result<Run> {
    Ok(with_progress(|options| load::run(paths, options))?)
}

/// The project held open, for a command that tries other values in its cells.
pub(crate) fn open_project(paths: &[PathBuf]) -> Result<(Project, OpenProject)> {
    open_project_or_problems(paths)?.result.map_err(refuse)
}

pub(crate) fn open_project_or_problems(paths: &[PathBuf]) -> Result<Opened> {
    Ok(with_progress(|options| load::open_project(paths, options))?)
}

/// The tables, for a command that only reads them. Errors are shown; warnings are left to `check`.
pub(crate) fn tables(paths: &[PathBuf]) -> Result<Baked> {
    baked(run(paths)?.outcome)
}

/// The tables and their project, for a command that also writes a file of its own.
pub(crate) fn project(paths: &[PathBuf]) -> Result<(Project, Baked)> {
    project_with(paths, |_| {})
}

/// The same, with a change to the usual options.
pub(crate) fn project_with(
    paths: &[PathBuf],
    change: impl FnOnce(&mut Options),
) -> Result<(Project, Baked)> {
    let Run { project, outcome } = with_progress(|mut options| {
        change(&mut options);
        load::run(paths, options)
    })?;
    let baked = baked(outcome)?;
    Ok((project.ok_or(Failure::Data)?, baked))
}

fn baked(outcome: Outcome) -> Result<Baked> {
    outcome.baked.ok_or_else(|| refuse(outcome.diagnostics))
}

/// Shows the errors.
pub(crate) fn refuse(mut problems: Vec<Diagnostic>) -> Failure {
    problems.retain(|problem| problem.severity == Severity::Error);
    terminal::say(&human::problems(&problems));
    Failure::Data
}
