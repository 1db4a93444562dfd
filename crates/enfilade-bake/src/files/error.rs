//! What can go wrong on the disk, in a designer's words.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fmt, io};

use super::lock;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::printable;

/// Why a project could not be opened, read or written.
#[derive(Debug)]
pub enum Error {
    /// A file or folder could not be read.
    Read(PathBuf, io::Error),
    /// A file could not be written. What was there before is untouched.
    Write(PathBuf, io::Error),
    /// Neither the caller nor the settings name an input.
    NoInputs,
    /// The settings have mistakes, an input is too large to read, or an export cannot hold a name.
    Refused(Vec<Diagnostic>),
}

impl Error {
    pub(super) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Read(path.into(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |path: &Path| printable(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
        match self {
            Self::Read(path, error) if lock::is_lock(error) => write!(
                f,
                "cannot read {}: another program has it open, and lets nobody read it. That may be \
                 Excel while it saves, OneDrive or a virus scanner: wait, or close it there",
                shown(path)
            ),
            Self::Write(path, error) if lock::is_lock(error) => write!(
                f,
                "cannot write {}: another program has it open. That may be the game, its editor \
                 or Excel: close it there",
                shown(path)
            ),
            Self::Read(path, error) => write!(f, "cannot read {}: {}", shown(path), plain(error)),
            Self::Write(path, error) => write!(f, "cannot write {}: {}", shown(path), plain(error)),
            Self::NoInputs => f.write_str(
                "nothing to read: name a workbook, or list it under inputs in enfilade.toml \
                 (`enfilade init` writes both, and `enfilade adopt FILE` drafts settings for your own sheets)",
            ),
            Self::Refused(problems) => {
                problems.iter().try_for_each(|problem| write!(f, "{problem}"))
            }
        }
    }
}

impl std::error::Error for Error {}

/// The system's words, without its error number.
fn plain(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().into(),
    }
}
