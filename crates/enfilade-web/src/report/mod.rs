//! The page that `enfilade report` writes.

mod archetype;
mod budget;
mod contents;
mod encounter;
mod page;
mod pattern;
mod plan;

pub use contents::Report;
pub use page::page;
