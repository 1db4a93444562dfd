//! One run: a game loop round a director.

use std::time::Duration;

use enfilade_runtime::{Arms, Body, Director, Error, Event, EventKind, Observation, Random};

use crate::flight::{self, LONGEST_CHASE};
use crate::path::Path;
use crate::{Happening, Moment, Simulation, reference_rifle};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    TheEnd,
    TheKill,
}

/// What one enemy did in one run, or in all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deeds {
    pub bursts: u64,
    pub pellets: u64,
    pub hits: u64,
    pub attacks: u64,
    pub damage: f64,
    pub longest_wait: Duration,
}

pub(crate) struct Tally {
    pub deeds: Vec<Deeds>,
    /// Ticket-seconds, for each of the simulation's pools.
    pub held: Vec<f64>,
    pub kill: Option<f64>,
}

/// Each run has one stream for the player's path, and one that seeds its director.
pub(crate) fn path(simulation: &Simulation, run: u32) -> Path {
    let random = Random::stream(simulation.runs.seed, 2 * u64::from(run));
    Path::new(&simulation.player, simulation.runs.seconds + LONGEST_CHASE, random)
}

fn seed(simulation: &Simulation, run: u32) -> u64 {
    let mut random = Random::stream(simulation.runs.seed, 2 * u64::from(run) + 1);
    (0..3).fold(0, |seed, _| seed << 24 | (random.fraction() * (1 << 24) as f32) as u64)
}

pub(crate) fn play(
    simulation: &Simulation,
    run: u32,
    until: Until,
    trace: Option<&mut Vec<Moment>>,
) -> Tally {
    let mut fight = Fight::new(simulation, run, trace);
    fight
        .run(seed(simulation, run), until)
        .expect("`Simulation::new` checks all that the director does");
    fight.tally
}

struct Fight<'a> {
    simulation: &'a Simulation,
    path: Path,
    tally: Tally,
    /// How many tickets each enemy was last granted.
    tickets: Vec<u32>,
    /// Damage that is on its way, and when it arrives.
    incoming: Vec<(Duration, f64)>,
    taken: f64,
    trace: Option<&'a mut Vec<Moment>>,
}

impl<'a> Fight<'a> {
    fn new(simulation: &'a Simulation, run: u32, trace: Option<&'a mut Vec<Moment>>) -> Self {
        Self {
            simulation,
            path: path(simulation, run),
            tally: Tally {
                deeds: vec![Deeds::default(); simulation.posts.len()],
                held: vec![0.0; simulation.pools.len()],
                kill: None,
            },
            tickets: vec![0; simulation.posts.len()],
            incoming: Vec::new(),
            taken: 0.0,
            trace,
        }
    }

    fn run(&mut self, seed: u64, until: Until) -> Result<(), Error> {
        let Simulation { tables, posts, runs, fps, .. } = self.simulation;
        let mut settings = self.simulation.settings;
        settings.seed = seed;
        let mut director = Director::new(tables, settings)?;
        let player = director.add_target([0.0; 3])?;
        director.set_target_body(player, Body::sphere(self.simulation.player.radius)?)?;
        let mut seen = Vec::with_capacity(posts.len());
        for post in posts {
            let arms =
                if post.has_reference_rifle { Arms::Custom(reference_rifle()) } else { Arms::Own };
            let enemy = director.spawn_armed(post.archetype, arms)?;
            seen.push(
                Observation::new(enemy, post.offset, Some(player)).with_on_screen(post.on_screen),
            );
        }

        let (end, mut frame) = (micros(runs.seconds), 0u32);
        while director.now() < end && (until == Until::TheEnd || self.tally.kill.is_none()) {
            let place = self.path.at(director.now().as_secs_f64());
            for (seen, post) in seen.iter_mut().zip(posts) {
                seen.muzzle = [0, 1, 2].map(|axis| place[axis] + post.offset[axis]);
            }
            director.move_target(player, place)?;
            director.observe_all(&seen)?;
            frame += 1;
            let frame_end = micros(f64::from(frame) / fps).min(end);
            for event in director.step(frame_end - director.now()) {
                self.note(event);
            }
            let before = self.taken;
            self.land(frame_end);
            director.report_damage(player, (self.taken - before) as f32)?;
        }
        self.land(Duration::MAX);

        for (deeds, seen) in self.tally.deeds.iter_mut().zip(&seen) {
            deeds.longest_wait = deeds.longest_wait.max(director.status(seen.enemy)?.waited);
        }
        Ok(())
    }

    fn note(&mut self, event: &Event) {
        let (enemy, simulation) = (event.enemy.index(), self.simulation);
        let deeds = &mut self.tally.deeds[enemy];
        // A grant counts as held to the end of the run, and its release takes the rest off again.
        let mut hold = |pool, tickets: f64| {
            if let Some(at) = simulation.pools.iter().position(|&(own, _)| own == pool) {
                self.tally.held[at] +=
                    tickets * (simulation.runs.seconds - event.time.as_secs_f64());
            }
        };
        let (mut harm, mut hit) = (None, None);
        match event.kind {
            EventKind::TicketGranted { pool, tickets, waited, .. } => {
                deeds.longest_wait = deeds.longest_wait.max(waited);
                self.tickets[enemy] = tickets;
                hold(pool, tickets.into());
            }
            EventKind::TicketReleased(pool) => hold(pool, -f64::from(self.tickets[enemy])),
            EventKind::Shot(shot) => {
                hit = flight::hit(
                    &shot,
                    event.time.as_secs_f64(),
                    &self.path,
                    simulation.player.radius.into(),
                )
                .filter(|_| !shot.miss)
                .map(micros);
                deeds.bursts += u64::from(shot.bullet == 0 && shot.pellet == 0);
                deeds.pellets += 1;
                deeds.hits += u64::from(hit.is_some());
                harm = hit.map(|time| (time, shot.damage));
            }
            EventKind::AttackLanded { damage, .. } => {
                deeds.attacks += 1;
                harm = Some((event.time, damage));
            }
            EventKind::ReloadStarted(_)
            | EventKind::AttackStarted(_)
            | EventKind::AttackEnded(_)
            | EventKind::WindupStarted(_)
            | EventKind::BurstEnded
            | EventKind::Fallback(_)
            | EventKind::Advice(_) => {}
            ref new => unreachable!("{new:?} has no place in the tally"),
        }
        if let Some((time, damage)) = harm {
            deeds.damage += f64::from(damage);
            self.incoming.push((time, damage.into()));
        }
        if let Some(trace) = &mut self.trace {
            let fired = trace.len();
            trace.push(Moment {
                time: event.time,
                enemy,
                what: Happening::Event(event.kind.clone()),
            });
            if let Some((time, damage)) = harm.filter(|_| hit.is_some()) {
                trace.push(Moment { time, enemy, what: Happening::Hit { damage, shot: fired } });
            }
        }
    }

    /// Deals the damage that has arrived before some time, in order.
    fn land(&mut self, before: Duration) {
        // Ten hits of 0.1 must kill a player with 1 health, though as f32s they may fall short.
        let lethal = f64::from(self.simulation.player.health) * (1.0 - 1e-7);
        self.incoming.sort_by_key(|&(time, _)| time);
        let arrived = self.incoming.partition_point(|&(time, _)| time < before);
        for (time, damage) in self.incoming.drain(..arrived) {
            self.taken += damage;
            self.tally.kill =
                self.tally.kill.or((self.taken >= lethal).then(|| time.as_micros() as f64 / 1e6));
        }
    }
}

fn micros(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6 + 0.5) as u64)
}

#[test]
fn every_kind_of_event_is_tallied_and_traced() {
    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = enfilade_runtime::Tables::load(&baked).unwrap();
    let rifleman = tables.archetypes().find("rifleman").unwrap();
    let encounter = crate::Encounter::new("one").with(rifleman, 1, None);
    let simulation = Simulation::new(&tables, &encounter, crate::Runs::default()).unwrap();
    for event in enfilade_runtime::variants::events() {
        let mut trace = Vec::new();
        Fight::new(&simulation, 0, Some(&mut trace)).note(&event);
        assert_eq!(trace[0].what, Happening::Event(event.kind));
    }
}
