//! How problems and results reach people and scripts.

pub(crate) mod file;
pub(crate) mod findings;
mod github;
pub(crate) mod human;
pub(crate) mod markdown;
pub(crate) mod notes;
pub(crate) mod progress;
pub(crate) mod table;
pub(crate) mod terminal;

use std::fmt::Display;

use enfilade_bake::{Diagnostic, Outcome, Summary};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::Format;
use crate::failure::Result;

/// What `check` and `bake` print with `--format json`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Check<'a> {
    /// Every error and warning.
    diagnostics: &'a [Diagnostic],
    summary: &'a Summary,
}

/// Shows all that a check or a bake found.
pub(crate) fn show(outcome: &Outcome, format: Option<Format>) -> Result {
    show_people(&outcome.diagnostics, &outcome.summary, format);
    show_scripts(outcome, format)
}

/// People can be told as the work goes on.
pub(crate) fn show_people(problems: &[Diagnostic], after: &dyn Display, format: Option<Format>) {
    if format != Some(Format::Json) {
        terminal::say(&format!("{}{after}", human::problems(problems)));
    }
}

/// Scripts and GitHub are told everything at once.
pub(crate) fn show_scripts(outcome: &Outcome, format: Option<Format>) -> Result {
    let Outcome { diagnostics, summary, .. } = outcome;
    match format {
        Some(Format::Json) => terminal::print_json(&Check { diagnostics, summary }),
        Some(Format::Github) => github::report(diagnostics),
        None if github::is_running() => github::report(diagnostics),
        Some(Format::Human) | None => Ok(()),
    }
}
