//! `diff`.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::{Diff, DiffFormat};
use crate::diff::{Version, bounds, changes, effects, merge, print};
use crate::failure::{Failure, Result};
use crate::output::terminal;

/// What `diff OLD NEW --format json` prints.
#[derive(Serialize, JsonSchema)]
pub(super) struct Comparison<'a> {
    /// An inherited change is listed once, at its source.
    changes: &'a [changes::Change],
    /// The fights that the changes touch, played in both versions.
    effects: &'a [effects::Effect],
    /// The fights that only the new version has.
    added_effects: &'a [effects::Effect],
    /// How many more fights there were than could be played.
    effects_left_out: usize,
    broken_bounds: &'a [bounds::Broken],
}

pub(super) fn run(arguments: &Diff) -> Result {
    let mut names = arguments.versions.clone();
    names.extend((names.len() == 1).then(|| PathBuf::from(".")));
    // `git:REV` beside a path stands for that path at the revision.
    let subject = names.iter().map(PathBuf::as_path).find(|name| Version::is_plain_path(name));
    let load = |name: &Path| Version::load(name, subject);

    match &names[..] {
        [old, new] => {
            let (old, new) = (load(old)?, load(new)?);
            let changes = changes::between(&old, &new);
            let effects = effects::between(&old, &new, &changes);
            let broken =
                if changes.is_empty() { Vec::new() } else { bounds::broken(&old, &new, &new) };
            match arguments.format {
                DiffFormat::Json => terminal::print_json(&Comparison {
                    changes: &changes,
                    effects: &effects.fights,
                    added_effects: &effects.added,
                    effects_left_out: effects.left_out,
                    broken_bounds: &broken,
                }),
                format => terminal::print(&print::changes(&changes, &effects, &broken, format)),
            }
        }
        [base, ours, theirs] => {
            let merge = merge::plan([&load(base)?, &load(ours)?, &load(theirs)?]);
            match arguments.format {
                DiffFormat::Json => terminal::print_json(&merge)?,
                format => terminal::print(&print::merge(&merge, format))?,
            }
            if merge.conflicts.is_empty() { Ok(()) } else { Err(Failure::Data) }
        }
        _ => Err(Failure::call("diff takes OLD NEW, or BASE OURS THEIRS")),
    }
}
