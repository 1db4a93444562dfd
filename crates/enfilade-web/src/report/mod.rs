//! The page that `enfilade report` writes.

mod archetype;
mod budget;
mod choice;
mod contents;
mod encounter;
mod page;
mod pattern;
mod plan;
mod verdict;

pub use choice::Choice;
pub use contents::Report;
pub use page::{Source, page};
