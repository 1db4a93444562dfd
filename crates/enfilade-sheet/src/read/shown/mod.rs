//! Works out a cell's [`Look`](crate::Look) and marks from what its file records: xlsx has
//! the number format, and ods the text that it made.

mod condition;
mod format;
mod runs;
mod saved_text;
mod section;

pub(super) use condition::Condition;
pub(super) use format::NumberFormat;
pub(super) use runs::{Font, TextRuns};
pub(super) use saved_text::look_of_text;
pub(super) use section::is_meaningful;
