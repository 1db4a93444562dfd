//! An attack: its start, then its landing, its throw or its shots, and its cooldown.

use core::time::Duration;

use glam::Vec3;

use super::Actor;
use crate::director::EventKind;
use crate::director::fuses::Fuse;
use crate::director::loadout::{Move, TunedAttack};
use crate::director::turn::{Stage, Turn};
use crate::tables::AttackId;
use crate::time::Time;

/// An attack that takes no time and has no cooldown would otherwise repeat for ever in one instant.
const SHORTEST_CYCLE: Time = 1000;

impl Actor<'_> {
    /// Gives the next stage, and when that ends.
    pub(super) fn advance_attack(
        &mut self,
        chosen: &Move,
        tuned: &TunedAttack,
        turn: &mut Turn,
    ) -> (Stage, Time) {
        if !turn.has_started() {
            turn.point = self.target_place();
            (turn.opened_at, turn.windup_ends) = (self.now, self.now.saturating_add(tuned.windup));
            self.emit(EventKind::AttackStarted(tuned.id));
            return (Stage::WindingUp, turn.windup_ends);
        }
        if turn.fired == 0 {
            // Whatever delayed the end of its windup delays the rest.
            turn.opened_at =
                turn.opened_at.saturating_add(self.now.saturating_sub(turn.windup_ends));
        }
        let next_shot = match &chosen.gun {
            Some(gun) => self.shoot(chosen, gun, turn),
            None => {
                self.let_go(tuned, turn);
                None
            }
        };
        let end = (Stage::Finishing, turn.opened_at.saturating_add(tuned.duration));
        next_shot.map_or(end, |time| (Stage::Firing, time))
    }

    /// Lands it, or lights its fuse.
    fn let_go(&mut self, tuned: &TunedAttack, turn: &mut Turn) {
        let TunedAttack { id: attack, damage, blast_radius, fuse, .. } = *tuned;
        if fuse == 0 {
            let point = turn.point.into();
            return self.emit(EventKind::AttackLanded { attack, damage, point, blast_radius });
        }
        turn.point = self.target_place();
        let (point, thrower, target) = (turn.point, self.id, self.enemy.target);
        let lands_at = self.now.saturating_add(fuse);
        self.fuses.light(attack, Fuse { lands_at, thrower, target, point, damage, blast_radius });
        let fuse = Duration::from_micros(fuse);
        self.emit(EventKind::AttackThrown { attack, point: point.into(), fuse });
    }

    /// Where its target is, or was last seen.
    fn target_place(&self) -> Vec3 {
        let in_view = self.enemy.target.filter(|_| self.sight.is_in_view());
        let place = in_view.map(|id| self.targets.position(id)).or(self.enemy.attention.last_seen);
        place.unwrap_or_default()
    }

    pub(super) fn cool_down(&mut self, attack: AttackId, turn: &Turn) {
        for (own, state) in self.loadout.moves.iter().zip(&mut *self.attacks) {
            if let Some(tuned) = own.attack.as_ref().filter(|tuned| tuned.id == attack) {
                let earliest = turn.opened_at.saturating_add(SHORTEST_CYCLE);
                state.cooled_at = self.now.saturating_add(tuned.cooldown).max(earliest);
            }
        }
    }
}
