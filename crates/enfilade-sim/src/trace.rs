//! One run in full, to print.

use enfilade_encounter::Error;
use enfilade_runtime::EventKind;

use crate::fight::record::{Happening, Moment};
use crate::fight::run::Fight;
use crate::simulation::Simulation;

/// Pellets and attacks in a trace, which keeps all that happens.
const MOST_TRACED: f64 = 2e7;

/// All that happened in one run. Positions are as in a [`Fight`].
#[derive(Clone, Debug)]
pub struct Trace {
    /// In order of time, up to the end of the run.
    pub moments: Vec<Moment>,
    /// Where each enemy starts.
    pub offsets: Vec<[f32; 3]>,
}

impl Simulation {
    /// All that happens in the first run.
    pub fn trace(&self) -> Result<Trace, Error> {
        if self.lineup.pace * self.runs.seconds > MOST_TRACED {
            return Err(Error(
                "that is too much to trace: ask for fewer enemies or seconds".into(),
            ));
        }
        Ok(Trace::of(self))
    }
}

impl Trace {
    fn of(simulation: &Simulation) -> Self {
        let mut moments = Vec::new();
        Fight::new(simulation, 0).play(|frame| moments.extend_from_slice(frame));
        let mut shots = Vec::new();
        for (at, moment) in moments.iter_mut().enumerate() {
            match &mut moment.what {
                Happening::Event(EventKind::Shot(_)) => shots.push(at),
                Happening::Hit { shot, .. } => *shot = shots[*shot],
                Happening::Event(_)
                | Happening::Modified(_)
                | Happening::Died
                | Happening::Cover(_) => {}
            }
        }
        let offsets =
            simulation.lineup.placements.iter().map(|placement| placement.offset).collect();
        Self { moments, offsets }
    }
}
