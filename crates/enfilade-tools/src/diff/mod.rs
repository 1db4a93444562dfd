//! What changed between versions of a project, and what that does to the fight.

pub mod bounds;
pub mod changes;
pub mod effects;
mod git;
mod merge;
mod pairs;
mod place;
pub mod played;
mod values;
mod version;

pub use merge::{Edit, Merge, plan_merge};
pub use version::Version;
