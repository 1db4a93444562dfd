//! What can go wrong, in words for a log.

use alloc::string::String;
use core::fmt;

/// Why baked tables, a saved fight or a recording could not be loaded.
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

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The enemy has despawned, or the member has left its pool.
    StaleHandle,
    /// The target has been removed.
    StaleTarget,
    /// A row's handle is not from the tables in use.
    ForeignRow,
    /// The fight uses a row of this name, and the new tables have none.
    MissingRow(String),
    /// This archetype has bullets but no weapon, and the game handed over none.
    NoWeapon(String),
    /// The value of this field or argument is out of range, or not a number.
    OutOfRange(&'static str),
    /// Four thousand million handles have been made, and no more can be.
    Exhausted,
    /// A saved fight could not be read.
    BadSave(LoadError),
    /// The enemy was ordered to use a gun or an attack that it does not have.
    NoSuchMove,
    /// A recording could not be read.
    BadRecording(LoadError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleHandle => f.write_str("the handle is stale: that enemy is gone"),
            Self::StaleTarget => f.write_str("the handle is stale: that target is gone"),
            Self::ForeignRow => f.write_str("the row's handle is not from these tables"),
            Self::MissingRow(name) => write!(f, "the fight uses {name:?}, which the tables lack"),
            Self::NoWeapon(name) => write!(f, "{name:?} has no weapon: hand one over at spawn"),
            Self::OutOfRange(name) => write!(f, "{name} is out of range"),
            Self::NoSuchMove => f.write_str("the enemy has no such gun or attack"),
            Self::Exhausted => f.write_str("no handles are left"),
            Self::BadRecording(error) => write!(f, "the recording cannot be played: {error}"),
            Self::BadSave(error) => write!(f, "the saved fight cannot be restored: {error}"),
        }
    }
}

impl core::error::Error for Error {}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::BadSave(error)
    }
}
