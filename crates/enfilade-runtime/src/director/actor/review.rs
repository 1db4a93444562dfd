//! Turns an enemy's news into the times at which it will ask and act.

use super::Actor;
use crate::TargetId;
use crate::director::range::{Band, advise};
use crate::director::targets::scope_of;
use crate::director::turn::Turn;
use crate::director::{Advice, EventKind, Interruption};

impl Actor<'_> {
    /// Takes in its latest observation. With nothing new in that, it changes nothing.
    pub(crate) fn review(&mut self) {
        let seen = *self.observed;
        if seen.target != self.enemy.target {
            // The turn ends first, so that its last events still name the old target.
            if let Some(turn) = self.enemy.turn.as_mut().filter(|it| !it.is_new_order()) {
                let busy = seen.busy.then_some(Interruption::Busy);
                let is_committed = self.loadout.is_committed(turn);
                turn.interruption =
                    if is_committed { busy } else { Some(Interruption::TargetChanged) };
                return self.schedule();
            }
            self.switch_target(seen.target);
        }
        // Sight that ran out at this very instant is not mended by coming back at it.
        let has_lapsed =
            self.enemy.turn.is_some_and(|it| !it.is_new_order() && self.has_lapsed(&it));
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

    /// What keeps a turn from going on, besides sight.
    fn obstacle(&self, turn: &Turn, distance: f32) -> Option<Interruption> {
        let it = self.loadout.move_of(turn);
        let band = if turn.has_started() { it.reach.leeway } else { it.reach.start };
        let range = self
            .enemy
            .suppression_distance(it, self.sight, self.observed.muzzle, self.now)
            .unwrap_or(distance);
        if self.observed.busy {
            Some(Interruption::Busy)
        } else if band.contains(range) || self.loadout.is_committed(turn) {
            None
        } else {
            Some(Interruption::OutOfRange)
        }
    }

    /// Dates its requests.
    fn ask(&mut self, distance: f32) {
        let is_able = self.enemy.turn.is_none() && !self.observed.busy;
        let recognised = self.enemy.attention.recognises_at(self.sight, self.loadout);
        let Self { enemy, sight, loadout, cooldowns, observed, now, .. } = self;
        self.tickets.ask(self.id.index(), *now, |choice| {
            let it = &loadout.moves[choice];
            let range =
                enemy.suppression_distance(it, sight, observed.muzzle, *now).unwrap_or(distance);
            let until = enemy.blind_at(it, sight);
            (is_able && *now < until && it.reach.start.contains(range))
                .then(|| enemy.ready_at(choice, loadout, cooldowns).max(recognised)..until)
        });
    }

    /// The distances round this one at which a review would find the same.
    fn quiet_band(&self, distance: f32) -> Band {
        let is_suppressing = self.enemy.attention.suppressed_point(self.sight, self.now).is_some();
        if !distance.is_finite() || is_suppressing {
            return Band::EMPTY;
        }
        let mut quiet = Band::ALL;
        let mut heed = |band: Band| quiet = quiet.clear_of(band, distance);
        self.loadout.moves.iter().for_each(|it| heed(it.reach.start));
        if let Some(turn) = &self.enemy.turn {
            heed(self.loadout.move_of(turn).reach.leeway);
        }
        if self.enemy.advice != Advice::Hold {
            self.loadout.wanted_reaches().for_each(|it| heed(it.settled));
        }
        quiet
    }
}
