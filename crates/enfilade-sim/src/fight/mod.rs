//! One run of an encounter: the director, and the game's side of the fight.

mod arena;
pub(crate) mod controls;
mod count;
mod dodge;
pub(crate) mod enemy;
mod events;
mod health;
mod incoming;
mod playback;
pub(crate) mod record;
pub(crate) mod run;
