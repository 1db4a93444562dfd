//! What the enemies attack: usually players.

use alloc::vec::Vec;

use glam::Vec3;

use crate::aim::AimHistory;
use crate::checked::shifted;
use crate::save::saved_struct;
use crate::slots::{Serials, Slots, put};
use crate::time::Time;
use crate::{Body, Error, TargetId};

#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    pub slots: Slots<TargetId>,
    /// Every enemy's distance is checked against these in every frame, so they are kept together.
    pub positions: Vec<Vec3>,
    pub states: Vec<Target>,
}

saved_struct! {
    #[derive(Clone, Debug)]
    pub(super) struct Target {
        pub body: Body,
        pub history: AimHistory,
        /// `None` unless the game gives it.
        pub velocity: Option<Vec3>,
        /// Where it was in the last step. An enemy that has just lost sight of it last saw it here.
        pub last_position: Vec3,
        /// It has teleported since the last step.
        pub has_jumped: bool = false,
    }
}

impl Target {
    /// Its body starts as a sphere of radius 1 m, which any person fits in.
    pub(super) fn new(position: Vec3, units_per_metre: f32) -> Self {
        let body = Body { radius: units_per_metre, half_axis: Vec3::ZERO };
        Self { body, last_position: position, ..Self::default() }
    }
}

impl Targets {
    pub(super) fn add(&mut self, target: Target, serials: &mut Serials) -> Result<TargetId, Error> {
        let id = self.slots.issue(serials)?;
        put(&mut self.positions, id.index(), target.last_position);
        // A target is large, so it does not go through `put`, which reserves room for 16.
        match self.states.get_mut(id.index()) {
            Some(vacant) => *vacant = target,
            None => self.states.push(target),
        }
        Ok(id)
    }

    #[inline]
    pub(super) fn has(&self, id: TargetId) -> bool {
        self.slots.has(id)
    }

    #[inline]
    pub(super) fn slot(&self, id: TargetId) -> Result<usize, Error> {
        if self.has(id) { Ok(id.index()) } else { Err(Error::StaleTarget) }
    }

    #[inline]
    pub(super) fn position(&self, id: TargetId) -> Vec3 {
        self.positions[id.index()]
    }

    /// Notes where they all are at the start of a step.
    pub(super) fn record(&mut self, now: Time) {
        for (target, &position) in self.states.iter_mut().zip(&self.positions) {
            target.history.note(now, position, target.velocity, target.has_jumped);
            (target.last_position, target.has_jumped) = (position, false);
        }
    }

    pub(super) fn shift(&mut self, offset: Vec3) -> Result<(), Error> {
        for (target, position) in self.states.iter_mut().zip(&mut self.positions) {
            target.history.shift(offset)?;
            target.last_position = shifted(target.last_position, offset);
            *position = shifted(*position, offset);
        }
        Ok(())
    }
}

/// The ledger's scope for a target. Scope 0 is for the pools that all targets share.
#[inline]
pub(super) fn scope_of(target: Option<TargetId>) -> u32 {
    target.map_or(0, |id| id.index() as u32 + 1)
}
