//! Loads Enfilade's baked tables and draws bullet spread from them.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod crc32;
mod envelope;
mod error;
pub mod name;
mod random;
mod spread;
pub mod tables;

pub use error::LoadError;
pub use random::Random;
pub use spread::{Cone, Spread};
pub use tables::Tables;
