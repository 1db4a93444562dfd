//! From the paths on a command line to tables, or to the reasons why not.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use enfilade_bake::files::{Error, Project};
use enfilade_bake::words::printable;
use enfilade_bake::{Baked, Code, Diagnostic, Input, Options, Outcome, Severity};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::format::MAGIC;
use enfilade_runtime::tables::{Id, Table};
use enfilade_tools::what_if::Workbench;

use crate::failure::{Failure, Result};
use crate::output::{human, progress, terminal};

/// One bake of a project. There is no project if its settings have mistakes.
pub(crate) struct Run {
    pub project: Option<Project>,
    pub outcome: Outcome,
}

fn open(paths: &[PathBuf]) -> std::result::Result<(Vec<Input>, Project), Error> {
    Project::open(paths).and_then(|project| Ok((project.read()?, project)))
}

pub(crate) fn run(paths: &[PathBuf], mut options: Options) -> Result<Run> {
    match open(paths) {
        Ok((inputs, project)) => {
            options.settings = project.settings.clone();
            Ok(Run { outcome: bake(inputs, &options), project: Some(project) })
        }
        Err(Error::Refused(problems)) => Ok(Run { project: None, outcome: problems.into() }),
        Err(error) => Err(error.into()),
    }
}

/// Bakes sheets; or loads the only input, if that is baked already.
pub(crate) fn bake(mut inputs: Vec<Input>, options: &Options) -> Outcome {
    if inputs.len() > 1 || !inputs.iter().any(is_baked) {
        return with_progress(options, |options| enfilade_bake::bake(&inputs, options));
    }
    let Input { name, bytes, .. } = inputs.remove(0);
    match Baked::load(bytes) {
        Ok(baked) => baked.into(),
        Err(error) => {
            let problem =
                Diagnostic::new(Code::UnreadableFile, format!("{name} cannot be loaded: {error}"));
            vec![problem.with_help("bake it again from the workbook").in_file(&name)].into()
        }
    }
}

fn is_baked(input: &Input) -> bool {
    input.bytes.starts_with(&MAGIC) || Path::new(&input.name).extension() == Some("enf".as_ref())
}

fn with_progress<T>(options: &Options, work: impl FnOnce(&Options) -> T) -> T {
    progress::during(|bar| {
        let (bar, mut options) = (bar.clone(), options.clone());
        options.progress = Some(Arc::new(move |stage| bar.set_message(printable(stage))));
        work(&options)
    })
}

/// The project held open, for a command that tries other values in its cells.
pub(crate) fn workbench(paths: &[PathBuf]) -> Result<(Project, Workbench)> {
    workbench_or_problems(paths)?.map_err(refuse)
}

/// A project, or the problems that stop its bake.
pub(crate) type Opened = std::result::Result<(Project, Workbench), Vec<Diagnostic>>;

pub(crate) fn workbench_or_problems(paths: &[PathBuf]) -> Result<Opened> {
    let (inputs, project) = match open(paths) {
        Ok(opened) => opened,
        Err(Error::Refused(problems)) => return Ok(Err(problems)),
        Err(error) => return Err(error.into()),
    };
    if let Some(Input { name, .. }) = inputs.iter().find(|input| is_baked(input)) {
        return Err(Failure::call(format!("{name} is baked, and has no cells: name its workbook")));
    }
    let options = Options { settings: project.settings.clone(), ..options() };
    let workbench = with_progress(&options, |options| Workbench::open(&inputs, options));
    Ok(workbench.map(|workbench| (project, workbench)))
}

/// The tables, for a command that only reads them. Errors are shown; warnings are left to `check`.
pub(crate) fn tables(paths: &[PathBuf]) -> Result<Baked> {
    baked(run(paths, options())?.outcome)
}

/// The tables and their project, for a command that also writes a file of its own.
pub(crate) fn project(paths: &[PathBuf], options: Options) -> Result<(Project, Baked)> {
    let Run { project, outcome } = run(paths, options)?;
    let baked = baked(outcome)?;
    Ok((project.ok_or(Failure::Data)?, baked))
}

pub(crate) fn with_sources() -> Options {
    let mut options = options();
    options.keep_sources = true;
    options
}

/// A project may have only tables of its own, and then has no fight to play.
pub(crate) fn require_enemies(tables: &Tables) -> Result {
    match tables.archetypes().is_empty() {
        true => Err(Failure::call("there is no fight to play: the project has no archetypes")),
        false => Ok(()),
    }
}

/// The row that the command line names.
pub(crate) fn row<R>(table: &Table<R>, what: &str, name: &str) -> Result<Id<R>> {
    let names = table.iter().map(|(id, _)| table.name(id));
    table.find(name).ok_or_else(|| Failure::unknown(what, name, names))
}

/// How every command bakes.
pub(crate) fn options() -> Options {
    Options { check: Some(enfilade_export::check), ..Options::default() }
}

pub(crate) fn baked(outcome: Outcome) -> Result<Baked> {
    outcome.baked.ok_or_else(|| refuse(outcome.diagnostics))
}

/// Shows the errors.
pub(crate) fn refuse(mut problems: Vec<Diagnostic>) -> Failure {
    problems.retain(|problem| problem.severity == Severity::Error);
    terminal::say(&human::problems(&problems));
    Failure::Data
}
