//! From paths to tables, or to the reasons why not.

use std::path::{Path, PathBuf};

use enfilade_bake::files::{Error, Project};
use enfilade_bake::{Baked, Code, Diagnostic, Input, Options, Outcome};
use enfilade_runtime::tables::format::MAGIC;

use crate::what_if::OpenProject;

/// One bake of a project. There is no project if its settings have mistakes.
pub struct Run {
    pub project: Option<Project>,
    pub outcome: Outcome,
}

pub(crate) fn open(paths: &[PathBuf]) -> Result<(Vec<Input>, Project), Error> {
    Project::open(paths).and_then(|project| Ok((project.read()?, project)))
}

/// Bakes the project at some paths, with its own settings.
pub fn run(paths: &[PathBuf], mut options: Options) -> Result<Run, Error> {
    match open(paths) {
        Ok((inputs, project)) => {
            options.settings = project.settings.clone();
            Ok(Run { outcome: bake(inputs, &options), project: Some(project) })
        }
        Err(Error::Refused(problems)) => Ok(Run { project: None, outcome: problems.into() }),
        Err(error) => Err(error),
    }
}

/// Bakes sheets; or loads the only input, if that is baked already.
pub fn bake(mut inputs: Vec<Input>, options: &Options) -> Outcome {
    if inputs.len() > 1 || !inputs.iter().any(is_baked) {
        return enfilade_bake::bake(&inputs, options);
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

pub(crate) fn is_baked(input: &Input) -> bool {
    input.bytes.starts_with(&MAGIC) || Path::new(&input.name).extension() == Some("enf".as_ref())
}

/// One attempt to hold a project open.
pub struct Opened {
    /// The project, or the problems that stop its bake.
    pub result: Result<(Project, OpenProject), Vec<Diagnostic>>,
    /// The recordings that its cells name, either way.
    pub recordings: Vec<PathBuf>,
}

/// Opens a project so that other values can be tried in its cells. It fails if there are no
/// sheets to read.
pub fn open_project(paths: &[PathBuf], mut options: Options) -> Result<Opened, String> {
    let (inputs, project) = match open(paths) {
        Ok(opened) => opened,
        Err(Error::Refused(problems)) => {
            return Ok(Opened { result: Err(problems), recordings: Vec::new() });
        }
        Err(error) => return Err(error.to_string()),
    };
    if let Some(Input { name, .. }) = inputs.iter().find(|input| is_baked(input)) {
        return Err(format!("{name} is baked, and has no cells: name its workbook"));
    }
    options.settings = project.settings.clone();
    let result = OpenProject::open(&inputs, &options).map(|open_project| (project, open_project));
    Ok(Opened { result, recordings: options.settings.recordings.paths() })
}

/// How every command bakes.
pub fn options() -> Options {
    Options { check: Some(enfilade_export::check), ..Options::default() }
}
