//! What the simulated player does: how he moves, and when he takes cover.

use std::f64::consts::TAU;

use enfilade_encounter::{Movement, Player};
use enfilade_runtime::Random;

/// How long a strafe goes on to either side of its middle. Each turn is drawn from the middle, not
/// from the last turn, so that the player does not drift away.
const SWING_SECONDS: (f64, f64) = (0.8, 1.2);
const WEAVE_SECONDS: (f64, f64) = (0.3, 0.8);
/// The player's times in the open and in cover vary by this much.
const COVER_FACTOR: (f64, f64) = (0.75, 1.25);

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub velocity: [f64; 2],
    pub in_cover: bool,
    player: Player,
    turns_at: f64,
    /// How far past the middle this leg of a strafe ends, in seconds.
    swing: f64,
    ducks_at: f64,
    /// Two streams, so that giving the player cover leaves his path the same.
    path: Random,
    cover: Random,
}

fn between((least, most): (f64, f64), random: &mut Random) -> f64 {
    least + (most - least) * f64::from(random.fraction())
}

impl Script {
    pub(crate) fn new(player: Player, mut path: Random, mut cover: Random) -> Self {
        let (mut velocity, mut turns_at, mut swing) = ([0.0; 2], 0.0, 0.0);
        if player.is_still() {
            turns_at = f64::INFINITY;
        } else if player.movement == Movement::Strafe {
            // The player starts at a random point of the cycle, or it could keep in step with an
            // enemy's bursts.
            swing = between(SWING_SECONDS, &mut path);
            turns_at = between((0.0, swing + between(SWING_SECONDS, &mut path)), &mut path);
            velocity[1] = f64::from(player.speed).copysign(between((-1.0, 1.0), &mut path));
        }
        let ducks_at = player
            .cover()
            .map_or(f64::INFINITY, |[exposed, _]| exposed * between(COVER_FACTOR, &mut cover));
        Self { velocity, in_cover: false, player, turns_at, swing, ducks_at, path, cover }
    }

    /// Brings the player up to a time, and gives that of his next change.
    #[inline]
    pub(crate) fn advance(&mut self, time: f64) -> f64 {
        if self.turns_at <= time || self.ducks_at <= time {
            self.catch_up(time);
        }
        self.turns_at.min(self.ducks_at)
    }

    fn catch_up(&mut self, time: f64) {
        while self.turns_at <= time {
            self.turn();
        }
        while let Some(lengths) = self.player.cover().filter(|_| self.ducks_at <= time) {
            self.in_cover ^= true;
            self.ducks_at +=
                lengths[usize::from(self.in_cover)] * between(COVER_FACTOR, &mut self.cover);
        }
    }

    fn turn(&mut self) {
        if self.player.movement == Movement::Strafe {
            let back = std::mem::replace(&mut self.swing, between(SWING_SECONDS, &mut self.path));
            (self.velocity[1], self.turns_at) =
                (-self.velocity[1], self.turns_at + back + self.swing);
        } else {
            let (sin, cos) = libm::sincos(between((0.0, TAU), &mut self.path));
            self.velocity = [cos, sin].map(|part| part * f64::from(self.player.speed));
            self.turns_at += between(WEAVE_SECONDS, &mut self.path);
        }
    }
}
