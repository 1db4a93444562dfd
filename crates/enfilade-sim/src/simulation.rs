//! An encounter made ready to run, and the ways to run it.

use std::f64::consts::TAU;
use std::fmt;

use enfilade_runtime::tables::{ArchetypeId, PoolId};
use enfilade_runtime::{Director, Settings, Tables};
use rayon::prelude::*;

use crate::fight::{self, Until};
use crate::statistics::Totals;
use crate::{Encounter, Player, Statistics, TimeToKill, Trace, pace, usual_distance};

const MOST_ENEMIES: u64 = 10_000;
/// Frames of enemies, plus pellets, over all runs: some minutes of work.
const MOST_WORK: f64 = 5e10;
/// The same for a trace, which keeps all that happens.
const MOST_TRACED: f64 = 2e7;
/// Runs are added up in order, this many at a time, so that no number of threads shows in a sum.
const BATCH: u32 = 256;

/// How often, how long and how finely to run an encounter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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

impl Runs {
    fn fps_against(&self, player: &Player) -> f64 {
        // Frames make no difference to a still scene, so it needs few.
        self.fps.unwrap_or(if player.is_still() { 1.0 } else { 60.0 })
    }
}

/// Why an encounter cannot be run. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// One enemy, placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub archetype: ArchetypeId,
    pub distance: f32,
    /// From the player.
    pub offset: [f32; 3],
    pub on_screen: bool,
    pub has_reference_rifle: bool,
}

/// An encounter that has been checked, and can be run.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) tables: Tables,
    pub(crate) settings: Settings,
    pub(crate) player: Player,
    pub(crate) posts: Vec<Post>,
    pub(crate) runs: Runs,
    pub(crate) fps: f64,
    /// The pools that its enemies use, and their sizes.
    pub(crate) pools: Vec<(PoolId, u32)>,
    /// The most pellets and attacks that there can be in a run.
    events: f64,
}

fn within(what: &str, value: impl Into<f64>, least: f64, most: f64) -> Result<(), Error> {
    let value = value.into();
    let refusal =
        || Error(format!("{what} is {}, but it must be between {least} and {most}", value as f32));
    (least as f32..=most as f32).contains(&(value as f32)).then_some(()).ok_or_else(refusal)
}

impl Simulation {
    /// Checks an encounter, and refuses one that would take more than some minutes.
    pub fn new(tables: &Tables, encounter: &Encounter, runs: Runs) -> Result<Self, Error> {
        let (player, fps) = (encounter.player, runs.fps_against(&encounter.player));
        let count: u64 = encounter.groups.iter().map(|group| u64::from(group.count)).sum();
        within("the number of enemies", count as f64, 1.0, MOST_ENEMIES as f64)?;
        within("the number of runs", runs.count, 1.0, 1e6)?;
        within("the number of seconds", runs.seconds, 0.001, 86_400.0)?;
        within("the frame rate", fps, 0.01, 10_000.0)?;
        within("the player's speed", player.speed, 0.0, 100.0)?;
        within("the player's health", player.health, 0.001, 1e9)?;
        within("the player's radius", player.radius, 0.001, 100.0)?;

        let settings = Settings::new(runs.seed).with_difficulty(encounter.difficulty);
        Director::new(tables, settings).map_err(|error| Error(error.to_string()))?;
        let difficulty = encounter.difficulty.and_then(|id| tables.difficulties().get(id));
        let (mut posts, mut pools, mut events) = (Vec::new(), Vec::new(), 0.0);
        for group in &encounter.groups {
            let row = tables.archetypes().get(group.archetype);
            let row = row.ok_or_else(|| Error(enfilade_runtime::Error::ForeignRow.to_string()))?;
            let distance = group.distance.unwrap_or_else(|| usual_distance(tables, row));
            within("an enemy's distance", distance, 0.0, 10_000.0)?;
            let has_reference_rifle = row.has_gun() && row.weapon.is_none();
            for place in posts.len() as u64..posts.len() as u64 + u64::from(group.count) {
                let (sin, cos) = libm::sincos(TAU * place as f64 / count as f64);
                let offset = [cos, sin, 0.0].map(|part| (part * f64::from(distance)) as f32);
                let on_screen = 8 * place.min(count - place) < count;
                posts.push(Post {
                    archetype: group.archetype,
                    distance,
                    offset,
                    on_screen,
                    has_reference_rifle,
                });
            }

            let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
            pools.extend(
                attacks.map(|it| it.ticket_pool).chain(row.has_gun().then_some(row.ticket_pool)),
            );
            events += f64::from(group.count) * pace(tables, row) * runs.seconds;
        }
        pools.sort_by_key(|pool| pool.index());
        pools.dedup();
        let size = |id| {
            difficulty
                .and_then(|it| it.tickets_of(id))
                .or(tables.pools().get(id).map(|it| it.tickets))
        };
        let pools = pools.into_iter().map(|id| (id, size(id).unwrap_or(0))).collect();

        // A frame costs about as much as ten enemies in it, and so does a pellet.
        let frames = runs.seconds * fps * (count as f64 + 10.0);
        if (frames + 10.0 * events) * f64::from(runs.count) > MOST_WORK {
            return Err(Error(
                "that is too much to simulate: ask for fewer enemies, runs, seconds or frames"
                    .into(),
            ));
        }
        Ok(Self { tables: tables.clone(), settings, player, posts, runs, fps, pools, events })
    }

    /// Plays every run to its end, in parallel. `progress` is called after each.
    pub fn statistics(&self, progress: impl Fn() + Sync) -> Statistics {
        let mut totals = Totals::new(self);
        for first in (0..self.runs.count).step_by(BATCH as usize) {
            let batch = (first..self.runs.count.min(first + BATCH)).into_par_iter().map(|run| {
                let tally = fight::play(self, run, Until::TheEnd, None);
                progress();
                tally
            });
            batch.collect::<Vec<_>>().iter().for_each(|tally| totals.add(tally));
        }
        totals.finish(self)
    }

    /// The same time to kill as [`Self::statistics`] gives, sooner: each run stops at the kill.
    pub fn time_to_kill(&self) -> TimeToKill {
        let runs = (0..self.runs.count).into_par_iter();
        TimeToKill::of(runs.map(|run| fight::play(self, run, Until::TheKill, None).kill).collect())
    }

    /// All that happens in the first run.
    #[doc(hidden)]
    pub fn trace(&self) -> Result<Trace, Error> {
        if self.events > MOST_TRACED {
            return Err(Error(
                "that is too much to trace: ask for fewer enemies or seconds".into(),
            ));
        }
        let mut moments = Vec::new();
        let kill = fight::play(self, 0, Until::TheEnd, Some(&mut moments)).kill;
        Ok(Trace::new(self, moments, kill))
    }
}

#[cfg(test)]
mod tests {
    use super::Runs;
    use crate::{Movement, Player};

    #[test]
    fn only_a_still_scene_with_no_rate_of_its_own_gets_fewer_frames() {
        let still = Player::default();
        let moving = Player { movement: Movement::Strafe, ..still };
        let rates =
            |fps| [still, moving].map(|it| Runs { fps, ..Runs::default() }.fps_against(&it));
        assert_eq!(rates(None), [1.0, 60.0]);
        assert_eq!(rates(Some(144.0)), [144.0, 144.0]);
    }
}
