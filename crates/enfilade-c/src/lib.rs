//! The C ABI of [`enfilade_runtime`]. `include/enfilade.h` is generated from this crate.
//!
//! These Rust declarations are not a public API. A game in Rust links [`enfilade_runtime`] itself.
//! The first paragraph of a type's, field's or constant's comment goes into the C# binding too.
//!
//! # Safety
//!
//! Every function has the same contract. An object's handle may be anything, for it is never
//! dereferenced. Any other pointer is null, or valid for its stated length: a struct for its
//! size, and a text up to its zero.

#![warn(missing_docs)]
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod aim;
mod arguments;
mod body;
mod director;
mod error;
mod event;
mod fields;
/// cbindgen:ignore
mod fingerprint;
mod gun;
mod interruption;
mod keys;
mod modifiers;
mod objects;
mod observe;
mod orders;
mod pattern;
mod pool;
mod recording;
mod roster;
mod spread;
mod status;
mod structs;
mod tables;
mod tasks;
mod values;
#[cfg(test)]
mod variants;

pub use aim::*;
pub use arguments::{ENF_NONE, EnfVec3};
pub use body::*;
pub use director::*;
pub use error::*;
pub use event::*;
pub use fields::*;
pub use fingerprint::ENF_ABI;
pub use gun::*;
pub use interruption::*;
pub use keys::*;
pub use modifiers::*;
pub use observe::*;
pub use orders::*;
pub use pattern::*;
pub use pool::*;
pub use recording::*;
pub use roster::*;
pub use spread::*;
pub use status::*;
pub use tables::*;
pub use values::*;
