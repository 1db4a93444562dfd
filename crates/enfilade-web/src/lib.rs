//! The figures and replays that the pages of the `enfilade` command draw, as plain data.
//!
//! Every number comes from [`enfilade_sim`], with the runs and the seed that `enfilade sim` uses.
//! All of this crate is shared with the command alone, and may change.

#![doc(hidden)]

mod archetype;
mod budget;
mod encounter;
mod figures;
mod pattern;
mod plan;
mod replay;
mod report;
pub mod trace;
mod track;

pub use encounter::{Outlook, check_size};
use figures::Figures;
pub use figures::Scene;
pub use replay::Replay;
pub use report::Report;

/// Why a row has a note instead of its figures. It completes "Left out, because".
type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// Millimetres and milliseconds are enough to draw with, and keep a page small.
fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3
}
