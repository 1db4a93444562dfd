//! The two pages of the `enfilade` command: the report, and `play` with its server.
//!
//! Every number comes from [`enfilade_sim`], with the runs and the seed that `enfilade sim` uses.
//! It is internal to Enfilade, and any release may change it.

mod drawing;
pub mod play;
mod refusal;
pub mod report;

pub use refusal::Refusal;
