//! One version of a project: a workbook, a baked file, or a revision in git.

use std::path::Path;

use enfilade_bake::sources::Sources;
use enfilade_bake::{Baked, Diagnostic, Options, Settings};
use enfilade_runtime::{Tables, name};
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;

use super::git;
use crate::load::{self, Run};

/// One version of the project.
pub struct Version {
    pub tables: Tables,
    pub encounters: Vec<Encounter>,
    /// Those of each encounter.
    pub bounds: Vec<Vec<Bound>>,
    /// The `_default` scene, with nobody in it.
    pub scene: Encounter,
    pub sources: Sources,
    pub settings: Settings,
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
        mut options: Options,
    ) -> Result<Result<Self, Vec<Diagnostic>>, String> {
        options.keep_sources = true;
        let (outcome, settings) = match revision(name) {
            Some(revision) => git::bake(revision, subject, options)?,
            None => {
                let paths = Vec::from_iter((!is_the_project(name)).then(|| name.into()));
                let Run { project, outcome } =
                    load::run(&paths, options).map_err(|error| error.to_string())?;
                (outcome, project.map(|project| project.settings).unwrap_or_default())
            }
        };
        Ok(outcome.baked.map(|baked| Self::of(baked, settings)).ok_or(outcome.diagnostics))
    }

    /// The position of the encounter that another version has under this name.
    pub(super) fn find_encounter(&self, wanted: &str) -> Option<usize> {
        self.encounters.iter().position(|encounter| name::matches(&encounter.name, wanted))
    }

    pub(super) fn of(baked: Baked, settings: Settings) -> Self {
        let (is_baked, scene) = (baked.sources.is_none(), baked.scene("", &[]));
        let bounds = (0..baked.encounters.len()).map(|at| baked.bounds(at)).collect();
        let sources = baked.sources.unwrap_or_else(|| Sources::of_baked(&baked.tables));
        Self {
            tables: baked.tables,
            encounters: baked.encounters,
            bounds,
            scene,
            sources,
            settings,
            is_baked,
        }
    }
}

fn revision(name: &Path) -> Option<&str> {
    name.to_str()?.strip_prefix("git:")
}

fn is_the_project(name: &Path) -> bool {
    name == Path::new(".") && enfilade_bake::files::Project::settings_file().is_some()
        || name == Path::new(Settings::FILE_NAME)
}
