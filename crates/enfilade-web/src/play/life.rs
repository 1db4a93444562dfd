//! How one life went, in the terms of the simulator's figures.

use std::time::Duration;

use enfilade_runtime::EventKind;
use enfilade_sim::{Fight, Happening, Moment};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Life {
    /// It counts up with each, so that the page can tell one from the next.
    pub number: u32,
    pub is_simulated: bool,
    pub ending: Option<Ending>,
    seconds: f64,
    /// Those that were meant to hit.
    pellets: u32,
    hits: u32,
    peak_damage: f64,
    /// What each enemy dealt.
    damage: Vec<f64>,
    /// The enemy that hurt the player last: the killer, if the player has died.
    last_attacker: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Died,
    Cleared,
    /// The simulated player's run is over. A person plays on for as long as he likes.
    Outlived,
}

impl Life {
    pub(crate) fn new(number: u32, is_simulated: bool, fight: &Fight) -> Self {
        let (damage, ending) = (vec![0.0; fight.enemies().len()], None);
        Self {
            number,
            is_simulated,
            ending,
            seconds: 0.0,
            pellets: 0,
            hits: 0,
            peak_damage: 0.0,
            damage,
            last_attacker: None,
        }
    }

    /// Adds the fight's last frame, unless the life is over.
    pub(crate) fn record(&mut self, fight: &Fight) {
        if self.ending.is_some() {
            return;
        }
        let is_in_his_life = |it: &&Moment| fight.died_at().is_none_or(|death| it.time <= death);
        let mut last_wound = Duration::ZERO;
        for moment in fight.moments().iter().filter(is_in_his_life) {
            let is_aimed = matches!(moment.what, Happening::Event(EventKind::Shot(it)) if !it.miss);
            self.pellets += u32::from(is_aimed);
            self.hits += u32::from(matches!(moment.what, Happening::Hit { .. }));
            if let Happening::Hit { damage, .. }
            | Happening::Event(EventKind::AttackLanded { damage, .. }) = moment.what
                && moment.reached_him
            {
                self.damage[moment.enemy] += f64::from(damage);
                if damage > 0.0 && moment.time >= last_wound {
                    (last_wound, self.last_attacker) = (moment.time, Some(moment.enemy));
                }
            }
        }
        let end = fight.died_at().or(fight.cleared_at()).unwrap_or(fight.now());
        self.seconds = end.as_micros() as f64 / 1e6;
        self.peak_damage = fight.peak_damage();
        self.ending = if fight.died_at().is_some() {
            Some(Ending::Died)
        } else if fight.is_decided() {
            Some(Ending::Cleared)
        } else {
            (self.is_simulated && fight.is_out_of_time()).then_some(Ending::Outlived)
        };
    }
}
