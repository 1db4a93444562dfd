//! The manual's game loop, with a game's own bullets, against the simulator.

use std::time::Duration;

use enfilade_runtime::{Director, EventKind, Observation, Random, Settings, Tables};
use enfilade_sim::{Encounter, Movement, Player, Runs, Simulation};

const STARTER: &[u8] = include_bytes!("../../crates/enfilade-runtime/tests/frozen/v1.enf");
/// One has a hitscan weapon, and the other bullets that fly.
const SNIPER: (&str, f32) = ("sniper", 50.0);
const VETERAN: (&str, f32) = ("veteran", 10.0);
const RUNS: u32 = 200;
const SECONDS: f32 = 60.0;
/// About three standard errors of the difference between two hit rates.
const CHANCE: f64 = 0.025;

type Point = [f32; 3];

#[derive(Clone, Copy, PartialEq)]
enum Order {
    StepThenReport,
    ReportThenStep,
}

struct Bullet {
    time: f32,
    position: Point,
    velocity: Point,
}

fn along(from: Point, way: Point, times: f32) -> Point {
    [0, 1, 2].map(|axis| from[axis] + way[axis] * times)
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A strafe as the manual has it: the times of its turns, from one before the start.
struct Strafe(Vec<f32>);

impl Strafe {
    fn new(seed: u32) -> Self {
        let mut random = Random::new(seed.into());
        let (first, mut swing) = (-2.0 * random.fraction(), 1.0);
        let turns = std::iter::successors(Some(first), |&time| {
            let back = std::mem::replace(&mut swing, 0.8 + 0.4 * random.fraction());
            Some(time + back + swing)
        });
        Self(turns.take(50).collect())
    }

    fn at(&self, time: f32) -> Point {
        let legs =
            self.0.windows(2).take_while(|leg| leg[0] < time).zip([1.0, -1.0].iter().cycle());
        let seconds: f32 = legs.map(|(leg, way)| way * (leg[1].min(time) - leg[0])).sum();
        [0.0, Player::default().speed * seconds, 0.0]
    }
}

/// Whether a segment passes through the player. It starts at an offset from him.
fn meets_player(start: Point, way: Point) -> bool {
    let gap = along(start, way, (-dot(start, way) / dot(way, way)).clamp(0.0, 1.0));
    dot(gap, gap).sqrt() <= Player::default().radius
}

impl Bullet {
    /// Flies on to the present, and says whether it met the player on the way.
    fn fly(&mut self, now: f32, path: &Strafe) -> bool {
        let before = along(self.position, path.at(self.time), -1.0);
        (self.position, self.time) = (along(self.position, self.velocity, now - self.time), now);
        meets_player(before, along(along(self.position, path.at(now), -1.0), before, -1.0))
    }
}

/// An enemy's hit rate in a game whose frames last these seconds in turn.
fn played((name, distance): (&str, f32), order: Order, frames: &[f64]) -> f64 {
    let tables = Tables::load(STARTER).unwrap();
    let (mut shots, mut hits) = (0, 0);
    for seed in 0..RUNS {
        let path = Strafe::new(seed);
        let mut director = Director::new(&tables, Settings::new(seed.into())).unwrap();
        let player = director.add_target(path.at(0.0)).unwrap();
        let enemy = director.spawn(tables.archetypes().find(name).unwrap()).unwrap();
        let report = |director: &mut Director, now| {
            let muzzle = along(path.at(now), [distance, 0.0, 0.0], 1.0);
            director.move_target(player, path.at(now)).unwrap();
            director.observe(Observation::new(enemy, muzzle, Some(player))).unwrap();
        };
        report(&mut director, 0.0);

        let mut bullets = Vec::new();
        for gone in frames.iter().cycle().map(|&seconds| Duration::from_secs_f64(seconds)) {
            let now = (director.now() + gone).as_secs_f32();
            if now > SECONDS && bullets.is_empty() {
                break;
            }
            if order == Order::ReportThenStep {
                report(&mut director, now);
            }
            for event in director.step(gone) {
                if let EventKind::Shot(shot) = event.kind {
                    let (time, position) = (event.time.as_secs_f32(), shot.origin);
                    let velocity = shot.direction.map(|axis| axis * shot.speed.unwrap_or(1000.0));
                    if shot.speed.is_some() {
                        bullets.push(Bullet { time, position, velocity });
                    } else {
                        let offset = along(position, path.at(time), -1.0);
                        hits += u32::from(meets_player(offset, velocity));
                    }
                    shots += 1;
                }
            }
            bullets.retain_mut(|bullet| {
                let has_hit = bullet.fly(now, &path);
                hits += u32::from(has_hit);
                !has_hit && bullet.position[0] > -1.0
            });
            if order == Order::StepThenReport {
                report(&mut director, now);
            }
        }
    }
    f64::from(hits) / f64::from(shots)
}

fn simulated((name, distance): (&str, f32)) -> f64 {
    let tables = Tables::load(STARTER).unwrap();
    let enemy = tables.archetypes().find(name).unwrap();
    let mut encounter = Encounter::new("").with(enemy, 1, Some(distance)).against(Movement::Strafe);
    // The game above has a sphere, whom nothing kills and who does not dodge.
    let player = &mut encounter.player;
    (player.height, player.health, player.reaction_time) = (None, 1e6, None);
    let mut runs = Runs::default();
    (runs.count, runs.seconds) = (RUNS, SECONDS.into());
    Simulation::new(&tables, &encounter, runs).unwrap().statistics(|| {}).hit_rate
}

#[test]
fn stepping_and_then_reporting_hits_as_the_simulator_says_at_any_frame_rate() {
    let uneven = [0.008, 0.031, 0.016, 0.022, 0.011];
    for enemy in [SNIPER, VETERAN] {
        let simulated = simulated(enemy);
        assert!(simulated > 4.0 * CHANCE, "{enemy:?} hits too seldom to tell: {simulated}");
        for frames in [&[1.0 / 30.0][..], &[1.0 / 60.0], &[1.0 / 144.0], &uneven] {
            let played = played(enemy, Order::StepThenReport, frames);
            let figures = format!("{enemy:?} in {frames:?}: {played} against {simulated}");
            println!("{figures}");
            assert!((played - simulated).abs() < CHANCE, "{figures}");
        }
    }
}

#[test]
fn reporting_first_shows_the_enemy_a_frame_of_the_future() {
    let (played, simulated) =
        (played(SNIPER, Order::ReportThenStep, &[1.0 / 60.0]), simulated(SNIPER));
    println!("{played} against {simulated}");
    assert!(played > simulated + 2.0 * CHANCE, "{played} against {simulated}");
}
