//! Carries an enemy's state over to another loadout: a boss's next phase, or new tables.

use alloc::vec::Vec;

use super::Actor;
use crate::director::Interruption;
use crate::director::loadout::MoveName;
use crate::director::turn::{Stage, Warrant};
use crate::tables::WeaponId;
use crate::tickets::Claim;
use crate::time::Time;

/// What an enemy had with its last loadout.
pub(crate) struct Former {
    pub weapon: Option<WeaponId>,
    pub moves: Vec<FormerMove>,
}

pub(crate) struct FormerMove {
    pub name: MoveName,
    pub claim: Claim,
    pub cooled_at: Time,
}

impl Actor<'_> {
    pub(crate) fn former(&self) -> Former {
        let claims = self.tickets.claims(self.id.index());
        let moves = self.loadout.moves.iter().zip(claims).zip(self.cooldowns.iter().chain(&[0]));
        let moves = moves.map(|((it, &claim), &cooled_at)| FormerMove {
            name: it.name(),
            claim,
            cooled_at,
        });
        Former { weapon: self.loadout.weapon, moves: moves.collect() }
    }

    pub(crate) fn refit(&mut self, former: &Former) {
        let find =
            |is_same: &dyn Fn(MoveName) -> bool| former.moves.iter().find(|it| is_same(it.name));
        for (it, cooled_at) in self.loadout.moves.iter().zip(&mut *self.cooldowns) {
            *cooled_at = find(&|old| old.attack == it.name().attack).map_or(0, |old| old.cooled_at);
        }
        let claims = self.loadout.moves.iter().map(|it| {
            let Claim { from, until, .. } =
                find(&|old| old == it.name()).map_or(it.claim(), |old| old.claim);
            let served = find(&|old| old.pool == it.pool).map_or(0, |old| old.claim.served);
            Claim { from, until, served, ..it.claim() }
        });
        self.tickets.set_claims(self.id.index(), claims, self.now);

        let has_new_weapon = former.weapon != self.loadout.weapon;
        if has_new_weapon {
            self.enemy.gun.change_weapon();
        } else if let Some(gun) = self.loadout.gun() {
            self.enemy.gun.fit(gun);
        }
        match self.enemy.turn.map(|turn| former.moves[turn.choice as usize].name) {
            Some(made) if has_new_weapon && made.attack.is_none() => {
                self.end_turn(made, Some(Interruption::Refitted))
            }
            Some(made) => self.carry_turn(made),
            None => {}
        }
        self.observed.note_news();
        self.schedule();
    }

    /// A turn goes on if the new loadout has its move in the same pool.
    fn carry_turn(&mut self, made: MoveName) {
        let Some(turn) = &mut self.enemy.turn else { return };
        let is_bursting = made.attack.is_none() && turn.stage != Stage::Finishing;
        let gun = self.loadout.gun().filter(|_| is_bursting);
        let is_over =
            gun.is_some_and(|gun| turn.fired > 0 && !turn.has_shots_left(gun.rhythm.longest_burst));
        // A slower gun must not fire sooner after the last shot than it can.
        let earliest = gun.map_or(0, |gun| self.enemy.gun.last_shot.plus(gun.rhythm.shot_interval));
        let is_early =
            turn.warrant == Warrant::Ticket && !turn.has_started() && earliest > self.now;
        match self.loadout.moves.iter().position(|it| it.name() == made) {
            Some(choice) if !is_over && !is_early => {
                (turn.choice, turn.next) = (choice as u32, turn.next.max(earliest));
            }
            _ => self.end_turn(made, Some(Interruption::Refitted)),
        }
    }
}
