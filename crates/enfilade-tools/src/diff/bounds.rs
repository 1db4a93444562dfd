//! The balance tests that hold in one version and not in the next.

use enfilade_bake::BuiltIn;
use enfilade_sim::balance::{Bound, Figure, Finding, Judgement, measure, test};
use enfilade_sim::{Encounter, Simulation};
use schemars::JsonSchema;
use serde::Serialize;

use super::place::Place;
use super::version::Version;
use crate::balance::FightInputs;
use crate::progress::Progress;

/// A bound that held in the old version, and is broken in the new.
#[derive(Serialize, JsonSchema)]
pub struct Broken {
    pub encounter: String,
    pub field: &'static str,
    pub bound: f64,
    #[serde(flatten)]
    pub place: Place,
    /// Null if the encounter was not there.
    pub old: Option<Tested>,
    pub new: Tested,
}

/// What the balance test found in one version.
#[derive(Serialize, JsonSchema)]
pub struct Tested {
    /// What the bound is on. An infinite number is null.
    #[schemars(with = "Option<f64>")]
    figure: f64,
    /// Its 95% interval.
    #[schemars(with = "[Option<f64>; 2]")]
    interval: [f64; 2],
    /// Whatever the bound is on.
    pub time_to_kill: Median,
    /// The longest that a run may last.
    pub seconds: f64,
    /// The part of the runs in which a player who shoots back has neither won nor died by then.
    undecided: f64,
    #[serde(skip)]
    pub finding: Finding,
}

#[derive(Serialize, JsonSchema)]
pub struct Median {
    pub median: Option<f64>,
}

/// The bounds that `check` refuses in the new version, less those that it refused already. Their
/// places are in `shown`.
pub fn broken(
    old: &Version,
    new: &Version,
    shown: &Version,
    progress: Progress<'_>,
) -> Vec<Broken> {
    let mut broken = Vec::new();
    for (at, Encounter { name, .. }) in new.encounters.iter().enumerate() {
        progress("playing the balance tests", at, new.encounters.len());
        let before = old.find_encounter(name).map(|at| Side::of(old, at));
        let row = shown.sources.row(&BuiltIn::Encounters.into(), name);
        for (old, new) in newly_broken(before, Side::of(new, at)) {
            let Bound { field, value: bound, .. } = new.finding.bound;
            let place = row.map(|row| Place::of(row, field)).unwrap_or_default();
            broken.push(Broken { encounter: name.clone(), field, bound, place, old, new });
        }
    }
    broken
}

fn newly_broken(old: Option<Side<'_>>, new: Side<'_>) -> Vec<(Option<Tested>, Tested)> {
    let is_same = |old: &Side<'_>| old.bounds == new.bounds && old.inputs() == new.inputs();
    if new.bounds.is_empty() || old.as_ref().is_some_and(is_same) {
        return Vec::new();
    }
    let is_broken = |finding: &Finding| finding.judgement == Judgement::Broken;
    let mut broken = Vec::from_iter(new.test().into_iter().filter(is_broken));
    if let Some(old) = old.as_ref().filter(|_| !broken.is_empty()) {
        let already = Vec::from_iter(old.test().into_iter().filter(is_broken));
        broken.retain(|new| already.iter().all(|old| old.bound.field != new.bound.field));
    }
    let pair = |finding: Finding| {
        let before = old.as_ref().and_then(|old| old.tested(old.measure(&finding)?));
        Some((before, new.tested(finding)?))
    };
    broken.into_iter().filter_map(pair).collect()
}

/// An encounter in one version.
struct Side<'a> {
    version: &'a Version,
    encounter: &'a Encounter,
    bounds: &'a [Bound],
}

impl<'a> Side<'a> {
    fn of(version: &'a Version, at: usize) -> Self {
        Self { version, encounter: &version.encounters[at], bounds: &version.bounds[at] }
    }

    fn inputs(&self) -> FightInputs {
        FightInputs::of(self.encounter, &self.version.tables)
    }

    fn test(&self) -> Vec<Finding> {
        let verdict = (!self.bounds.is_empty())
            .then(|| test(&self.version.tables, self.encounter, self.bounds));
        verdict.and_then(Result::ok).map(|verdict| verdict.findings).unwrap_or_default()
    }

    /// The figure that the other version has, from as many runs.
    fn measure(&self, other: &Finding) -> Option<Finding> {
        measure(&self.version.tables, self.encounter, &[other.bound], other.runs.count).ok()?.pop()
    }

    fn tested(&self, finding: Finding) -> Option<Tested> {
        let Finding { bound, figure, interval, runs, undecided, .. } = finding;
        let median = match bound.figure {
            Figure::TimeToKill => figure.is_finite().then_some(figure),
            Figure::Survival | Figure::PeakDamage | Figure::DamageTaken | Figure::TimeToClear => {
                let simulation =
                    Simulation::new(&self.version.tables, self.encounter, runs).ok()?;
                simulation.statistics(|| {}).time_to_kill.median
            }
        };
        let (time_to_kill, seconds) = (Median { median }, runs.seconds);
        Some(Tested { figure, interval, time_to_kill, seconds, undecided, finding })
    }
}
