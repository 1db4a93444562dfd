//! Writes changes back into a team's workbook, when that is asked for.
//!
//! The new bytes are read back and baked before they replace the file.

mod cells;
pub(crate) mod draft;
pub(crate) mod entry;
mod file;

pub use cells::Written;
pub use file::{BACKUPS, make_ignored_folder};
