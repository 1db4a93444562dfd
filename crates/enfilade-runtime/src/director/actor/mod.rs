//! The rules of one enemy. An [`Actor`] borrows that enemy's state and the parts that it shares,
//! for one instant.

mod refit;
mod review;
mod turn;

use core::time::Duration;

pub(super) use refit::{Former, FormerMove};

use super::enemies::Observed;
use super::enemy::Enemy;
use super::loadout::Loadout;
use super::outbox::Outbox;
use super::targets::Targets;
use super::{Event, EventKind};
use crate::schedule::{Due, Phase, Schedule};
use crate::sight::Sight;
use crate::tickets::Ledger;
use crate::time::Time;
use crate::{EnemyId, Random};

pub(super) struct Actor<'a> {
    pub id: EnemyId,
    pub now: Time,
    pub seed: u64,
    pub loadout: &'a Loadout,
    pub enemy: &'a mut Enemy,
    pub sight: &'a mut Sight,
    pub observed: &'a mut Observed,
    pub cooldowns: &'a mut [Time],
    pub turns: &'a mut Schedule,
    pub targets: &'a Targets,
    pub tickets: &'a mut Ledger,
    pub outbox: &'a mut Outbox,
}

impl Actor<'_> {
    /// Does something else, having been denied a ticket.
    pub(super) fn fall_back(&mut self) {
        if let Some(task) = self.loadout.draw_fallback_task(&mut self.random()) {
            self.emit(EventKind::Fallback(task.clone()));
        }
    }

    #[inline]
    fn emit(&mut self, kind: EventKind) {
        let time = Duration::from_micros(self.now);
        self.outbox.push(Event { time, enemy: self.id, target: self.enemy.target, kind });
    }

    fn random(&mut self) -> Random {
        self.enemy.random(self.id, self.seed)
    }

    #[inline]
    fn schedule(&mut self) {
        let time = self.enemy.acts_at(self.sight, self.now);
        self.turns.set(Due::new(time, Phase::Action, self.id.serial(), self.id.index()));
    }
}
