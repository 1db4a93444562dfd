//! How problems and results reach people and scripts.

pub(crate) mod figures;
pub(crate) mod file;
mod github;
pub(crate) mod human;
pub(crate) mod markdown;
pub(crate) mod progress;
pub(crate) mod table;
pub(crate) mod terminal;

use enfilade_bake::{Diagnostic, Outcome, Summary};
use serde::Serialize;

use crate::arguments::Format;
use crate::failure::Result;

/// Shows all that a check or a bake found.
pub(crate) fn show(outcome: &Outcome, format: Option<Format>) -> Result {
    #[derive(Serialize)]
    struct Json<'a> {
        diagnostics: &'a [Diagnostic],
        summary: &'a Summary,
    }

    let Outcome { diagnostics, summary, .. } = outcome;
    if format == Some(Format::Json) {
        return terminal::print_json(&Json { diagnostics, summary });
    }
    terminal::say(&format!("{}{summary}", human::problems(diagnostics)));
    if format.map_or_else(github::is_running, |format| format == Format::Github) {
        github::report(diagnostics)?;
    }
    Ok(())
}
