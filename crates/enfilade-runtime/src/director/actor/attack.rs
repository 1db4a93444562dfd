//! An attack: its start, its landing and its cooldown.

use super::Actor;
use crate::director::EventKind;
use crate::director::loadout::{Action, TunedAttack};
use crate::director::turn::{Stage, Turn};
use crate::tables::AttackId;
use crate::time::Time;

/// An attack that takes no time and has no cooldown would otherwise repeat for ever in one instant.
const SHORTEST_CYCLE: Time = 1000;

impl Actor<'_> {
    /// Gives the next stage, and when that ends.
    pub(super) fn advance_attack(&mut self, tuned: &TunedAttack, turn: &mut Turn) -> (Stage, Time) {
        let TunedAttack { id, damage, blast_radius, .. } = *tuned;
        if turn.has_started() {
            let point = turn.point.into();
            self.emit(EventKind::AttackLanded { attack: id, damage, point, blast_radius });
            let prolonged = self.now.saturating_sub(turn.windup_ends);
            (
                Stage::Finishing,
                turn.opened_at.saturating_add(tuned.duration).saturating_add(prolonged),
            )
        } else {
            let in_view = self.enemy.target.filter(|_| self.sight.is_in_view());
            let point =
                in_view.map(|id| self.targets.position(id)).or(self.enemy.attention.last_seen);
            turn.point = point.unwrap_or_default();
            (turn.opened_at, turn.windup_ends) = (self.now, self.now.saturating_add(tuned.windup));
            self.emit(EventKind::AttackStarted(id));
            (Stage::WindingUp, turn.windup_ends)
        }
    }

    pub(super) fn cool_down(&mut self, attack: AttackId, turn: &Turn) {
        for (own, cooled_at) in self.loadout.moves.iter().zip(&mut *self.cooldowns) {
            if let Action::Attack(tuned) = &own.action
                && tuned.id == attack
            {
                let earliest = turn.opened_at.saturating_add(SHORTEST_CYCLE);
                *cooled_at = self.now.saturating_add(tuned.cooldown).max(earliest);
            }
        }
    }
}
