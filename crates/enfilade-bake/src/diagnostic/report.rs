//! The problems of one run, each said once.

use std::collections::HashSet;

use enfilade_sheet::Position;

use super::{Code, Diagnostic, Severity, Summary};

/// Puts problems in reading order, and drops those that are allowed.
pub fn tidy(problems: &mut Vec<Diagnostic>, allowed: &[Code]) {
    problems.retain(|it| !is_waived(it.code, allowed));
    problems.sort_by_cached_key(|it| it.place);
}

fn is_waived(code: Code, allowed: &[Code]) -> bool {
    code.can_be_allowed() && allowed.contains(&code)
}

/// What the stages have to say, gathered as they run.
#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<(Code, usize, Position)>,
    seen_settings: HashSet<(Code, usize, String)>,
    allowed: Vec<Code>,
    /// A code that is only a warning in this run.
    tolerated: Option<Code>,
    pub summary: Summary,
    /// Part of the input could not be read, so a name that is not found may well exist.
    pub incomplete: bool,
}

impl Report {
    /// For values that are only tried, as by a search or a slider. An unlikely one is no slip then.
    pub fn of_trial() -> Self {
        Self { tolerated: Some(Code::UnlikelyValue), ..Self::default() }
    }

    /// Waives some codes, so that they stop neither the later checks nor the bake.
    pub(crate) fn allow(&mut self, codes: &[Code]) {
        self.allowed = codes.into();
    }

    /// Adds a problem, unless its cell already has one of the kind: ten rows may inherit a mistake.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let code = diagnostic.code;
        let is_news = match (diagnostic.place, diagnostic.line, &diagnostic.field) {
            (Some((sheet, cell)), ..) => self.seen.insert((code, sheet, cell)),
            (None, Some(line), Some(field)) => {
                self.seen_settings.insert((code, line, field.clone()))
            }
            _ => true,
        };
        if is_news && !is_waived(code, &self.allowed) {
            let is_tolerated = self.tolerated == Some(code);
            self.diagnostics.push(if is_tolerated {
                diagnostic.into_warning()
            } else {
                diagnostic
            });
        }
    }

    /// Adds a problem that leaves part of the input unread.
    pub fn add_gap(&mut self, diagnostic: Diagnostic) {
        self.incomplete = true;
        self.add(diagnostic);
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The problems in reading order, less those that are allowed.
    pub fn finish(mut self, allowed: &[Code]) -> (Vec<Diagnostic>, Summary) {
        tidy(&mut self.diagnostics, allowed);
        (self.diagnostics, self.summary)
    }
}
