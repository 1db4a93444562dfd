//! One run in full, to print.

use enfilade_runtime::EventKind;

use crate::fight::Until;
use crate::{Fight, Happening, Moment, Simulation};

/// All that happened in one run. Positions are as in a [`Fight`].
#[derive(Clone, Debug)]
pub struct Trace {
    /// In order of time. Hits may come after the end of the run.
    pub moments: Vec<Moment>,
    /// Where each enemy starts.
    pub offsets: Vec<[f32; 3]>,
}

impl Trace {
    pub(crate) fn of(simulation: &Simulation) -> Self {
        let mut moments = Vec::new();
        Fight::new(simulation, 0)
            .play(Until::TheEnd, |fight| moments.extend_from_slice(fight.moments()));
        let mut shots = Vec::new();
        for (at, moment) in moments.iter_mut().enumerate() {
            match &mut moment.what {
                Happening::Event(EventKind::Shot(_)) => shots.push(at),
                Happening::Hit { shot, .. } => *shot = shots[*shot],
                Happening::Event(_) | Happening::Died | Happening::Cover(_) => {}
            }
        }
        let offsets = simulation.cast.posts.iter().map(|post| post.offset).collect();
        Self { moments, offsets }
    }
}
