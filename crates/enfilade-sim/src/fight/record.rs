//! What a fight leaves behind: its moments, and its tally.

use std::time::Duration;

use enfilade_runtime::tables::{AttackId, ModifierId};
use enfilade_runtime::{EventKind, Interruption};

use crate::activity::Times;
use crate::misses::Misses;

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
    /// In a recording, the enemy spawns after the start.
    Spawned,
    /// The enemy gets a modifier: as it spawns or, in a recording, whenever the game added it.
    Modified(ModifierId),
    /// The player kills the enemy, or a recording despawns it.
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
    /// Those that were meant to hit.
    pub aimed: u64,
    /// Those of them that were still on their way when the run ended.
    pub in_flight: u64,
    /// Those that could hurt, and its throws, which may not land before the run ends.
    pub live: u64,
    pub hits: u64,
    pub misses: Misses,
    pub attacks: u64,
    pub attack_hits: u64,
    pub damage: f64,
    pub longest_wait: Duration,
    /// Kept only in a recording.
    pub times: Times,
}

impl EnemyTally {
    pub(crate) fn add(&mut self, other: &Self) {
        self.bursts += other.bursts;
        self.pellets += other.pellets;
        self.aimed += other.aimed;
        self.in_flight += other.in_flight;
        self.live += other.live;
        self.hits += other.hits;
        self.misses.add(&other.misses);
        self.attacks += other.attacks;
        self.attack_hits += other.attack_hits;
        self.damage += other.damage;
        self.times.add(&other.times);
        self.longest_wait = self.longest_wait.max(other.longest_wait);
    }

    pub(crate) fn sum(enemies: &[Self]) -> Self {
        let mut sum = Self::default();
        enemies.iter().for_each(|enemy| sum.add(enemy));
        sum
    }

    /// The aimed pellets that hit or missed.
    pub(crate) fn settled(&self) -> u64 {
        self.aimed.saturating_sub(self.in_flight)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.live + self.attacks == 0
    }
}

/// The use of one pool's tickets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    out: f64,
    since: f64,
    before: f64,
}

impl Held {
    pub(super) fn change(&mut self, tickets: f64, time: f64) {
        *self = Self { out: self.out + tickets, since: time, before: self.until(time) };
    }

    /// Ticket-seconds.
    pub(crate) fn until(&self, time: f64) -> f64 {
        self.before + self.out * (time - self.since)
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    /// The player died, at this second.
    Died(f64),
    /// The last enemy died at this second, and the player outlived all that was in flight.
    Won(f64),
    /// The time ran out on a player who does not shoot, which counts as surviving.
    Lasted,
    /// The time ran out on one who does.
    #[default]
    Undecided,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub enemies: Vec<EnemyTally>,
    /// For each of the lineup's pools.
    pub held: Vec<Held>,
    pub sure_attacks: Vec<AttackId>,
    pub ending: Ending,
    /// How long the run lasted.
    pub seconds: f64,
    pub peak: f64,
    /// In a recording, the damage that the game had reported by the end of the run.
    pub reported: f64,
}

/// A time of the director's clock, as the `f64` that is nearest to its whole microseconds.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// Seconds, rounded to the whole microseconds of the director's clock.
pub(crate) fn micros(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6 + 0.5) as u64)
}
