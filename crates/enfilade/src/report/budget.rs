//! What keeps the page quick to make and to open, however large the sheet is.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::Archetype;
use enfilade_sim::reference_rifle;

pub(super) const ARCHETYPES: usize = 24;
pub(super) const DIFFICULTIES: usize = 6;
pub(super) const ENCOUNTERS: usize = 12;
/// In each list of what was left out.
pub(super) const NAMES: usize = 2000;
/// In one shot pattern.
pub(super) const PELLETS: usize = 120;
/// In one replay.
pub(super) const ENEMIES: u64 = 48;
/// In one replay, which ends early if it has more.
pub(super) const MOMENTS: usize = 8000;
/// The greatest [`pace`] that is simulated.
pub(super) const PACE: f64 = 1000.0;

/// Runs for each point of a chart, with this many pairs of archetype and difficulty.
pub(super) fn runs(pairs: usize) -> u32 {
    (400 / pairs.max(1)).clamp(5, 40) as u32
}

/// Fewer runs for an enemy that does a great deal in each.
pub(super) fn runs_at(pace: f64, runs: u32) -> u32 {
    (f64::from(runs) * (100.0 / pace).min(1.0)).ceil() as u32
}

/// The most pellets and attacks that one enemy can make in a second.
pub(super) fn pace(tables: &Tables, row: &Archetype) -> f64 {
    let weapon = row.weapon.and_then(|id| tables.weapons().get(id));
    let weapon = weapon.cloned().unwrap_or_else(reference_rifle);
    let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let strikes = attacks.map(|it| f64::from(it.duration + it.cooldown).max(0.001).recip());
    f64::from(weapon.fire_rate) / 60.0 * f64::from(weapon.pellets) + strikes.sum::<f64>()
}
