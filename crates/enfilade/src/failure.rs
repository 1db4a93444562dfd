//! The two ways for a command to fail, and their exit codes.

use std::process::ExitCode;

use enfilade_bake::files;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The data has errors, which have been shown.
    Data,
    /// The call was wrong, or a file could not be opened or written.
    Call(String),
}

impl Failure {
    pub(crate) fn call(message: impl Into<String>) -> Self {
        Self::Call(message.into())
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        match self {
            Self::Data => ExitCode::from(1),
            Self::Call(_) => ExitCode::from(2),
        }
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Call(message)
    }
}

impl From<files::Error> for Failure {
    fn from(error: files::Error) -> Self {
        Self::Call(error.to_string())
    }
}
