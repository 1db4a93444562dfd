//! What a file stores in a cell, before its format has a say.

use crate::{Content, general};

/// A cell's stored value: what a formula sees there, and what an edit writes.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stored {
    #[default]
    Blank,
    Number(f64),
    /// With any spaces round it.
    Text(String),
    Flag(bool),
    /// `#DIV/0!` and its kind.
    Error(String),
}

impl Stored {
    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Blank => Content::Text(""),
            Self::Number(number) => Content::Number(*number),
            Self::Text(text) => Content::Text(text),
            Self::Flag(flag) => Content::Flag(*flag),
            Self::Error(error) => Content::Error(error),
        }
    }
}

impl std::fmt::Display for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Blank => Ok(()),
            Self::Number(number) => f.write_str(&general(*number)),
            Self::Flag(flag) => f.write_str(if *flag { "TRUE" } else { "FALSE" }),
            Self::Text(text) | Self::Error(text) => f.write_str(text),
        }
    }
}
