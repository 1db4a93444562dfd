//! Turns a designer's tuning sheets into baked tables, or into problems that name their cells.
//!
//! [`bake`] takes bytes and returns values. Only [`build`], for a game's `build.rs`, touches the
//! disk. What is hidden from these docs is shared with the `enfilade` command, and may change.

#[doc(hidden)]
pub mod adopt;
mod baked;
#[doc(hidden)]
pub mod balance;
mod cell;
mod declare;
mod declared;
mod diagnostic;
#[doc(hidden)]
pub mod draft;
mod dump;
mod encounters;
mod export;
#[doc(hidden)]
pub mod files;
mod find;
mod pipeline;
mod quantity;
mod read;
mod resolve;
mod schema;
mod settings;
mod sheet;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod sources;
mod validate;
#[doc(hidden)]
pub mod what_if;
mod write;

pub use baked::Baked;
pub use balance::Balance;
#[doc(hidden)]
pub use declared::Declared;
pub use diagnostic::{Code, Diagnostic, Explanation, Severity, Summary};
pub use dump::dump;
pub use export::{ExportedFile, export};
pub use files::build::build;
pub use pipeline::{Options, Outcome, Progress, bake};
pub use read::Input;
#[doc(hidden)]
pub use schema::TableDef;
pub use schema::{Table, dump_schema, json_schema};
pub use settings::{ExportFormat, Settings};

/// The wording that the `enfilade` command shares with diagnostics. Not part of the stable API.
#[doc(hidden)]
pub mod words {
    pub use crate::diagnostic::suggest::closest;
    pub use crate::diagnostic::words::{
        amount, count, decimal, default, inert, list, printable, quote, range, shorten, usual,
        value,
    };
    pub use crate::quantity::quantity;
    pub use crate::schema::header_of;
}
