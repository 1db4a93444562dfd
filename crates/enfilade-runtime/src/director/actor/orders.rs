//! What the game can tell an enemy to do, between steps.

use core::time::Duration;

use super::Actor;
use crate::Error;
use crate::director::turn::{Stage, TurnCause};
use crate::director::{EventKind, Interruption};
use crate::tables::AttackId;
use crate::time::Time;

impl Actor<'_> {
    /// Starts this attack or, with `None`, a burst.
    pub(crate) fn order(&mut self, attack: Option<AttackId>) -> Result<(), Error> {
        let choice = self.loadout.find(attack).ok_or(Error::NoSuchMove)?;
        self.abandon_turn(Interruption::Ordered);
        self.start_turn(TurnCause::Order, choice);
        self.observed.mark_for_review();
        Ok(())
    }

    /// Says whether it is winding up.
    pub(crate) fn prolong_windup(&mut self, length: Time) -> bool {
        let Some(turn) = self.enemy.turn.as_mut().filter(|turn| turn.stage == Stage::WindingUp)
        else {
            return false;
        };
        turn.next = turn.windup_ends.max(self.now.saturating_add(length));
        self.schedule();
        true
    }

    pub(crate) fn reload(&mut self) {
        let Some(gun) = self.loadout.gun().filter(|_| self.enemy.gun.rounds_fired > 0) else {
            return;
        };
        let chosen = self.enemy.turn.map(|turn| self.loadout.move_of(&turn));
        if chosen.is_some_and(|chosen| chosen.gun.is_some() && chosen.magazine.is_none()) {
            self.abandon_turn(Interruption::Reloaded);
        }
        let length = self.enemy.gun.reload(gun, self.now);
        self.emit(EventKind::ReloadStarted(Duration::from_micros(length)));
        self.observed.mark_for_review();
    }

    pub(crate) fn refill(&mut self) {
        self.enemy.gun.refill();
        self.attacks.iter_mut().for_each(|attack| attack.gun.refill());
        if let Some(turn) = self.enemy.turn.as_mut().filter(|turn| turn.is_new_order()) {
            turn.next = self.now;
        }
        self.observed.mark_for_review();
        self.schedule();
    }
}
