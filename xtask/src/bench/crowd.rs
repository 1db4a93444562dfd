//! A crowd of riflemen round a strafing player, for the benchmarks of a frame.

use std::time::Duration;

use enfilade_runtime::{Director, Observation, Random, Settings, Tables, TargetId};

use crate::Result;
use crate::shell::root;

pub(super) const FRAME: Duration = Duration::from_micros(16_667);

/// The first second is not counted: everyone spawns and first sees the player in one frame.
pub(super) const WARM_UP: usize = 60;
pub(super) const FRAMES: usize = 1200;

/// The frozen tables, so that tuning the starter does not move the figures.
pub(super) fn frozen_tables() -> Result<Vec<u8>> {
    Ok(std::fs::read(root().join("crates/enfilade-runtime/tests/frozen/v1.enf"))?)
}

pub(super) struct Crowd {
    pub director: Director,
    pub player: TargetId,
    pub observations: Vec<Observation>,
    random: Random,
}

impl Crowd {
    /// They stand 3 to 25 m away, so a fifth are out of range, and a third are on screen.
    pub(super) fn new(count: usize) -> Result<Self> {
        let tables = Tables::load(&frozen_tables()?)?;
        let rifleman = tables.archetypes().find("rifleman").ok_or("no rifleman")?;
        let (mut director, mut random) =
            (Director::new(&tables, Settings::new(1))?, Random::new(1));
        let player = director.add_target([0.0; 3])?;
        let mut observations = Vec::with_capacity(count);
        for _ in 0..count {
            let (distance, bearing) =
                (3.0 + 22.0 * random.fraction(), std::f32::consts::TAU * random.fraction());
            let muzzle = [distance * bearing.cos(), distance * bearing.sin(), 0.0];
            let seen = Observation::new(director.spawn(rifleman)?, muzzle, Some(player));
            observations.push(seen.with_on_screen(random.fraction() < 0.33));
        }
        Ok(Self { director, player, observations, random })
    }

    /// With a second target, the director has to look up each enemy's.
    pub(super) fn add_bystander(&mut self) -> Result {
        self.director.add_target([0.0; 3])?;
        Ok(())
    }

    /// Observes the enemies in no order, which is the director's worst case.
    pub(super) fn shuffle(&mut self) -> Result {
        self.observations.sort_by_cached_key(|_| self.random.fraction().to_bits());
        Ok(())
    }

    /// The game's part of a frame, which is not timed: every enemy shuffles, one in 500 has its
    /// sight drawn again, and the player strafes. Gives where the player is.
    pub(super) fn stir(&mut self, frame: usize) -> [f32; 3] {
        let time = frame as f32 * FRAME.as_secs_f32();
        self.observations.iter_mut().for_each(|seen| seen.muzzle[2] = 0.1 * time.fract());
        for _ in 0..self.observations.len() / 500 {
            let who = (self.random.fraction() * self.observations.len() as f32) as usize;
            self.observations[who].sees_target = self.random.fraction() < 0.8;
        }
        [3.0 * time.sin(), 0.0, 0.0]
    }

    /// The director's part. Gives the number of events.
    pub(super) fn frame(&mut self, player: [f32; 3]) -> Result<usize> {
        self.director.move_target(self.player, player)?;
        self.director.observe_all(&self.observations)?;
        Ok(self.director.step(FRAME).len())
    }
}
