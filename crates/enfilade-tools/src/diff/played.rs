//! One fight's figures in one version, in the shape that `sim` gives them.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Runs, Simulation};
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::differ;

/// An enemy alone may need longer than an encounter's minute.
pub const SECONDS: f64 = 180.0;

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Played {
    pub hit_rate: f64,
    pub time_to_kill: TimeToKill,
    pub survival: f64,
    pub peak_damage: PeakDamage,
    pub intervals: Intervals,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct TimeToKill {
    pub median: Option<f64>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct PeakDamage {
    pub p90: f64,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Intervals {
    pub hit_rate: [f64; 2],
    pub time_to_kill: [Option<f64>; 2],
    pub survival: [f64; 2],
    pub peak_damage: [Option<f64>; 2],
}

impl Played {
    /// The figures that differ by more than their uncertainty.
    pub(super) fn changes_to(&self, new: &Self) -> Vec<&'static str> {
        let figures = |played: &Self| {
            [
                ("hit_rate", (Some(played.hit_rate), played.intervals.hit_rate.map(Some))),
                ("time_to_kill", (played.time_to_kill.median, played.intervals.time_to_kill)),
                ("survival", (Some(played.survival), played.intervals.survival.map(Some))),
                ("peak_damage", (Some(played.peak_damage.p90), played.intervals.peak_damage)),
            ]
        };
        let pairs = figures(self).into_iter().zip(figures(new));
        pairs.filter(|(old, new)| differ(old.1, new.1)).map(|(old, _)| old.0).collect()
    }
}

pub(super) fn play(tables: &Tables, encounter: &Encounter) -> Option<Played> {
    let mut runs = Runs::default();
    let result = Simulation::new(tables, encounter, runs).ok()?.statistics(|| {});
    let within = result.intervals;
    let mut kill = (result.time_to_kill, within.time_to_kill);
    if within.time_to_kill[1].is_none() {
        runs.seconds = SECONDS;
        kill = Simulation::new(tables, encounter, runs)
            .map_or(kill, |longer| longer.time_to_kill_with_interval());
    }
    Some(Played {
        hit_rate: result.hit_rate,
        time_to_kill: TimeToKill { median: kill.0.median },
        survival: result.survival,
        peak_damage: PeakDamage { p90: result.peak_damage.p90 },
        intervals: Intervals {
            hit_rate: within.hit_rate,
            time_to_kill: kill.1,
            survival: within.survival,
            peak_damage: within.peak_damage,
        },
    })
}
