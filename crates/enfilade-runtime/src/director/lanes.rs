//! The director's side of the pools: rescorings, and fallback tasks for those who lose them.

use alloc::vec::Vec;

use super::agenda::{Due, Phase};
use super::{Director, EventKind};
use crate::tables::{Id, PoolId};
use crate::tickets::{Booth, Rules};
use crate::time::{NEVER, Past, Time};
use crate::{EnemyId, Tables, TargetId, tables::Difficulty};

/// A pool under the difficulty.
#[derive(Clone, Copy, Debug)]
pub(super) struct RankedPool {
    pub rules: Rules,
    /// Of pools that are due at one instant the smaller goes first, then the first by name.
    rank: u32,
}

pub(super) fn rank_pools(tables: &Tables, difficulty: Option<&Difficulty>) -> Vec<RankedPool> {
    let pools = tables.pools().iter().map(|(id, pool)| {
        let size = difficulty.and_then(|it| it.tickets_of(id)).unwrap_or(pool.tickets);
        RankedPool { rules: Rules::new(pool, size), rank: 0 }
    });
    let mut pools: Vec<RankedPool> = pools.collect();
    let mut order = Vec::from_iter(0..pools.len());
    order.sort_unstable_by_key(|&pool| (pools[pool].rules.size, pool));
    (0..).zip(order).for_each(|(rank, pool)| pools[pool].rank = rank);
    pools
}

/// One pool's booth, for all targets or for one. The lanes are a row of every pool for all
/// targets, then such a row for each target.
#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub booth: Booth,
    /// No request will be due for rescoring before this.
    look_at: Time,
    /// Who gets the next fallback tasks, the first last.
    pub idlers: Vec<EnemyId>,
    pub last_fallback: Past,
}

impl Default for Lane {
    fn default() -> Self {
        Self {
            booth: Booth::default(),
            look_at: NEVER,
            idlers: Vec::new(),
            last_fallback: Past::default(),
        }
    }
}

impl Director {
    pub(super) fn lane_of(&self, pool: PoolId, target: Option<TargetId>) -> usize {
        let row = target
            .filter(|_| self.pools[pool.index()].rules.per_target)
            .map_or(0, |it| it.index() + 1);
        row * self.pools.len() + pool.index()
    }

    pub(super) fn pool_of(&self, lane: usize) -> PoolId {
        Id::new((lane % self.pools.len()) as u32)
    }

    pub(super) fn rules_of(&self, lane: usize) -> Rules {
        self.pools[lane % self.pools.len()].rules
    }

    pub(super) fn open_lanes(&mut self) {
        let count = (self.targets.len() + 1) * self.pools.len();
        self.lanes.resize_with(count, Lane::default);
        self.lanes_due.reserve(count);
    }

    pub(super) fn close_lanes(&mut self, target: TargetId) {
        let first = (target.index() + 1) * self.pools.len();
        for lane in first..first + self.pools.len() {
            self.lanes[lane] = Lane::default();
            self.schedule_lane(lane);
        }
    }

    pub(super) fn expect_request(&mut self, lane: usize, from: Time) {
        let due = self.lanes[lane].booth.rescoring_for(from, &self.rules_of(lane));
        if due < self.lanes[lane].look_at {
            self.lanes[lane].look_at = due;
            self.schedule_lane(lane);
        }
    }

    pub(super) fn schedule_lane(&mut self, slot: usize) {
        let (lane, pool, now) =
            (&self.lanes[slot], &self.pools[slot % self.pools.len()], self.clock.now);
        let fallback = if lane.idlers.is_empty() {
            NEVER
        } else {
            lane.last_fallback.plus(pool.rules.stagger)
        };
        let (time, phase) =
            (lane.look_at.max(now), Phase::Rescoring).min((fallback.max(now), Phase::Fallback));
        self.lanes_due.set(Due { time, phase, rank: pool.rank, slot: slot as u32 });
    }

    /// Rescores a lane if any request stands in it; else finds when one will.
    pub(super) fn rescore(&mut self, lane: usize) {
        let (now, rules) = (self.clock.now, self.rules_of(lane));
        let first_request = self.collect_bids(lane, &rules);
        let own = &mut self.lanes[lane];
        own.look_at = first_request;
        own.idlers.clear();
        if first_request <= now {
            own.look_at = now.saturating_add(rules.rescore_interval);
            own.idlers.extend(self.idlers.finish().iter().rev().map(|&(_, enemy)| enemy));
            let mut bids = core::mem::take(&mut self.bids);
            for winner in own.booth.award(bids.finish(), now, &rules) {
                self.grant(winner.slot as usize, winner.choice as usize, lane);
            }
            self.bids = bids;
        }
        self.schedule_lane(lane);
    }

    /// Gives a task to the lane's next idler, if it is still denied.
    pub(super) fn fall_back(&mut self, lane: usize) {
        let now = self.clock.now;
        let idler = self.lanes[lane].idlers.pop().and_then(|id| self.slot(id).ok());
        if let Some(slot) = idler.filter(|&slot| self.is_idle(slot, lane)) {
            let mut left =
                self.random(slot).fraction() * self.enemies[slot].loadout.fallback_weight;
            let tasks = self.enemies[slot]
                .loadout
                .fallback_tasks
                .iter()
                .filter(|(_, weight)| *weight > 0.0);
            let reached = tasks.take_while(|(_, weight)| {
                let is_reached = left >= 0.0;
                left -= weight;
                is_reached
            });
            if let Some((task, _)) = reached.last() {
                self.emit(slot, EventKind::Fallback(task.clone()));
            }
            self.enemies[slot].last_fallback = Past::at(now);
            self.lanes[lane].last_fallback = Past::at(now);
        }
        self.schedule_lane(lane);
    }

    fn is_idle(&self, slot: usize, lane: usize) -> bool {
        let (now, enemy) = (self.clock.now, &self.enemies[slot]);
        let rescored_at = self.lanes[lane].booth.rescored_at;
        let mut here =
            enemy.moves().filter(|(_, it, _)| self.lane_of(it.pool, enemy.target) == lane);
        enemy.may_fall_back(now)
            && here.any(|(_, _, stance)| {
                enemy.is_asking(stance, now) && rescored_at >= Past::at(stance.asks_from)
            })
    }
}
