//! The game's side of a fight: the player moves, shoots, and is hit.

use std::time::Duration;

use enfilade_runtime::EnemyId;

use super::controls::Controls;
use super::dodge::Blasts;
use super::enemy::{Enemy, is_in_the_way, length};
use super::health::Health;
use super::incoming::{Source, Threat};
use super::record::{Happening, Moment, Tally, micros};
use crate::flight::{Capsule, Fate, Leg};
use crate::script::Script;
use crate::simulation::Simulation;

#[derive(Clone, Debug)]
pub(super) struct Arena {
    pub simulation: Simulation,
    pub script: Script,
    pub place: [f64; 2],
    /// Of the player's centre. It is 0, except in a recording.
    pub height: f64,
    pub in_cover: bool,
    pub health: Health,
    pub enemies: Vec<Enemy>,
    pub incoming: Vec<Threat>,
    pub blasts: Blasts,
    /// When the last enemy died.
    pub cleared_at: Option<Duration>,
    /// When the last of the grenades that have been thrown lands.
    pub last_landing: Option<Duration>,
    /// How many pellets have been fired.
    pub pellets: usize,
    pub tally: Tally,
    /// What has happened in this frame. It stays empty unless `keeps_moments`.
    pub moments: Vec<Moment>,
    pub keeps_moments: bool,
    /// What is no longer in flight after this leg, and when it hit the player if it did.
    pub spent: Vec<(Option<Duration>, Threat)>,
}

impl Arena {
    pub(super) fn centre(&self) -> [f32; 3] {
        self.exact_centre().map(|part| part as f32)
    }

    pub(super) fn exact_centre(&self) -> [f64; 3] {
        [self.place[0], self.place[1], self.height]
    }

    /// An enemy's position among them all, which are in order of spawning.
    pub(super) fn position_of(&self, id: EnemyId) -> Option<usize> {
        self.enemies.binary_search_by_key(&id, |fighter| fighter.id).ok()
    }

    pub(super) fn set_cover(&mut self, in_cover: bool, time: f64) {
        if std::mem::replace(&mut self.in_cover, in_cover) != in_cover {
            self.remember(micros(time), 0, Happening::Cover(in_cover));
        }
    }

    /// What the player does from this time, and until when. Without controls, the script says.
    #[inline(always)]
    pub(super) fn controls_at(&mut self, time: f64, given: Option<Controls>) -> (Controls, f64) {
        let until = self.script.advance(time);
        if let Some(controls) = given {
            return (controls, f64::INFINITY);
        }
        if self.health.died_at.is_some() {
            return (Controls { in_cover: self.in_cover, ..Controls::IDLE }, f64::INFINITY);
        }
        let (velocity, glance) = self.blasts.steer(&mut self.script, self.place, time);
        let victim =
            if self.simulation.player.damage_per_second > 0.0 { self.nearest() } else { None };
        let facing = victim.map_or([1.0, 0.0], |at| self.offset_of(&self.enemies[at]));
        (Controls { velocity, in_cover: self.script.in_cover, facing, victim }, until.min(glance))
    }

    pub(super) fn offset_of(&self, fighter: &Enemy) -> [f32; 2] {
        fighter.offset(self.centre())
    }

    /// Works out which enemies must hold their fire, if the encounter says that any do.
    pub(super) fn find_the_blocked(&mut self) {
        let Some(radius) = self.simulation.lineup.encounter.hold_fire_radius else { return };
        for at in 0..self.enemies.len() {
            let shooter = self.offset_of(&self.enemies[at]);
            let mut friends = self.enemies.iter().filter(|fighter| fighter.is_alive);
            self.enemies[at].is_blocked =
                friends.any(|friend| is_in_the_way(self.offset_of(friend), shooter, radius));
        }
    }

    /// Reads an enemy's health and speed again, once its modifiers or the tables have changed.
    pub(super) fn rescale(&mut self, enemy: usize) {
        let (Simulation { lineup, tables, .. }, fighter) =
            (&self.simulation, &mut self.enemies[enemy]);
        // New durations in mid-fight can leave a set of modifiers that was never checked.
        if let Ok(it) = lineup.strength(fighter.placement.archetype, &fighter.modifiers, tables) {
            fighter.set_strength(it);
        }
    }

    /// Starts the record with the modifiers that each spawned with.
    pub(super) fn remember_modifiers(&mut self) {
        let lineup = self.simulation.lineup.clone();
        for enemy in 0..self.enemies.partition_point(|fighter| fighter.has_spawned) {
            for &modifier in lineup.modifiers(&lineup.placements[enemy]) {
                self.remember(Duration::ZERO, enemy, Happening::Modified(modifier));
            }
        }
    }

    /// Distances are rounded to millimetres, so that the player shoots the enemies of a ring in
    /// their order.
    fn nearest(&self) -> Option<usize> {
        let living = self.enemies.iter().enumerate().filter(|(_, fighter)| fighter.is_alive);
        living
            .min_by_key(|(_, fighter)| (1000.0 * length(self.offset_of(fighter))).round() as u64)
            .map(|nearest| nearest.0)
    }

    /// Plays the player's part of a frame, leg by leg, and gives the damage that he took.
    pub(super) fn pass(&mut self, mut time: f64, end: f64, given: Option<Controls>) -> f64 {
        let (rate, mut damage) = (f64::from(self.simulation.player.damage_per_second), 0.0);
        while time < end {
            let (Controls { velocity, in_cover, victim, .. }, until) =
                self.controls_at(time, given);
            self.set_cover(in_cover, time);
            let is_there =
                |at: &usize| self.enemies.get(*at).is_some_and(|fighter| fighter.is_alive);
            let victim = victim
                .filter(is_there)
                .filter(|_| !in_cover && rate > 0.0 && self.health.died_at.is_none());
            let dies_at = victim.map_or(f64::INFINITY, |at| time + self.enemies[at].health / rate);
            let mut leg = Leg {
                start: time,
                end: end.min(until).min(dies_at),
                from: self.place,
                velocity,
                height: 0.0,
                climb: 0.0,
                in_cover,
            };
            let was_alive = self.health.died_at.is_none();
            damage += self.take_hits(&leg, Capsule::of(&self.simulation.player));
            if let Some(death) = self.health.died_at.filter(|_| was_alive) {
                // The leg ends at the player's death.
                leg.end = leg.end.min(death.as_secs_f64()).max(time);
            }
            match victim {
                Some(victim) if dies_at <= leg.end => self.kill(victim, dies_at),
                Some(victim) => self.enemies[victim].health -= rate * (leg.end - time),
                None => {}
            }
            (self.place, time) = (leg.at(leg.end), leg.end);
        }
        damage
    }

    pub(super) fn kill(&mut self, enemy: usize, time: f64) {
        (self.enemies[enemy].health, self.enemies[enemy].is_alive) = (0.0, false);
        self.remember(micros(time), enemy, Happening::Died);
        if !self.enemies.iter().any(|fighter| fighter.is_alive || !fighter.has_spawned) {
            self.cleared_at = Some(micros(time));
        }
    }

    /// Deals what reaches the player during a leg, in order, up to the instant of his death.
    pub(super) fn take_hits(&mut self, leg: &Leg, body: Capsule) -> f64 {
        if self.health.died_at.is_some() {
            self.incoming.clear();
        }
        if self.incoming.is_empty() {
            return 0.0;
        }
        let player = self.simulation.player;
        let mut spent = std::mem::take(&mut self.spent);
        self.incoming.retain(|threat| {
            let in_cover = leg.in_cover || !self.enemies[threat.enemy].has_sight;
            match threat.fate(&Leg { in_cover, ..*leg }, body, player.speed.into()) {
                Fate::Flies => return true,
                Fate::IsGone => spent.push((None, *threat)),
                Fate::Hits(time) => spent.push((Some(micros(time)), *threat)),
            }
            false
        });
        spent.sort_by_key(|&(time, _)| time.unwrap_or(Duration::MAX));
        let mut total = 0.0;
        for (time, threat) in spent.drain(..) {
            match (time, self.health.died_at) {
                (Some(time), death) if death.is_none_or(|death| time <= death) => {
                    total += f64::from(threat.damage);
                    self.wound(time, threat);
                }
                // It may have been on its way when the player died.
                (_, Some(_)) => self.incoming.push(threat),
                (_, None) => {}
            }
        }
        self.spent = spent;
        if let Some(death) = self.health.died_at.map(|time| time.as_secs_f64()) {
            self.abandon_flights(death, leg.centre_at(death));
        }
        total
    }

    fn wound(&mut self, time: Duration, Threat { enemy, damage, source }: Threat) {
        self.health.wound(time, damage.into(), &self.simulation.player);
        let counts = &mut self.tally.enemies[enemy];
        counts.damage += f64::from(damage);
        match source {
            Source::Pellet(_, shot) => {
                counts.hits += 1;
                self.remember(time, enemy, Happening::Hit { damage, shot });
            }
            Source::Attack { moment, .. } => {
                counts.attack_hits += 1;
                if let Some(landing) = self.moments.get_mut(moment) {
                    landing.reached_him = true;
                }
            }
        }
    }

    /// Ends the run for what is in flight. A pellet that has yet to reach the player is neither a
    /// hit nor a miss.
    pub(super) fn abandon_flights(&mut self, time: f64, place: [f64; 3]) {
        for threat in self.incoming.drain(..) {
            let is_open = threat.is_a_pellet_on_its_way(time, place);
            self.tally.enemies[threat.enemy].in_flight += u64::from(is_open);
        }
    }

    pub(super) fn remember(&mut self, time: Duration, enemy: usize, what: Happening) {
        if self.keeps_moments {
            self.moments.push(Moment::new(time, enemy, what));
        }
    }
}
