//! An encounter made ready to run, and the ways to run it.

use std::ops::Range;
use std::sync::Arc;

use enfilade_encounter::within;
use enfilade_runtime::{Director, Settings, Tables};
use rayon::prelude::*;

use crate::cast::Cast;
use crate::fight::{Tally, Until};
use crate::statistics::Totals;
use crate::{Encounter, EnemyMovement, Error, Fight, Player, Statistics, TimeToKill, Trace};

const MOST_ENEMIES: u64 = 10_000;
/// Frames of enemies, plus pellets, over all runs: some minutes of work.
const MOST_WORK: f64 = 5e10;
/// The same for a trace, which keeps all that happens.
const MOST_TRACED: f64 = 2e7;
/// Runs are added up in order, this many at a time, so that no number of threads shows in a sum.
const BATCH: u32 = 256;

/// How often, how long and how finely to run an encounter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Runs {
    /// How many times. The default is 200.
    pub count: u32,
    /// How long each lasts, whenever the player would have died. The default is 60.
    pub seconds: f64,
    /// Frames a second. With `None`, the default, the results are those of 60.
    pub fps: Option<f64>,
    /// The same seed gives the same results on any machine. The default is 1.
    pub seed: u64,
}

impl Default for Runs {
    fn default() -> Self {
        Self { count: 200, seconds: 60.0, fps: None, seed: 1 }
    }
}

/// An encounter that has been checked, and can be run.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) tables: Tables,
    pub(crate) settings: Settings,
    pub(crate) player: Player,
    pub(crate) enemy_movement: EnemyMovement,
    pub(crate) cast: Arc<Cast>,
    pub(crate) runs: Runs,
}

fn check_player(player: &Player) -> Result<(), Error> {
    within("the player's speed", player.speed, 0.0, 100.0)?;
    within("the player's health", player.health, 0.001, 1e9)?;
    within("the player's radius", player.radius, 0.001, 100.0)?;
    within("the player's delay before healing", player.regen_delay, 0.0, 3600.0)?;
    within("the player's rate of healing", player.regen_rate, 0.0, 1e9)?;
    within("the player's damage a second", player.damage_per_second, 0.0, 1e9)?;
    if let Some(height) = player.height {
        within("the player's height", height, 0.002, 1000.0)?;
        if height < 2.0 * player.radius {
            let width = 2.0 * player.radius;
            return Err(Error(format!(
                "the player's height is {height} m, but he is {width} m wide"
            )));
        }
    }
    match (player.exposed_time, player.cover_time) {
        (None, None) => Ok(()),
        (Some(exposed), Some(cover)) => within(
            "the player's time in the open",
            exposed,
            0.01,
            3600.0,
        )
        .and(within("the player's time in cover", cover, 0.01, 3600.0)),
        _ => Err(Error("cover needs both player_exposed_time and player_cover_time".into())),
    }
}

impl Simulation {
    /// Checks an encounter, and refuses one that would take more than some minutes.
    pub fn new(tables: &Tables, encounter: &Encounter, runs: Runs) -> Result<Self, Error> {
        let count: u64 = encounter.groups.iter().map(|group| u64::from(group.count)).sum();
        within("the number of enemies", count as f64, 1.0, MOST_ENEMIES as f64)?;
        within("the number of runs", runs.count, 1.0, 1e6)?;
        within("the number of seconds", runs.seconds, 0.001, 86_400.0)?;
        runs.fps.map_or(Ok(()), |fps| within("the frame rate", fps, 0.01, 10_000.0))?;
        within("the arc", encounter.arc, 0.0, 360.0)?;
        check_player(&encounter.player)?;
        let settings = Settings::new(runs.seed).with_difficulty(encounter.difficulty);
        Director::new(tables, settings).map_err(Error::of)?;

        let (tables, cast) = (tables.clone(), Arc::new(Cast::new(tables, encounter)?));
        let Encounter { player, enemy_movement, .. } = *encounter;
        let simulation = Self { tables, settings, player, enemy_movement, cast, runs };
        if simulation.work_of_a_run() * f64::from(runs.count) > MOST_WORK {
            return Err(Error(
                "that is too much to simulate: ask for fewer enemies, runs, seconds or frames"
                    .into(),
            ));
        }
        Ok(simulation)
    }

    /// Whether the same enemies start in the same way against the same player. Rows go by name.
    pub(crate) fn has_the_scene_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Self { tables, cast, .. }| {
            Vec::from_iter(cast.posts.iter().map(|post| {
                let names = [post.archetype, post.stand_in].map(|id| tables.archetypes().name(id));
                (names, post.has_reference_rifle, post.is_placed.then_some(post.distance))
            }))
        });
        let [scene, their_scene] = [self, other].map(|it| {
            let difficulty = it.settings.difficulty.map(|id| it.tables.difficulties().name(id));
            (it.player, it.enemy_movement, it.cast.arc, difficulty)
        });
        ours == theirs && scene == their_scene
    }

    /// Frames make no difference where nothing moves and nothing is reported, so that needs few.
    pub(crate) fn fps(&self) -> f64 {
        let is_still = self.player.is_still()
            && self.player.cover().is_none()
            && self.player.damage_per_second == 0.0
            && self.enemy_movement != EnemyMovement::Advised
            && !self.cast.shows_mercy;
        self.runs.fps.unwrap_or(if is_still { 1.0 } else { 60.0 })
    }

    /// A frame costs about as much as ten enemies in it, and so does a pellet.
    pub(crate) fn work_of_a_run(&self) -> f64 {
        self.runs.seconds
            * (self.fps() * (self.cast.posts.len() as f64 + 10.0) + 10.0 * self.cast.pace)
    }

    /// Plays every run to its end, in parallel. `progress` is called after each.
    pub fn statistics(&self, progress: impl Fn() + Sync) -> Statistics {
        let mut totals = Totals::new(self);
        for first in (0..self.runs.count).step_by(BATCH as usize) {
            let batch = first..self.runs.count.min(first + BATCH);
            let tallies = self.play(batch, Until::TheEnd, |tally| {
                progress();
                tally
            });
            tallies.iter().for_each(|tally| totals.add(tally));
        }
        totals.finish(self)
    }

    /// The same time to kill as [`Self::statistics`] gives, sooner: each run stops at the kill.
    pub fn time_to_kill(&self) -> TimeToKill {
        self.time_to_kill_with_interval().0
    }

    /// The same, with the 95% interval of its median.
    pub fn time_to_kill_with_interval(&self) -> (TimeToKill, [Option<f64>; 2]) {
        TimeToKill::of(self.play(0..self.runs.count, Until::TheKill, |tally| tally.kill))
    }

    pub(crate) fn play<T: Send>(
        &self,
        runs: Range<u32>,
        until: Until,
        keep: impl Fn(Tally) -> T + Sync,
    ) -> Vec<T> {
        runs.into_par_iter().map(|run| keep(Fight::silent(self, run).play(until, |_| {}))).collect()
    }

    /// All that happens in the first run.
    pub fn trace(&self) -> Result<Trace, Error> {
        if self.cast.pace * self.runs.seconds > MOST_TRACED {
            return Err(Error(
                "that is too much to trace: ask for fewer enemies or seconds".into(),
            ));
        }
        Ok(Trace::of(self))
    }
}
