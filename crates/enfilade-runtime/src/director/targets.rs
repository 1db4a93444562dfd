//! What the enemies attack: usually players.

use glam::{Vec3, Vec4};

use super::Director;
use crate::aim::{self, AimHistory};
use crate::{Error, TargetId};

#[derive(Clone, Debug)]
pub(super) struct Target {
    /// `None` for a vacant slot.
    pub id: Option<TargetId>,
    /// Its position, widened to load in one instruction.
    pub place: Vec4,
    pub history: AimHistory,
}

impl Target {
    #[inline]
    pub(super) fn position(&self) -> Vec3 {
        self.place.truncate()
    }
}

impl Director {
    /// Adds something to attack. The position is the point to aim at, such as a player's chest.
    pub fn add_target(&mut self, position: impl Into<[f32; 3]>) -> Result<TargetId, Error> {
        let place = aim::place(position)?.extend(0.0);
        let slot = self.targets.iter().position(|it| it.id.is_none()).unwrap_or(self.targets.len());
        let id = TargetId(self.serials.issue(slot)?);
        let target = Target { id: Some(id), place, history: AimHistory::new() };
        match self.targets.get_mut(slot) {
            Some(vacant) => *vacant = target,
            None => self.targets.push(target),
        }
        self.open_lanes();
        Ok(id)
    }

    /// Says where a target is from the start of the next step. Call it before observing.
    /// A position that is not finite is refused, and the target stays where it was.
    pub fn move_target(
        &mut self,
        id: TargetId,
        position: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        let (slot, place) = (self.target_slot(id)?, aim::place(position)?.extend(0.0));
        if core::mem::replace(&mut self.targets[slot].place, place) != place {
            self.has_unchecked_ranges = true;
        }
        Ok(())
    }

    /// Moves a target and clears its history, so that nobody aims at the way between.
    pub fn teleport_target(
        &mut self,
        id: TargetId,
        position: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        self.move_target(id, position)?;
        self.targets[id.index()].history.clear();
        Ok(())
    }

    /// Removes a target. Those who had it are left with none, and give back their tickets.
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        let target = self.target_slot(id)?;
        for slot in 0..self.watches.len() {
            if self.watches[slot].target == Some(id) {
                self.watches[slot].target = None;
                self.note_news(slot);
            }
            if self.enemies[slot].target == Some(id) {
                self.abandon_turn(slot);
                self.switch_target(slot, None);
            }
        }
        self.targets[target].id = None;
        self.close_lanes(id);
        Ok(())
    }

    #[inline]
    pub(super) fn has_target(&self, id: TargetId) -> bool {
        self.targets.get(id.index()).is_some_and(|target| target.id == Some(id))
    }

    fn target_slot(&self, id: TargetId) -> Result<usize, Error> {
        if self.has_target(id) { Ok(id.index()) } else { Err(Error::StaleTarget) }
    }
}
