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

impl From<Content<'_>> for Stored {
    fn from(content: Content<'_>) -> Self {
        match content {
            Content::Number(number) => Self::Number(number),
            Content::Text(text) | Content::Date(text) => Self::Text(text.into()),
            Content::Flag(flag) => Self::Flag(flag),
            Content::Error(error) => Self::Error(error.into()),
            Content::Formula(_) => Self::Blank,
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
