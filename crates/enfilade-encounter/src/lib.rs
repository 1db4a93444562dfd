//! A fight as a sheet describes it: who attacks whom, and what must stay true of it.
//!
//! The bake makes these and the simulator plays them, so neither needs the other. It is internal to
//! Enfilade, and any release may change it.

mod bound;
mod declare;
mod encounter;
mod error;
pub mod fields;
mod group;
mod movement;
mod needs;
mod playtest;
mod survey;

pub use bound::{Bound, Figure};
pub use encounter::Encounter;
pub use error::{Error, within};
pub use fields::Player;
pub use group::{Group, KindNames, MOST_MODIFIERS, kind_name};
pub use movement::{EnemyMovement, Movement};
pub use playtest::Playtest;
pub use survey::{CastMember, Survey, UsedRows};
