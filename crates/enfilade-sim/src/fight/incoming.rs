//! What is on its way to the player: pellets in flight, and blows that land in this frame.

use std::time::Duration;

use super::record::micros;
use crate::flight::{Capsule, Fate, Leg, Pellet};

#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub enemy: usize,
    pub damage: f32,
    pub source: Source,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// With how many pellets were fired before it.
    Pellet(Pellet, usize),
    Attack {
        time: Duration,
        /// Its centre and radius.
        blast: Option<([f32; 3], f32)>,
        /// Its place among the frame's moments.
        moment: usize,
    },
}

impl Threat {
    pub(super) fn is_a_pellet_on_its_way(&self, time: f64, place: [f64; 3]) -> bool {
        matches!(self.source, Source::Pellet(pellet, _) if pellet.is_on_its_way(time, place))
    }

    pub(super) fn has_passed(&self, time: f64, place: [f64; 3], body: Capsule) -> bool {
        matches!(self.source, Source::Pellet(pellet, _) if pellet.has_passed(time, place, body))
    }

    /// Cover stops bullets, but not a blow or a blast.
    pub(super) fn fate(&self, leg: &Leg, body: Capsule, top_speed: f64) -> Fate {
        match self.source {
            Source::Pellet(pellet, _) => pellet.fly(leg, body, top_speed),
            Source::Attack { time, .. } if time >= micros(leg.end) => Fate::Flies,
            Source::Attack { time, blast, .. } => {
                let place = leg.centre_at(time.as_secs_f64());
                let reaches = |(centre, radius): ([f32; 3], f32)| {
                    let [x, y, z] = [0, 1, 2].map(|axis| place[axis] - f64::from(centre[axis]));
                    libm::hypot(libm::hypot(x, y), z) <= radius.into()
                };
                if blast.is_none_or(reaches) {
                    Fate::Hits(time.as_secs_f64())
                } else {
                    Fate::IsGone
                }
            }
        }
    }
}
