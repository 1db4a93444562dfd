//! What `sim` plays: each encounter, with each combination of values, difficulty and movement.

mod cases;
mod combination;
mod request;

pub use cases::{Case, Grid};
pub use combination::{Combination, SetValue, combinations};
pub use request::{RecordingFile, Request};
