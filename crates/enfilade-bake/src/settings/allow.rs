//! The names that `allow` takes.

use crate::diagnostic::Code;

/// Codes of warnings that do not exist, but which stored settings may name and must still open
/// with.
pub(super) const RETIRED: [&str; 2] = ["claimed-column", "guessed-encoding"];

/// The doubts and warnings, which `allow` can waive.
pub(super) fn allowable() -> Vec<&'static str> {
    Code::ALL.iter().filter(|code| code.can_be_allowed()).map(|code| code.name()).collect()
}
