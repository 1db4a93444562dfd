//! One run in full, to print or to replay.

use enfilade_runtime::EventKind;

use crate::fight::Until;
use crate::{Fight, Happening, Moment, Simulation};

/// All that happened in one run. Positions are as in a [`Fight`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// In order of time. Hits may come after the end of the run.
    pub moments: Vec<Moment>,
    /// Where each enemy starts.
    pub offsets: Vec<[f32; 3]>,
    /// The second at which the player would have died.
    pub kill: Option<f64>,
    /// Where he is at the end of each frame.
    path: Vec<(f64, [f32; 3])>,
}

impl Trace {
    pub(crate) fn of(simulation: &Simulation) -> Self {
        let (mut moments, mut path) = (Vec::new(), vec![(0.0, [0.0; 3])]);
        let tally = Fight::new(simulation, 0).play(Until::TheEnd, |fight| {
            moments.extend_from_slice(fight.moments());
            if path.last().is_some_and(|last| last.0 < fight.now().as_secs_f64()) {
                path.push((fight.now().as_secs_f64(), fight.place()));
            }
        });
        let mut shots = Vec::new();
        for (at, moment) in moments.iter_mut().enumerate() {
            match &mut moment.what {
                Happening::Event(EventKind::Shot(_)) => shots.push(at),
                Happening::Hit { shot, .. } => *shot = shots[*shot],
                Happening::Event(_) | Happening::Died | Happening::Cover(_) => {}
            }
        }
        let offsets = simulation.cast.posts.iter().map(|post| post.offset).collect();
        Self { moments, offsets, kill: tally.kill, path }
    }

    /// Where the player is at some second of the run.
    pub fn player_at(&self, seconds: f64) -> [f32; 3] {
        let next = self.path.partition_point(|it| it.0 <= seconds).clamp(1, self.path.len());
        let (start, from) = self.path[next - 1];
        let Some(&(end, to)) = self.path.get(next) else { return from };
        let part = ((seconds - start) / (end - start)) as f32;
        [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
    }
}
