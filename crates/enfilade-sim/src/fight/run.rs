//! One run: a game loop round a director, which can be stepped by hand.

mod events;
mod foe;
mod health;
mod incoming;
mod record;
mod scene;

use std::time::Duration;

use enfilade_runtime::tables::{Attack, AttackId};
use enfilade_runtime::{Arms, Body, Director, Observation, Random, TargetId};
pub use foe::Foe;
use foe::is_on_screen;
pub(crate) use record::{Deeds, Tally};
pub use record::{Happening, Moment};
use scene::Scene;

use crate::flight::Capsule;
use crate::script::Script;
use crate::{Player, Simulation, reference_rifle};

const CHECKED: &str = "`Simulation::new` checks all that the director does";

/// What a person has the player do during one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// In metres a second. It is cut to his speed.
    pub velocity: [f64; 2],
    /// Whether he ducks.
    pub in_cover: bool,
    /// The way that he looks, of any length.
    pub facing: [f32; 2],
    /// The enemy that he shoots, by its place in the encounter.
    pub victim: Option<usize>,
}

impl Controls {
    /// He stands in the open, facing his front.
    pub const IDLE: Self =
        Self { velocity: [0.0; 2], in_cover: false, facing: [1.0, 0.0], victim: None };
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    TheEnd,
    TheKill,
}

/// One run of a [`Simulation`]. Positions are metres; he starts at the origin, facing +x, and z is up.
#[derive(Clone, Debug)]
pub struct Fight {
    director: Director,
    target: TargetId,
    scene: Scene,
    frames: u32,
    controls: Controls,
}

impl Fight {
    /// The run of this number, at its start.
    pub fn new(simulation: &Simulation, run: u32) -> Self {
        let mut fight = Self::silent(simulation, run);
        fight.scene.keeps_moments = true;
        fight
    }

    /// One that keeps no moments.
    pub(crate) fn silent(simulation: &Simulation, run: u32) -> Self {
        let Simulation { tables, player, cast, runs, .. } = simulation;
        // Each run has a stream for the player's path, one that seeds its director, and one for cover.
        let stream = |number: u64| Random::stream(runs.seed, 2 * u64::from(run) + number);
        let (mut settings, mut random) = (simulation.settings, stream(1));
        settings.seed =
            (0..3).fold(0, |seed, _| seed << 24 | (random.fraction() * (1 << 24) as f32) as u64);

        let mut director = Director::new(tables, settings).expect(CHECKED);
        let target = director.add_target([0.0; 3]).expect(CHECKED);
        let body = Body::capsule(player.radius, [0.0, 0.0, Capsule::of(&player).half_axis as f32]);
        body.and_then(|body| director.set_target_body(target, body)).expect(CHECKED);
        let foes = cast.posts.iter().map(|&post| {
            let arms =
                if post.has_reference_rifle { Arms::Custom(reference_rifle()) } else { Arms::Own };
            Foe::new(director.spawn_armed(post.archetype, arms).expect(CHECKED), post)
        });
        let (deeds, held) = (vec![Deeds::default(); cast.posts.len()], vec![0.0; cast.pools.len()]);
        let scene = Scene {
            simulation: simulation.clone(),
            script: Script::new(*player, stream(0), stream(1 << 40)),
            place: [0.0; 2],
            in_cover: false,
            health: Default::default(),
            foes: foes.collect(),
            incoming: Vec::new(),
            pellets: 0,
            tally: Tally { deeds, held, ..Tally::default() },
            moments: Vec::new(),
            keeps_moments: false,
            wounds: Vec::new(),
        };
        Self { director, target, scene, frames: 0, controls: Controls::IDLE }
    }

    /// Plays the next frame, at the simulation's frame rate, and gives what happened in it, in
    /// order. Without controls the simulated player plays. It goes on past the end of the run, and
    /// past his death.
    pub fn step(&mut self, controls: Option<Controls>) -> &[Moment] {
        self.step_until(Duration::MAX, controls.map(|it| self.bridled(it)));
        &self.scene.moments
    }

    fn bridled(&self, controls: Controls) -> Controls {
        let [x, y] = controls.velocity.map(|it| if it.is_finite() { it } else { 0.0 });
        let scale = (f64::from(self.scene.simulation.player.speed) / libm::hypot(x, y)).min(1.0);
        Controls { velocity: [x * scale, y * scale], ..controls }
    }

    fn step_until(&mut self, limit: Duration, given: Option<Controls>) {
        let Self { director, scene, target, frames, controls } = self;
        *frames += 1;
        let (start, end) =
            (director.now(), micros(f64::from(*frames) / scene.simulation.fps()).min(limit));
        (*controls, _) = scene.conduct(start.as_secs_f64(), given);
        let Controls { in_cover, facing, .. } = *controls;
        director.move_target(*target, scene.centre()).expect(CHECKED);
        for foe in scene.foes.iter().filter(|foe| foe.is_alive) {
            let seen = Observation::new(foe.id, foe.place, Some(*target)).with_sight(!in_cover);
            director
                .observe(seen.with_on_screen(is_on_screen(scene.offset_of(foe), facing)))
                .expect(CHECKED);
        }

        scene.moments.clear();
        director.step(end - start).iter().for_each(|event| scene.note(event));
        let damage = scene.pass(start.as_secs_f64(), end.as_secs_f64(), given);
        scene.moments.sort_by_key(|moment| moment.time);
        if damage > 0.0 {
            director.report_damage(*target, damage as f32).expect(CHECKED);
        }

        let (centre, seconds) = (scene.centre(), (end - start).as_secs_f64());
        let Simulation { enemy_movement, player, .. } = scene.simulation;
        for foe in &mut scene.foes {
            if foe.is_alive {
                foe.walk(centre, seconds, enemy_movement, player.radius);
            } else {
                // It is stale from the next frame on.
                director.despawn(foe.id).ok();
            }
        }
    }

    /// Plays the run out, and shows it to `watch` after each frame.
    pub(crate) fn play(mut self, until: Until, mut watch: impl FnMut(&Self)) -> Tally {
        let end = micros(self.scene.simulation.runs.seconds);
        // One frame after the last enemy dies, its ticket is back.
        let mut is_over = false;
        while self.now() < end && !is_over && (until == Until::TheEnd || self.died_at().is_none()) {
            is_over = self.scene.tally.clear.is_some();
            self.step_until(end, None);
            watch(&self);
        }
        let Tally { clear, .. } = self.scene.tally;
        for (deeds, foe) in self.scene.tally.deeds.iter_mut().zip(&mut self.scene.foes) {
            let waited = self.director.status(foe.id).map_or(Duration::ZERO, |it| it.waited);
            (deeds.longest_wait, foe.is_alive) = (deeds.longest_wait.max(waited), false);
        }
        // What is in flight still lands.
        let mut time = self.now().as_secs_f64();
        while !self.scene.incoming.is_empty() {
            self.scene.moments.clear();
            self.scene.pass(time, time + 1.0, None);
            self.scene.moments.retain(|it| it.reached_him);
            watch(&self);
            time += 1.0;
        }
        let kill = self.died_at().map(|time| time.as_micros() as f64 / 1e6);
        Tally { kill, clear, peak: self.scene.health.peak, ..self.scene.tally }
    }

    /// Goes on by the tables of another simulation of the same encounter, as a game does after a
    /// bake. Everyone keeps his place and his part of his health. If anything but the tables' values
    /// differs, nothing changes and it gives false.
    pub fn retune(&mut self, simulation: &Simulation) -> bool {
        if !self.scene.simulation.has_the_scene_of(simulation)
            || self.director.set_tables(&simulation.tables).is_err()
        {
            return false;
        }
        self.scene
            .foes
            .iter_mut()
            .zip(&simulation.cast.posts)
            .for_each(|(foe, &it)| foe.retune(it));
        self.scene.tally.held.resize(simulation.cast.pools.len(), 0.0);
        self.scene.simulation = simulation.clone();
        true
    }

    /// For each enemy's status and aim, and the tables in use.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// The end of the last frame.
    pub fn now(&self) -> Duration {
        self.director.now()
    }

    /// What happened in the last frame.
    pub fn moments(&self) -> &[Moment] {
        &self.scene.moments
    }

    /// The enemies, in the encounter's order.
    pub fn foes(&self) -> &[Foe] {
        &self.scene.foes
    }

    /// An attack as this enemy makes it, under the difficulty.
    pub fn attack(&self, enemy: usize, attack: AttackId) -> Option<Attack> {
        self.scene.attack(enemy, attack)
    }

    /// Whom they attack.
    pub fn player(&self) -> &Player {
        &self.scene.simulation.player
    }

    /// What he set out to do in the last frame, whoever played him.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// The most damage that he has taken in any one second.
    pub fn peak_damage(&self) -> f64 {
        self.scene.health.peak
    }

    /// The player's centre.
    pub fn place(&self) -> [f32; 3] {
        self.scene.centre()
    }

    /// Whether he is in cover.
    pub fn in_cover(&self) -> bool {
        self.scene.in_cover
    }

    /// What is left of his health; 0 once he has died.
    pub fn health(&self) -> f64 {
        self.scene.health.left_at(self.now(), &self.scene.simulation.player)
    }

    /// When he died, if he has.
    pub fn died_at(&self) -> Option<Duration> {
        self.scene.health.died_at
    }
}

fn micros(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6).round() as u64)
}
