//! Turns a designer's tuning sheets into baked tables, or into problems that name their cells.
//!
//! [`bake`] takes bytes and returns values. Only [`build`], for a game's `build.rs`, touches the
//! disk. What is hidden from these docs is shared with the `enfilade` command, and may change.

mod balance;
mod cell;
mod diagnostic;
mod dump;
mod export;
#[doc(hidden)]
pub mod files;
mod find;
mod limits;
mod pipeline;
mod read;
mod resolve;
mod schema;
mod settings;
#[doc(hidden)]
pub mod sources;
mod summary;
mod validate;
mod write;

pub use balance::Balance;
pub use diagnostic::{Code, Diagnostic, Explanation, Severity};
pub use dump::dump;
pub use export::{ExportFormat, ExportedFile, export};
pub use files::build::build;
pub use pipeline::{Baked, Input, Options, Outcome, Progress, bake};
pub use schema::{Table, dump_schema, json_schema};
pub use settings::Settings;
pub use summary::Summary;

/// The wording that the `enfilade` command shares with diagnostics. Not part of the stable API.
#[doc(hidden)]
pub mod words {
    pub use crate::cell::quantity;
    pub use crate::diagnostic::suggest::closest;
    pub use crate::diagnostic::words::{
        amount, count, decimal, default, inert, list, printable, quote, range, shorten, value,
    };
    pub use crate::schema::header_of;
}
