//! The two ways for a command to fail, and their exit codes.

use std::process::ExitCode;

use enfilade_bake::{files, words};

use crate::output::terminal;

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

    /// A flag whose value cannot be used.
    pub(crate) fn of_flag(flag: &str, value: &str, why: &str) -> Self {
        Self::Call(format!("--{flag} {}: {why}", words::quote(value)))
    }

    /// A name on the command line that is none of the `known` ones.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let known = Vec::from_iter(known);
        let advice = match words::closest(name, known.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None if known.is_empty() => "the project has none".into(),
            None => format!("try {}", words::list(known, "or")),
        };
        Self::Call(format!("there is no {what} {}; {advice}", words::quote(name)))
    }

    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Data => ExitCode::from(1),
            Self::Call(message) => {
                terminal::say(&format!("error: {}\n", words::printable(&message)));
                ExitCode::from(2)
            }
        }
    }
}

impl From<files::Error> for Failure {
    fn from(error: files::Error) -> Self {
        Self::Call(error.to_string())
    }
}
