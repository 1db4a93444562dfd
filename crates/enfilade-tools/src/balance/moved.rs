//! The figures that a save has moved.

use std::collections::HashMap;

use enfilade_bake::Baked;
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Runs, Simulation, Statistics};

use super::fight_inputs::FightInputs;
use crate::figures::{amount_within, differ, lifetime_within, percent_within, restraint};
use crate::progress::Progress;

/// An encounter of more enemies gets fewer runs than in `sim`, so that the next save need not wait.
const CROWD: u32 = 20;
const FEWEST_RUNS: u32 = 8;
const TAKEN: &str = "damage taken";

/// Each encounter as it was last seen, by its name.
#[derive(Default)]
pub struct Baselines(HashMap<String, Baseline>);

struct Baseline {
    inputs: FightInputs,
    encounter: Encounter,
    tables: Tables,
    /// It is not played until there is something to compare it with.
    statistics: Option<Statistics>,
}

impl Baselines {
    /// A line for each figure that has moved beyond its uncertainty.
    pub fn moved(
        &mut self,
        baked: &Baked,
        is_outdated: &dyn Fn() -> bool,
        progress: Progress<'_>,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for (done, encounter) in baked.encounters.iter().enumerate() {
            let (name, mut new) = (&encounter.name, Baseline::of(encounter, &baked.tables));
            if let Some(old) = self.0.get_mut(name) {
                if old.inputs == new.inputs || is_outdated() {
                    continue;
                }
                progress(&format!("comparing {name}"), done, baked.encounters.len());
                if let (Some(old), Some(new)) = (old.play(), new.play()) {
                    lines.extend(shifts(old, new).iter().map(|shift| format!("{name}: {shift}")));
                }
            }
            self.0.insert(name.clone(), new);
        }
        lines
    }
}

impl Baseline {
    fn of(encounter: &Encounter, tables: &Tables) -> Self {
        let inputs = FightInputs::of(encounter, tables);
        Self { inputs, encounter: encounter.clone(), tables: tables.clone(), statistics: None }
    }

    fn play(&mut self) -> Option<&Statistics> {
        if self.statistics.is_none() {
            let enemies: u32 = self.encounter.groups.iter().map(|group| group.count).sum();
            let mut runs = Runs::usual(&self.encounter);
            runs.count = (runs.count * CROWD / enemies.max(CROWD)).max(FEWEST_RUNS);
            let simulation = Simulation::new(&self.tables, &self.encounter, runs).ok()?;
            self.statistics = Some(simulation.statistics(|| {}));
        }
        self.statistics.as_ref()
    }
}

fn shifts(old: &Statistics, new: &Statistics) -> Vec<String> {
    let pairs = figures(old).into_iter().zip(figures(new));
    let moved = pairs.filter(|((_, old, was), (_, new, is))| differ(*old, *new) && was != is);
    // One who always dies takes his health, whatever the tuning.
    let moved = moved.filter(|((what, ..), _)| *what != TAKEN || old.survival + new.survival > 0.0);
    let mut lines =
        Vec::from_iter(moved.map(|((what, _, was), (_, _, is))| format!("{what} {was} → {is}")));
    if let Some((line, reason)) = lines.first_mut().zip(restraint(new.restraint)) {
        *line += &format!("; {reason}");
    }
    lines
}

/// A figure and its interval.
type Estimate = (Option<f64>, [Option<f64>; 2]);

/// Each figure's name, estimate and text.
fn figures(result: &Statistics) -> [(&'static str, Estimate, String); 6] {
    let part = |what, part: f64, interval: [f64; 2]| {
        (what, (Some(part), interval.map(Some)), percent_within(part, interval))
    };
    let kill = (result.time_to_kill.median, result.intervals.time_to_kill);
    let (peak, interval) = (result.peak_damage.p90, result.intervals.peak_damage);
    let clear = (result.time_to_clear.and_then(|it| it.median), result.intervals.time_to_clear);
    let (taken, within) = (result.damage_taken, result.intervals.damage_taken);
    [
        ("time to kill", kill, lifetime_within(kill.0, kill.1, result.horizon)),
        part("survival", result.survival, result.intervals.survival),
        ("time to clear", clear, lifetime_within(clear.0, clear.1, result.horizon)),
        (TAKEN, (Some(taken), within), amount_within(taken, within)),
        ("peak damage", (Some(peak), interval), amount_within(peak, interval)),
        part("hit rate", result.hit_rate, result.intervals.hit_rate),
    ]
}
