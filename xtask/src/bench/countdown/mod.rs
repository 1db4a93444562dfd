//! The baseline for the director, as a gameplay programmer would write it: each enemy ticks its
//! countdown timers as it is observed, and a rescoring sorts those who ask. It has what the scene
//! uses and no more. Its handles are bare indices, and its timers run out on frames.

mod enemy;

use std::collections::VecDeque;
use std::hint::black_box;

use enemy::{Enemy, Event, Kind, Seen};
use enfilade_runtime::tables::Pool;
use enfilade_runtime::{Random, Tables};

use super::contest::Contestant;
use super::scene::{FRAME, KINDS, Point, Walker};
use crate::Result;

/// The frames of a target's past that are kept to aim at.
const TRAIL: usize = 32;

pub(super) struct Countdown {
    kinds: Vec<Kind>,
    pool: Pool,
    /// Each target's positions, the latest first.
    trails: Vec<VecDeque<Point>>,
    enemies: Vec<Enemy>,
    vacant: Vec<u32>,
    held: u32,
    rescore: f32,
    fallback: f32,
    scores: Vec<(f32, u32)>,
    events: Vec<(u32, Event)>,
    random: Random,
}

impl Contestant for Countdown {
    type Enemy = u32;
    type Observation = Seen;

    fn new(baked: &[u8], targets: &[Point]) -> Result<Self> {
        let tables = Tables::load(baked)?;
        let kinds = KINDS.iter().map(|&name| Ok(Kind::new(&tables, name).ok_or(name)?));
        Ok(Self {
            kinds: kinds.collect::<Result<_>>()?,
            pool: tables.pools().by_name("fire").ok_or("no pool")?.clone(),
            trails: targets.iter().map(|&position| [position; TRAIL].into()).collect(),
            enemies: Vec::new(),
            vacant: Vec::new(),
            held: 0,
            rescore: 0.0,
            fallback: 0.0,
            scores: Vec::new(),
            events: Vec::new(),
            random: Random::new(1),
        })
    }

    fn spawn(&mut self, kind: usize) -> Result<u32> {
        let Some(index) = self.vacant.pop() else {
            self.enemies.push(Enemy::new(kind));
            return Ok(self.enemies.len() as u32 - 1);
        };
        self.enemies[index as usize] = Enemy::new(kind);
        Ok(index)
    }

    fn despawn(&mut self, index: u32) -> Result {
        self.held -= u32::from(std::mem::take(&mut self.enemies[index as usize]).has_ticket);
        self.vacant.push(index);
        Ok(())
    }

    fn observation(&self, enemy: u32, walker: &Walker) -> Seen {
        let &Walker { muzzle, target, sees_target, on_screen, .. } = walker;
        Seen { enemy, muzzle, target: target as u8, sees_target, on_screen, busy: false }
    }

    fn frame(&mut self, targets: &[Point], observations: &[Seen]) -> Result<usize> {
        let dt = black_box(FRAME.as_secs_f32());
        self.events.clear();
        for (trail, &position) in self.trails.iter_mut().zip(targets) {
            trail.pop_back();
            trail.push_front(position);
        }
        for seen in observations {
            let enemy = &mut self.enemies[seen.enemy as usize];
            let (kind, target) = (&self.kinds[enemy.kind as usize], usize::from(seen.target));
            let mut emit = |event| self.events.push((seen.enemy, event));
            enemy.tick(kind, seen, targets[target], dt, &mut emit);
            if enemy.has_ticket {
                enemy.fire(kind, seen.muzzle, &self.trails[target], dt, &mut self.random, emit);
                self.held -= u32::from(!enemy.has_ticket);
            }
        }
        (self.rescore, self.fallback) = (self.rescore - dt, self.fallback - dt);
        if self.rescore <= 0.0 {
            self.rescore += self.pool.rescore_interval;
            self.grant();
        }
        if self.fallback <= 0.0 {
            self.fallback += self.pool.stagger;
            self.fall_back();
        }
        Ok(black_box(&self.events).iter().filter(|it| matches!(it.1, Event::Shot { .. })).count())
    }
}

impl Countdown {
    fn grant(&mut self) {
        let (pool, free) = (&self.pool, (self.pool.tickets - self.held) as usize);
        if free == 0 {
            return;
        }
        self.scores.clear();
        for (enemy, index) in self.enemies.iter().zip(0..).filter(|it| it.0.is_asking()) {
            self.scores.push((enemy.score(&self.kinds[enemy.kind as usize], pool), index));
        }
        self.scores.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for (place, &(_, winner)) in self.scores.iter().take(free).enumerate() {
            self.enemies[winner as usize].take_ticket(place as f32 * pool.stagger);
            self.events.push((winner, Event::TicketGranted));
            self.held += 1;
        }
    }

    /// Gives a task to whoever is left waiting and has gone longest without one.
    fn fall_back(&mut self) {
        let idle = self.enemies.iter_mut().zip(0..).filter(|it| it.0.is_asking());
        let longest = idle.min_by(|a, b| a.0.next_fallback.total_cmp(&b.0.next_fallback));
        if let Some((enemy, index)) = longest.filter(|it| it.0.next_fallback <= 0.0) {
            let kind = &self.kinds[enemy.kind as usize];
            self.events.push((index, enemy.fall_back(kind, &mut self.random)));
        }
    }
}
