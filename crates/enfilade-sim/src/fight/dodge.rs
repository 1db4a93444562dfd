//! How the simulated player keeps out of the blasts that he has seen coming.

use std::f64::consts::TAU;

use crate::script::Script;

/// While the player knows of a blast, he thinks again after this many seconds.
const GLANCE: f64 = 0.02;
/// The ways out that the player weighs, evenly round him.
const HEADINGS: u32 = 16;

/// A place where an attack will land.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blast {
    pub centre: [f64; 2],
    /// How far the player must be for his whole body to be clear.
    pub radius: f64,
    /// When the player has had time to react.
    pub seen: f64,
    pub lands: f64,
    /// The enemy whose interruption would stop it. Nothing stops a fuse.
    pub wielder: Option<usize>,
}

impl Blast {
    /// How far the player must go from a place on a heading to leave it, if he is in it by `from`
    /// metres on.
    fn exit(&self, place: [f64; 2], [x, y]: [f64; 2], from: f64) -> Option<f64> {
        let [to_x, to_y] = [0, 1].map(|axis| self.centre[axis] - place[axis]);
        let (ahead, aside) = (to_x * x + to_y * y, to_x * y - to_y * x);
        let half = (self.radius * self.radius - aside * aside).sqrt();
        (ahead - half..ahead + half).contains(&from).then_some(ahead + half)
    }

    fn covers(&self, place: [f64; 2]) -> bool {
        libm::hypot(place[0] - self.centre[0], place[1] - self.centre[1]) < self.radius
    }
}

/// Those that have yet to land.
#[derive(Clone, Debug, Default)]
pub(super) struct Blasts(Vec<Blast>);

impl Blasts {
    pub(super) fn add(&mut self, blast: Blast) {
        self.0.push(blast);
    }

    pub(super) fn call_off(&mut self, enemy: usize, time: f64) {
        for blast in self.0.iter_mut().filter(|blast| blast.wielder == Some(enemy)) {
            blast.lands = blast.lands.min(time);
        }
    }

    /// The player's velocity from this time, and until when. He leaves a blast by the shortest way,
    /// and turns back at its edge.
    #[inline]
    pub(super) fn steer(
        &mut self,
        script: &mut Script,
        place: [f64; 2],
        time: f64,
    ) -> ([f64; 2], f64) {
        if self.0.is_empty() {
            (script.velocity, f64::INFINITY)
        } else {
            self.dodge(script, place, time)
        }
    }

    fn dodge(&mut self, script: &mut Script, place: [f64; 2], time: f64) -> ([f64; 2], f64) {
        self.0.retain(|blast| time < blast.lands);
        if self.0.is_empty() {
            return (script.velocity, f64::INFINITY);
        }
        let next = |it: &Blast| if time < it.seen { it.seen } else { time + GLANCE };
        let until = self.0.iter().map(next).fold(f64::INFINITY, f64::min);
        let known = || self.0.iter().filter(|blast| blast.seen <= time);
        if let Some(blast) = known().find(|blast| blast.covers(place)) {
            let speed = libm::hypot(script.velocity[0], script.velocity[1]);
            return (way_out(place, blast, known).map(|part| part * speed), until);
        }
        let leads_in = |velocity: [f64; 2]| {
            let next = [0, 1].map(|axis| place[axis] + velocity[axis] * GLANCE);
            known().any(|blast| blast.covers(next))
        };
        if leads_in(script.velocity) {
            script.velocity = script.velocity.map(|part| -part);
        }
        (if leads_in(script.velocity) { [0.0; 2] } else { script.velocity }, until)
    }
}

/// The heading on which the player is soonest clear of all. The first that he weighs is straight
/// away from one that he is in.
fn way_out<'a, All: Iterator<Item = &'a Blast>>(
    place: [f64; 2],
    inside: &Blast,
    all: impl Fn() -> All,
) -> [f64; 2] {
    let away = libm::atan2(place[1] - inside.centre[1], place[0] - inside.centre[0]);
    let ways = (0..HEADINGS).map(|step| {
        let (sin, cos) = libm::sincos(away + TAU * f64::from(step) / f64::from(HEADINGS));
        let mut metres = 0.0;
        while let Some(exit) = all().find_map(|blast| blast.exit(place, [cos, sin], metres)) {
            metres = exit;
        }
        ([cos, sin], metres)
    });
    ways.min_by(|a, b| a.1.total_cmp(&b.1)).map_or([1.0, 0.0], |way| way.0)
}
