//! Carries an enemy's state over to another loadout: a boss's next phase, or new tables.

use alloc::vec::Vec;

use super::Actor;
use crate::director::Interruption;
use crate::director::loadout::MoveName;
use crate::director::turn::{Stage, TurnCause};
use crate::tables::WeaponId;
use crate::tickets::StandingRequest;
use crate::time::Time;

/// What an enemy had with its last loadout.
pub(crate) struct PreviousLoadout {
    pub weapon: Option<WeaponId>,
    pub moves: Vec<PreviousMove>,
}

pub(crate) struct PreviousMove {
    pub name: MoveName,
    pub request: StandingRequest,
    pub cooled_at: Time,
}

impl Actor<'_> {
    pub(crate) fn previous(&self) -> PreviousLoadout {
        let requests = self.tickets.requests(self.id.index());
        let moves = self.loadout.moves.iter().zip(requests).zip(self.cooldowns.iter().chain(&[0]));
        let moves = moves.map(|((own, &request), &cooled_at)| PreviousMove {
            name: own.name(),
            request,
            cooled_at,
        });
        PreviousLoadout { weapon: self.loadout.weapon, moves: moves.collect() }
    }

    pub(crate) fn refit(&mut self, previous: &PreviousLoadout) {
        for (new, cooled_at) in self.loadout.moves.iter().zip(&mut *self.cooldowns) {
            let same_attack =
                previous.moves.iter().find(|old| old.name.attack == new.name().attack);
            *cooled_at = same_attack.map_or(0, |old| old.cooled_at);
        }
        let requests = self.loadout.moves.iter().map(|new| {
            let mut request = new.new_request();
            if let Some(same_move) = previous.moves.iter().find(|old| old.name == new.name()) {
                (request.from, request.until) = (same_move.request.from, same_move.request.until);
            }
            if let Some(same_pool) = previous.moves.iter().find(|old| old.name.pool == new.pool) {
                request.served = same_pool.request.served;
            }
            request
        });
        self.tickets.set_requests(self.id.index(), requests, self.now);

        let has_new_weapon = previous.weapon != self.loadout.weapon;
        if has_new_weapon {
            self.enemy.gun.change_weapon();
        } else if let Some(gun) = self.loadout.gun() {
            self.enemy.gun.fit(gun);
        }
        match self.enemy.turn.map(|turn| previous.moves[turn.choice as usize].name) {
            Some(current) if has_new_weapon && current.attack.is_none() => {
                self.end_turn(current, Some(Interruption::Refitted))
            }
            Some(current) => self.carry_turn(current),
            None => {}
        }
        self.observed.mark_for_review();
        self.schedule();
    }

    /// A turn goes on if the new loadout has its move in the same pool.
    fn carry_turn(&mut self, current: MoveName) {
        let Some(turn) = &mut self.enemy.turn else { return };
        let is_bursting = current.attack.is_none() && turn.stage != Stage::Finishing;
        let gun = self.loadout.gun().filter(|_| is_bursting);
        let is_over =
            gun.is_some_and(|gun| turn.fired > 0 && !turn.has_shots_left(gun.rhythm.longest_burst));
        // A slower gun must not fire sooner after the last shot than it can.
        let earliest = gun.map_or(0, |gun| self.enemy.gun.last_shot.plus(gun.rhythm.shot_interval));
        let is_early =
            turn.cause == TurnCause::Ticket && !turn.has_started() && earliest > self.now;
        match self.loadout.moves.iter().position(|own| own.name() == current) {
            Some(choice) if !is_over && !is_early => {
                (turn.choice, turn.next) = (choice as u32, turn.next.max(earliest));
            }
            _ => self.end_turn(current, Some(Interruption::Refitted)),
        }
    }
}
