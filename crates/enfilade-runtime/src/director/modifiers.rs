//! The modifiers that the game has added to enemies, and when they run out. What they do is all in
//! an enemy's loadout.

use alloc::vec::Vec;

use crate::schedule::{Due, Phase, Schedule};
use crate::tables::{Id, ModifierId};
use crate::time::{NEVER, Time};
use crate::{EnemyId, Error};

/// How many one enemy can have added. A fixed number, so that adding one allocates nothing.
pub(super) const MOST: usize = 8;
const VACANT: (ModifierId, Time) = (Id::GONE, NEVER);

/// Tells sets of modifiers apart.
pub(super) type AddedKey = Option<[u32; MOST]>;

/// One enemy's modifiers in the order of their rows, each with its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Added([(ModifierId, Time); MOST]);

impl Added {
    pub(super) const NONE: Self = Self([VACANT; MOST]);

    pub(super) fn iter(&self) -> impl Iterator<Item = (ModifierId, Time)> + use<> {
        self.0.into_iter().take_while(|&entry| entry != VACANT)
    }

    #[inline]
    pub(super) fn key(&self) -> AddedKey {
        (self.0[0] != VACANT).then(|| self.0.map(|(id, _)| id.index() as u32))
    }

    /// One that it already has only gets the new end.
    pub(super) fn with(self, modifier: ModifierId, end: Time) -> Result<Self, Error> {
        let mut rest = self.without(modifier);
        if rest.0[MOST - 1] != VACANT {
            return Err(Error::OutOfRange("the number of added modifiers"));
        }
        rest.0[MOST - 1] = (modifier, end);
        Ok(rest.sorted())
    }

    pub(super) fn without(self, modifier: ModifierId) -> Self {
        Self(self.0.map(|entry| if entry.0 == modifier { VACANT } else { entry })).sorted()
    }

    /// The one that runs out first.
    pub(super) fn soonest(&self) -> (ModifierId, Time) {
        self.iter().min_by_key(|&(_, end)| end).unwrap_or(VACANT)
    }

    fn sorted(mut self) -> Self {
        self.0.sort_unstable_by_key(|(id, _)| id.index());
        self
    }
}

/// It takes no room until the first one is added.
#[derive(Clone, Debug, Default)]
pub(super) struct Modifiers {
    by_slot: Vec<Added>,
    /// A cache: when each enemy's soonest runs out.
    pub schedule: Schedule,
}

impl Modifiers {
    #[inline]
    pub(super) fn of(&self, id: EnemyId) -> &Added {
        self.by_slot.get(id.index()).unwrap_or(&Added::NONE)
    }

    /// `crowd` is how many slots there are.
    pub(super) fn set(&mut self, id: EnemyId, added: Added, crowd: usize) {
        if self.by_slot.len() < crowd {
            self.by_slot.resize(crowd, Added::NONE);
            self.schedule.cover(crowd);
        }
        self.by_slot[id.index()] = added;
        self.schedule.set(Due::new(added.soonest().1, Phase::Expiry, id.serial(), id.index()));
    }

    #[inline]
    pub(super) fn clear(&mut self, id: EnemyId) {
        if id.index() < self.by_slot.len() {
            self.set(id, Added::NONE, 0);
        }
    }

    pub(super) fn is_on_schedule(&self) -> bool {
        let mut slots = self.by_slot.iter().enumerate();
        slots.all(|(slot, added)| self.schedule.time_of(slot) == added.soonest().1)
    }
}
