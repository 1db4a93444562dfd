//! Enemies that are fun to fight, from the tables that `enfilade bake` writes.
//!
//! The game says what each enemy sees; the runtime says who shoots, when, and where the bullets
//! go. It has three layers, each usable without the one after it:
//!
//! - [`Tables`] loads a baked file and finds its rows.
//! - [`Gun`], [`Spread`], [`AimHistory`] and [`TicketPool`] serve a game that has its own behaviour
//!   trees and weapons. They also work from plain values.
//! - [`Director`] runs all of them together.
//!
//! ```
//! use core::time::Duration;
//! use enfilade_runtime::{Director, EventKind, Observation, Settings, Tables};
//!
//! # let baked = include_bytes!("../tests/frozen/v1.enf");
//! let tables = Tables::load(baked)?;
//! let mut director = Director::new(&tables, Settings::new(42))?;
//! let player = director.add_target([0.0, 1.4, 0.0])?;
//! let enemy = director.spawn(tables.archetypes().find("rifleman").ok_or("no rifleman")?)?;
//!
//! let mut shots = 0;
//! for _frame in 0..120 {
//!     // First step by the time just gone, and then say how things are now.
//!     for event in director.step(Duration::from_secs_f64(1.0 / 60.0)) {
//!         if let EventKind::Shot(_shot) = &event.kind {
//!             shots += 1; // Spawn a bullet at `_shot.origin`, along `_shot.direction`.
//!         }
//!     }
//!     director.move_target(player, [0.0, 1.4, 0.0])?;
//!     director.observe(Observation::new(enemy, [15.0, 1.5, 0.0], Some(player)))?;
//! }
//! assert_eq!(shots, 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It has no handedness, and takes vectors as anything that is `Into<[f32; 3]>`. Only a weapon whose
//! spread is flattened needs to know [which way is up](Settings::up).

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

mod aim;
mod body;
mod checked;
mod decimal;
mod director;
mod enums;
mod envelope;
mod error;
mod gun;
mod handle;
pub mod name;
mod random;
mod save;
mod schedule;
mod sight;
mod slots;
mod spread;
pub mod tables;
mod tickets;
mod time;
pub mod variants;

pub use aim::AimHistory;
pub use body::Body;
#[cfg(feature = "std")]
pub use director::RecordingFile;
pub use director::{
    Advice, Arms, Call, Director, Event, EventKind, Interruption, Observation, Reason, Recording,
    Settings, Shot, Status,
};
pub use error::{Error, LoadError};
pub use gun::Gun;
pub use handle::{EnemyId, MemberId, TargetId};
pub use random::Random;
pub use spread::{Cone, Dispersion, Pattern, Spread, SpreadShape};
pub use tables::Tables;
pub use tickets::{Answer, Denial, Request, TicketPool};
