//! The tickets of one pool that are for one target, or that all targets share.

use alloc::collections::VecDeque;

use super::{Denial, PoolRules};
use crate::save::saved_struct;
use crate::slots::SlotSet;
use crate::time::{LastTime, Time};

saved_struct! {
    #[derive(Clone, Debug)]
    pub(crate) struct Subpool {
        /// Used tickets that are in their cooldown: when they came back, and how many.
        pub resting: VecDeque<(Time, u32)>,
        pub rescored_at: LastTime,
        pub granted_at: LastTime,
        /// The latest first shot, or start of a windup.
        pub opened_at: LastTime,
        /// The holders who are yet to open fire, in the order of their grants.
        pub queue: VecDeque<u32>,
    } + unsaved {
        /// A cache: the cost of the tickets that are out.
        pub(super) held: u32 = 0,
        /// A cache: everyone with a request here, and some whose requests have gone since the last
        /// rescoring.
        pub(super) askers: SlotSet = SlotSet::default(),
    }
}

impl Subpool {
    /// How many tickets a rescoring at this time can give out.
    pub(super) fn free(&self, now: Time, rules: &PoolRules) -> u32 {
        let mut free = rules.size.saturating_sub(self.held);
        for &(returned_at, count) in &self.resting {
            if now < returned_at.saturating_add(rules.cooldown) {
                free = free.saturating_sub(count);
            }
        }
        free
    }

    /// When a request that stands from this time will be rescored.
    #[inline]
    pub(super) fn rescoring_for(&self, from: Time, rules: &PoolRules) -> Time {
        from.max(self.rescored_at.plus(rules.rescore_interval))
    }

    pub(super) fn note_rescoring(&mut self, now: Time, rules: &PoolRules) {
        self.resting.retain(|&(at, _)| now < at.saturating_add(rules.cooldown));
        self.rescored_at = LastTime::at(now);
    }

    /// Whether a request that has stood since this time has been through a rescoring.
    pub(super) fn has_passed_over(&self, from: Time) -> bool {
        self.rescored_at >= LastTime::at(from)
    }

    /// Why a request that has stood since this time is denied; `None` while it is still waiting.
    pub(super) fn denial(&self, from: Time, cost: u32, rules: &PoolRules) -> Option<Denial> {
        let shortage =
            if self.resting.is_empty() { Denial::Outscored } else { Denial::CoolingDown };
        rules.refusal(cost).or(self.has_passed_over(from).then_some(shortage))
    }

    /// Takes tickets back. Only those that were used need to rest.
    pub(super) fn take_back(&mut self, cost: u32, was_used: bool, now: Time, rules: &PoolRules) {
        self.held = self.held.saturating_sub(cost);
        if was_used && cost > 0 && rules.cooldown > 0 {
            self.resting.push_back((now, cost));
        }
    }
}
