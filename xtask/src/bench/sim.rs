//! The simulator, against the time that it simulates.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Movement, Runs, Simulation};

use super::{Goal, duration, figure, median, seconds};
use crate::Result;
use crate::shell::root;

pub(super) fn run() -> Result {
    // The frozen tables, so that tuning the starter does not move the figure.
    let frozen = root().join("crates/enfilade-runtime/tests/frozen/v1.enf");
    let tables = Tables::load(&std::fs::read(frozen)?)?;
    let mut encounter = Encounter::new("ten enemies").against(Movement::Weave);
    for (name, count) in [("rifleman", 4), ("veteran", 2), ("sniper", 2), ("shotgunner", 2)] {
        encounter = encounter.with(tables.archetypes().find(name).ok_or(name)?, count, None);
    }
    // The player must live, or the runs would not last their minute.
    encounter.player.health = 1e9;
    let runs = Runs::default();
    let simulation = Simulation::new(&tables, &encounter, runs)?;
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let taken = median(
        (0..7).map(|_| seconds(|| one_core.install(|| simulation.statistics(|| {})))).collect(),
    );
    let (speed, detail) = (
        f64::from(runs.count) * runs.seconds / taken,
        format!("{} for 200 minutes", duration(taken)),
    );
    figure(
        "ten enemies, weaving player, one core",
        speed,
        "times real time",
        Goal::AtLeast(10_000.0),
        &detail,
    );
    Ok(())
}
