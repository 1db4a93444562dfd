//! Tests an encounter against a designer's bounds, with as few runs as will tell.

pub use enfilade_encounter::{Bound, Figure};
use enfilade_encounter::{Encounter, Error};
use enfilade_runtime::Tables;

use crate::interval::{Sorted, Z_95};
use crate::misses::Restraint;
use crate::outcomes::Outcomes;
use crate::simulation::{Runs, Simulation};

/// After each of these numbers of runs, a test looks whether its answer is clear.
const LOOKS: [u32; 9] = [16, 32, 64, 100, 200, 400, 800, 1600, 3200];
/// Before the usual number of runs, only an interval this wide (99.9%) ends a test, since each
/// extra look is another chance of a wrong answer.
const Z_EARLY: f64 = 3.29;
/// A test plays no more runs once it has done this much work, which takes about a second.
const MOST_WORK: f64 = 1e8;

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
    /// Infinite for a time to kill if the player usually outlives the runs, and for a time to clear
    /// if he does not clear them.
    pub figure: f64,
    /// Its 95% interval, whose high end may be infinite.
    pub interval: [f64; 2],
    /// What follows.
    pub judgement: Judgement,
    /// What was played.
    pub runs: Runs,
    /// Whether the player shoots back, and so survives only by winning.
    pub must_win: bool,
    /// The part of the runs in which the player has then neither won nor died.
    pub undecided: f64,
    /// As in [`Statistics`](crate::Statistics).
    pub horizon: f64,
    /// The levers that decide the figure by making enemies miss.
    pub restraint: Restraint,
}

/// How a balance test went.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// One for each bound, in the order given.
    pub findings: Vec<Finding>,
    /// The positions of the encounter's groups that make no attack, and fire no shot that can hurt.
    pub idle: Vec<usize>,
}

/// Plays an encounter until each bound is clearly kept or broken, or is too close to call.
pub fn test(tables: &Tables, encounter: &Encounter, bounds: &[Bound]) -> Result<Verdict, Error> {
    let (mut all_series, usual) = (Series::all(tables, encounter, bounds)?, Runs::default().count);
    for series in &mut all_series {
        for count in LOOKS {
            series.play(count);
            let z = if count < usual { Z_EARLY } else { Z_95 };
            let has = |judgement| series.findings(z).any(|finding| finding.judgement == judgement);
            // A failure is reported with the figure that `sim` gives, where that is quick.
            let wants_more = has(Judgement::TooClose) || has(Judgement::Broken) && count < usual;
            let may_go_on = series.work() < MOST_WORK || has(Judgement::TooClose) && count < usual;
            if !(wants_more && may_go_on) {
                break;
            }
        }
    }
    let findings = findings(&all_series, bounds);
    // In a real fight, some enemies never get their turn.
    let staged = all_series.first_mut().filter(|_| encounter.playtest.is_none());
    let idle = staged.map(|series| series.idle(encounter)).unwrap_or_default();
    Ok(Verdict { findings, idle })
}

/// Measures the bounds by the first `count` runs of [`test()`], so that two tunings meet the same
/// luck.
pub fn measure(
    tables: &Tables,
    encounter: &Encounter,
    bounds: &[Bound],
    count: u32,
) -> Result<Vec<Finding>, Error> {
    let mut all_series = Series::all(tables, encounter, bounds)?;
    all_series.iter_mut().for_each(|series| series.play(count.max(1)));
    Ok(findings(&all_series, bounds))
}

fn findings(all_series: &[Series], bounds: &[Bound]) -> Vec<Finding> {
    let mut findings = Vec::from_iter(all_series.iter().flat_map(|series| series.findings(Z_95)));
    findings.sort_by_key(|finding| bounds.iter().position(|bound| *bound == finding.bound));
    findings
}

/// Runs of one length, and the bounds that they judge.
struct Series {
    simulation: Simulation,
    bounds: Vec<Bound>,
    outcomes: Outcomes,
}

impl Series {
    /// The runs are as long as those of `sim`, but a time to kill may need more.
    fn all(tables: &Tables, encounter: &Encounter, bounds: &[Bound]) -> Result<Vec<Self>, Error> {
        let shoots = encounter.player.shoots();
        if let Some(bound) = bounds.iter().find(|it| it.figure == Figure::TimeToClear && !shoots) {
            let field = bound.field;
            return Err(Error(match encounter.playtest {
                Some(_) => format!("{field} cannot be tested: enemies die when the recording says"),
                None => format!("{field} needs a player_damage_per_second above 0"),
            }));
        }
        let usual = Runs::usual(encounter).seconds;
        let times = bounds.iter().filter(|bound| bound.figure == Figure::TimeToKill);
        let longest = times.fold(usual, |longest, bound| longest.max(2.0 * bound.value));
        let can_go_on = longest > usual && encounter.playtest.is_none();
        let is_long = |bound: &Bound| bound.figure == Figure::TimeToKill && can_go_on;
        let (long, short): (Vec<Bound>, Vec<Bound>) = bounds.iter().copied().partition(is_long);
        let series = |(bounds, seconds): (Vec<Bound>, f64)| {
            let runs = Runs { seconds, ..Runs::default() };
            let simulation = Simulation::new(tables, encounter, runs)?;
            Ok(Self { outcomes: Outcomes::new(&simulation), simulation, bounds })
        };
        let parts = [(long, longest), (short, usual)];
        parts.into_iter().filter(|(bounds, _)| !bounds.is_empty()).map(series).collect()
    }

    /// Plays on, up to this many runs in all.
    fn play(&mut self, count: u32) {
        self.outcomes.play(&self.simulation, count, || {});
    }

    fn work(&self) -> f64 {
        self.simulation.work_of_a_run() * self.outcomes.seconds() / self.simulation.runs.seconds
    }

    /// The groups that stay idle through as many runs as `sim` plays, where that is quick.
    fn idle(&mut self, encounter: &Encounter) -> Vec<usize> {
        let mut looks = LOOKS.into_iter().filter(|&count| count <= Runs::default().count);
        loop {
            let mut enemies = self.outcomes.enemies.iter();
            let groups = encounter.groups.iter().enumerate().filter(|(_, group)| {
                let members = enemies.by_ref().take(group.count as usize);
                members.filter(|enemy| !enemy.is_idle()).count() == 0
            });
            let idle = Vec::from_iter(groups.map(|(at, _)| at));
            match looks.next() {
                Some(count) if !idle.is_empty() && self.work() < MOST_WORK => self.play(count),
                _ => return idle,
            }
        }
    }

    fn findings(&self, z: f64) -> impl Iterator<Item = Finding> {
        self.bounds.iter().map(move |&bound| {
            let runs = Runs { count: self.outcomes.runs.len() as u32, ..self.simulation.runs };
            let (figure, mut interval) = self.estimate(bound.figure, z);
            let horizon = self.outcomes.horizon(&self.simulation);
            // If a recording ends before the bound, outliving it does not show that the bound is kept.
            if bound.figure == Figure::TimeToKill && bound.value > horizon {
                interval[0] = interval[0].min(self.outcomes.times_lived().interval(50, z)[0]);
            }
            // A player who always loses has no time to clear, which breaks any bound on it.
            let has_no_median = bound.figure == Figure::TimeToClear
                && interval[0].is_infinite()
                && self.outcomes.undecided() == 0.0;
            // No number of runs proves "always" or "never": the usual number without an exception must do.
            let is_absolute =
                bound.figure == Figure::Survival && bound.value == f64::from(bound.is_min);
            let judgement = match interval.map(|end| bound.admits(end)) {
                _ if has_no_median => Judgement::Broken,
                [true, true] => Judgement::Holds,
                [false, false] => Judgement::Broken,
                _ if is_absolute && runs.count >= Runs::default().count => Judgement::Holds,
                _ => Judgement::TooClose,
            };
            Finding {
                bound,
                figure,
                interval,
                judgement,
                runs,
                must_win: self.simulation.player.shoots(),
                undecided: self.outcomes.undecided(),
                horizon,
                restraint: self.outcomes.restraint(),
            }
        })
    }

    fn estimate(&self, figure: Figure, z: f64) -> (f64, [f64; 2]) {
        let outcomes = &self.outcomes;
        let percentile =
            |percent: usize, of: Sorted| (of.percentile(percent), of.interval(percent, z));
        // More runs may show what the first few have not, so their intervals stay open.
        let is_early = outcomes.runs.len() < Runs::default().count as usize;
        match figure {
            Figure::TimeToKill => percentile(50, outcomes.times_to_kill()),
            Figure::TimeToClear => match outcomes.times_to_clear() {
                Some(times) => percentile(50, times),
                None => {
                    (f64::INFINITY, [if is_early { 0.0 } else { f64::INFINITY }, f64::INFINITY])
                }
            },
            Figure::PeakDamage => percentile(90, outcomes.peaks()),
            Figure::Survival => outcomes.survival(z),
            Figure::DamageTaken => match outcomes.damage_taken(z) {
                (mean, [low, high]) if is_early && low == high => (mean, [0.0, f64::INFINITY]),
                estimate => estimate,
            },
        }
    }
}
