//! Why a formula cannot be calculated.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Volatile(String),
    Function(String),
    OutsideLink,
    Circle,
    /// It works on whole ranges at once.
    Array,
    /// A piece of it, such as a name that is not defined.
    NotUnderstood(String),
    /// It comes to an error that a spreadsheet might not give.
    Error(String),
    /// Spreadsheets differ on what it makes of the values that it is given.
    Disputed,
    /// It uses this cell, which has no value to go by.
    Needs(String),
    /// Any other reason, such as a setting of its file.
    Other(&'static str),
}

/// As a clause that follows "because".
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Volatile(function) => write!(f, "{function} gives another result each time"),
            Self::Function(function) => write!(f, "Enfilade does not calculate {function}"),
            Self::OutsideLink => f.write_str("it links to another workbook"),
            Self::Circle => f.write_str("it depends on a circle of formulas"),
            Self::Array => f.write_str("it calculates with whole ranges at once"),
            Self::NotUnderstood(piece) => write!(f, "{piece} is not understood"),
            Self::Error(error) => write!(f, "it comes to {error}"),
            Self::Disputed => {
                f.write_str("Excel and LibreOffice may not agree on it for these values")
            }
            Self::Needs(cell) => write!(f, "it uses {cell}, which cannot be calculated"),
            Self::Other(reason) => f.write_str(reason),
        }
    }
}
