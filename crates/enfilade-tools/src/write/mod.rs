//! Writing to a team's own workbooks.

mod file;

pub use file::{Replacement, refuse_if_open, replace_all};
