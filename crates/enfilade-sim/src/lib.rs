//! Plays encounters on the real runtime, and says how they go for the player.
//!
//! There is no second model of the rules here: this crate moves a player, tells a
//! [`Director`](enfilade_runtime::Director) what its enemies see, and flies the bullets.
//! What is hidden from these docs is shared with the `enfilade` command, and may change.
//!
//! ```
//! use enfilade_runtime::Tables;
//! use enfilade_sim::{Encounter, Runs, Simulation};
//!
//! # let baked = &std::fs::read("../enfilade-runtime/tests/frozen/v1.enf")?;
//! let tables = Tables::load(baked)?;
//! let rifleman = tables.archetypes().find("rifleman").ok_or("no rifleman")?;
//! let encounter = Encounter::new("three riflemen").with(rifleman, 3, Some(20.0));
//! let statistics = Simulation::new(&tables, &encounter, Runs::default())?.statistics(|| {});
//! assert!((statistics.hit_rate - 0.0804).abs() < 0.005);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arms;
#[doc(hidden)]
pub mod balance;
mod cast;
mod encounter;
mod error;
mod fight;
mod flight;
mod interval;
mod player;
mod script;
mod simulation;
mod statistics;
mod trace;

#[doc(hidden)]
pub use arms::{pace, reference_rifle, usual_distance};
pub use encounter::{Encounter, EnemyMovement, Group};
pub use error::Error;
#[doc(hidden)]
pub use fight::{Controls, Fight, Foe, Happening, Moment};
pub use player::{Movement, Player};
pub use simulation::{Runs, Simulation};
pub use statistics::{EnemyStatistics, Intervals, PeakDamage, Statistics, TimeToKill};
#[doc(hidden)]
pub use trace::Trace;
