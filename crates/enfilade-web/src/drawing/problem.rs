//! A mistake or a warning, in the parts that a page sets out.

use enfilade_bake::{Code, Diagnostic, Severity};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct Problem {
    code: Code,
    is_error: bool,
    row: Option<String>,
    /// `data/enemies.xlsx › Archetypes!G4`.
    place: Option<String>,
    message: String,
    help: Option<String>,
}

impl Problem {
    pub(crate) fn all<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Self> {
        let problems = diagnostics.into_iter().map(|it| Self {
            code: it.code,
            is_error: it.severity == Severity::Error,
            row: it.row.clone(),
            place: it.location(),
            message: it.message.clone(),
            help: it.help.clone(),
        });
        problems.collect()
    }
}
