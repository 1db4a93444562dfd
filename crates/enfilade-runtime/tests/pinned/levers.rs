//! Replays a fight with levers and orders, and hashes all that it gives.
//!
//! The fight is a script, which `crates/enfilade-c/tests/replay` plays in the other languages.

use core::time::Duration;
use std::error::Error;

use enfilade_runtime::tables::{Id, Table};
use enfilade_runtime::{
    AimHistory, Body, Director, EnemyId, Event, EventKind, Gun, Observation, Random, Reason,
    Settings, Tables, TargetId, variants,
};

/// Never regenerate this: games have files like it. It was baked from `v2.csv`.
pub(crate) const TABLES: &[u8] = include_bytes!("../frozen/v2.enf");
pub(crate) const SCRIPT: &str = include_str!("../frozen/v2.script");
pub(crate) const HASH: u64 = 0x2AF1_F1BF_9C92_ADA5;

const SEED: u64 = 2027;
const FRAME: Duration = Duration::from_micros(15_625);

type Result<T = ()> = core::result::Result<T, Box<dyn Error>>;

pub(crate) struct Replay {
    pub director: Director,
    pub events: Vec<Event>,
    pub hash: Hash,
    players: [Player; 2],
    enemies: [Option<(EnemyId, [f32; 3])>; 8],
    /// Of the first player.
    history: AimHistory,
}

struct Player {
    id: TargetId,
    position: [f32; 3],
    velocity: [f32; 3],
    body: Body,
}

fn find<R>(table: &Table<R>, name: &str) -> Result<Id<R>> {
    Ok(table.find(name).ok_or(format!("no {name}"))?)
}

impl Replay {
    pub(crate) fn of(tables: &[u8], script: &str) -> Result<Self> {
        let mut director = Director::new(&Tables::load(tables)?, Settings::new(SEED))?;
        let (position, velocity, body) = ([0.0; 3], [0.0; 3], Body::sphere(1.0)?);
        let ids = [director.add_target(position)?, director.add_target(position)?];
        let mut replay = Self {
            director,
            events: Vec::new(),
            hash: Hash(0xCBF2_9CE4_8422_2325),
            players: ids.map(|id| Player { id, position, velocity, body }),
            enemies: [None; 8],
            history: AimHistory::new(),
        };
        replay.play(script).map(|()| replay)
    }

    pub(crate) fn play(&mut self, script: &str) -> Result {
        let mut calls = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        calls.try_for_each(|line| self.call(&Vec::from_iter(line.split(' '))))
    }

    fn call(&mut self, words: &[&str]) -> Result {
        let number = |at: usize| words.get(at).and_then(|word| word.parse().ok()).unwrap_or(0.0);
        let (n, vector) = (number(1) as usize, [2, 3, 4].map(number));
        let enemy = self.enemies.get(n).copied().flatten().map(|enemy| enemy.0).ok_or("no enemy");
        let (tables, director) = (self.director.tables().clone(), &mut self.director);
        let archetype = || find(tables.archetypes(), words[2]);
        match words[0] {
            "run" => (0..n).try_for_each(|_| self.frame())?,
            "walk" => self.players[n].velocity = vector,
            "body" => {
                self.players[n].body = Body::capsule(number(5), vector)?;
                director.set_target_body(self.players[n].id, self.players[n].body)?;
            }
            "spawn" => self.enemies[n] = Some((director.spawn(archetype()?)?, [0.0; 3])),
            "become" => director.set_archetype(enemy?, archetype()?)?,
            "despawn" => director.despawn(enemy?).map(|()| self.enemies[n] = None)?,
            "observe" => {
                self.enemies[n] = Some((enemy?, vector));
                let target = self.players[number(5) as usize].id;
                let seen = Observation::new(enemy?, vector, Some(target))
                    .with_sight(words[6].contains("sees"))
                    .with_on_screen(words[6].contains("shown"))
                    .with_busy(words[6].contains("busy"))
                    .with_hold_fire(words[6].contains("holds"));
                director.observe(seen)?;
            }
            "burst" => director.order_burst(enemy?)?,
            "attack" => director.order_attack(enemy?, find(tables.attacks(), words[2])?)?,
            "prolong" => {
                let length = Duration::from_secs_f32(number(2));
                self.hash.word(director.prolong_windup(enemy?, length)?);
            }
            "reload" => director.reload(enemy?)?,
            "refill" => director.refill(enemy?)?,
            "add" => director.add_modifier(enemy?, find(tables.modifiers(), words[2])?)?,
            "remove" => director.remove_modifier(enemy?, find(tables.modifiers(), words[2])?)?,
            "scaled" => {
                let scaled = director.scaled(enemy?)?;
                scaled.modifiers().for_each(|modifier| self.hash.word(modifier.index() as u64));
                let key = tables.archetypes().key::<i32>(words[2]).ok_or("no such field")?;
                self.hash.word(scaled.number(key).ok_or("no number")? as u64);
            }
            "teleport" => {
                self.players[n].position = vector;
                director.teleport_target(self.players[n].id, vector)?;
            }
            "shift" => {
                let players = self.players.iter_mut().map(|player| &mut player.position);
                for place in players.chain(self.enemies.iter_mut().flatten().map(|it| &mut it.1)) {
                    *place = [0, 1, 2].map(|at| place[at] + vector[at]);
                }
                director.shift_world(vector)?;
                self.history.shift(vector)?;
            }
            "difficulty" => {
                director.set_difficulty(Some(find(tables.difficulties(), words[1])?))?
            }
            "save" => *director = Director::restore(&director.save(), &tables)?,
            "record" => director.start_recording(),
            "take" => self.hash.recording(director.take_recording(), director),
            "stop" => self.hash.recording(director.stop_recording(), director),
            "parts" => self.parts(n, words[2], words[3]).ok_or("no such gun")?,
            other => return Err(format!("{other} is no call").into()),
        }
        Ok(())
    }

    fn frame(&mut self) -> Result {
        let Self { director, hash, .. } = self;
        for event in director.step(FRAME).to_vec() {
            let details = Details::of(&event.kind);
            hash.event(&event, &details);
            if let Some(target) = event.target.filter(|_| details.damage > 0.0) {
                director.report_damage(target, details.damage)?;
            }
            self.events.push(event);
        }
        for player in &mut self.players {
            player.position = [0, 1, 2].map(|at| player.position[at] + player.velocity[at] / 64.0);
            director.move_target(player.id, player.position)?;
        }
        self.history.record(director.now(), self.players[0].position)?;
        for &(enemy, _) in self.enemies.iter().flatten() {
            let status = director.status(enemy)?;
            hash.word(status.stand_in.index() as u64);
            hash.word(status.is_suppressing);
            hash.word(status.reason == Some(Reason::WindingUp));
            hash.floats(director.aim_point(enemy)?.into_iter().flatten());
        }
        Ok(())
    }

    fn parts(&mut self, n: usize, archetype: &str, difficulty: &str) -> Option<()> {
        let (tables, hash) = (self.director.tables(), &mut self.hash);
        let difficulty = tables.difficulties().by_name(difficulty)?;
        let stand_in = difficulty.stand_in(tables.archetypes().find(archetype)?, tables);
        let row = tables.archetypes().get(stand_in)?;
        let gun = Gun::new(row, tables.weapons().get(row.weapon?)?, Some(difficulty), 1.0).ok()?;
        let (body, now, muzzle) = (&self.players[0].body, self.director.now(), self.enemies[n]?.1);
        hash.word(stand_in.index() as u64);
        hash.word(gun.warning_shots());
        for draw in 0..8 {
            let random = &mut Random::stream(SEED, draw);
            hash.word(gun.draw_burst_length(random));
            for time in [gun.windup(draw % 2 == 0), gun.shot_interval(), gun.draw_pause(random)] {
                hash.time(time);
            }
            hash.floats([gun.widening(draw as f32 * 4.0, Duration::from_secs(draw))]);
            let random = &mut Random::stream(SEED, draw);
            hash.floats(gun.draw_near_miss(&self.history, body, now, muzzle, random)?);
        }
        Some(())
    }
}

/// What an event's kind holds, as C lays it out.
#[derive(Default)]
struct Details {
    duration: Duration,
    miss: bool,
    aim: [f32; 3],
    direction: [f32; 3],
    point: [f32; 3],
    damage: f32,
    blast_radius: f32,
    /// The weapon of a shot, or the modifier that ended.
    row: usize,
}

impl Details {
    fn of(kind: &EventKind) -> Self {
        let none = Self::default();
        match *kind {
            EventKind::TicketGranted { waited: duration, .. }
            | EventKind::ReloadStarted(duration)
            | EventKind::WindupStarted(duration) => Self { duration, ..none },
            EventKind::Shot(it) => Self {
                miss: it.miss,
                aim: it.aim,
                direction: it.direction,
                damage: it.damage,
                row: it.weapon.map_or(0, Id::index),
                ..none
            },
            EventKind::AttackLanded { damage, point, blast_radius, .. } => {
                Self { damage, point, blast_radius: blast_radius.unwrap_or(0.0), ..none }
            }
            EventKind::AttackThrown { point, fuse, .. } => Self { point, duration: fuse, ..none },
            EventKind::ModifierEnded(modifier) => Self { row: modifier.index(), ..none },
            EventKind::TicketReleased(_)
            | EventKind::AttackStarted(_)
            | EventKind::AttackEnded(_)
            | EventKind::Fallback(_)
            | EventKind::Advice(_)
            | EventKind::BurstEnded => none,
            ref new => unreachable!("{new:?} has no place in the hash"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hash(pub u64);

impl Hash {
    fn word(&mut self, word: impl Into<u64>) {
        self.0 = (self.0 ^ word.into()).wrapping_mul(0x0100_0000_01B3);
    }

    fn time(&mut self, time: Duration) {
        self.word(time.as_micros() as u64);
    }

    fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        floats.into_iter().for_each(|float| self.word(float.to_bits()));
    }

    fn recording(&mut self, bytes: Vec<u8>, director: &Director) {
        bytes.into_iter().for_each(|byte| self.word(byte));
        self.word(director.is_recording());
    }

    /// Kinds and interruptions have the numbers that C gives them.
    fn event(&mut self, event: &Event, it: &Details) {
        let kind = core::mem::discriminant(&event.kind);
        let kind = variants::events()
            .iter()
            .position(|example| core::mem::discriminant(&example.kind) == kind);
        let cut = variants::interruptions().iter().position(|&why| Some(why) == event.cut_short);
        self.time(event.time);
        self.word(event.enemy.to_bits());
        self.word(kind.unwrap_or_default() as u64);
        self.word(cut.map_or(0, |at| at as u64 + 1));
        self.time(it.duration);
        self.word(it.miss);
        self.floats([it.aim, it.direction, it.point].into_iter().flatten());
        self.floats([it.damage, it.blast_radius]);
        self.word(it.row as u64);
    }
}
