//! One run in full, to print.

use enfilade_encounter::Error;
use enfilade_runtime::EventKind;

use crate::fight::record::{Happening, Moment};
use crate::fight::run::Fight;
use crate::simulation::{Runs, Simulation};

/// Pellets and attacks in a trace, which keeps all that happens.
const MOST_TRACED: f64 = 2e7;
/// The work of a run that is recorded, which keeps its file to some hundreds of megabytes.
const MOST_RECORDED: f64 = 5e7;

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

    /// The file of a recording of the first run.
    pub fn record(&self) -> Result<Vec<u8>, Error> {
        // Even a still scene gets its frames, since other numbers may bring mercy into it.
        let runs = Runs { fps: self.runs.fps.or(Some(60.0)), ..self.runs };
        let simulation = Self { runs, ..self.clone() };
        if simulation.work_of_a_run() > MOST_RECORDED {
            return Err(Error(
                "that is too much to record: ask for fewer enemies or seconds".into(),
            ));
        }
        let mut fight = Fight::silent(&simulation, 0);
        fight.start_recording();
        fight.play_out(|_| {});
        Ok(fight.recording())
    }
}

impl Trace {
    fn of(simulation: &Simulation) -> Self {
        let mut moments = Vec::new();
        let fight = Fight::new(simulation, 0);
        let offsets = fight.enemies().iter().map(|enemy| enemy.place).collect();
        fight.play(|frame| moments.extend_from_slice(frame));
        let mut shots = Vec::new();
        for (at, moment) in moments.iter_mut().enumerate() {
            match &mut moment.what {
                Happening::Event(EventKind::Shot(_)) => shots.push(at),
                Happening::Hit { shot, .. } => *shot = shots[*shot],
                Happening::Event(_)
                | Happening::Spawned
                | Happening::Modified(_)
                | Happening::Died
                | Happening::Cover(_) => {}
            }
        }
        Self { moments, offsets }
    }
}
