//! The rules of one enemy. An [`Actor`] borrows that enemy's state and the parts that it shares,
//! for one instant.

mod attack;
mod burst;
mod fallback;
mod orders;
mod refit;
mod review;
mod turn;

use core::time::Duration;

pub(super) use refit::{PreviousLoadout, PreviousMove};

use super::enemies::Observed;
use super::enemy::{AttackState, Enemy};
use super::fuses::Fuses;
use super::loadout::{Loadout, Move};
use super::mercy::Mercy;
use super::outbox::Outbox;
use super::targets::Targets;
use super::{Event, EventKind, Interruption};
use crate::gun::GunState;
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
    pub attacks: &'a mut [AttackState],
    pub turns: &'a mut Schedule,
    pub targets: &'a Targets,
    pub mercies: &'a [Mercy],
    pub tickets: &'a mut Ledger,
    pub fuses: &'a mut Fuses,
    pub outbox: &'a mut Outbox,
}

impl Actor<'_> {
    #[inline]
    pub(super) fn emit(&mut self, kind: EventKind) {
        self.emit_ending(kind, None);
    }

    #[inline]
    fn emit_ending(&mut self, kind: EventKind, cut_short: Option<Interruption>) {
        let time = Duration::from_micros(self.now);
        let Enemy { target, user_data, .. } = *self.enemy;
        self.outbox.push(Event { time, enemy: self.id, user_data, target, kind, cut_short });
    }

    /// As [`Enemy::gun_of`].
    #[inline]
    fn gun_of(&mut self, chosen: &Move) -> &mut GunState {
        chosen.magazine.map_or(&mut self.enemy.gun, |attack| &mut self.attacks[attack].gun)
    }

    fn random(&mut self) -> Random {
        self.enemy.random(self.id, self.seed)
    }

    #[inline]
    fn schedule(&mut self) {
        let time = self.enemy.acts_at(self.loadout, self.sight, self.now);
        self.turns.set(Due::new(time, Phase::Action, self.id.serial(), self.id.index()));
    }
}
