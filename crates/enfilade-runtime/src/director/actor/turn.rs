//! An enemy's turn, from the grant of its ticket to the release: a burst or an attack.

use core::time::Duration;

use super::Actor;
use crate::Gun;
use crate::director::enemy::{Stage, Turn};
use crate::director::loadout::{Action, MoveName, Strike};
use crate::director::{EventKind, Shot};
use crate::tickets::Grant;
use crate::time::{NEVER, Time};

/// An attack that takes no time and has no cooldown would otherwise repeat for ever in one instant.
const SHORTEST_CYCLE: Time = 1000;

impl Actor<'_> {
    pub(crate) fn start_turn(&mut self, Grant { choice, waited, .. }: Grant) {
        self.enemy.turn = Some(Turn {
            stage: Stage::Granted,
            next: NEVER,
            opened_at: self.now,
            choice: choice as u32,
            fired: 0,
            is_cut: false,
        });
        let (it, waited) = (&self.loadout.moves[choice], Duration::from_micros(waited));
        self.emit(EventKind::TicketGranted { pool: it.pool, tickets: it.cost, waited });
        self.schedule();
    }

    /// Does what its turn has due.
    pub(crate) fn act(&mut self) {
        let Some(mut turn) = self.enemy.turn else { return self.schedule() };
        if turn.is_cut || !self.sight.holds(self.now) || turn.stage == Stage::Finishing {
            self.abandon_turn();
            return self.review();
        }
        if turn.stage == Stage::Granted {
            turn.opened_at = self.now;
        }
        (turn.stage, turn.next) = match &self.loadout.moves[turn.choice as usize].action {
            Action::Gun(gun) => self.advance_burst(gun, &mut turn),
            Action::Attack(strike) => self.advance_attack(strike, &turn),
        };
        self.enemy.turn = Some(turn);
        self.schedule();
    }

    fn advance_attack(&mut self, strike: &Strike, turn: &Turn) -> (Stage, Time) {
        if turn.stage == Stage::Granted {
            self.emit(EventKind::AttackStarted(strike.id));
            (Stage::Attacking, self.now.saturating_add(strike.windup))
        } else {
            self.emit(EventKind::AttackLanded { attack: strike.id, damage: strike.damage });
            (Stage::Finishing, turn.opened_at.saturating_add(strike.duration))
        }
    }

    fn advance_burst(&mut self, gun: &Gun, turn: &mut Turn) -> (Stage, Time) {
        if turn.fired == 0 {
            self.enemy.gun.start_burst(gun, self.now);
        }
        self.fire(gun, turn.fired.into());
        turn.fired = turn.fired.saturating_add(1);
        let reload = self.enemy.gun.fire(gun, self.now);
        if let Some(length) = reload {
            self.emit(EventKind::ReloadStarted(Duration::from_micros(length)));
        }
        if reload.is_none() && u32::from(turn.fired) < gun.bullets {
            (Stage::Attacking, self.now.saturating_add(gun.shot_interval))
        } else {
            // A burst of one shot would otherwise hold its ticket for no time at all.
            (Stage::Finishing, turn.opened_at.saturating_add(gun.shot_interval))
        }
    }

    fn fire(&mut self, gun: &Gun, bullet: u32) {
        let (origin, scale) = (self.observed.muzzle.to_array(), self.observed.spread_scale);
        let aim = self.aim_point(gun).unwrap_or(origin);
        let spread = gun.spread(self.enemy.gun.recoil, if scale.is_nan() { 1.0 } else { scale });
        let (cone, mut random) = (spread.aim(origin, aim), self.random());
        let (speed, damage) = (gun.speed(), gun.weapon.damage);
        for pellet in 0..gun.weapon.pellets {
            let direction = cone.draw(&mut random);
            self.emit(EventKind::Shot(Shot {
                origin,
                aim,
                direction,
                speed,
                damage,
                bullet,
                pellet,
            }));
        }
    }

    /// It does not track its target through a wall.
    fn aim_point(&self, gun: &Gun) -> Option<[f32; 3]> {
        if !self.sight.is_in_view() {
            return Some(self.enemy.last_seen.into());
        }
        let history = &self.targets.states[self.enemy.target?.index()].history;
        gun.aim_point(history, Duration::from_micros(self.now), self.observed.muzzle)
    }

    /// Ends its turn, if it has one.
    pub(crate) fn abandon_turn(&mut self) {
        if let Some(turn) = self.enemy.turn {
            self.end_turn(self.loadout.moves[turn.choice as usize].name());
        }
    }

    /// Gives back the ticket of a move, which its loadout may no longer have.
    pub(super) fn end_turn(&mut self, made: MoveName) {
        let Some(turn) = self.enemy.turn.take() else { return };
        if let Some(attack) = made.attack.filter(|_| turn.stage != Stage::Granted) {
            for (it, cooled_at) in self.loadout.moves.iter().zip(&mut *self.cooldowns) {
                if let Action::Attack(strike) = &it.action
                    && strike.id == attack
                {
                    let earliest = turn.opened_at.saturating_add(SHORTEST_CYCLE);
                    *cooled_at = self.now.saturating_add(strike.cooldown).max(earliest);
                }
            }
            self.emit(EventKind::AttackEnded(attack));
        }
        self.emit(EventKind::TicketReleased(made.pool));
        self.tickets.release(self.id.index(), self.now, self.sight.clock(self.now));
        self.observed.note_news();
        self.schedule();
    }
}
