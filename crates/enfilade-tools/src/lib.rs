//! What is built on the bake: balance tests, what-if, solving, comparing and adopting.
//!
//! It is internal to Enfilade, and any release may change it.

pub mod adopt;
pub mod balance;
pub mod draft;
pub mod solve;
pub mod what_if;
