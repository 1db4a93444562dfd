//! Where traced pellets pass the player, as the shooter sees it.

use std::collections::HashSet;

use enfilade_runtime::EventKind;
use enfilade_sim::{Happening, Trace};

use super::{budget, rounded};

/// The positions in the trace of the shots that hit.
pub(super) fn hits(trace: &Trace) -> HashSet<usize> {
    let shots = trace.moments.iter().filter_map(|moment| match moment.what {
        Happening::Hit { shot, .. } => Some(shot),
        _ => None,
    });
    shots.collect()
}

/// Metres across and up from the player's centre, and whether it hit, for the first pellets.
pub(super) fn of(trace: &Trace) -> Vec<(f64, f64, bool)> {
    let hits = hits(trace);
    let pellets = trace.moments.iter().enumerate().filter_map(|(at, moment)| {
        let Happening::Event(EventKind::Shot(shot)) = &moment.what else { return None };
        let fired = moment.time.as_secs_f64();
        // The shooter lies along x and the player strafes along y, so he stays in one plane.
        let length = (trace.player_at(fired)[0] - shot.origin[0]) / shot.direction[0];
        if !(0.0..f32::INFINITY).contains(&length) {
            return None;
        }
        let player = trace.player_at(fired + shot.speed.map_or(0.0, |it| f64::from(length / it)));
        let gap =
            |axis: usize| rounded(shot.origin[axis] + shot.direction[axis] * length - player[axis]);
        Some((gap(1), gap(2), hits.contains(&at)))
    });
    pellets.take(budget::PELLETS).collect()
}
