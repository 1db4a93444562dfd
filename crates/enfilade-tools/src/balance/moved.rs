//! The figures that a save has moved.

use std::collections::HashMap;

use enfilade_bake::Baked;
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Runs, Simulation, Statistics};

use super::fight_inputs::FightInputs;
use crate::figures::{self, Reading, restraint};
use crate::progress::Progress;

/// An encounter of more enemies gets fewer runs than in `sim`, so that the next save need not wait.
const CROWD: u32 = 20;
const FEWEST_RUNS: u32 = 8;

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
    let mut lines = Vec::new();
    for measure in figures::moved(|it| Reading::of(it, old), |it| Reading::of(it, new)) {
        let [was, is] = [old, new].map(|result| Reading::of(measure, result).text(false));
        if was != is {
            lines.push(format!("{} {was} → {is}", measure.words()));
        }
    }
    if let Some((line, reason)) = lines.first_mut().zip(restraint(new.restraint)) {
        *line += &format!("; {reason}");
    }
    lines
}
