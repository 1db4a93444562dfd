//! What keeps the page quick to make and to open, however large the sheet is.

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
/// The most pellets and attacks a second of an enemy that is simulated.
pub(super) const PACE: f64 = 1000.0;

/// Runs for each point of a chart, with this many pairs of archetype and difficulty.
pub(super) fn runs(pairs: usize) -> u32 {
    (400 / pairs.max(1)).clamp(5, 40) as u32
}

/// Fewer runs for an enemy that does a great deal in each.
pub(super) fn runs_at(pace: f64, runs: u32) -> u32 {
    (f64::from(runs) * (100.0 / pace).min(1.0)).ceil() as u32
}
