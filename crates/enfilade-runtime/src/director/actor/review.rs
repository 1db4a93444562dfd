//! Works out from an enemy's latest observation when it will ask for a ticket, and when it will act.

use super::Actor;
use crate::TargetId;
use crate::director::loadout::Move;
use crate::director::range::{Band, advise};
use crate::director::targets::scope_of;
use crate::director::turn::Turn;
use crate::director::{Advice, EventKind, Interruption};

impl Actor<'_> {
    /// Takes in its latest observation. Doing so again with the same one changes nothing.
    pub(crate) fn review(&mut self) {
        let seen = *self.observed;
        if !seen.hold_fire {
            self.stagger_held_shot();
        }
        self.enemy.holds_fire = seen.hold_fire;
        if seen.target != self.enemy.target {
            // The turn ends first, so that its last events still name the old target.
            if let Some(turn) = self.enemy.turn.as_mut().filter(|turn| !turn.is_new_order()) {
                let busy = seen.busy.then_some(Interruption::Busy);
                let is_committed = self.loadout.is_committed(turn);
                turn.interruption =
                    if is_committed { busy } else { Some(Interruption::TargetChanged) };
                return self.schedule();
            }
            self.switch_target(seen.target);
        }
        // Checked before it looks again: if the grace ends in the same instant as the target
        // reappears, the turn still ends.
        let has_lapsed =
            self.enemy.turn.is_some_and(|turn| !turn.is_new_order() && self.has_lapsed(&turn));
        self.look();

        let distance = seen.distance_squared(&self.targets.positions);
        if let Some(turn) = self.enemy.turn {
            let lapse = has_lapsed.then_some(Interruption::LostSight);
            self.enemy.turn =
                Some(Turn { interruption: lapse.or(self.obstacle(&turn, distance)), ..turn });
        }
        let (last, reaches) = (self.enemy.advice, self.loadout.wanted_reaches());
        let advice = seen.target.map_or(Advice::Hold, |_| advise(reaches, distance, last));
        if advice != last {
            self.enemy.advice = advice;
            self.emit(EventKind::Advice(advice));
        }
        self.observed.quiet = self.quiet_band(distance);
        if self.loadout.settles {
            self.settle(distance);
        }
        self.ask(distance);
        self.schedule();
    }

    pub(crate) fn switch_target(&mut self, target: Option<TargetId>) {
        if self.enemy.target.is_some() {
            self.tickets.withdraw(self.id.index(), self.now);
        }
        self.tickets.set_scope(self.id.index(), scope_of(target));
        self.enemy.attention.turn_away(self.sight, self.loadout, self.now);
        self.enemy.target = target;
    }

    fn look(&mut self) {
        let Some(target) = self.observed.target else { return };
        if self.observed.sees_target {
            self.enemy.attention.see(self.sight, self.now);
        } else {
            let place = self.targets.states[target.index()].last_position;
            self.enemy.attention.lose(self.sight, self.loadout, place, self.now);
        }
    }

    /// The squared distance that a move goes by: to its target, or to the point that it suppresses.
    #[inline]
    fn range(&self, chosen: &Move, distance: f32) -> f32 {
        let muzzle = self.observed.muzzle;
        self.enemy.suppression_distance(chosen, self.sight, muzzle, self.now).unwrap_or(distance)
    }

    /// Its aim settles only while it could fire one of its guns. Waiting for its turn counts.
    fn settle(&mut self, distance: f32) {
        let mut guns = self.loadout.moves.iter().filter(|own| own.gun.is_some() && own.is_wanted);
        let is_firing = |turn: &Turn| self.loadout.move_of(turn).gun.is_some();
        let is_able = !(self.observed.busy || self.observed.hold_fire)
            && (self.enemy.turn.as_ref().is_some_and(is_firing)
                || guns.any(|own| own.reach.start.contains(self.range(own, distance))));
        let recognised = self.enemy.attention.recognises_at(self.sight, self.loadout);
        self.enemy.attention.set_able(is_able, recognised, self.now);
    }

    /// What keeps a turn from going on, besides sight.
    fn obstacle(&self, turn: &Turn, distance: f32) -> Option<Interruption> {
        let chosen = self.loadout.move_of(turn);
        let band = if turn.has_started() { chosen.reach.leeway } else { chosen.reach.start };
        if self.observed.busy {
            Some(Interruption::Busy)
        } else if band.contains(self.range(chosen, distance)) || self.loadout.is_committed(turn) {
            None
        } else {
            Some(Interruption::OutOfRange)
        }
    }

    /// Tells the ledger from when and until when it wants a ticket for each move.
    fn ask(&mut self, distance: f32) {
        let is_able = self.enemy.turn.is_none() && !self.observed.busy;
        let recognised = self.enemy.attention.recognises_at(self.sight, self.loadout);
        let Self { enemy, sight, loadout, attacks, observed, now, .. } = self;
        self.tickets.ask(self.id.index(), *now, |choice| {
            let chosen = &loadout.moves[choice];
            let range = enemy
                .suppression_distance(chosen, sight, observed.muzzle, *now)
                .unwrap_or(distance);
            let until = enemy.blind_at(chosen, sight);
            let is_held = observed.hold_fire && chosen.gun.is_some();
            (is_able && !is_held && *now < until && chosen.reach.start.contains(range))
                .then(|| enemy.ready_at(choice, loadout, attacks).max(recognised)..until)
        });
    }

    /// The distances round this one at which another review would change nothing.
    fn quiet_band(&self, distance: f32) -> Band {
        let is_suppressing = self.enemy.attention.suppressed_point(self.sight, self.now).is_some();
        if !distance.is_finite() || is_suppressing {
            return Band::EMPTY;
        }
        let mut quiet = Band::ALL;
        for own in &self.loadout.moves {
            quiet = quiet.clear_of(own.reach.start, distance);
        }
        if let Some(turn) = &self.enemy.turn {
            quiet = quiet.clear_of(self.loadout.move_of(turn).reach.leeway, distance);
        }
        if self.enemy.advice != Advice::Hold {
            for reach in self.loadout.wanted_reaches() {
                quiet = quiet.clear_of(reach.stop, distance);
            }
        }
        quiet
    }
}
