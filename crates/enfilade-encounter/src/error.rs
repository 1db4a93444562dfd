//! Why an encounter cannot be run.

use std::fmt;

/// Why an encounter cannot be run. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Error {
    pub fn of(error: enfilade_runtime::Error) -> Self {
        Self(error.to_string())
    }
}

pub fn within(what: &str, value: impl Into<f64>, least: f64, most: f64) -> Result<(), Error> {
    let value = value.into();
    let refusal =
        || Error(format!("{what} is {}, but it must be between {least} and {most}", value as f32));
    (least as f32..=most as f32).contains(&(value as f32)).then_some(()).ok_or_else(refusal)
}
