//! How a turn starts, goes from stage to stage, and ends.

use core::time::Duration;

use super::Actor;
use crate::director::loadout::MoveName;
use crate::director::turn::{Stage, Turn, TurnCause};
use crate::director::{EventKind, Interruption};
use crate::tickets::Grant;

impl Actor<'_> {
    pub(crate) fn take_ticket(&mut self, Grant { choice, waited, .. }: Grant) {
        let (chosen, waited) = (&self.loadout.moves[choice], Duration::from_micros(waited));
        self.emit(EventKind::TicketGranted { pool: chosen.pool, tickets: chosen.cost, waited });
        self.start_turn(TurnCause::Ticket, choice);
    }

    pub(super) fn start_turn(&mut self, cause: TurnCause, choice: usize) {
        self.tickets.withdraw(self.id.index(), self.now);
        self.enemy.turn = Some(Turn::new(cause, choice, self.now));
        self.enemy.was_firing_to_miss = cause == TurnCause::Fallback;
        self.schedule();
    }

    pub(super) fn has_lapsed(&self, turn: &Turn) -> bool {
        self.enemy.turn_lapses_at(turn, self.loadout, self.sight) <= self.now
    }

    /// Takes its turn to the next stage, or ends it.
    pub(crate) fn act(&mut self) {
        let Some(mut turn) = self.enemy.turn else { return self.schedule() };
        let chosen = self.loadout.move_of(&turn);
        let has_expired = self.enemy.turn_expires_at(&turn, chosen) <= self.now;
        let cut = (turn.interruption)
            .or(self.has_lapsed(&turn).then_some(Interruption::LostSight))
            .or(has_expired.then_some(Interruption::HeldTooLong));
        if cut.is_some() || turn.stage == Stage::Finishing {
            self.end_turn(chosen.name(), cut);
            return self.review();
        }
        turn.note_delay(self.now);
        (turn.stage, turn.next) = match (&chosen.attack, &chosen.gun) {
            // An order may come during a reload, or too soon after a shot. It then waits.
            (_, Some(gun))
                if turn.is_new_order() && self.now < self.gun_of(chosen).able_at(gun) =>
            {
                (Stage::Granted, self.gun_of(chosen).able_at(gun))
            }
            (Some(tuned), _) => self.advance_attack(chosen, tuned, &mut turn),
            (None, Some(gun)) => self.advance_burst(chosen, gun, &mut turn),
            (None, None) => (Stage::Finishing, self.now),
        };
        self.enemy.turn = Some(turn);
        self.schedule();
    }

    /// A first shot that the game held back waits for the stagger again. Otherwise the holders that
    /// it lets go together would all fire at once.
    pub(super) fn stagger_held_shot(&mut self) {
        if let Some(mut turn) = self.enemy.turn
            && self.enemy.is_held(&turn, self.loadout.move_of(&turn))
            && (turn.cause, turn.fired) == (TurnCause::Ticket, 0)
            && turn.next < self.now
        {
            let opening = self.tickets.reopen(self.id.index(), self.now);
            turn.note_delay(opening);
            self.enemy.turn = Some(Turn { stage: Stage::Firing, next: opening, ..turn });
        }
    }

    /// Ends its turn, if it has one.
    pub(crate) fn abandon_turn(&mut self, why: Interruption) {
        if let Some(turn) = &self.enemy.turn {
            self.end_turn(self.loadout.move_of(turn).name(), Some(why));
        }
    }

    /// Ends its turn. The move is given by name, since after a refit the loadout may lack it.
    pub(super) fn end_turn(&mut self, ended: MoveName, why: Option<Interruption>) {
        let Some(turn) = self.enemy.turn.take() else { return };
        let gun =
            self.loadout.find(ended.attack).and_then(|at| self.loadout.moves[at].gun.as_ref());
        let cut_short = match gun {
            _ if turn.stage != Stage::Finishing => why,
            Some(gun) if turn.fired > 0 && turn.has_shots_left(gun.rhythm.longest_burst) => {
                Some(Interruption::EmptyMagazine)
            }
            Some(_) if ended.attack.is_none() => None,
            _ => why.filter(|_| self.now < turn.next),
        };
        let has_ticket = turn.cause == TurnCause::Ticket;
        match ended.attack {
            Some(attack) if turn.has_started() => {
                self.cool_down(attack, &turn);
                self.emit_ending(EventKind::AttackEnded(attack), cut_short);
            }
            Some(attack) if !has_ticket => {
                self.emit_ending(EventKind::AttackEnded(attack), cut_short)
            }
            None if !has_ticket => self.emit_ending(EventKind::BurstEnded, cut_short),
            Some(_) | None => {}
        }
        if has_ticket {
            self.emit_ending(EventKind::TicketReleased(ended.pool), cut_short);
            self.tickets.release(self.id.index(), self.now, self.sight.clock(self.now));
        }
        self.observed.mark_for_review();
        self.schedule();
    }
}
