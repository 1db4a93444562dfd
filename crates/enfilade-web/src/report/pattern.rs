//! Where pellets pass the player, as the shooter sees it.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Fight};

use super::budget;
use crate::drawing::recording;
use crate::drawing::replay::{PelletRecord, PelletResult, Replay};
use crate::drawing::track::rounded;
use crate::refusal::Refusal;

/// Metres to the right of his centre and above it, and what came of the pellet.
pub(crate) type Impact = (f64, f64, PelletResult);

/// The first pellets of the first runs.
pub(crate) fn of(tables: &Tables, duel: &Encounter) -> Result<Vec<Impact>, Refusal> {
    let (simulation, mut pellets) = (recording::simulation(tables, duel)?, Vec::new());
    for run in 0..budget::PATTERN_RUNS {
        let mut fight = Fight::new(&simulation, run);
        let mut replay = Replay::new(&fight);
        while !fight.is_out_of_time() && !fight.is_decided() && !replay.is_full() {
            fight.step(None);
            replay.record(&fight);
        }
        pellets.extend(replay.pellets.iter().filter_map(|pellet| passing(pellet, &replay)));
        if pellets.len() >= budget::PELLETS {
            break;
        }
    }
    pellets.truncate(budget::PELLETS);
    Ok(pellets)
}

/// `None` if it does not draw level with him while he lives.
fn passing(pellet: &PelletRecord, replay: &Replay) -> Option<Impact> {
    let [dx, dy, dz] = pellet.direction;
    let level = dx.hypot(dy);
    let (mut time, mut length, mut across) = (pellet.time, 0.0, 0.0);
    // He moves while it flies, so its flight time is found by a few guesses.
    for _ in 0..4 {
        let [x, y] = [0, 1].map(|axis| replay.place[axis].at(time) - pellet.origin[axis]);
        (length, across) = ((x * dx + y * dy) / (level * level), (y * dx - x * dy) / level);
        time = pellet.time + pellet.speed.map_or(0.0, |speed| length / speed);
    }
    let is_in_time = pellet.fate == PelletResult::Hit || time < replay.died.unwrap_or(replay.end);
    (length >= 0.0 && is_in_time).then(|| (rounded(across), rounded(length * dz), pellet.fate))
}
