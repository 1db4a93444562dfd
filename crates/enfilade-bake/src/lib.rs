//! Turns a designer's tuning sheets into baked tables, or into problems that name their cells.
//!
//! A game's `build.rs` calls [`build`], which is the one public item of this crate. The rest serves
//! Enfilade's own crates, and any release may change it.

mod baked;
pub mod calculate;
pub mod cell;
mod declare;
mod declared;
pub mod diagnostic;
pub mod encounters;
pub mod files;
pub mod find;
pub mod pipeline;
pub mod quantity;
mod read;
pub mod resolve;
pub mod schema;
pub mod settings;
pub mod sources;
mod validate;
mod write;

pub use baked::Baked;
pub use declared::Declared;
pub use diagnostic::{Class, Code, Diagnostic, Explanation, Severity, Summary, words};
pub use files::build::build;
pub use pipeline::{Options, Outcome, Progress, bake};
pub use read::Input;
pub use schema::{BuiltIn, Table};
pub use settings::{ExportFormat, Settings};
