//! The running fight: one life after another, on whatever stage is current.

use std::sync::Arc;

use enfilade_sim::{Controls, Fight};
use enfilade_tools::trace;
use serde_json::{Value, json};

use super::input::{PlayerInput, in_his_sights};
use super::life::Life;
use super::message::message;
use super::stage::Stage;
use super::state;
use crate::drawing::replay::Replay;

/// The seconds of the past that a frame carries: as long as the page shows a hit.
const MEMORY: f64 = 1.0;

/// A fight, and what is known of its present life.
pub struct LiveFight {
    stage: Arc<Stage>,
    /// The simulator's number for it. An encounter's first is the one that `sim --trace` writes.
    run: u32,
    fight: Fight,
    replay: Replay,
    life: Life,
    /// The file of the life, once it has ended.
    recording: Option<Vec<u8>>,
}

impl LiveFight {
    /// The simulated player starts, so that a person can watch before he takes over.
    pub fn new(stage: Arc<Stage>) -> Self {
        Self::start(stage, 0, 0, true)
    }

    fn start(stage: Arc<Stage>, run: u32, number: u32, is_simulated: bool) -> Self {
        let mut fight = Fight::new(stage.simulation(is_simulated), run);
        fight.start_recording();
        let (replay, life) = (Replay::new(&fight), Life::new(number, is_simulated, &fight));
        Self { stage, run, fight, replay, life, recording: None }
    }

    /// The file of a recording of the present life, up to now or to its end, and a name for it.
    pub fn recording(&self) -> (String, Vec<u8>) {
        let bytes = self.recording.clone().unwrap_or_else(|| self.fight.recording());
        (format!("life-{}.enr", u64::from(self.life.number) + 1), bytes)
    }

    /// Starts the next life.
    pub fn restart(&mut self, is_simulated: bool) {
        self.start_run(self.run.wrapping_add(1), is_simulated);
    }

    fn start_run(&mut self, run: u32, is_simulated: bool) {
        *self =
            Self::start(self.stage.clone(), run, self.life.number.wrapping_add(1), is_simulated);
    }

    /// Takes up a stage: in mid-fight where only numbers have changed, and otherwise in a new life.
    pub fn follow(&mut self, stage: &Arc<Stage>) {
        if Arc::ptr_eq(&self.stage, stage) {
            return;
        }
        let old = std::mem::replace(&mut self.stage, stage.clone());
        let is_simulated = self.life.is_simulated;
        if old.encounter.name != stage.encounter.name
            || !self.fight.retune(stage.simulation(is_simulated))
        {
            self.start_run(0, is_simulated);
        }
    }

    /// Plays so many frames, and gives the message that draws the last.
    pub fn step(&mut self, frames: u8, input: PlayerInput) -> String {
        let mut events: Vec<Value> = Vec::new();
        for _ in 0..frames {
            let controls = match self.fight.died_at() {
                _ if self.life.is_simulated => None,
                None => Some(input.controls(&self.fight)),
                Some(_) => {
                    Some(Controls { facing: self.fight.controls().facing, ..Controls::IDLE })
                }
            };
            self.fight.step(controls);
            self.replay.record(&self.fight);
            self.life.record(&self.fight);
            if self.life.ending.is_some() && self.recording.is_none() {
                self.recording = Some(self.fight.recording());
            }
            let tables = self.fight.director().tables();
            let lines =
                self.fight.moments().iter().filter_map(|moment| trace::line(moment, tables));
            events.extend(lines.map(|line| json!(line)));
        }
        self.replay.forget_before(self.fight.now().as_secs_f64() - MEMORY);
        self.frame(&events, input)
    }

    fn frame(&self, events: &[Value], input: PlayerInput) -> String {
        let Self { fight, replay, life, .. } = self;
        let (Controls { facing, victim, in_cover, .. }, player) =
            (fight.controls(), fight.player());
        let can_fire = !in_cover && player.damage_per_second > 0.0 && fight.died_at().is_none();
        let wants_to = if life.is_simulated { victim.is_some() } else { input.fires() };
        let states = fight
            .enemies()
            .iter()
            .map(|fighter| fight.director().status(fighter.id).ok().map(state::words));
        let frame = json!({
            "life": life,
            "replay": replay,
            "player": { "radius": player.radius, "health": player.health },
            "facing": facing,
            "in_sights": victim.or_else(|| in_his_sights(fight, facing)),
            "fires": can_fire && wants_to,
            "states": Vec::from_iter(states),
            "events": events,
        });
        message("frame", &frame)
    }
}
