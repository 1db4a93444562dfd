//! What a fight leaves behind: its moments, and its tally.

use std::time::Duration;

use enfilade_runtime::tables::{AttackId, ModifierId};
use enfilade_runtime::{EventKind, Interruption};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// When.
    pub time: Duration,
    /// The enemy's place in the encounter, from 0; 0 too for what the player does alone.
    pub enemy: usize,
    /// What.
    pub what: Happening,
    /// Whether it reached the player: a hit, or a landing that he did not outrun.
    pub reached_him: bool,
    /// Why the burst or attack that it ends was cut short.
    pub cut_short: Option<Interruption>,
}

/// What a [`Moment`] is.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// An event of the director.
    Event(EventKind),
    /// A pellet reaches the player.
    Hit {
        /// What it deals.
        damage: f32,
        /// Which pellet: how many were fired before it or, in a [`Trace`](crate::Trace), the
        /// position of its moment.
        shot: usize,
    },
    /// The enemy spawns with a modifier that the encounter adds.
    Modified(ModifierId),
    /// The player kills the enemy.
    Died,
    /// The player goes into cover, or comes out.
    Cover(bool),
}

impl Moment {
    pub(super) fn new(time: Duration, enemy: usize, what: Happening) -> Self {
        let reached_him = matches!(what, Happening::Hit { .. });
        Self { time, enemy, what, reached_him, cut_short: None }
    }
}

/// What one enemy did in one run, or in all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EnemyTally {
    pub bursts: u64,
    pub pellets: u64,
    pub hits: u64,
    /// Deliberate ones.
    pub misses: u64,
    pub attacks: u64,
    pub attack_hits: u64,
    pub damage: f64,
    pub longest_wait: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub enemies: Vec<EnemyTally>,
    /// Ticket-seconds, for each of the lineup's pools.
    pub held: Vec<f64>,
    pub sure_attacks: Vec<AttackId>,
    /// The seconds at which he died, and the last enemy did.
    pub kill: Option<f64>,
    pub clear: Option<f64>,
    pub peak: f64,
}

/// Seconds, rounded to the whole microseconds of the director's clock.
pub(super) fn micros(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6).round() as u64)
}
