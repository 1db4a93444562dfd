//! An encounter made ready to run, and the ways to run it.

use std::sync::Arc;
use std::time::Duration;

use enfilade_encounter::fields::LONGEST_FIGHT;
use enfilade_encounter::{Encounter, EnemyMovement, Error, Player, Playtest, within};
use enfilade_runtime::{Director, Recording, Settings, Tables};

use crate::fight::record::micros;
use crate::lineup::Lineup;

const MOST_ENEMIES: u64 = 10_000;
/// Frames of enemies, plus pellets, over all runs: some minutes of work.
const MOST_WORK: f64 = 5e10;
const UP: [f32; 3] = [0.0, 0.0, 1.0];

/// How often, how long and how finely to run an encounter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Runs {
    /// How many times. The default is 200.
    pub count: u32,
    /// The longest that each lasts, if it is not decided sooner. The default is 60.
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
    /// Those of every tool, unless it is told otherwise. A player who shoots back plays until the
    /// fight is decided, a recording for as long as it is, and any other for a minute.
    pub fn usual(encounter: &Encounter) -> Self {
        let runs = Self::default();
        match &encounter.playtest {
            Some(playtest) => Self { seconds: playtest.seconds(), ..runs },
            None if encounter.player.shoots() => Self { seconds: LONGEST_FIGHT, ..runs },
            None => runs,
        }
    }
}

/// An encounter that has been checked, and can be run.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) tables: Tables,
    pub(crate) settings: Settings,
    pub(crate) player: Player,
    pub(crate) enemy_movement: EnemyMovement,
    pub(crate) lineup: Arc<Lineup>,
    pub(crate) runs: Runs,
    /// The calls of the encounter's playtest.
    pub(crate) recording: Option<Arc<Recording>>,
}

impl Simulation {
    /// Checks an encounter, and refuses one that would take more than some minutes.
    pub fn new(tables: &Tables, encounter: &Encounter, mut runs: Runs) -> Result<Self, Error> {
        let playtest = encounter.playtest.as_ref();
        if let Some(whole) = playtest.map(Playtest::seconds).filter(|&whole| whole < runs.seconds) {
            runs.seconds = whole;
        }
        let count: u64 = encounter.groups.iter().map(|group| u64::from(group.count)).sum();
        within("the number of enemies", count as f64, 1.0, MOST_ENEMIES as f64)?;
        within("the number of runs", runs.count, 1.0, 1e6)?;
        within("the number of seconds", runs.seconds, 0.001, 86_400.0)?;
        runs.fps.map_or(Ok(()), |fps| within("the frame rate", fps, 0.01, 10_000.0))?;
        encounter.check_scene()?;
        let settings = Settings::new(runs.seed).with_difficulty(encounter.difficulty).with_up(UP);
        Director::new(tables, settings).map_err(Error::of)?;

        let recording =
            playtest.map(|it| it.load(tables, encounter.difficulty).map(Arc::new)).transpose()?;
        let (tables, lineup) = (tables.clone(), Arc::new(Lineup::new(tables, encounter)?));
        let Encounter { player, enemy_movement, .. } = *encounter;
        let simulation = Self { tables, settings, player, enemy_movement, lineup, runs, recording };
        // A fight that can be won seldom lasts its ten minutes, so it is counted as one minute.
        let is_open_ended = runs.seconds == LONGEST_FIGHT && player.shoots();
        let part = if is_open_ended { Runs::default().seconds / runs.seconds } else { 1.0 };
        if part * simulation.work_of_a_run() * f64::from(runs.count) > MOST_WORK {
            return Err(Error(
                "that is too much to simulate: ask for fewer enemies, runs, seconds or frames"
                    .into(),
            ));
        }
        Ok(simulation)
    }

    pub(crate) fn playtest(&self) -> Option<&Playtest> {
        self.lineup.encounter.playtest.as_ref()
    }

    /// When a run is stopped. A whole recording ends by itself, and its seconds are rounded.
    pub(crate) fn limit(&self) -> Duration {
        let is_whole = self.playtest().is_some_and(|it| it.seconds() <= self.runs.seconds);
        if is_whole { Duration::MAX } else { micros(self.runs.seconds) }
    }

    /// Whether the same enemies start in the same way against the same player. Rows go by name.
    pub(crate) fn has_the_scene_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Self { tables, lineup, .. }| {
            Vec::from_iter(lineup.placements.iter().map(|placement| {
                let names = [placement.archetype, placement.stand_in]
                    .map(|id| tables.archetypes().name(id));
                let added = lineup.modifiers(placement).iter();
                (
                    names,
                    Vec::from_iter(added.map(|&id| tables.modifiers().name(id))),
                    placement.has_reference_rifle,
                    placement.is_placed.then_some(placement.distance),
                )
            }))
        });
        let [scene, their_scene] = [self, other].map(|side| {
            let difficulty = side.settings.difficulty.map(|id| side.tables.difficulties().name(id));
            let Encounter { arc, hold_fire_radius, .. } = side.lineup.encounter;
            (side.player, side.enemy_movement, arc, hold_fire_radius, difficulty)
        });
        ours == theirs && scene == their_scene
    }

    /// Where nothing moves and no damage is reported to the director, the frame rate changes no
    /// result, so one frame a second is enough.
    pub(crate) fn fps(&self) -> f64 {
        let is_still = self.player.is_still()
            && self.player.cover().is_none()
            && !self.player.shoots()
            && self.enemy_movement != EnemyMovement::Advised
            && !self.lineup.shows_mercy;
        self.runs.fps.unwrap_or(if is_still { 1.0 } else { 60.0 })
    }

    /// A frame costs about as much as ten enemies in it, and so does a pellet. Where they hold their
    /// fire, each also looks at every other.
    pub(crate) fn work_of_a_run(&self) -> f64 {
        if let Some(playtest) = self.playtest() {
            // Each enemy is also asked for its status in each frame.
            let part = self.runs.seconds / playtest.seconds();
            return 3.0 * playtest.survey.work * part + 10.0 * self.lineup.pace * self.runs.seconds;
        }
        let count = self.lineup.placements.len() as f64;
        let looks = self.lineup.encounter.hold_fire_radius.map_or(0.0, |_| count * count / 5.0);
        self.runs.seconds * (self.fps() * (count + looks + 10.0) + 10.0 * self.lineup.pace)
    }
}
