//! One run in full, to print or to replay.

use std::time::Duration;

use enfilade_runtime::EventKind;

use crate::path::Path;
use crate::{Simulation, fight};

/// All that happened in one run. Positions are metres; the ground is the plane z = 0, and the first
/// enemy lies along +x from the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// In order of time. Hits may come after the end of the run.
    pub moments: Vec<Moment>,
    /// Where each enemy stands, relative to the player.
    pub offsets: Vec<[f32; 3]>,
    /// The second at which the player would have died.
    pub kill: Option<f64>,
    path: Path,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// When.
    pub time: Duration,
    /// The enemy's place in the encounter, from 0.
    pub enemy: usize,
    /// What.
    pub what: Happening,
}

/// What a [`Moment`] is.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// An event of the director.
    Event(EventKind),
    /// A pellet reaches the player.
    #[non_exhaustive]
    Hit {
        /// What it deals.
        damage: f32,
        /// The position in [`Trace::moments`] of its shot.
        shot: usize,
    },
}

impl Trace {
    pub(crate) fn new(simulation: &Simulation, moments: Vec<Moment>, kill: Option<f64>) -> Self {
        let mut moments = Vec::from_iter(moments.into_iter().enumerate());
        moments.sort_by_key(|(_, moment)| moment.time);
        let mut moved_to = vec![0; moments.len()];
        moments.iter().enumerate().for_each(|(now, &(before, _))| moved_to[before] = now);
        let moments = moments.into_iter().map(|(_, mut moment)| {
            if let Happening::Hit { shot, .. } = &mut moment.what {
                *shot = moved_to[*shot];
            }
            moment
        });
        let offsets = simulation.posts.iter().map(|post| post.offset).collect();
        Self { moments: moments.collect(), offsets, kill, path: fight::path(simulation, 0) }
    }

    /// Where the player is at some second.
    pub fn player_at(&self, seconds: f64) -> [f32; 3] {
        self.path.at(seconds)
    }
}
