//! What changed between versions of a project, and what that does to the fight.

mod ancestry;
pub mod bounds;
mod cells;
pub mod changes;
pub mod effects;
mod follows;
mod git;
mod merge;
mod pairs;
mod place;
pub mod played;
mod renames;
mod values;
mod version;

pub use git::Revision;
pub use merge::{Edit, Merge, Planned, Sides};
pub use version::Version;
