//! From a game's world to the simulator's, which is in metres, has z up, and never moves its origin.

use enfilade_runtime::{Body, EventKind, Settings};

use crate::flight::{Capsule, dot};

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    /// The simulator's x, y and z, in the game's world.
    axes: [[f64; 3]; 3],
    origin: [f64; 3],
    units_per_metre: f64,
}

fn unit(vector: [f64; 3]) -> Option<[f64; 3]> {
    let length = dot(vector, vector).sqrt();
    (length > 1e-6).then(|| vector.map(|part| part / length))
}

impl Space {
    pub(super) fn new(settings: Settings, origin: [f32; 3]) -> Self {
        let up = unit(settings.up.map(f64::from)).unwrap_or([0.0, 1.0, 0.0]);
        let level = |way: [f64; 3]| unit([0, 1, 2].map(|at| way[at] - up[at] * dot(way, up)));
        let x = level([1.0, 0.0, 0.0]).unwrap_or([0.0, 1.0, 0.0]);
        let y = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| up[a] * x[b] - up[b] * x[a]);
        let units_per_metre = settings.units_per_metre.into();
        Self { axes: [x, y, up], origin: origin.map(f64::from), units_per_metre }
    }

    /// The game has added this to all its positions.
    pub(super) fn shift(&mut self, offset: [f32; 3]) {
        self.origin = [0, 1, 2].map(|at| self.origin[at] + f64::from(offset[at]));
    }

    fn turned(&self, vector: [f64; 3]) -> [f64; 3] {
        self.axes.map(|axis| dot(axis, vector))
    }

    fn metres(&self, length: f32) -> f64 {
        f64::from(length) / self.units_per_metre
    }

    pub(super) fn place(&self, point: [f32; 3]) -> [f64; 3] {
        let offset = [0, 1, 2].map(|at| f64::from(point[at]) - self.origin[at]);
        self.turned(offset).map(|part| part / self.units_per_metre)
    }

    pub(super) fn point(&self, point: [f32; 3]) -> [f32; 3] {
        self.place(point).map(|part| part as f32)
    }

    pub(super) fn body(&self, body: Body) -> Capsule {
        let half = self.turned(body.half_axis().map(|part| self.metres(part)));
        Capsule {
            radius: self.metres(body.radius()),
            half_axis: dot(half, half).sqrt(),
            axis: unit(half).unwrap_or([0.0, 0.0, 1.0]),
        }
    }

    pub(super) fn convert(&self, event: &mut EventKind) {
        let metres = |length| self.metres(length) as f32;
        match event {
            EventKind::Shot(shot) => {
                (shot.origin, shot.aim) = (self.point(shot.origin), self.point(shot.aim));
                shot.direction = self.turned(shot.direction.map(f64::from)).map(|it| it as f32);
                shot.speed = shot.speed.map(metres);
            }
            EventKind::AttackLanded { point, blast_radius, .. } => {
                (*point, *blast_radius) = (self.point(*point), blast_radius.map(metres));
            }
            EventKind::AttackThrown { point, .. } => *point = self.point(*point),
            _ => {}
        }
    }
}
