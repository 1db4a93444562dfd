//! Plays encounters on the real runtime, and says how they go for the player.
//!
//! There is no second model of the rules here: this crate moves a player, tells a
//! [`Director`](enfilade_runtime::Director) what its enemies see, and flies the bullets.
//! It is internal to Enfilade, and any release may change it.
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
//! assert!(statistics.hit_rate > 0.1 && statistics.damage_taken > 90.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod activity;
mod arms;
pub mod balance;
mod fight;
mod flight;
mod interval;
mod lineup;
mod misses;
mod outcomes;
mod script;
mod simulation;
mod statistics;
mod trace;

pub use activity::{Activity, Times};
pub use arms::{has_reference_rifle, pace, reference_rifle, usual_distance};
pub use enfilade_encounter::{
    Encounter, EnemyMovement, Error, Group, KindNames, Movement, Player, Playtest, UsedRows,
    kind_name,
};
pub use fight::controls::Controls;
pub use fight::enemy::Enemy;
pub use fight::record::{Happening, Moment};
pub use fight::run::Fight;
pub use misses::{Misses, Restraint};
pub use simulation::{Runs, Simulation};
pub use statistics::{EnemyStatistics, Intervals, PeakDamage, Statistics, TimeToKill};
pub use trace::Trace;
