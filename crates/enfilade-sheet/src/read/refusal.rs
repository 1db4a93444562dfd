//! Why a whole file cannot be read.

use std::fmt::Display;

use crate::printable::shorten;

/// Why a file cannot be read, and what to do. The reason is worded to follow the file's name.
#[derive(Debug)]
pub struct Refusal {
    /// The file may be valid, but is past a limit.
    pub is_too_large: bool,
    pub reason: String,
    pub help: &'static str,
}

impl Refusal {
    pub fn oversized() -> Self {
        Self::too_large("is larger than the limit of 256 MiB")
    }

    pub(super) fn too_many_cells() -> Self {
        Self {
            help: "start the name of each large sheet that is no table with #, or move it to another file",
            ..Self::too_large("takes the project past its limit of 20 million filled cells")
        }
    }

    pub fn unreadable(reason: impl Into<String>, help: &'static str) -> Self {
        Self { is_too_large: false, reason: reason.into(), help }
    }

    pub(crate) fn damaged(detail: impl Display) -> Self {
        Self::unreadable(
            format!("is damaged or only half saved ({})", shorten(&detail.to_string(), 100)),
            "save it again from the spreadsheet, or restore an earlier copy",
        )
    }

    pub(super) fn password() -> Self {
        Self::unreadable("has a password", "open it, and save a copy without the password")
    }

    pub(super) fn too_large(reason: impl Into<String>) -> Self {
        let help = "move what is not tuning, such as pictures and logs, to another file";
        Self { is_too_large: true, reason: reason.into(), help }
    }
}
