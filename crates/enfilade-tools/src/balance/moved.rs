//! The figures that a save has moved.

use std::collections::HashMap;

use enfilade_bake::Baked;
use enfilade_bake::words::printable;
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Runs, Simulation, Statistics};
use enfilade_tools::balance::Reach;

use crate::output::figures::{amount_within, differ, lifetime_within, percent_within};
use crate::output::progress;

/// An encounter of more enemies gets fewer runs than in `sim`, so that the next save need not wait.
const CROWD: u32 = 20;
const FEWEST_RUNS: u32 = 8;

/// Each encounter as it was last seen, by its name.
#[derive(Default)]
pub(super) struct Fights(HashMap<String, Fight>);

struct Fight {
    reach: Reach,
    encounter: Encounter,
    tables: Tables,
    /// It is not played until there is something to compare it with.
    statistics: Option<Statistics>,
}

impl Fights {
    /// A line for each figure that has moved beyond its uncertainty.
    pub(super) fn moved(&mut self, baked: &Baked, is_outdated: &dyn Fn() -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        progress::during(|bar| {
            bar.set_length(baked.encounters.len() as u64);
            for encounter in bar.wrap_iter(baked.encounters.iter()) {
                let (name, mut new) = (&encounter.name, Fight::of(encounter, &baked.tables));
                match self.0.get_mut(name) {
                    Some(old) if old.reach == new.reach || is_outdated() => continue,
                    Some(old) => {
                        bar.set_message(printable(&format!("comparing {name}")));
                        let shifts = old.play().zip(new.play()).map(|(old, new)| shifts(old, new));
                        lines.extend(shifts.iter().flatten().map(|it| format!("{name}: {it}")));
                    }
                    None => {}
                }
                self.0.insert(name.clone(), new);
            }
        });
        lines
    }
}

impl Fight {
    fn of(encounter: &Encounter, tables: &Tables) -> Self {
        let reach = Reach::of(encounter, tables);
        Self { reach, encounter: encounter.clone(), tables: tables.clone(), statistics: None }
    }

    fn play(&mut self) -> Option<&Statistics> {
        if self.statistics.is_none() {
            let enemies: u32 = self.encounter.groups.iter().map(|it| it.count).sum();
            let mut runs = Runs::default();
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
    moved.map(|((what, _, was), (_, _, is))| format!("{what} {was} → {is}")).collect()
}

/// A figure and its interval.
type Estimate = (Option<f64>, [Option<f64>; 2]);

/// Each figure's name, estimate and text.
fn figures(it: &Statistics) -> [(&'static str, Estimate, String); 4] {
    let part = |what, part: f64, interval: [f64; 2]| {
        (what, (Some(part), interval.map(Some)), percent_within(part, interval))
    };
    let kill = (it.time_to_kill.median, it.intervals.time_to_kill);
    let (peak, reach) = (it.peak_damage.p90, it.intervals.peak_damage);
    [
        ("time to kill", kill, lifetime_within(kill.0, kill.1, Runs::default().seconds)),
        part("survival", it.survival, it.intervals.survival),
        ("peak damage", (Some(peak), reach), amount_within(peak, reach)),
        part("hit rate", it.hit_rate, it.intervals.hit_rate),
    ]
}
