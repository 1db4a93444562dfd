//! One version of a project: a workbook, a baked file, or a revision in git.

use std::path::Path;

use enfilade_bake::files::{Error, Project};
use enfilade_bake::sources::Sources;
use enfilade_bake::{Baked, Diagnostic, Input, Options, Settings};
use enfilade_runtime::{Tables, name};
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;

use super::git;
use crate::load;
use crate::what_if::OpenProject;

/// A version's inputs and settings, or the mistakes in those settings.
pub(super) type Files = Result<(Vec<Input>, Settings), Vec<Diagnostic>>;

/// One version of the project.
pub struct Version {
    pub tables: Tables,
    pub encounters: Vec<Encounter>,
    /// Those of each encounter.
    pub bounds: Vec<Vec<Bound>>,
    /// The `_default` scene, with nobody in it.
    pub scene: Encounter,
    pub sources: Sources,
    /// It is a baked file, which has no cells, parents, templates or encounters.
    pub is_baked: bool,
}

impl Version {
    /// Neither a revision nor the project as a whole.
    pub fn is_plain_path(name: &Path) -> bool {
        revision(name).is_none() && !is_the_project(name)
    }

    /// A path, `git:REV` or `git:REV:PATH`. A revision without a path is of `subject`, or else of
    /// the settings' inputs. It fails if there is nothing to read, and gives the problems of a
    /// version that does not bake.
    pub fn load(
        name: &Path,
        subject: Option<&Path>,
        options: Options,
    ) -> Result<Result<Self, Vec<Diagnostic>>, String> {
        Ok(Self::read(name, subject)?.and_then(|(inputs, settings)| {
            let outcome = load::bake(inputs, &Options { settings, keep_sources: true, ..options });
            outcome.baked.map(Self::of).ok_or(outcome.diagnostics)
        }))
    }

    /// Its files and its settings.
    pub(super) fn read(name: &Path, subject: Option<&Path>) -> Result<Files, String> {
        if let Some(revision) = revision(name) {
            return git::read(revision, subject);
        }
        match load::open(&Vec::from_iter((!is_the_project(name)).then(|| name.into()))) {
            Ok((inputs, project)) => Ok(Ok((inputs, project.settings))),
            Err(Error::Refused(problems)) => Ok(Err(problems)),
            Err(error) => Err(error.to_string()),
        }
    }

    /// The position of the encounter that another version has under this name.
    pub(super) fn find_encounter(&self, wanted: &str) -> Option<usize> {
        self.encounters.iter().position(|encounter| name::matches(&encounter.name, wanted))
    }

    pub(super) fn of_project(OpenProject { present, sources, .. }: OpenProject) -> Self {
        Self::of(Baked { sources: Some(sources), ..present })
    }

    pub(super) fn of(baked: Baked) -> Self {
        let (is_baked, scene) = (baked.sources.is_none(), baked.scene("", &[]));
        let bounds = (0..baked.encounters.len()).map(|at| baked.bounds(at)).collect();
        let sources = baked.sources.unwrap_or_else(|| Sources::of_baked(&baked.tables));
        Self {
            tables: baked.tables,
            encounters: baked.encounters,
            bounds,
            scene,
            sources,
            is_baked,
        }
    }
}

fn revision(name: &Path) -> Option<&str> {
    name.to_str()?.strip_prefix("git:")
}

fn is_the_project(name: &Path) -> bool {
    name == Path::new(".") && Project::settings_file().is_some()
        || name == Path::new(Settings::FILE_NAME)
}
