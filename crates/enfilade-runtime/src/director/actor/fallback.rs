//! What an enemy does when it is denied a ticket: a task, or a burst fired to miss.

use super::Actor;
use crate::director::EventKind;
use crate::director::turn::TurnCause;

impl Actor<'_> {
    pub(crate) fn fall_back(&mut self) {
        let mut random = self.random();
        // The gun's request is the last, and stands exactly while the gun could fire.
        let requests = self.tickets.requests(self.id.index());
        let can_fire = requests.last().is_some_and(|request| request.stands(self.now));
        let part = self.loadout.fallback_fire;
        if part > 0.0 && can_fire && random.fraction() < part {
            self.start_turn(TurnCause::Fallback, self.loadout.moves.len() - 1);
        } else if let Some(task) = self.loadout.draw_fallback_task(&mut random) {
            self.emit(EventKind::Fallback(task.clone()));
        }
    }
}
