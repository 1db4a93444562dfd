//! The game's side of a fight: the player moves, shoots, and is hit.

use std::time::Duration;

use super::foe::length;
use super::health::Health;
use super::incoming::{Source, Threat};
use super::{Controls, Foe, Happening, Moment, Tally, micros};
use crate::Simulation;
use crate::flight::{Capsule, Fate, Leg};
use crate::script::Script;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub simulation: Simulation,
    pub script: Script,
    pub place: [f64; 2],
    pub in_cover: bool,
    pub health: Health,
    pub foes: Vec<Foe>,
    pub incoming: Vec<Threat>,
    /// How many have been fired.
    pub pellets: usize,
    pub tally: Tally,
    /// Those of this frame, if anyone wants them.
    pub moments: Vec<Moment>,
    pub keeps_moments: bool,
    /// What has hit him in this leg, and when.
    pub wounds: Vec<(Duration, Threat)>,
}

impl Scene {
    pub(super) fn centre(&self) -> [f32; 3] {
        [self.place[0] as f32, self.place[1] as f32, 0.0]
    }

    /// What the player does from this time, and until when. Without controls, the script says.
    pub(super) fn conduct(&mut self, time: f64, given: Option<Controls>) -> (Controls, f64) {
        let until = self.script.advance(time);
        if let Some(controls) = given {
            return (controls, f64::INFINITY);
        }
        let victim =
            if self.simulation.player.damage_per_second > 0.0 { self.nearest() } else { None };
        let facing = victim.map_or([1.0, 0.0], |it| self.offset_of(&self.foes[it]));
        (
            Controls {
                velocity: self.script.velocity,
                in_cover: self.script.in_cover,
                facing,
                victim,
            },
            until,
        )
    }

    pub(super) fn offset_of(&self, foe: &Foe) -> [f32; 2] {
        foe.offset(self.centre(), self.simulation.enemy_movement)
    }

    /// To the millimetre, so that he shoots a ring's enemies in their order.
    fn nearest(&self) -> Option<usize> {
        let living = self.foes.iter().enumerate().filter(|(_, foe)| foe.is_alive);
        living
            .min_by_key(|(_, foe)| (1000.0 * length(self.offset_of(foe))).round() as u64)
            .map(|it| it.0)
    }

    /// Plays the player's part of a frame, leg by leg, and gives the damage that he took.
    pub(super) fn pass(&mut self, mut time: f64, end: f64, given: Option<Controls>) -> f64 {
        let (rate, mut damage) = (f64::from(self.simulation.player.damage_per_second), 0.0);
        while time < end {
            let (Controls { velocity, in_cover, victim, .. }, until) = self.conduct(time, given);
            if std::mem::replace(&mut self.in_cover, in_cover) != in_cover {
                self.remember(micros(time), 0, Happening::Cover(in_cover));
            }
            let is_there = |it: &usize| self.foes.get(*it).is_some_and(|foe| foe.is_alive);
            let victim = victim.filter(is_there).filter(|_| !in_cover && rate > 0.0);
            let dies_at = victim.map_or(f64::INFINITY, |it| time + self.foes[it].health / rate);
            let leg = Leg {
                start: time,
                end: end.min(until).min(dies_at),
                from: self.place,
                velocity,
                in_cover,
            };
            damage += self.suffer(&leg);
            match victim {
                Some(victim) if dies_at <= leg.end => self.kill(victim, dies_at),
                Some(victim) => self.foes[victim].health -= rate * (leg.end - time),
                None => {}
            }
            (self.place, time) = (leg.at(leg.end), leg.end);
        }
        damage
    }

    fn kill(&mut self, enemy: usize, time: f64) {
        (self.foes[enemy].health, self.foes[enemy].is_alive) = (0.0, false);
        self.remember(micros(time), enemy, Happening::Died);
        if !self.foes.iter().any(|foe| foe.is_alive) {
            self.tally.clear = Some(micros(time).as_micros() as f64 / 1e6);
        }
    }

    /// Deals what reaches him during a leg, in order.
    fn suffer(&mut self, leg: &Leg) -> f64 {
        if self.incoming.is_empty() {
            return 0.0;
        }
        let player = self.simulation.player;
        let (body, mut wounds) = (Capsule::of(&player), std::mem::take(&mut self.wounds));
        self.incoming.retain(|threat| match threat.fate(leg, body, player.speed.into()) {
            Fate::Flies => true,
            Fate::IsGone => false,
            Fate::Hits(time) => {
                wounds.push((micros(time), *threat));
                false
            }
        });
        wounds.sort_by_key(|&(time, _)| time);
        let total = wounds.iter().map(|(_, threat)| f64::from(threat.damage)).sum();
        for (time, Threat { enemy, damage, source }) in wounds.drain(..) {
            self.health.wound(time, damage.into(), &player);
            let deeds = &mut self.tally.deeds[enemy];
            deeds.damage += f64::from(damage);
            match source {
                Source::Pellet(_, shot) => {
                    deeds.hits += 1;
                    self.remember(time, enemy, Happening::Hit { damage, shot });
                }
                Source::Attack { moment, .. } => {
                    deeds.attack_hits += 1;
                    self.moments.get_mut(moment).into_iter().for_each(|it| it.reached_him = true);
                }
            }
        }
        self.wounds = wounds;
        total
    }

    fn remember(&mut self, time: Duration, enemy: usize, what: Happening) {
        if self.keeps_moments {
            self.moments.push(Moment::new(time, enemy, what));
        }
    }
}
