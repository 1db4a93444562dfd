//! A mistake or a warning, in the parts that the page sets out.

use enfilade_bake::{Code, Diagnostic};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Problem<'a> {
    code: Code,
    /// `data/enemies.xlsx › Archetypes!G4`.
    place: Option<String>,
    message: &'a str,
    help: Option<&'a str>,
}

impl<'a> Problem<'a> {
    pub(crate) fn all(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Self> {
        let problems = diagnostics.into_iter().map(|it| Self {
            code: it.code,
            place: it.location(),
            message: &it.message,
            help: it.help.as_deref(),
        });
        problems.collect()
    }
}
