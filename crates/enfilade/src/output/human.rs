//! Problems for a person to read.

use std::collections::BTreeMap;

use enfilade_bake::words::count;
use enfilade_bake::{Code, Diagnostic, Severity};

use super::terminal;

/// A kind of problem is shown in full up to this many times; past that, only `EXAMPLES` are.
const FEW: usize = 8;
const EXAMPLES: usize = 3;

pub(crate) fn problems(diagnostics: &[Diagnostic]) -> String {
    let has_colour = terminal::has_colour();
    let (shown, left_out) = examples(diagnostics);
    let mut text: String = shown.iter().map(|problem| problem.render(has_colour) + "\n").collect();
    for (code, more) in left_out {
        let total = more + EXAMPLES;
        text += &format!("… and {more} more {code}, {total} in all; --format json lists them\n\n");
    }
    text
}

/// The problems to show, and how many of each kind are left out.
pub(super) fn examples(diagnostics: &[Diagnostic]) -> (Vec<&Diagnostic>, BTreeMap<Code, usize>) {
    let mut counts = BTreeMap::new();
    diagnostics.iter().for_each(|problem| *counts.entry(problem.code).or_insert(0) += 1);
    counts.retain(|_, count| *count > FEW);
    let mut seen = BTreeMap::new();
    let shown = diagnostics.iter().filter(|problem| {
        let seen = seen.entry(problem.code).and_modify(|seen| *seen += 1).or_insert(1);
        *seen <= EXAMPLES || !counts.contains_key(&problem.code)
    });
    (shown.collect(), counts.iter().map(|(&code, count)| (code, count - EXAMPLES)).collect())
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
