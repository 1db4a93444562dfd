//! One enemy of the baseline, and its timers.

use std::collections::VecDeque;

use enfilade_runtime::tables::{Archetype, Pool, Weapon};
use enfilade_runtime::{Advice, Random, Spread, Tables};

use crate::bench::scene::Point;

/// An archetype, with what need not be worked out in every frame.
pub(super) struct Kind {
    archetype: Archetype,
    weapon: Weapon,
    spread: Spread,
    nearest_squared: f32,
    furthest_squared: f32,
}

impl Kind {
    pub(super) fn new(tables: &Tables, name: &str) -> Option<Self> {
        let archetype = tables.archetypes().by_name(name)?.clone();
        let weapon = tables.weapons().get(archetype.weapon?)?.clone();
        Some(Self {
            spread: Spread::of(&archetype, &weapon, 0.0),
            nearest_squared: archetype.min_fire_distance.powi(2),
            furthest_squared: archetype.max_fire_distance?.powi(2),
            archetype,
            weapon,
        })
    }
}

pub(in crate::bench) struct Seen {
    pub enemy: u32,
    pub muzzle: Point,
    pub target: u8,
    pub sees_target: bool,
    pub on_screen: bool,
    pub busy: bool,
}

#[expect(dead_code, reason = "only a game would read what events carry")]
pub(super) enum Event {
    TicketGranted,
    TicketReleased,
    Shot { origin: Point, direction: Point },
    ReloadStarted,
    Fallback(usize),
    Advice(Advice),
}

#[derive(Default)]
pub(super) struct Enemy {
    pub kind: u16,
    pub has_ticket: bool,
    pub next_fallback: f32,
    target: u8,
    on_screen: bool,
    can_fire: bool,
    advice: Advice,
    distance_squared: f32,
    seen_for: f32,
    grace: f32,
    waited: f32,
    /// What is left of its pause and its reload.
    rest: f32,
    next_shot: f32,
    fired: u32,
    spent: u32,
}

impl Enemy {
    pub(super) fn new(kind: usize) -> Self {
        Self { kind: kind as u16, ..Self::default() }
    }

    #[inline]
    pub(super) fn tick(
        &mut self,
        kind: &Kind,
        seen: &Seen,
        target: Point,
        dt: f32,
        mut emit: impl FnMut(Event),
    ) {
        if self.target != seen.target {
            (self.target, self.seen_for, self.grace) = (seen.target, 0.0, 0.0);
        }
        let [x, y, z] = std::array::from_fn(|axis| seen.muzzle[axis] - target[axis]);
        (self.distance_squared, self.on_screen) = (x * x + y * y + z * z, seen.on_screen);
        let advice = if self.distance_squared > kind.furthest_squared {
            Advice::Advance
        } else if self.distance_squared < kind.nearest_squared {
            Advice::Retreat
        } else {
            Advice::Hold
        };
        if std::mem::replace(&mut self.advice, advice) != advice {
            emit(Event::Advice(advice));
        }

        self.grace = if seen.sees_target { kind.archetype.sight_grace } else { self.grace - dt };
        let in_sight = self.grace > 0.0;
        self.seen_for = if in_sight { self.seen_for + dt } else { 0.0 };
        self.waited += if in_sight { dt } else { 0.0 };
        self.rest -= dt;
        self.next_fallback -= dt;
        self.can_fire = !seen.busy
            && self.seen_for >= kind.archetype.enemy_recognition_time
            && advice == Advice::Hold
            && self.rest <= 0.0;
    }

    pub(super) fn is_asking(&self) -> bool {
        self.can_fire && !self.has_ticket
    }

    pub(super) fn score(&self, kind: &Kind, pool: &Pool) -> f32 {
        let visibility = 1.0 + if self.on_screen { pool.on_screen_weight } else { 0.0 };
        kind.archetype.ticket_priority * (1.0 + pool.wait_weight * self.waited) * visibility
            / (1.0 + pool.distance_weight * self.distance_squared.sqrt())
    }

    pub(super) fn take_ticket(&mut self, delay: f32) {
        (self.has_ticket, self.next_shot, self.fired) = (true, delay, 0);
    }

    /// A frame of a ticket's holder.
    pub(super) fn fire(
        &mut self,
        kind: &Kind,
        origin: Point,
        trail: &VecDeque<Point>,
        dt: f32,
        random: &mut Random,
        mut emit: impl FnMut(Event),
    ) {
        let Kind { archetype, weapon, spread, .. } = kind;
        self.next_shot -= dt;
        if self.can_fire && self.next_shot > 0.0 {
            return;
        }
        let has_more = self.fired < archetype.max_bullets_per_fire_task;
        if self.can_fire && has_more {
            let direction = spread.aim(origin, self.aim_point(kind, trail, dt)).draw(random);
            emit(Event::Shot { origin, direction });
            (self.fired, self.spent) = (self.fired + 1, self.spent + 1);
            self.next_shot += 60.0 / weapon.fire_rate;
            if self.spent == weapon.magazine_size {
                (self.spent, self.rest) = (0, weapon.reload_time);
                emit(Event::ReloadStarted);
            }
            // A single shot keeps its ticket for as long as the gun takes to cycle.
            if self.fired == 1 || self.fired < archetype.max_bullets_per_fire_task {
                return;
            }
        }
        (self.has_ticket, self.can_fire, self.waited) = (false, false, 0.0);
        self.rest = self.rest.max(archetype.min_time_between_bursts.unwrap_or(0.0));
        emit(Event::TicketReleased);
    }

    fn aim_point(&self, kind: &Kind, trail: &VecDeque<Point>, dt: f32) -> Point {
        let Kind { archetype, weapon, .. } = kind;
        let lag = archetype.aim_tracking_lag.unwrap_or(0.0);
        let speed = weapon.muzzle_velocity.zip(archetype.muzzle_velocity_multiplier);
        let flight = speed.map_or(0.0, |(own, scale)| self.distance_squared.sqrt() / (own * scale));
        let back = ((lag / dt) as usize).min(trail.len() - 2);
        let (then, before) = (trail[back], trail[back + 1]);
        let frames_ahead = archetype.aim_lead * (lag + flight) / dt;
        std::array::from_fn(|axis| then[axis] + (then[axis] - before[axis]) * frames_ahead)
    }

    pub(super) fn fall_back(&mut self, kind: &Kind, random: &mut Random) -> Event {
        let tasks = &kind.archetype.fallback_tasks;
        let mut left = random.fraction() * tasks.iter().map(|task| task.1).sum::<f32>();
        let drawn = tasks.iter().position(|task| {
            left -= task.1;
            left < 0.0
        });
        self.next_fallback = kind.archetype.fallback_interval;
        Event::Fallback(drawn.unwrap_or(0))
    }
}
