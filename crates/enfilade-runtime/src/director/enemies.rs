//! Every enemy, by slot, and what the game last reported of each.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter::repeat_n;

use glam::Vec3;

use super::Observation;
use super::enemy::{AttackState, Enemy};
use super::loadout::Loadout;
use super::range::Band;
use super::targets::Targets;
use crate::save::saved_struct;
use crate::schedule::Schedule;
use crate::sight::Sight;
use crate::slots::{Slots, make_room, put, put_list};
use crate::tickets::Bidder;
use crate::time::Time;
use crate::{EnemyId, Error, TargetId};

saved_struct! {
    /// An enemy's latest observation. A frame reads all of these and little else, so they are kept
    /// small, and apart from the rest.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Observed {
        pub target: Option<TargetId>,
        pub muzzle: Vec3,
        pub spread_scale: f32 = 1.0,
        pub sees_target: bool,
        pub on_screen: bool,
        pub busy: bool,
        pub hold_fire: bool = false,
    } + unsaved {
        /// A cache: while its squared distance stays in this band, a review would change nothing.
        pub quiet: Band = Band::ALL,
    }
}

impl Observed {
    /// As the game would report it.
    pub(super) fn of(&self, enemy: EnemyId) -> Observation {
        let Self { target, muzzle, spread_scale, sees_target, on_screen, busy, hold_fire, .. } =
            *self;
        let muzzle = muzzle.into();
        Observation { enemy, target, muzzle, spread_scale, sees_target, on_screen, busy, hold_fire }
    }

    /// 0 without a target.
    #[inline]
    pub(super) fn distance_squared(&self, targets: &[Vec3]) -> f32 {
        self.target.map_or(0.0, |id| self.muzzle.distance_squared(targets[id.index()]))
    }

    /// Has the enemy reviewed at the start of the next step.
    #[inline]
    pub(super) fn mark_for_review(&mut self) {
        self.quiet = Band::EMPTY;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Enemies {
    pub slots: Slots<EnemyId>,
    pub observed: Vec<Observed>,
    /// Kept apart from `states`, so that a rescoring reads less memory.
    pub sights: Vec<Sight>,
    pub states: Vec<Enemy>,
    pub loadouts: Vec<Arc<Loadout>>,
    /// One for each move that is an attack.
    pub attacks: Vec<Vec<AttackState>>,
    /// A cache: when each enemy's turn is next due to act.
    pub turns: Schedule,
    /// Those who are yet to be reviewed in this step, in reverse order of spawning.
    to_review: Vec<EnemyId>,
}

impl Enemies {
    /// Gives a slot, which may be one past the last, to an enemy that has seen nothing yet.
    #[inline]
    pub(super) fn fill(&mut self, slot: usize, loadout: Arc<Loadout>) {
        put_list(&mut self.attacks, slot, repeat_n(AttackState::default(), loadout.attack_count()));
        put(&mut self.observed, slot, Observed::default());
        put(&mut self.sights, slot, Sight::default());
        put(&mut self.states, slot, Enemy::default());
        put(&mut self.loadouts, slot, loadout);
        self.turns.cover(self.states.len());
        make_room(&mut self.to_review, self.states.len());
    }

    #[inline]
    pub(super) fn slot(&self, id: EnemyId) -> Result<usize, Error> {
        if self.slots.has(id) { Ok(id.index()) } else { Err(Error::StaleHandle) }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = EnemyId> {
        self.slots.handles().iter().flatten().copied()
    }

    /// Stores an observation, and marks the enemy for review if more than its place changed.
    #[inline]
    pub(super) fn observe(&mut self, seen: &Observation, targets: &Targets) -> Result<(), Error> {
        let slot = self.slot(seen.enemy)?;
        let own = &mut self.observed[slot];
        (own.muzzle, own.spread_scale) = (seen.muzzle.into(), seen.spread_scale);
        own.on_screen = seen.on_screen;
        // Removing a target clears it here, so only a new target can be stale.
        let bits = |target: Option<TargetId>| target.map_or(0, TargetId::to_bits);
        if (bits(own.target), own.sees_target) != (bits(seen.target), seen.sees_target)
            || [own.busy, own.hold_fire] != [seen.busy, seen.hold_fire]
        {
            own.target = seen.target.filter(|&id| targets.has(id));
            (own.sees_target, own.busy, own.hold_fire) =
                (seen.sees_target, seen.busy, seen.hold_fire);
            own.mark_for_review();
            if own.target != seen.target {
                return Err(Error::StaleTarget);
            }
        }
        Ok(())
    }

    /// Lists those who are marked, or have left their quiet band, for [`Self::next_to_review`].
    pub(super) fn gather_for_review(&mut self, targets: &Targets) {
        let (positions, ids) = (&targets.positions[..], self.slots.handles());
        for (observed, id) in self.observed.iter().zip(ids) {
            if !observed.quiet.contains(observed.distance_squared(positions)) {
                self.to_review.extend(*id);
            }
        }
        self.to_review.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// In spawn order.
    pub(super) fn next_to_review(&mut self) -> Option<EnemyId> {
        self.to_review.pop()
    }

    #[inline]
    pub(super) fn bidder(&self, slot: usize, targets: &Targets, now: Time, units: f32) -> Bidder {
        let observed = &self.observed[slot];
        Bidder {
            priority: self.loadouts[slot].priority,
            sight_clock: self.sights[slot].clock(now),
            on_screen: observed.on_screen,
            metres: libm::sqrtf(observed.distance_squared(&targets.positions)) * units.recip(),
        }
    }
}
