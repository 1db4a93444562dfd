//! The director: observations in, timed events out.
//!
//! A step reviews the enemies that have news (`observe.rs`, `plan.rs`), and then runs whatever
//! falls due in it, in order of time: rescorings (`lanes.rs`), and the turns that they start
//! (`turn.rs`). Nothing looks at the length of the step, so no frame rate shows in the events.

mod agenda;
mod bids;
mod enemy;
mod event;
mod lanes;
mod loadout;
mod observation;
mod observe;
mod plan;
mod restore;
mod roster;
mod save;
mod status;
mod targets;
mod turn;
mod watch;
mod wire;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use agenda::{Agenda, Phase};
use enemy::Enemy;
pub use event::{Advice, Event, EventKind, Shot};
use lanes::{Lane, RankedPool};
pub use loadout::Arms;
use loadout::Loadout;
pub use observation::{Observation, RawObservation};
pub use status::{Reason, Status};
use targets::Target;
use watch::Watches;

use crate::aim::Sample;
use crate::handle::Serials;
use crate::tables::DifficultyId;
use crate::tickets::{Bid, Shortlist};
use crate::time::{Clock, Past};
use crate::{EnemyId, Error, Random, Tables};

/// How a fight starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed and inputs give the same events, bit for bit, on every platform.
    pub seed: u64,
    /// How many of the game's units of length make a metre: 100 for Unreal. From 0.001 to a million.
    pub units_per_metre: f32,
    /// With none, the rows apply as they are written.
    pub difficulty: Option<DifficultyId>,
}

impl Settings {
    /// A fight with this seed, in metres, with no difficulty.
    pub fn new(seed: u64) -> Self {
        Self { seed, units_per_metre: 1.0, difficulty: None }
    }

    /// These settings, in another unit of length.
    pub fn with_units_per_metre(self, units_per_metre: f32) -> Self {
        Self { units_per_metre, ..self }
    }

    /// These settings, with another difficulty.
    pub fn with_difficulty(self, difficulty: Option<DifficultyId>) -> Self {
        Self { difficulty, ..self }
    }
}

/// Runs a fight: the game says what each enemy sees, and the director says who shoots, when, and
/// where the bullets go. It moves nothing, traces nothing and reads no clock.
///
/// Clone it to roll back. The [crate's example](crate) shows a whole frame.
#[derive(Clone, Debug)]
pub struct Director {
    tables: Tables,
    settings: Settings,
    pools: Vec<RankedPool>,
    loadouts: BTreeMap<loadout::Key, Arc<Loadout>>,
    /// No enemy has a higher priority.
    top_priority: f32,

    clock: Clock,
    serials: Serials,
    targets: Vec<Target>,
    /// Each slot has a watch and an enemy.
    watches: Watches,
    enemies: Vec<Enemy>,
    vacant: Vec<u32>,
    lanes: Vec<Lane>,

    /// The slots to review at the start of the next step.
    news: Vec<u32>,
    /// A target has moved since every enemy's distance was last checked.
    has_unchecked_ranges: bool,
    enemies_due: Agenda,
    lanes_due: Agenda,
    events: Vec<Event>,
    /// How many of the events the last step returned. The rest happened since.
    delivered: usize,
    bids: Shortlist<Bid>,
    idlers: Shortlist<(Past, EnemyId)>,
}

impl Director {
    /// A fight with nobody in it yet.
    pub fn new(tables: &Tables, settings: Settings) -> Result<Self, Error> {
        if !(1e-3..=1e6).contains(&settings.units_per_metre) {
            return Err(Error::OutOfRange("units_per_metre"));
        }
        let difficulty =
            settings.difficulty.map(|id| tables.difficulties().get(id).ok_or(Error::ForeignRow));
        let mut director = Self {
            tables: tables.clone(),
            settings,
            pools: lanes::rank_pools(tables, difficulty.transpose()?),
            loadouts: BTreeMap::new(),
            top_priority: 0.0,
            clock: Clock::default(),
            serials: Serials::default(),
            targets: Vec::new(),
            watches: Watches::default(),
            enemies: Vec::new(),
            vacant: Vec::new(),
            lanes: Vec::new(),
            news: Vec::new(),
            has_unchecked_ranges: false,
            enemies_due: Agenda::default(),
            lanes_due: Agenda::default(),
            events: Vec::with_capacity(64),
            delivered: 0,
            bids: Shortlist::default(),
            idlers: Shortlist::default(),
        };
        director.open_lanes();
        Ok(director)
    }

    /// The tables in use, which the handles in events belong to.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The settings, with the difficulty that is now in use.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The time since the start of the fight: the end of the last step.
    pub fn now(&self) -> Duration {
        Duration::from_micros(self.clock.now)
    }

    /// Lets a frame pass, and gives what happened from its start up to but not including its end,
    /// in order of time. A step of more than a day is cut to a day.
    pub fn step(&mut self, duration: Duration) -> &[Event] {
        self.events.drain(..self.delivered);
        let end = self.clock.end_of(duration);
        if end > self.clock.now {
            self.take_observations();
            while let Some(due) =
                [self.enemies_due.first(), self.lanes_due.first()].into_iter().flatten().min()
                && due.time < end
            {
                self.clock.now = due.time;
                match due.phase {
                    Phase::Action | Phase::Request | Phase::FirstShot => {
                        self.act(due.slot as usize)
                    }
                    Phase::Rescoring => self.rescore(due.slot as usize),
                    Phase::Fallback => self.fall_back(due.slot as usize),
                }
            }
            self.clock.now = end;
        }
        self.delivered = self.events.len();
        &self.events
    }

    /// The events that the last step gave. Swapping the tables or the difficulty clears them.
    pub fn events(&self) -> &[Event] {
        &self.events[..self.delivered]
    }

    fn take_observations(&mut self) {
        for target in &mut self.targets {
            target.history.push(Sample { time: self.clock.now, position: target.position() });
        }
        self.check_ranges();
        let mut news = core::mem::take(&mut self.news);
        news.iter().for_each(|&slot| self.prefetch(slot as usize));
        news.sort_unstable_by_key(|&slot| self.watches[slot as usize].enemy);
        for slot in news.drain(..).map(|slot| slot as usize) {
            self.watches[slot].has_news = false;
            if self.watches[slot].enemy.is_some() {
                self.review(slot);
            }
        }
        self.news = news;
    }

    fn emit(&mut self, slot: usize, kind: EventKind) {
        if let Some(enemy) = self.watches[slot].enemy {
            // A crowd that spawns out of range makes an event each, so doubling would be dear.
            if self.events.len() == self.events.capacity() {
                self.events.reserve_exact(64 + self.events.len() / 4);
            }
            self.events.push(Event {
                time: self.now(),
                enemy,
                target: self.enemies[slot].target,
                kind,
            });
        }
    }

    /// Each enemy has its own stream, so that what one does never changes another's shots. It is
    /// seeded afresh from a counter, which is all that has to be kept.
    fn random(&mut self, slot: usize) -> Random {
        let serial = self.watches[slot].enemy.map_or(0, EnemyId::serial);
        let draws = &mut self.enemies[slot].draws;
        *draws = draws.wrapping_add(1);
        Random::stream(self.settings.seed, u64::from(serial) << 32 | u64::from(*draws))
    }
}
