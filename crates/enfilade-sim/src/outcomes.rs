//! The runs so far, from which `sim` and the balance tests take the same figures.

use enfilade_runtime::tables::AttackId;
use rayon::prelude::*;

use crate::fight::record::{Ending, EnemyTally, Tally};
use crate::fight::run::Fight;
use crate::interval::{self, Sorted};
use crate::misses::Restraint;
use crate::simulation::Simulation;

/// Runs are added up in order, this many at a time, so that the sums do not depend on the number of threads.
const BATCH: u32 = 256;

/// What is kept of each run, for percentiles and intervals.
pub(crate) struct Run {
    pub ending: Ending,
    pub seconds: f64,
    pub peak: f64,
    pub hits: f64,
    /// The aimed pellets that hit or missed.
    pub aimed: f64,
    pub damage: f64,
    pub reported: f64,
}

pub(crate) struct Outcomes {
    pub runs: Vec<Run>,
    /// Over all runs.
    pub enemies: Vec<EnemyTally>,
    /// Ticket-seconds, for each of the lineup's pools.
    pub held: Vec<f64>,
    pub sure_attacks: Vec<AttackId>,
}

impl Outcomes {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        Self {
            runs: Vec::new(),
            enemies: vec![EnemyTally::default(); simulation.lineup.placements.len()],
            held: vec![0.0; simulation.lineup.pools.len()],
            sure_attacks: Vec::new(),
        }
    }

    /// Plays on in parallel, up to this many runs in all. `progress` is called after each.
    pub(crate) fn play(&mut self, simulation: &Simulation, count: u32, progress: impl Fn() + Sync) {
        for first in (self.runs.len() as u32..count).step_by(BATCH as usize) {
            let runs = (first..count.min(first + BATCH)).into_par_iter();
            let tallies = runs.map(|run| Fight::silent(simulation, run).play(|_| {}));
            let tallies: Vec<Tally> = tallies.inspect(|_| progress()).collect();
            tallies.iter().for_each(|tally| self.add(tally));
        }
    }

    fn add(&mut self, run: &Tally) {
        self.enemies.iter_mut().zip(&run.enemies).for_each(|(total, counts)| total.add(counts));
        for (total, held) in self.held.iter_mut().zip(&run.held) {
            *total += held.until(run.seconds);
        }
        self.sure_attacks.extend(&run.sure_attacks);
        self.sure_attacks.sort_by_key(|attack| attack.index());
        self.sure_attacks.dedup();
        let all = EnemyTally::sum(&run.enemies);
        self.runs.push(Run {
            ending: run.ending,
            seconds: run.seconds,
            peak: run.peak,
            hits: all.hits as f64,
            aimed: all.settled().max(all.hits) as f64,
            damage: all.damage,
            reported: run.reported,
        });
    }

    pub(crate) fn pairs(&self, of: fn(&Run) -> (f64, f64)) -> Vec<(f64, f64)> {
        self.runs.iter().map(of).collect()
    }

    /// The seconds of all the runs together.
    pub(crate) fn seconds(&self) -> f64 {
        self.runs.iter().map(|run| run.seconds).sum()
    }

    fn part(&self, is_so: fn(Ending) -> bool) -> f64 {
        self.runs.iter().filter(|run| is_so(run.ending)).count() as f64 / self.runs.len() as f64
    }

    pub(crate) fn survival(&self, z: f64) -> (f64, [f64; 2]) {
        let part = self.part(|ending| matches!(ending, Ending::Won(_) | Ending::Lasted));
        (part, interval::of_part(part, self.runs.len() as f64, z))
    }

    pub(crate) fn undecided(&self) -> f64 {
        self.part(|ending| ending == Ending::Undecided)
    }

    pub(crate) fn horizon(&self, simulation: &Simulation) -> f64 {
        let is_known = simulation.player.shoots() && self.undecided() == 0.0;
        if is_known { f64::INFINITY } else { simulation.runs.seconds }
    }

    pub(crate) fn damage_taken(&self, z: f64) -> (f64, [f64; 2]) {
        interval::ratio(&self.pairs(|run| (run.damage, 1.0)), z)
    }

    /// Infinite for a run in which the player does not die.
    pub(crate) fn times_to_kill(&self) -> Sorted {
        Sorted::new(self.runs.iter().map(|run| match run.ending {
            Ending::Died(time) => time,
            Ending::Won(_) | Ending::Lasted | Ending::Undecided => f64::INFINITY,
        }))
    }

    /// The same, but for a run that is broken off it is as long as the player is known to have
    /// lived.
    pub(crate) fn times_lived(&self) -> Sorted {
        let has_won = |run: &Run| matches!(run.ending, Ending::Won(_));
        Sorted::new(
            self.runs.iter().map(|run| if has_won(run) { f64::INFINITY } else { run.seconds }),
        )
    }

    /// Of the runs in which the player does not die, and infinite for an undecided one. `None` if
    /// he wins none.
    pub(crate) fn times_to_clear(&self) -> Option<Sorted> {
        let times = self.runs.iter().filter_map(|run| match run.ending {
            Ending::Died(_) => None,
            Ending::Won(time) => Some(time),
            Ending::Lasted | Ending::Undecided => Some(f64::INFINITY),
        });
        times.clone().any(f64::is_finite).then(|| Sorted::new(times))
    }

    /// As in [`Statistics`](crate::Statistics).
    pub(crate) fn median_run(&self) -> u32 {
        let death = self.times_to_kill().percentile(50);
        let win = self.times_to_clear().map_or(f64::INFINITY, |times| times.percentile(50));
        let (damage, _) = self.damage_taken(0.0);
        let gap = |run: &Run| match run.ending {
            Ending::Died(time) => (time - death).abs(),
            _ if death.is_finite() => f64::INFINITY,
            Ending::Won(time) => (time - win).abs(),
            _ if win.is_finite() => f64::INFINITY,
            Ending::Lasted | Ending::Undecided => (run.damage - damage).abs(),
        };
        let nearest = (0..).zip(&self.runs).min_by(|(_, a), (_, b)| gap(a).total_cmp(&gap(b)));
        nearest.map_or(0, |(number, _)| number)
    }

    pub(crate) fn peaks(&self) -> Sorted {
        Sorted::new(self.runs.iter().map(|run| run.peak))
    }

    pub(crate) fn restraint(&self) -> Restraint {
        let all = EnemyTally::sum(&self.enemies);
        all.misses.restraint(all.pellets as f64)
    }
}
