//! Turns an enemy's news into the times at which it will ask and act.

use super::Actor;
use crate::TargetId;
use crate::director::enemy::Stage;
use crate::director::range::{Band, advise};
use crate::director::targets::row_of;
use crate::director::{Advice, EventKind};

impl Actor<'_> {
    /// Takes in its latest observation. With nothing new in that, it changes nothing.
    pub(crate) fn review(&mut self) {
        let (now, seen) = (self.now, *self.observed);
        if seen.target != self.enemy.target {
            // The turn ends first, so that its last events still name the old target.
            if let Some(turn) = &mut self.enemy.turn {
                turn.is_cut = true;
                return self.schedule();
            }
            self.switch_target(seen.target);
        }
        let was_broken = !self.sight.holds(now);
        if let Some(target) = seen.target.filter(|_| self.sight.is_in_view() && !seen.sees_target) {
            self.enemy.last_seen = self.targets.states[target.index()].last_position;
        }
        self.sight.update(seen.sees_target && seen.target.is_some(), now, self.loadout.grace);

        let distance = seen.distance_squared(self.targets);
        if let Some(turn) = &mut self.enemy.turn {
            let reach = &self.loadout.moves[turn.choice as usize].reach;
            let band = if turn.stage == Stage::Granted { reach.start } else { reach.leeway };
            turn.is_cut = was_broken || seen.busy || !band.contains(distance);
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

    /// Sight of the old target is no sight of the new one, whatever the grace.
    pub(crate) fn switch_target(&mut self, target: Option<TargetId>) {
        if self.enemy.target.is_some() {
            self.tickets.withdraw(self.id.index(), self.now);
        }
        self.tickets.set_row(self.id.index(), row_of(target));
        self.sight.until = self.sight.until.min(self.now);
        self.enemy.target = target;
    }

    /// Dates its requests.
    fn ask(&mut self, distance: f32) {
        let Self { enemy, sight, loadout, cooldowns, .. } = self;
        let is_able = enemy.turn.is_none() && !self.observed.busy && sight.holds(self.now);
        let recognised = loadout.recognises_at(sight);
        self.tickets.ask(self.id.index(), self.now, |choice| {
            (is_able && loadout.moves[choice].reach.start.contains(distance))
                .then(|| enemy.ready_at(choice, loadout, cooldowns).max(recognised)..sight.until)
        });
    }

    /// The distances round this one at which a review would find the same.
    fn quiet_band(&self, distance: f32) -> Band {
        if !distance.is_finite() {
            return Band::EMPTY;
        }
        let (mut quiet, moves) = (Band::ALL, &self.loadout.moves);
        let mut heed = |band: Band| quiet = quiet.clear_of(band, distance);
        moves.iter().for_each(|it| heed(it.reach.start));
        if let Some(turn) = self.enemy.turn {
            heed(moves[turn.choice as usize].reach.leeway);
        }
        if self.enemy.advice != Advice::Hold {
            self.loadout.wanted_reaches().for_each(|it| heed(it.settled));
        }
        quiet
    }
}
