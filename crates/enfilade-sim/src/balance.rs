//! Tests an encounter against a designer's bounds, with as few runs as will tell.

pub use enfilade_encounter::{Bound, Figure};
use enfilade_encounter::{Encounter, Error};
use enfilade_runtime::Tables;

use crate::fight::record::Tally;
use crate::fight::run::Until;
use crate::interval;
use crate::interval::{Sorted, Z_95};
use crate::simulation::{Runs, Simulation};

/// After each of these numbers of runs, a test looks whether its answer is clear.
const LOOKS: [u32; 9] = [16, 32, 64, 100, 200, 400, 800, 1600, 3200];
/// Before the usual number of runs, only an interval this wide (99.9%) ends a test, since each
/// extra look is another chance of a wrong answer.
const Z_EARLY: f64 = 3.29;
/// A test plays no more runs once it has done this much work, which takes about a second.
const MOST_WORK: f64 = 1e8;
/// How many whole runs an enemy must sit out to be called idle.
const IDLE_RUNS: u32 = 16;

/// What the runs say of a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The figure's whole interval keeps to it.
    Holds,
    /// None of the interval does.
    Broken,
    /// It is inside the interval.
    TooClose,
}

/// One bound, measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// What was tested.
    pub bound: Bound,
    /// Infinite for a time to kill if he usually outlives the runs.
    pub figure: f64,
    /// Its 95% interval, whose high end may be infinite.
    pub interval: [f64; 2],
    /// What follows.
    pub judgement: Judgement,
    /// What was played.
    pub runs: Runs,
}

/// How a balance test went.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// One for each bound, in the order given.
    pub findings: Vec<Finding>,
    /// The positions of the encounter's groups that never attack.
    pub idle: Vec<usize>,
}

/// Plays an encounter until each bound is clearly kept or broken, or is too close to call.
pub fn test(tables: &Tables, encounter: &Encounter, bounds: &[Bound]) -> Result<Verdict, Error> {
    let (mut trials, usual) = (Trial::all(tables, encounter, bounds)?, Runs::default().count);
    for trial in &mut trials {
        for count in LOOKS {
            trial.play(count);
            let z = if count < usual { Z_EARLY } else { Z_95 };
            let has = |judgement| trial.findings(z).any(|finding| finding.judgement == judgement);
            // A failure is reported with the figure that `sim` gives, where that is quick.
            let wants_more = has(Judgement::TooClose) || has(Judgement::Broken) && count < usual;
            let may_go_on = trial.work < MOST_WORK || has(Judgement::TooClose) && count < usual;
            if !(wants_more && may_go_on) {
                break;
            }
        }
    }
    Ok(Verdict { findings: findings(&trials, bounds), idle: idle(tables, encounter, &trials)? })
}

/// Measures the bounds by the first `count` runs of [`test()`], so that two tunings meet the same
/// luck.
pub fn measure(
    tables: &Tables,
    encounter: &Encounter,
    bounds: &[Bound],
    count: u32,
) -> Result<Vec<Finding>, Error> {
    let mut trials = Trial::all(tables, encounter, bounds)?;
    trials.iter_mut().for_each(|trial| trial.play(count.max(1)));
    Ok(findings(&trials, bounds))
}

fn findings(trials: &[Trial], bounds: &[Bound]) -> Vec<Finding> {
    let mut findings = Vec::from_iter(trials.iter().flat_map(|trial| trial.findings(Z_95)));
    findings.sort_by_key(|finding| bounds.iter().position(|bound| *bound == finding.bound));
    findings
}

fn idle(tables: &Tables, encounter: &Encounter, trials: &[Trial]) -> Result<Vec<usize>, Error> {
    let idle_in = |active: &dyn Fn(usize) -> bool| {
        let mut places = 0..0;
        let groups = encounter.groups.iter().enumerate().filter(|(_, group)| {
            places = places.end..places.end + group.count as usize;
            !places.clone().any(active)
        });
        Vec::from_iter(groups.map(|(at, _)| at))
    };
    let has_attacked = |place: usize| trials.iter().any(|trial| trial.active[place]);
    if idle_in(&has_attacked).is_empty() {
        return Ok(Vec::new());
    }
    // The player may have died before an enemy's turn came, so play some runs to their end.
    let mut whole = Trial::new(tables, encounter, Runs::default(), Until::TheEnd, Vec::new())?;
    whole.play(IDLE_RUNS);
    Ok(idle_in(&|place| has_attacked(place) || whole.active[place]))
}

/// Runs of one length, and the bounds that they judge.
struct Trial {
    simulation: Simulation,
    until: Until,
    bounds: Vec<Bound>,
    /// Each run's time to kill, which may be infinite, and peak damage.
    runs: Vec<(f64, f64)>,
    /// Whether each enemy has attacked.
    active: Vec<bool>,
    work: f64,
}

impl Trial {
    /// Survival and peak damage are of the usual minute, as in `sim`. A time to kill may need more.
    fn all(tables: &Tables, encounter: &Encounter, bounds: &[Bound]) -> Result<Vec<Self>, Error> {
        let usual = Runs::default();
        let times = bounds.iter().filter(|bound| bound.figure == Figure::TimeToKill);
        let seconds = times.fold(usual.seconds, |longest, bound| longest.max(2.0 * bound.value));
        let is_long = |bound: &Bound| bound.figure == Figure::TimeToKill && seconds > usual.seconds;
        let (long, short): (Vec<Bound>, Vec<Bound>) = bounds.iter().copied().partition(is_long);
        let parts = [(long, Runs { seconds, ..usual }), (short, usual)];
        let trial = |(bounds, runs): (Vec<Bound>, Runs)| {
            let has_peak = bounds.iter().any(|bound| bound.figure == Figure::PeakDamage);
            Self::new(
                tables,
                encounter,
                runs,
                if has_peak { Until::TheEnd } else { Until::TheKill },
                bounds,
            )
        };
        parts.into_iter().filter(|(bounds, _)| !bounds.is_empty()).map(trial).collect()
    }

    fn new(
        tables: &Tables,
        encounter: &Encounter,
        runs: Runs,
        until: Until,
        bounds: Vec<Bound>,
    ) -> Result<Self, Error> {
        let simulation = Simulation::new(tables, encounter, runs)?;
        let active = vec![false; simulation.lineup.placements.len()];
        Ok(Self { simulation, until, bounds, runs: Vec::new(), active, work: 0.0 })
    }

    /// Plays on, up to this many runs in all.
    fn play(&mut self, count: u32) {
        let (seconds, work) = (self.simulation.runs.seconds, self.simulation.work_of_a_run());
        let keep = |Tally { kill, peak, enemies, .. }: Tally| {
            (
                kill,
                peak,
                Vec::from_iter(enemies.iter().map(|enemy| enemy.pellets + enemy.attacks > 0)),
            )
        };
        for (kill, peak, active) in
            self.simulation.play(self.runs.len() as u32..count, self.until, keep)
        {
            self.runs.push((kill.unwrap_or(f64::INFINITY), peak));
            self.active.iter_mut().zip(active).for_each(|(ever, here)| *ever |= here);
            self.work += work
                * kill.filter(|_| self.until == Until::TheKill).map_or(1.0, |time| time / seconds);
        }
    }

    fn findings(&self, z: f64) -> impl Iterator<Item = Finding> {
        self.bounds.iter().map(move |&bound| {
            let runs = Runs { count: self.runs.len() as u32, ..self.simulation.runs };
            let (figure, interval) = self.estimate(bound.figure, z);
            // No number of runs proves "always" or "never": the usual number without an exception must do.
            let is_absolute =
                bound.figure == Figure::Survival && bound.value == f64::from(bound.is_min);
            let judgement = match interval.map(|end| bound.admits(end)) {
                [true, true] => Judgement::Holds,
                [false, false] => Judgement::Broken,
                _ if is_absolute && runs.count >= Runs::default().count => Judgement::Holds,
                _ => Judgement::TooClose,
            };
            Finding { bound, figure, interval, judgement, runs }
        })
    }

    fn estimate(&self, figure: Figure, z: f64) -> (f64, [f64; 2]) {
        let percentile = |percent: usize, of: fn(&(f64, f64)) -> f64| {
            let sorted = Sorted::new(self.runs.iter().map(of));
            (sorted.percentile(percent), sorted.interval(percent, z))
        };
        match figure {
            Figure::TimeToKill => percentile(50, |run| run.0),
            Figure::PeakDamage => percentile(90, |run| run.1),
            Figure::Survival => {
                let count = self.runs.len() as f64;
                let part =
                    self.runs.iter().filter(|run| run.0.is_infinite()).count() as f64 / count;
                (part, interval::of_part(part, count, z))
            }
        }
    }
}
