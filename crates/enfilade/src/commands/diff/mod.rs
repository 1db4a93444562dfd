//! `diff`.

mod changes;
pub(super) mod merge;
mod sections;

use std::path::{Path, PathBuf};

use enfilade_tools::diff::bounds::{self, Broken};
use enfilade_tools::diff::changes::Change;
use enfilade_tools::diff::effects::{self, Effect};
use enfilade_tools::diff::{self, Version};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::{Diff, DiffFormat};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

/// What `diff OLD NEW --format json` prints.
#[derive(Serialize, JsonSchema)]
pub(super) struct Comparison<'a> {
    /// An inherited change is listed once, at its source.
    changes: &'a [Change],
    /// The fights that the changes touch, played in both versions.
    effects: &'a [Effect],
    /// The fights that only the new version has.
    added_effects: &'a [Effect],
    /// How many more fights there were than could be played.
    effects_left_out: usize,
    broken_bounds: &'a [Broken],
}

pub(super) fn run(arguments: &Diff) -> Result {
    let mut names = arguments.versions.clone();
    names.extend((names.len() == 1).then(|| PathBuf::from(".")));
    // `git:REV` beside a path stands for that path at the revision.
    let subject = names.iter().map(PathBuf::as_path).find(|name| Version::is_plain_path(name));
    let load = |name: &Path| {
        load::with_progress(|options| Version::load(name, subject, options))?.map_err(load::refuse)
    };

    match &names[..] {
        [old, new] => {
            let (old, new) = (load(old)?, load(new)?);
            let changes = diff::changes::between(&old, &new);
            let effects =
                progress::of_steps(|progress| effects::between(&old, &new, &changes, progress));
            let broken = if changes.is_empty() {
                Vec::new()
            } else {
                progress::of_steps(|progress| bounds::broken(&old, &new, &new, progress))
            };
            match arguments.style.format {
                DiffFormat::Json => terminal::print_json(&Comparison {
                    changes: &changes,
                    effects: &effects.fights,
                    added_effects: &effects.added,
                    effects_left_out: effects.left_out,
                    broken_bounds: &broken,
                }),
                _ => {
                    terminal::print(&changes::changes(&changes, &effects, &broken, arguments.style))
                }
            }
        }
        [base, ours, theirs] => super::merge::dry_run([base, ours, theirs], arguments.style),
        _ => Err(Failure::call("diff takes OLD NEW, or BASE OURS THEIRS")),
    }
}
