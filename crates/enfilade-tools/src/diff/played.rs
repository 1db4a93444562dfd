//! One fight's figures in one version, in the shape that `sim` gives them.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Restraint, Runs, Simulation, Statistics};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::figures::{self, Measure, Reading};

/// An enemy alone may need longer than an encounter's minute.
const SECONDS: f64 = 180.0;

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Played {
    /// The part of the aimed pellets that hit.
    pub hit_rate: f64,
    pub time_to_kill: TimeToKill,
    pub survival: f64,
    /// The part of the runs in which a player who shoots back has neither won nor died at the end.
    pub undecided: f64,
    /// Null if the player wins no run.
    pub time_to_clear: Option<TimeToKill>,
    pub damage_taken: f64,
    /// Of a recording, the damage from its start to its end, as if the player could not die. Otherwise null.
    pub whole_damage: Option<WholeDamage>,
    pub peak_damage: PeakDamage,
    pub intervals: Intervals,
    /// `mercy` and `warning_shots`, each if it makes a tenth of the shots miss, or more.
    #[serde(serialize_with = "names")]
    #[schemars(with = "Vec<String>")]
    pub decided_by: Restraint,
    /// The longest that a run could last.
    #[serde(skip)]
    pub seconds: f64,
    /// That of the time to kill.
    #[serde(skip)]
    pub horizon: f64,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct WholeDamage {
    pub mean: f64,
    pub interval: [Option<f64>; 2],
}

impl WholeDamage {
    /// `result` is that of the encounter as it is, and will do if no run was ended by a death.
    fn of(result: &Statistics, tables: &Tables, encounter: &Encounter) -> Option<Self> {
        let of =
            |it: &Statistics| Self { mean: it.damage_taken, interval: it.intervals.damage_taken };
        if result.survival == 1.0 {
            return Some(of(result));
        }
        let mut unkillable = encounter.clone();
        unkillable.player.health = 1e9;
        Some(of(&Simulation::new(tables, &unkillable, result.runs).ok()?.statistics(|| {})))
    }
}

fn names<S: Serializer>(restraint: &Restraint, serializer: S) -> Result<S::Ok, S::Error> {
    restraint.names().serialize(serializer)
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
    pub time_to_clear: [Option<f64>; 2],
    pub damage_taken: [Option<f64>; 2],
    pub peak_damage: [Option<f64>; 2],
}

impl Played {
    /// It keeps only the measures of [`Measure::COMPARED`].
    pub fn reading(&self, measure: Measure) -> Reading {
        let within = self.intervals;
        let (value, interval) = match measure {
            Measure::TimeToKill => (self.time_to_kill.median, within.time_to_kill),
            Measure::Survival => (Some(self.survival), within.survival.map(Some)),
            Measure::TimeToClear => {
                (self.time_to_clear.and_then(|times| times.median), within.time_to_clear)
            }
            Measure::DamageTaken => (Some(self.damage_taken), within.damage_taken),
            Measure::PeakDamage => (Some(self.peak_damage.p90), within.peak_damage),
            Measure::HitRate => (Some(self.hit_rate), within.hit_rate.map(Some)),
            Measure::DamagePerSecond => (None, [None; 2]),
        };
        Reading { measure, value, interval, horizon: self.horizon }
    }

    /// The keys of the figures that differ by more than their uncertainty, as JSON orders them.
    pub(super) fn changes_to(&self, new: &Self) -> Vec<&'static str> {
        let mut moved = figures::moved(|it| self.reading(it), |it| new.reading(it));
        moved.sort_by_key(|&measure| measure != Measure::HitRate);
        moved.into_iter().map(Measure::key).collect()
    }
}

pub(super) fn play(tables: &Tables, encounter: &Encounter) -> Option<Played> {
    let play = |runs| Some(Simulation::new(tables, encounter, runs).ok()?.statistics(|| {}));
    let runs = Runs::usual(encounter);
    let result = play(runs)?;
    let within = result.intervals;
    let needs_longer =
        within.time_to_kill[1].is_none() && runs.seconds < SECONDS && encounter.playtest.is_none();
    let longer = needs_longer.then(|| play(Runs { seconds: SECONDS, ..runs })).flatten();
    let kill = longer.as_ref().unwrap_or(&result);
    Some(Played {
        hit_rate: result.hit_rate,
        time_to_kill: TimeToKill { median: kill.time_to_kill.median },
        survival: result.survival,
        undecided: result.undecided,
        time_to_clear: result.time_to_clear.map(|it| TimeToKill { median: it.median }),
        damage_taken: result.damage_taken,
        whole_damage: encounter
            .playtest
            .as_ref()
            .and_then(|_| WholeDamage::of(&result, tables, encounter)),
        decided_by: result.restraint,
        seconds: runs.seconds,
        horizon: kill.horizon,
        peak_damage: PeakDamage { p90: result.peak_damage.p90 },
        intervals: Intervals {
            hit_rate: within.hit_rate,
            time_to_kill: kill.intervals.time_to_kill,
            time_to_clear: within.time_to_clear,
            damage_taken: within.damage_taken,
            survival: within.survival,
            peak_damage: within.peak_damage,
        },
    })
}
