//! What is built on the bake: balance tests, what-if, solving, comparing and adopting.
//!
//! It is internal to Enfilade, and any release may change it.

pub mod adopt;
pub mod balance;
pub mod diff;
pub mod explain;
pub mod figures;
pub mod grid;
pub mod load;
pub mod lookup;
pub mod progress;
pub mod solve;
pub mod trace;
pub mod what_if;
pub mod write;
