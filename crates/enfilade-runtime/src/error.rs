//! What can go wrong, in words for a log.

use alloc::string::String;
use core::fmt;

/// Why baked tables or a saved fight could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as this kind of file does.
    WrongKindOfFile,
    /// The file ends early.
    Truncated,
    /// The file was changed after it was written; the text says what gave it away.
    Damaged(&'static str),
    /// The file has this format version, which is newer than the runtime.
    NewerVersion(u32),
    /// The file uses this built-in table or field, which is newer than the runtime.
    NewerField(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongKindOfFile => f.write_str("this is not the kind of file that was expected"),
            Self::Truncated => f.write_str("the file is cut short"),
            Self::Damaged(sign) => write!(f, "the file is damaged: {sign}"),
            Self::NewerVersion(version) => {
                write!(f, "the file has format version {version}: upgrade Enfilade to load it")
            }
            Self::NewerField(name) => {
                write!(f, "the file uses {name:?}, which is new: upgrade Enfilade to load it")
            }
        }
    }
}

impl core::error::Error for LoadError {}
