//! Carries an enemy's state over to another loadout: a boss's next phase, or new tables.

use alloc::vec::Vec;

use super::Actor;
use crate::director::Interruption;
use crate::director::enemy::AttackState;
use crate::director::loadout::MoveName;
use crate::director::turn::{Stage, TurnCause};
use crate::tables::WeaponId;
use crate::tickets::StandingRequest;

/// What an enemy had with its last loadout.
pub(crate) struct PreviousLoadout {
    /// That of its own gun.
    pub weapon: Option<WeaponId>,
    pub moves: Vec<PreviousMove>,
}

pub(crate) struct PreviousMove {
    pub name: MoveName,
    pub request: StandingRequest,
    /// That of an attack.
    pub weapon: Option<WeaponId>,
    pub state: AttackState,
}

impl Actor<'_> {
    pub(crate) fn previous(&self) -> PreviousLoadout {
        let requests = self.tickets.requests(self.id.index());
        let moves = self.loadout.moves.iter().zip(requests).enumerate();
        let moves = moves.map(|(at, (own, &request))| PreviousMove {
            name: own.name(),
            request,
            weapon: own.weapon.filter(|_| !own.is_gun()),
            state: self.attacks.get(at).copied().unwrap_or_default(),
        });
        PreviousLoadout { weapon: self.loadout.weapon(), moves: moves.collect() }
    }

    pub(crate) fn refit(&mut self, previous: &PreviousLoadout) {
        self.carry_attacks(previous);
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

        if previous.weapon != self.loadout.weapon() {
            self.enemy.gun.change_weapon();
        } else if let Some(gun) = self.loadout.gun() {
            self.enemy.gun.fit(gun);
        }
        if let Some(old) = self.enemy.turn.map(|turn| &previous.moves[turn.choice as usize]) {
            let weapon = if old.name.attack.is_some() { old.weapon } else { previous.weapon };
            if !self.carry_turn(old.name, weapon) {
                self.end_turn(old.name, Some(Interruption::Refitted));
            }
        }
        self.observed.mark_for_review();
        self.schedule();
    }

    /// A cooldown follows its attack, and a magazine its weapon.
    fn carry_attacks(&mut self, previous: &PreviousLoadout) {
        for (at, (new, state)) in self.loadout.moves.iter().zip(&mut *self.attacks).enumerate() {
            let same_attack =
                previous.moves.iter().find(|old| old.name.attack == new.name().attack);
            state.cooled_at = same_attack.map_or(0, |old| old.state.cooled_at);
            if let Some(gun) = new.gun.as_ref().filter(|_| new.magazine == Some(at))
                && let Some(same_weapon) =
                    previous.moves.iter().find(|old| old.weapon == new.weapon)
            {
                state.gun = same_weapon.state.gun;
                state.gun.fit(gun);
            }
        }
    }

    /// A turn goes on if the new loadout has its move, in the same pool and with the same weapon.
    fn carry_turn(&mut self, current: MoveName, weapon: Option<WeaponId>) -> bool {
        let mut moves = self.loadout.moves.iter().enumerate();
        let same = moves.find(|(_, own)| own.name() == current && own.weapon == weapon);
        let (Some((choice, chosen)), Some(mut turn)) = (same, self.enemy.turn) else {
            return false;
        };
        if let Some(gun) = chosen.gun.as_ref().filter(|_| turn.stage != Stage::Finishing) {
            // A slower gun must not fire sooner after the last shot than it can.
            let earliest = self.gun_of(chosen).last_shot.plus(gun.rhythm.shot_interval);
            let is_over = turn.fired > 0 && !turn.has_shots_left(gun.rhythm.longest_burst);
            let is_early =
                turn.cause == TurnCause::Ticket && !turn.has_started() && earliest > self.now;
            if is_over || is_early {
                return false;
            }
            turn.next = turn.next.max(earliest);
        }
        turn.choice = choice as u32;
        self.enemy.turn = Some(turn);
        true
    }
}
