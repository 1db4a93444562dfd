//! The names that `allow` takes.

use crate::diagnostic::{Code, Severity};

/// Codes of warnings that do not exist, but which stored settings may name and must still open
/// with.
pub(super) const RETIRED: [&str; 2] = ["claimed-column", "guessed-encoding"];

/// The warnings that `allow` can silence.
pub(super) fn warnings() -> Vec<&'static str> {
    let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    warnings.map(|code| code.name()).collect()
}
