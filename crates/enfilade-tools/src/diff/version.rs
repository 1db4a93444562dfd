//! What changed between versions of a project, and what that does to the fight.

pub(crate) mod bounds;
pub(crate) mod changes;
pub(crate) mod effects;
mod git;
pub(crate) mod merge;
mod pairs;
mod place;
pub(crate) mod played;
pub(crate) mod print;

use std::path::Path;

use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use enfilade_bake::{Baked, Settings};
use enfilade_runtime::{Tables, name};
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;

use crate::failure::Result;
use crate::load::{self, Run};

/// One version of the project.
pub(crate) struct Version {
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
    pub(crate) fn is_plain_path(name: &Path) -> bool {
        revision(name).is_none() && !is_the_project(name)
    }

    /// A path, `git:REV` or `git:REV:PATH`. A revision without a path is of `subject`, or else of
    /// the settings' inputs.
    pub(crate) fn load(name: &Path, subject: Option<&Path>) -> Result<Self> {
        let (outcome, settings) = match revision(name) {
            Some(revision) => git::bake(revision, subject)?,
            None => {
                let paths = Vec::from_iter((!is_the_project(name)).then(|| name.into()));
                let Run { project, outcome } = load::run(&paths, load::with_sources())?;
                (outcome, project.map(|it| it.settings).unwrap_or_default())
            }
        };
        Ok(Self::of(load::baked(outcome)?, settings))
    }

    /// The position of the encounter that another version has under this name.
    fn find_encounter(&self, wanted: &str) -> Option<usize> {
        self.encounters.iter().position(|it| name::matches(&it.name, wanted))
    }

    fn of(baked: Baked, settings: Settings) -> Self {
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

/// A value in the designer's unit, if it is the row's own.
fn shown(value: &Sourced) -> &str {
    match &value.source {
        Source::Own(typed) => typed,
        Source::Default | Source::Ancestor(_) | Source::Setting(_) => &value.text,
    }
}

/// The names of the fields that any of some versions of a row has.
fn fields<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a str> {
    let mut fields: Vec<&str> = Vec::new();
    for (version, row) in rows.into_iter().enumerate() {
        for value in &row.values {
            let is_known = || {
                fields.contains(&&*value.field)
                    || fields.iter().any(|it| name::matches(it, &value.field))
            };
            if version == 0 || !is_known() {
                fields.push(&value.field);
            }
        }
    }
    fields
}
