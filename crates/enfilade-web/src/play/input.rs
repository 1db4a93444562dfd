//! From a person's keys and mouse to what the player does.

use enfilade_sim::{Controls, Fight};
use serde::Deserialize;

/// He hits an enemy if he aims within this many metres of it, or within this many radians. The
/// simulated player never misses, so a person's aim is judged kindly.
const AIM_TOLERANCE: (f32, f32) = (0.6, 0.07);

/// Directions are on the ground, and of any length.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerInput {
    walk: [i8; 2],
    /// With none, as with no mouse, he faces the nearest enemy.
    aim: Option<[f32; 2]>,
    ducks: bool,
    fires: bool,
}

impl PlayerInput {
    pub(crate) fn controls(&self, fight: &Fight) -> Controls {
        let nearest =
            || living(fight).map(|enemy| enemy.1).min_by(|a, b| length(*a).total_cmp(&length(*b)));
        let aim = self.aim.filter(|aim| length(*aim).is_normal());
        let facing = aim.or_else(nearest).unwrap_or(Controls::IDLE.facing);
        // The fight cuts it to his speed.
        let velocity = self.walk.map(|part| f64::from(part) * f64::from(fight.player().speed));
        let victim = in_his_sights(fight, facing).filter(|_| self.fires);
        Controls { velocity, in_cover: self.ducks, facing, victim }
    }

    pub(crate) fn fires(&self) -> bool {
        self.fires
    }
}

/// The enemy that is nearest to his line of fire, if it is near enough.
pub(crate) fn in_his_sights(fight: &Fight, [x, y]: [f32; 2]) -> Option<usize> {
    let angles = living(fight).filter_map(|(enemy, offset @ [across, up])| {
        let angle = (x * up - y * across).atan2(x * across + y * up).abs();
        (angle <= AIM_TOLERANCE.0.atan2(length(offset)).max(AIM_TOLERANCE.1))
            .then_some((enemy, angle))
    });
    angles.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(enemy, _)| enemy)
}

/// Each living enemy, and the way from him to it.
fn living(fight: &Fight) -> impl Iterator<Item = (usize, [f32; 2])> {
    let enemies = fight.enemies().iter().enumerate().filter(|(_, fighter)| fighter.is_alive);
    enemies.map(|(enemy, fighter)| {
        (enemy, [0, 1].map(|axis| fighter.place[axis] - fight.place()[axis]))
    })
}

fn length([x, y]: [f32; 2]) -> f32 {
    x.hypot(y)
}
