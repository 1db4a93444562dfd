//! Two minutes of twelve enemies against two moving players, and a hash of every event.
//!
//! It uses whole numbers and exact floats only, so that any platform or language can replay it.

use core::time::Duration;

use enfilade_runtime::{
    Advice, Director, EnemyId, Error, Event, EventKind, Observation, Settings, Tables, TargetId,
};

/// Never regenerate this: games have files like it.
pub(crate) const TABLES: &[u8] = include_bytes!("../frozen/v1.enf");
pub(crate) const FRAMES: u32 = 7200;
pub(crate) const HASH: u64 = 0xA48D_D4AC_868A_C53A;

const KINDS: [&str; 4] = ["rifleman", "veteran", "sniper", "shotgunner"];
const DISTANCES: [f32; 4] = [14.0, 18.0, 40.0, 1.5];

#[derive(Clone)]
pub(crate) struct Fight {
    pub director: Director,
    pub hash: u64,
    players: [TargetId; 2],
    enemies: Vec<EnemyId>,
}

/// Rises from 0 and falls back every `period` frames, by 1/16 m a frame.
fn wave(frame: u32, period: u32) -> f32 {
    (frame % period).min(period - frame % period) as f32 / 16.0
}

fn spawn(director: &mut Director, n: usize) -> Result<EnemyId, Error> {
    let name = KINDS[n % 4];
    director.spawn(director.tables().archetypes().find(name).ok_or(Error::MissingRow(name.into()))?)
}

impl Fight {
    pub(crate) fn new() -> Result<Self, Error> {
        let mut director = Director::new(&Tables::load(TABLES)?, Settings::new(2026))?;
        let players = [director.add_target([0.0; 3])?, director.add_target([0.0; 3])?];
        let enemies = (0..12).map(|n| spawn(&mut director, n)).collect::<Result<_, _>>()?;
        Ok(Self { director, hash: 0xCBF2_9CE4_8422_2325, players, enemies })
    }

    pub(crate) fn frame(&mut self, frame: u32) -> Result<(), Error> {
        let director = &mut self.director;
        if frame % 500 == 499 {
            let n = (frame / 500 % 12) as usize;
            director.despawn(self.enemies[n])?;
            self.enemies[n] = spawn(director, n)?;
        }
        if frame == FRAMES / 2 {
            director.set_difficulty(director.tables().difficulties().find("hard"))?;
        }
        director.move_target(self.players[0], [0.0, wave(frame, 240), 0.0])?;
        director.move_target(self.players[1], [wave(frame, 400), 0.0, wave(frame, 90)])?;
        let seen = Vec::from_iter((0u32..).zip(&self.enemies).map(|(n, &enemy)| {
            let muzzle = [DISTANCES[n as usize % 4], n as f32 / 4.0, 0.5];
            Observation::new(enemy, muzzle, Some(self.players[((n + frame / 1500) % 2) as usize]))
                .with_sight((frame + n * 37) % 600 < 540)
                .with_on_screen((n + frame / 200).is_multiple_of(3))
                .with_busy((frame + n * 101) % 1000 < 30)
        }));
        director.observe_all(&seen)?;
        for event in director.step(Duration::from_micros((16_000 + frame % 5 * 333).into())) {
            for word in words(event) {
                self.hash = (self.hash ^ word).wrapping_mul(0x0100_0000_01B3);
            }
        }
        Ok(())
    }
}

/// The time, the enemy, a number for the kind of event, and its details.
pub(crate) fn words(event: &Event) -> Vec<u64> {
    let (kind, details): (u64, Vec<u64>) = match &event.kind {
        EventKind::TicketGranted { pool, .. } => (0, vec![pool.index() as u64]),
        EventKind::TicketReleased(pool) => (1, vec![pool.index() as u64]),
        EventKind::Shot(shot) => {
            (2, shot.aim.iter().chain(&shot.direction).map(|axis| axis.to_bits().into()).collect())
        }
        EventKind::ReloadStarted(duration) => (3, vec![duration.as_micros() as u64]),
        EventKind::AttackStarted(attack) => (4, vec![attack.index() as u64]),
        EventKind::AttackLanded { attack, .. } => (5, vec![attack.index() as u64]),
        EventKind::AttackEnded(attack) => (6, vec![attack.index() as u64]),
        EventKind::Fallback(task) => (7, task.bytes().map(u64::from).collect()),
        EventKind::Advice(Advice::Hold) => (8, vec![0]),
        EventKind::Advice(Advice::Advance) => (8, vec![1]),
        EventKind::Advice(Advice::Retreat) => (8, vec![2]),
        EventKind::WindupStarted(duration) => (9, vec![duration.as_micros() as u64]),
        EventKind::BurstEnded => (10, vec![]),
        EventKind::AttackThrown { attack, .. } => (11, vec![attack.index() as u64]),
        EventKind::ModifierEnded(modifier) => (12, vec![modifier.index() as u64]),
        new => unreachable!("{new:?} has no place in the hash"),
    };
    [event.time.as_micros() as u64, event.enemy.to_bits(), kind]
        .into_iter()
        .chain(details)
        .collect()
}
