//! Problems for a person to read.

use enfilade_bake::words::count;
use enfilade_bake::{Diagnostic, Severity};

use super::terminal;

pub(crate) fn problems(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|problem| problem.render(terminal::has_colour()) + "\n").collect()
}

/// `2 errors and 1 warning`, or `no problems`.
pub(crate) fn tally(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|problem| problem.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    let texts = (count(errors, "error", "errors"), count(warnings, "warning", "warnings"));
    match (errors, warnings) {
        (0, 0) => "no problems".into(),
        (_, 0) => texts.0,
        (0, _) => texts.1,
        _ => format!("{} and {}", texts.0, texts.1),
    }
}
