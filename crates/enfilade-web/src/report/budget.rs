//! What keeps a report quick to make and to open, however large the sheet is.

pub(crate) const ARCHETYPES: usize = 24;
pub(crate) const DIFFICULTIES: usize = 6;
pub(crate) const ENCOUNTERS: usize = 24;
/// In each list of what was left out.
pub(crate) const NAMES: usize = 2000;
/// In one shot pattern, and the most runs that are played to gather them.
pub(crate) const PELLETS: usize = 120;
pub(crate) const PATTERN_RUNS: u32 = 16;
/// In one encounter.
pub(crate) const ENEMIES: u64 = 48;
/// In one recording, where they come and go.
pub(crate) const RECORDED_ENEMIES: u64 = 500;
/// The archetypes' duels, each of the usual number of runs.
pub(crate) const DUELS: f64 = 240.0;

/// How many duels one counts for: more, for an enemy that does a great deal in each run.
pub(crate) fn weight(pace: f64) -> f64 {
    (pace / 50.0).max(1.0)
}
