//! A record of one fight, from which any instant of it can be drawn.

mod moments;

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Fight, Foe, Runs, Simulation};
use serde::Serialize;

use crate::track::Track;
use crate::{Refusal, budget, rounded};

/// A replay shows the middle one of this many runs, by how long he lives and then by how soon
/// he wins.
const CANDIDATES: u32 = 15;
/// The seconds that it goes on after the fight is decided.
const AFTERMATH: f64 = 0.5;

/// What has happened in a [`Fight`]. Times are seconds, and places are on the ground.
#[derive(Debug, Default, Serialize)]
pub struct Replay {
    /// The time of the last frame recorded.
    pub(crate) end: f64,
    pub(crate) place: [Track; 2],
    health: Track,
    cover: Vec<Span>,
    enemies: Vec<Enemy>,
    pub(crate) pellets: Vec<Pellet>,
    /// When he died and when the last enemy did. Either may be after the end of a replay that is cut.
    died: Option<f64>,
    cleared: Option<f64>,
    is_cut: bool,
    #[serde(skip)]
    moments: usize,
    #[serde(skip)]
    fired: usize,
}

/// It has no end while it lasts.
#[derive(Clone, Copy, Debug, Serialize)]
struct Span {
    from: f64,
    to: Option<f64>,
}

#[derive(Debug, Default, Serialize)]
struct Enemy {
    /// Of the archetype that fights, which may be a substitute.
    name: String,
    place: [Track; 2],
    /// The part that is left. It is empty if he does not shoot.
    health: Track,
    /// Only during windups.
    aim: [Track; 2],
    died: Option<f64>,
    tickets: Vec<Ticket>,
    /// Before bursts.
    windups: Vec<Span>,
    attacks: Vec<Attack>,
    /// When it hurt him.
    wounds: Vec<f64>,
}

#[derive(Debug, Serialize)]
struct Ticket {
    #[serde(flatten)]
    span: Span,
    pool: String,
}

#[derive(Debug, Serialize)]
struct Attack {
    /// Its windup.
    #[serde(flatten)]
    span: Span,
    /// When it lands, unless it is interrupted.
    due: f64,
    name: String,
    point: [f64; 2],
    blast_radius: Option<f32>,
    /// `None` unless it landed.
    hurt: Option<bool>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pellet {
    /// How many were fired before it.
    #[serde(skip)]
    number: usize,
    pub time: f64,
    pub origin: [f64; 2],
    pub direction: [f64; 3],
    /// `None` for hitscan.
    pub speed: Option<f64>,
    /// How far off he was.
    range: f64,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    Hit,
    Miss,
    Deliberate,
}

/// One with frames to draw, even where its figures need none.
pub(crate) fn simulation(tables: &Tables, encounter: &Encounter) -> Result<Simulation, Refusal> {
    let mut runs = Runs::default();
    runs.fps = Some(60.0);
    Ok(Simulation::new(tables, encounter, runs)?)
}

pub(crate) fn is_at_the_end(fight: &Fight) -> bool {
    fight.now().as_secs_f64() >= Runs::default().seconds
}

/// A run played until it is decided: when he died, or else when the last enemy did.
fn outcome(mut fight: Fight) -> (Option<f64>, Option<f64>) {
    let is_clear = |fight: &Fight| !fight.foes().iter().any(|it| it.is_alive);
    let mut cleared = None;
    while !is_at_the_end(&fight) && fight.died_at().is_none() {
        fight.step(None);
        cleared = cleared.or(is_clear(&fight).then(|| rounded(fight.now().as_secs_f64())));
    }
    let died = fight.died_at().map(|it| rounded(it.as_secs_f64()));
    (died, cleared.filter(|_| died.is_none()))
}

impl Replay {
    /// A usual run of an encounter, until it is decided.
    pub(crate) fn usual(tables: &Tables, encounter: &Encounter) -> Result<Self, Refusal> {
        let simulation = simulation(tables, encounter)?;
        let mut runs =
            Vec::from_iter((0..CANDIDATES).map(|run| (run, outcome(Fight::new(&simulation, run)))));
        let or_never = |time: Option<f64>| time.unwrap_or(f64::INFINITY);
        let order = |a, b| or_never(a).total_cmp(&or_never(b));
        runs.sort_by(|(_, a), (_, b)| order(a.0, b.0).then(order(b.1, a.1)));
        let (run, (died, cleared)) = runs[runs.len() / 2];

        let mut fight = Fight::new(&simulation, run);
        let (mut replay, end) = (Self::new(&fight), or_never(died.or(cleared)) + AFTERMATH);
        while replay.end < end && !is_at_the_end(&fight) && !replay.is_full() {
            fight.step(None);
            replay.record(&fight);
        }
        Ok(Self { died, cleared, is_cut: replay.is_full(), ..replay })
    }

    /// Starts to record a fight that has not yet been stepped.
    pub fn new(fight: &Fight) -> Self {
        let director = fight.director();
        let name = |foe: &Foe| {
            let status = director.status(foe.id);
            status.map_or("", |it| director.tables().archetypes().name(it.stand_in)).to_owned()
        };
        let enemies = fight.foes().iter().map(|foe| Enemy { name: name(foe), ..Enemy::default() });
        let mut replay = Self { enemies: enemies.collect(), ..Self::default() };
        replay.record(fight);
        replay
    }

    /// Adds the fight's last frame. It must be called after every step.
    pub fn record(&mut self, fight: &Fight) {
        let now = fight.now().as_secs_f64();
        fight.moments().iter().for_each(|moment| self.note(moment, fight));
        (self.end, self.moments) = (now, self.moments + fight.moments().len());
        self.died = fight.died_at().map(|it| rounded(it.as_secs_f64()));

        let follow = |tracks: &mut [Track; 2], place: [f32; 3]| {
            tracks.iter_mut().zip(place).for_each(|(track, part)| track.push(now, part.into()));
        };
        follow(&mut self.place, fight.place());
        self.health.push(now, fight.health());
        for (enemy, foe) in self.enemies.iter_mut().zip(fight.foes()) {
            follow(&mut enemy.place, foe.place);
            if let Some(part) = foe.health_part() {
                enemy.health.push(now, part);
            }
            if enemy.windups.last().is_some_and(|it| it.to.is_none()) {
                let aim = fight.director().aim_point(foe.id).ok().flatten();
                follow(&mut enemy.aim, aim.unwrap_or(fight.place()));
            }
        }
    }

    /// Drops what no instant from this time on shows, so that a live fight's replay stays small.
    pub fn forget_before(&mut self, time: f64) {
        let matters = |span: &Span| span.to.is_none_or(|to| to >= time);
        self.cover.retain(matters);
        self.pellets.retain(|it| it.passes_him_at() >= time);
        self.place.iter_mut().chain([&mut self.health]).for_each(|it| it.forget_before(time));
        for enemy in &mut self.enemies {
            let tracks = enemy.place.iter_mut().chain(&mut enemy.aim).chain([&mut enemy.health]);
            tracks.for_each(|it| it.forget_before(time));
            enemy.tickets.retain(|it| matters(&it.span));
            enemy.windups.retain(matters);
            enemy.attacks.retain(|it| matters(&it.span));
            enemy.wounds.retain(|&it| it >= time);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.moments >= budget::MOMENTS
    }
}
