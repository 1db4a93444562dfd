//! One run: a game loop round a director, which can be stepped by hand.

use std::time::Duration;

use enfilade_encounter::{Player, kind_name};
use enfilade_runtime::tables::{Attack, AttackId};
use enfilade_runtime::{
    Arms, Body, Director, Observation, Random, Reason, Settings, Status, TargetId,
};

use super::arena::Arena;
use super::controls::Controls;
use super::enemy::{Enemy, is_on_screen};
use super::playback::Playback;
use super::record::{Ending, EnemyTally, Held, Moment, Tally, micros, seconds};
use crate::arms::reference_rifle;
use crate::flight::Capsule;
use crate::script::Script;
use crate::simulation::Simulation;

const CHECKED: &str = "`Simulation::new` checks all that the director does";

/// One run of a [`Simulation`]. Positions are metres; the player starts at the origin, facing +x,
/// and z is up.
#[derive(Clone, Debug)]
pub struct Fight {
    director: Director,
    target: TargetId,
    arena: Arena,
    frames: u32,
    controls: Controls,
    /// With one, it plays the game's side in place of the script and the controls.
    playback: Option<Playback>,
}

impl Fight {
    /// The run of this number, at its start.
    pub fn new(simulation: &Simulation, run: u32) -> Self {
        let mut fight = Self::silent(simulation, run);
        fight.arena.keeps_moments = true;
        fight
    }

    /// A run that keeps no moments, which is faster.
    pub(crate) fn silent(simulation: &Simulation, run: u32) -> Self {
        let Simulation { player, lineup, runs, .. } = simulation;
        // Each run has a stream for the player's path, one that seeds its director, and one for cover.
        let stream = |number: u64| Random::stream(runs.seed, 2 * u64::from(run) + number);
        let (mut settings, mut random) = (simulation.settings, stream(1));
        settings.seed =
            (0..3).fold(0, |seed, _| seed << 24 | (random.fraction() * (1 << 24) as f32) as u64);

        let (playback, director, target, enemies) =
            match simulation.playtest().zip(simulation.recording.as_ref()) {
                Some((playtest, recording)) => {
                    let (playback, director) =
                        Playback::new(simulation, playtest, recording, settings.seed);
                    let cast = playtest.survey.cast.iter().zip(&lineup.placements);
                    let enemies =
                        cast.map(|(member, &placement)| Enemy::awaited(member.id, placement));
                    (Some(playback), director, playtest.survey.player, enemies.collect())
                }
                None => {
                    let (director, target, enemies) = stage(simulation, settings);
                    (None, director, target, enemies)
                }
            };
        let (counts, held) = (
            vec![EnemyTally::default(); lineup.placements.len()],
            vec![Held::default(); lineup.pools.len()],
        );
        let arena = Arena {
            simulation: simulation.clone(),
            script: Script::new(*player, stream(0), stream(1 << 40)),
            place: [0.0; 2],
            height: 0.0,
            in_cover: false,
            health: Default::default(),
            enemies,
            incoming: Vec::new(),
            blasts: Default::default(),
            cleared_at: None,
            last_landing: None,
            pellets: 0,
            tally: Tally { enemies: counts, held, ..Tally::default() },
            moments: Vec::new(),
            keeps_moments: false,
            spent: Vec::new(),
        };
        let mut fight =
            Self { director, target, arena, frames: 0, controls: Controls::IDLE, playback };
        if let Some(playback) = &mut fight.playback {
            playback.wait_for_player(&mut fight.director, &mut fight.arena);
        }
        fight
    }

    /// Plays the next frame, at the simulation's frame rate, and gives what happened in it, in
    /// order. Without controls the simulated player plays. It goes on past the end of the run, though
    /// once he is dead he neither shoots nor is hit.
    pub fn step(&mut self, controls: Option<Controls>) -> &[Moment] {
        self.step_until(Duration::MAX, controls.map(|given| self.limited_to_top_speed(given)));
        &self.arena.moments
    }

    fn limited_to_top_speed(&self, controls: Controls) -> Controls {
        let [x, y] = controls.velocity.map(|part| if part.is_finite() { part } else { 0.0 });
        let scale = (f64::from(self.arena.simulation.player.speed) / libm::hypot(x, y)).min(1.0);
        Controls { velocity: [x * scale, y * scale], ..controls }
    }

    fn step_until(&mut self, limit: Duration, given: Option<Controls>) {
        self.frames += 1;
        self.arena.moments.clear();
        if self.frames == 1 {
            self.arena.remember_modifiers();
        }
        match &mut self.playback {
            Some(playback) => playback.play_frame(&mut self.director, &mut self.arena, limit),
            None => self.play_frame(limit, given),
        }
        self.arena.moments.sort_by_key(|moment| moment.time);
    }

    fn play_frame(&mut self, limit: Duration, given: Option<Controls>) {
        let Self { director, arena, target, frames, controls, .. } = self;
        let (start, end) =
            (director.now(), micros(f64::from(*frames) / arena.simulation.fps()).min(limit));
        (*controls, _) = arena.controls_at(start.as_secs_f64(), given);
        let Controls { in_cover, facing, .. } = *controls;
        director.move_target(*target, arena.centre()).expect(CHECKED);
        arena.find_the_blocked();
        for fighter in arena.enemies.iter_mut().filter(|it| in_cover && it.shots_in_sight > 0) {
            let is_blind = |it: Status| it.reason == Some(Reason::NoSight) && !it.is_suppressing;
            if director.status(fighter.id).is_ok_and(is_blind) {
                fighter.shots_in_sight = 0;
            }
        }
        for fighter in arena.enemies.iter().filter(|fighter| fighter.is_alive) {
            let seen = Observation::new(fighter.id, fighter.place, Some(*target))
                .with_sight(!in_cover)
                .with_hold_fire(fighter.is_blocked);
            director
                .observe(seen.with_on_screen(is_on_screen(arena.offset_of(fighter), facing)))
                .expect(CHECKED);
        }

        let events = director.step(end - start);
        events.iter().for_each(|event| arena.note(event.enemy.index(), event));
        let damage = arena.pass(start.as_secs_f64(), end.as_secs_f64(), given);
        events.iter().for_each(|event| arena.count(event.enemy.index(), event));
        if damage > 0.0 {
            director.report_damage(*target, damage as f32).expect(CHECKED);
        }

        let (centre, seconds) = (arena.centre(), (end - start).as_secs_f64());
        let Simulation { enemy_movement, player, .. } = arena.simulation;
        for fighter in &mut arena.enemies {
            if fighter.is_alive {
                fighter.walk(centre, seconds, enemy_movement, player.radius);
            } else {
                // Only the first call after its death finds it; later ones fail harmlessly.
                director.despawn(fighter.id).ok();
            }
        }
    }

    /// Plays the run to its end, and shows `watch` the moments of each frame up to then.
    pub(crate) fn play_out(&mut self, mut watch: impl FnMut(&[Moment])) {
        let limit = self.arena.simulation.limit();
        while self.now() < limit && !self.is_played_out() && !self.is_decided() {
            self.step_until(limit, None);
            let end = self.died_at().unwrap_or(limit);
            watch(&self.moments()[..self.moments().partition_point(|moment| moment.time <= end)]);
        }
    }

    /// The same, and gives what it comes to.
    pub(crate) fn play(mut self, watch: impl FnMut(&[Moment])) -> Tally {
        self.play_out(watch);
        let ending = match (self.died_at(), self.cleared_at()) {
            (Some(death), _) => Ending::Died(seconds(death)),
            (None, Some(clear)) if self.is_decided() => Ending::Won(seconds(clear)),
            _ if self.player().shoots() => Ending::Undecided,
            _ => Ending::Lasted,
        };
        let (now, end) = (self.now(), self.died_at().unwrap_or(self.now()));
        let Self { director, mut arena, .. } = self;
        for enemy in 0..arena.enemies.len() {
            if let Ok(status) = director.status(arena.enemies[enemy].id) {
                arena.count_wait(enemy, status.waited, now);
            }
        }
        arena.abandon_flights(now.as_secs_f64(), arena.exact_centre());
        let reported = arena.simulation.playtest().map_or(0.0, |it| it.survey.reported_by(now));
        Tally { ending, seconds: seconds(end), peak: arena.health.peak, reported, ..arena.tally }
    }

    /// Whether it has lasted as long as the simulation's runs may.
    pub fn is_out_of_time(&self) -> bool {
        self.now() >= self.arena.simulation.limit() || self.is_played_out()
    }

    /// Whether the player is dead, or the last enemy is and all that was in flight has landed.
    pub fn is_decided(&self) -> bool {
        let (place, now) = (self.arena.exact_centre(), self.now().as_secs_f64());
        let has_all_landed = || {
            !self.has_a_burning_fuse()
                && self.arena.incoming.iter().all(|it| it.has_passed(now, place, self.body()))
        };
        self.died_at().is_some()
            || self.cleared_at().is_some() && (self.is_played_out() || has_all_landed())
    }

    /// Whether a recording has ended, and with it whatever was in flight.
    fn is_played_out(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.is_over)
    }

    fn body(&self) -> Capsule {
        self.playback.as_ref().map_or_else(|| Capsule::of(self.player()), Playback::body)
    }

    /// Goes on by the tables of another simulation of the same encounter, as a game does after a
    /// bake. Everyone stays in place, with the same part of full health. If anything but the
    /// tables' values differs, nothing changes and it gives false.
    pub fn retune(&mut self, simulation: &Simulation) -> bool {
        if !self.arena.simulation.has_the_scene_of(simulation)
            || self.director.set_tables(&simulation.tables).is_err()
        {
            return false;
        }
        self.arena.tally.held.resize(simulation.lineup.pools.len(), Held::default());
        self.arena.simulation = simulation.clone();
        for (at, &placement) in simulation.lineup.placements.iter().enumerate() {
            let fighter = &mut self.arena.enemies[at];
            // The director has matched those that are left to the new rows.
            let left = self.director.scaled(fighter.id).map(|it| it.modifiers().collect());
            fighter.retune(placement, left.unwrap_or_default());
            self.arena.rescale(at);
        }
        true
    }

    /// For each enemy's status, and the tables in use.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// The end of the last frame.
    pub fn now(&self) -> Duration {
        self.director.now() - self.playback.as_ref().map_or(Duration::ZERO, |it| it.start)
    }

    /// Where an enemy aims, once it has seen the player.
    pub fn aim_point(&self, enemy: &Enemy) -> Option<[f32; 3]> {
        let point = self.director.aim_point(enemy.id).ok()??;
        Some(self.playback.as_ref().map_or(point, |playback| playback.point(point)))
    }

    /// Whether it plays a recording.
    pub fn is_recorded(&self) -> bool {
        self.playback.is_some()
    }

    /// Has its director record the fight, which must not have begun.
    pub fn start_recording(&mut self) {
        self.director.start_recording();
        // The modifiers are recorded as calls, so that a replay takes their durations from its tables.
        for enemy in self.arena.enemies.iter().filter(|_| self.playback.is_none()) {
            for &modifier in self.arena.simulation.lineup.modifiers(&enemy.placement) {
                self.director.add_modifier(enemy.id, modifier).expect(CHECKED);
            }
        }
    }

    /// The file of all that has been recorded so far.
    pub fn recording(&self) -> Vec<u8> {
        self.director.clone().stop_recording()
    }

    /// What happened in the last frame.
    pub fn moments(&self) -> &[Moment] {
        &self.arena.moments
    }

    /// The enemies, in the encounter's order.
    pub fn enemies(&self) -> &[Enemy] {
        &self.arena.enemies
    }

    /// Who fights as this enemy, with the modifiers that it spawned with: `soldier+elite`.
    pub fn name_of(&self, enemy: &Enemy) -> String {
        let Simulation { lineup, tables, .. } = &self.arena.simulation;
        kind_name(enemy.placement.stand_in, lineup.modifiers(&enemy.placement), tables)
    }

    /// Whether a grenade has been thrown, and has yet to land.
    fn has_a_burning_fuse(&self) -> bool {
        self.arena.last_landing.is_some_and(|time| time >= self.now())
    }

    /// When the last enemy died, if it has.
    pub fn cleared_at(&self) -> Option<Duration> {
        self.arena.cleared_at
    }

    /// An attack as this enemy makes it, under the difficulty and its modifiers.
    pub fn attack(&self, enemy: usize, attack: AttackId) -> Option<Attack> {
        self.arena.attack(enemy, attack)
    }

    /// Whom they attack.
    pub fn player(&self) -> &Player {
        &self.arena.simulation.player
    }

    /// What the player set out to do in the last frame, whoever played him.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// The most damage that the player has taken in any one second.
    pub fn peak_damage(&self) -> f64 {
        self.arena.health.peak
    }

    /// The player's centre.
    pub fn place(&self) -> [f32; 3] {
        self.arena.centre()
    }

    /// Whether the player is in cover.
    pub fn in_cover(&self) -> bool {
        self.arena.in_cover
    }

    /// What is left of the player's health; 0 once he has died.
    pub fn health(&self) -> f64 {
        self.arena.health.left_at(self.now(), &self.arena.simulation.player)
    }

    /// When the player died, if he has.
    pub fn died_at(&self) -> Option<Duration> {
        self.arena.health.died_at
    }
}

/// A director with the player and the lineup in it.
fn stage(simulation: &Simulation, settings: Settings) -> (Director, TargetId, Vec<Enemy>) {
    let Simulation { tables, player, lineup, .. } = simulation;
    let mut director = Director::new(tables, settings).expect(CHECKED);
    let target = director.add_target([0.0; 3]).expect(CHECKED);
    let body = Body::capsule(player.radius, [0.0, 0.0, Capsule::of(player).half_axis as f32]);
    body.and_then(|body| director.set_target_body(target, body)).expect(CHECKED);
    let enemies = lineup.placements.iter().map(|&placement| {
        let arms =
            if placement.has_reference_rifle { Arms::Custom(reference_rifle()) } else { Arms::Own };
        let id = director.spawn_armed(placement.archetype, arms).expect(CHECKED);
        let modifiers = lineup.modifiers(&placement);
        modifiers.iter().for_each(|&it| director.add_modifier(id, it).expect(CHECKED));
        Enemy::new(id, placement, modifiers)
    });
    let enemies = enemies.collect();
    (director, target, enemies)
}

#[test]
fn every_kind_of_event_is_noted() {
    use crate::{Encounter, Runs};

    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = enfilade_runtime::Tables::load(&baked).unwrap();
    let encounter = Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, None);
    let mut arena =
        Fight::new(&Simulation::new(&tables, &encounter, Runs::default()).unwrap(), 0).arena;
    let events = enfilade_runtime::variants::events();
    events.iter().for_each(|event| arena.note(0, event));
    assert_eq!((arena.moments.len(), arena.incoming.len()), (events.len(), 2));
}
