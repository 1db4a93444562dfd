//! Bakes a point and plays it: quickly for the search, or as `check` does.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use enfilade_sim::balance::{self, Figure, Finding, Judgement, Verdict};
use rayon::prelude::*;

use super::axis::Point;
use super::search::Effort;
use crate::what_if::{OpenProject, Tunable, Wanted};
use enfilade_bake::Baked;
use enfilade_bake::diagnostic::Code;

pub(super) struct Evaluator<'a> {
    open_project: &'a OpenProject,
    tunables: &'a [Tunable],
    progress: &'a (dyn Fn(usize) + Sync),
    tried: AtomicUsize,
    /// For each kind of refusal, how many there were and the words of one.
    refusals: Mutex<BTreeMap<Option<Code>, (usize, String)>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        open_project: &'a OpenProject,
        tunables: &'a [Tunable],
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Self { open_project, tunables, progress, tried: 0.into(), refusals: Mutex::default() }
    }

    /// The tables of a point, unless it has an error or a new warning.
    pub(super) fn bake(&self, point: &Point, keep_sources: bool) -> Option<Baked> {
        let changed =
            self.tunables.iter().zip(point).filter_map(|(tunable, &value)| Some((tunable, value?)));
        let texts =
            Vec::from_iter(changed.map(|(tunable, value)| (&tunable.address, tunable.text(value))));
        let cells = Vec::from_iter(texts.iter().map(|(address, text)| (*address, text.as_str())));
        let outcome = self
            .open_project
            .bake_as(&cells, if keep_sources { Wanted::Sources } else { Wanted::Tables });
        let Some(problem) = outcome.diagnostics.first() else { return outcome.baked };
        self.refuse(Some(problem.code), problem.message.clone());
        None
    }

    /// How far a point is from keeping the bounds of some encounters. All points use the same
    /// seeds, so that luck does not rank them.
    pub(super) fn miss(&self, point: &Point, encounters: &[usize], effort: Effort) -> f64 {
        (self.progress)(self.tried.fetch_add(1, Ordering::Relaxed) + 1);
        let Some(baked) = self.bake(point, false) else { return f64::INFINITY };
        let mut squares = 0.0;
        for &at in encounters {
            match balance::measure(
                &baked.tables,
                &baked.encounters[at],
                &baked.bounds(at),
                effort.runs,
            ) {
                Ok(findings) => {
                    squares += findings
                        .iter()
                        .map(|finding| gap(finding, effort.margin).powi(2))
                        .sum::<f64>()
                }
                Err(error) => {
                    self.refuse(None, error.to_string());
                    return f64::INFINITY;
                }
            }
        }
        f64::sqrt(squares)
    }

    fn refuse(&self, code: Option<Code>, reason: String) {
        let mut refusals = self.refusals.lock().expect("nothing panics while it is held");
        let (count, example) = refusals.entry(code).or_insert((0, reason.clone()));
        *count += 1;
        // Keep the first in alphabetical order, since the order of arrival depends on the threads.
        if reason < *example {
            *example = reason;
        }
    }

    pub(super) fn tried(&self) -> usize {
        self.tried.load(Ordering::Relaxed)
    }

    /// How many points were refused, and a reason of the commonest kind.
    pub(super) fn refused(&self) -> Option<(usize, String)> {
        let refusals = self.refusals.lock().expect("nothing panics while it is held");
        let (_, reason) = refusals.values().max()?;
        Some((refusals.values().map(|(count, _)| count).sum(), reason.clone()))
    }
}

/// The balance tests of some encounters.
pub(super) fn test(baked: &Baked, encounters: &[usize]) -> Result<Vec<Verdict>, String> {
    let test = |&at: &usize| {
        let encounter = &baked.encounters[at];
        balance::test(&baked.tables, encounter, &baked.bounds(at))
            .map_err(|error| format!("{} cannot be simulated: {error}", encounter.name))
    };
    encounters.par_iter().map(test).collect::<Vec<_>>().into_iter().collect()
}

/// How far a figure is on the wrong side of its bound, counting `margin` of its confidence
/// interval. It is roughly the logarithm of their ratio, so that gaps in seconds and in damage can
/// be added.
pub(super) fn gap(finding: &Finding, margin: f64) -> f64 {
    let Finding { bound, figure, interval: [low, high], judgement, runs, .. } = *finding;
    let scaled = |value: f64| match bound.figure {
        Figure::TimeToKill | Figure::TimeToClear => (value.min(2.0 * runs.seconds) + 0.01).ln(),
        Figure::PeakDamage | Figure::DamageTaken => value.min(1e12).ln_1p(),
        Figure::Survival => 2.0 * value,
    };
    let (worst, sign) = if bound.is_min { (low, -1.0) } else { (high, 1.0) };
    let guarded = scaled(figure) + margin * (scaled(worst) - scaled(figure));
    if judgement == Judgement::Holds {
        0.0
    } else if bound.is_min && figure.is_infinite() {
        // The player never clears the fight, or outlives a recording that is too short to tell.
        1.0
    } else {
        (sign * (guarded - scaled(bound.value))).max(0.0)
    }
}
