//! The C ABI of [`enfilade_runtime`]. `include/enfilade.h` is generated from this crate.
//!
//! Later releases keep the ABI, not these Rust declarations, whose structs gain fields. A game in
//! Rust links [`enfilade_runtime`] itself.
//!
//! # Safety
//!
//! Every function has the same contract. An object's handle may be anything, for it is never
//! dereferenced. Any other pointer is null, or valid for its stated length: a struct for its
//! `size`, and a text up to its zero.

#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod aim;
mod arguments;
mod body;
mod director;
mod error;
mod event;
mod gun;
mod interruption;
mod keys;
mod objects;
mod observe;
mod orders;
mod pool;
mod roster;
mod sized;
mod spread;
mod status;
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
pub use gun::*;
pub use interruption::*;
pub use keys::*;
pub use observe::*;
pub use orders::*;
pub use pool::*;
pub use roster::*;
pub use spread::*;
pub use status::*;
pub use tables::*;
pub use tasks::*;
pub use values::*;
