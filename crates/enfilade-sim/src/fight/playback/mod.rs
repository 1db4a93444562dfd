//! The game's side of a recorded fight. Everyone moves, sees, spawns and dies as the recording says,
//! and the arena works out what the director's new decisions do to the player.

mod player;
mod space;

use std::sync::Arc;
use std::time::Duration;

use enfilade_encounter::Playtest;
use enfilade_runtime::{Call, Director, EnemyId, Event, Observation, Recording};

use super::arena::Arena;
use super::record::Happening;
use crate::activity::Activity;
use crate::flight::Capsule;
use crate::simulation::Simulation;
use player::RecordedPlayer;
use space::Space;

#[derive(Clone, Debug)]
pub(super) struct Playback {
    recording: Arc<Recording>,
    /// The position of the next call, which between frames is a step.
    next: usize,
    player: RecordedPlayer,
    /// The encounter names another difficulty, so the game's changes of it are left out.
    has_own_difficulty: bool,
    space: Space,
    /// By slot.
    seen: Vec<Option<Observation>>,
    /// The director's time when the player arrived, from which the run counts.
    pub start: Duration,
    has_started: bool,
    /// Its calls have run out, or the game has removed the player.
    pub is_over: bool,
    events: Vec<Event>,
}

impl Playback {
    /// The recorded fight with another seed, before any of its calls.
    pub(super) fn new(
        simulation: &Simulation,
        playtest: &Playtest,
        recording: &Arc<Recording>,
        seed: u64,
    ) -> (Self, Director) {
        let (mut director, player) = (recording.director(Some(seed)), playtest.survey.player);
        let difficulty = simulation.settings.difficulty;
        let has_own_difficulty = difficulty != playtest.survey.difficulty;
        if has_own_difficulty {
            director.set_difficulty(difficulty).expect("`Simulation::new` has tried it");
        }
        let origin = recording.calls().iter().find_map(|call| match *call {
            Call::MoveTarget(id, place) if id == player => Some(place),
            _ => None,
        });
        let playback = Self {
            recording: recording.clone(),
            next: 0,
            player: RecordedPlayer::new(player, Capsule::of(&simulation.player)),
            has_own_difficulty,
            space: Space::new(director.settings(), origin.unwrap_or_default()),
            seen: Vec::new(),
            start: Duration::ZERO,
            has_started: false,
            is_over: false,
            events: Vec::new(),
        };
        (playback, director)
    }

    /// Plays whatever comes before the player's first step.
    pub(super) fn wait_for_player(&mut self, director: &mut Director, arena: &mut Arena) {
        self.make_calls(director, arena);
        while !self.is_over && self.player.place.is_none() {
            self.play_frame(director, arena, Duration::MAX);
        }
        (self.start, self.has_started) = (director.now(), true);
        for id in director.enemies() {
            self.admit(id, director, arena);
        }
        for seen in self.seen.clone().into_iter().flatten() {
            self.observe(seen, arena);
        }
        self.place_player(arena);
    }

    /// A position of the game's, in the arena.
    pub(super) fn point(&self, point: [f32; 3]) -> [f32; 3] {
        self.space.point(point)
    }

    pub(super) fn body(&self) -> Capsule {
        self.player.body
    }

    fn now(&self, director: &Director) -> Duration {
        director.now() - self.start
    }

    /// Plays the next step, to no later than `limit` in the run, and then the calls that follow it.
    pub(super) fn play_frame(
        &mut self,
        director: &mut Director,
        arena: &mut Arena,
        limit: Duration,
    ) {
        let calls = &self.recording.calls()[self.next..];
        let (&[Call::Step(duration), ref later @ ..], false) = (calls, self.is_over) else {
            return;
        };
        self.next += 1;
        let (start, longest) = (director.now(), limit.saturating_sub(self.now(director)));
        self.events.clear();
        self.events.extend_from_slice(director.step(longest.min(duration)));
        if self.has_started && director.now() > start {
            self.player.steer(later, self.space, duration.as_secs_f64());
            self.hurt_player(director, arena, start - self.start);
        }
        // The game's next calls belong to a time that a shorter run does not reach.
        if duration.saturating_sub(longest) <= Duration::from_micros(1) {
            self.make_calls(director, arena);
            self.place_player(arena);
        }
    }

    fn hurt_player(&mut self, director: &mut Director, arena: &mut Arena, start: Duration) {
        let (start, end) = (start.as_secs_f64(), self.now(director).as_secs_f64());
        let Some(leg) = self.player.leg(start, end) else { return };
        self.events.retain(|event| self.player.is_concerned_by(event));
        for event in &mut self.events {
            event.time = event.time.saturating_sub(self.start);
            self.space.convert(&mut event.kind);
        }

        self.note_cover(director, arena, start);
        for event in &self.events {
            if let Some(at) = arena.position_of(event.enemy) {
                arena.note(at, event);
            }
        }
        let damage = arena.take_hits(&leg, self.player.body);
        for event in &self.events {
            if let Some(at) = arena.position_of(event.enemy) {
                arena.count(at, event);
            }
        }
        [arena.place[0], arena.place[1], arena.height] = leg.centre_at(end);

        if damage > 0.0 {
            director
                .report_damage(self.player.id, (damage as f32).min(f32::MAX))
                .expect("he is there");
        }
        let died_at = arena.health.died_at.map_or(end, |death| death.as_secs_f64());
        if died_at > start {
            self.count_times(director, arena, died_at.min(end) - start);
        }
    }

    /// Books some seconds to whatever each enemy does at the end of a frame.
    fn count_times(&self, director: &Director, arena: &mut Arena, seconds: f64) {
        for id in director.enemies() {
            let Some((at, status)) = arena.position_of(id).zip(director.status(id).ok()) else {
                continue;
            };
            let target = self.seen.get(id.index()).and_then(|seen| seen.as_ref()?.target);
            let is_elsewhere = target.is_some_and(|target| target != self.player.id);
            let activity =
                if is_elsewhere { Activity::OtherTarget } else { Activity::of(status.reason) };
            // It recognises the player anew, and so owes its warning shots again.
            if matches!(activity, Activity::NoSight | Activity::NoTarget | Activity::OtherTarget)
                && !status.is_suppressing
            {
                arena.enemies[at].shots_in_sight = 0;
            }
            arena.tally.enemies[at].times.spend(activity, seconds);
        }
    }

    /// The player counts as in cover while there are enemies, and none has sight of him.
    fn note_cover(&self, director: &Director, arena: &mut Arena, time: f64) {
        let mut living = director.enemies().filter_map(|id| arena.position_of(id)).peekable();
        let in_cover = living.peek().is_some() && living.all(|at| !arena.enemies[at].has_sight);
        arena.set_cover(in_cover, time);
    }

    fn place_player(&self, arena: &mut Arena) {
        if let Some(place) = self.player.place.filter(|_| !self.is_over) {
            [arena.place[0], arena.place[1], arena.height] = place;
        }
    }

    /// Makes the calls up to the next step.
    fn make_calls(&mut self, director: &mut Director, arena: &mut Arena) {
        let recording = self.recording.clone();
        for call in &recording.calls()[self.next..] {
            match call {
                Call::Step(_) => return,
                // Mercy answers to the damage that is predicted, and today's tables are in use throughout.
                Call::ReportDamage(..) | Call::SetTables => {}
                Call::SetDifficulty(_) if self.has_own_difficulty => {}
                // The survey has seen that only calls which the game could do without are refused.
                _ if call.apply(director).is_err() => {}
                _ => self.follow(call, director, arena),
            }
            self.next += 1;
        }
        self.is_over = true;
    }

    /// Does on the game's side what a call says has happened.
    fn follow(&mut self, call: &Call, director: &Director, arena: &mut Arena) {
        let now = self.now(director);
        match *call {
            Call::Observe(seen) => self.observe(seen, arena),
            Call::ShiftWorld(offset) => self.space.shift(offset),
            Call::AddTarget(id, place)
            | Call::MoveTarget(id, place)
            | Call::TeleportTarget(id, place)
                if id == self.player.id =>
            {
                self.player.place = Some(self.space.place(place));
            }
            Call::SetTargetBody(id, body) if id == self.player.id => {
                self.player.body = self.space.body(body)
            }
            Call::RemoveTarget(id) => self.is_over |= id == self.player.id,
            _ if !self.has_started => {}
            Call::Spawn(id, ..) => {
                if let Some(at) = self.admit(id, director, arena) {
                    arena.remember(now, at, Happening::Spawned);
                }
            }
            // A game that unloads its level removes everyone at once, and that is no victory.
            Call::Despawn(_) if self.is_player_leaving() => {}
            Call::Despawn(id) => {
                if let Some(at) = arena.position_of(id) {
                    arena.kill(at, now.as_secs_f64());
                }
            }
            Call::AddModifier(id, modifier) => {
                if let Some(at) = self.admit(id, director, arena) {
                    arena.remember(now, at, Happening::Modified(modifier));
                }
            }
            Call::SetArchetype(id, _) | Call::RemoveModifier(id, _) => {
                self.admit(id, director, arena);
            }
            Call::SetDifficulty(_) => {
                for id in director.enemies() {
                    self.admit(id, director, arena);
                }
            }
            _ => {}
        }
    }

    /// Whether the game has removed the player, or will before the next step.
    fn is_player_leaving(&self) -> bool {
        let later = self.recording.calls()[self.next..].iter();
        let mut before_step = later.take_while(|call| !matches!(call, Call::Step(_)));
        self.is_over || before_step.any(|call| *call == Call::RemoveTarget(self.player.id))
    }

    /// Puts an enemy in the arena as the director now has it, and gives its position there.
    fn admit(&self, id: EnemyId, director: &Director, arena: &mut Arena) -> Option<usize> {
        let (at, scaled) = (arena.position_of(id)?, director.scaled(id).ok()?);
        let fighter = &mut arena.enemies[at];
        (fighter.has_spawned, fighter.is_alive) = (true, true);
        fighter.modifiers = scaled.modifiers().collect();
        fighter.placement.archetype = director.status(id).ok()?.archetype;
        fighter.placement.stand_in = scaled.stand_in();
        fighter.placement.strength.scales = scaled.scales();
        Some(at)
    }

    fn observe(&mut self, seen: Observation, arena: &mut Arena) {
        let slot = seen.enemy.index();
        self.seen.resize(self.seen.len().max(slot + 1), None);
        self.seen[slot] = Some(seen);
        let Some(at) = arena.position_of(seen.enemy).filter(|_| self.has_started) else { return };
        let (fighter, place) = (&mut arena.enemies[at], self.space.point(seen.muzzle));
        if place.iter().all(|part| part.is_finite()) {
            fighter.place = place;
        }
        (fighter.has_sight, fighter.is_blocked) =
            (!self.player.is_hidden_in(&seen), seen.hold_fire);
    }
}
