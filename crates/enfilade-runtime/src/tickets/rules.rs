//! What a pool's row says: how many tickets there are, and who deserves one most.

use core::cmp::Ordering;

use crate::enums::named_enum;
use crate::tables::Pool;
use crate::time::{self, Time, micros};

named_enum! {
    /// Why a request was not granted.
    #[non_exhaustive]
    pub enum Denial {
        /// Others hold the tickets, or scored higher.
        Outscored = "outscored",
        /// Used tickets are resting.
        CoolingDown = "cooling_down",
        /// It costs more than the whole pool.
        TooCostly = "too_costly",
        /// The pool has no tickets.
        SwitchedOff = "switched_off",
        /// It was granted, but not released within `max_hold_time`, and so taken back.
        Expired = "expired",
    }
}

/// A [`Pool`] row, with its times in microseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoolRules {
    pub size: u32,
    pub per_target: bool,
    pub rescore_interval: Time,
    pub stagger: Time,
    pub cooldown: Time,
    pub max_hold_time: Time,
    pub mercy_damage: f32,
    pub mercy_time: Time,
    /// Its place among the pools that are due at one instant.
    pub rank: u32,
    distance_weight: f32,
    wait_weight: f32,
    on_screen_weight: f32,
}

/// What an enemy is scored on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bidder {
    pub priority: f32,
    pub sight_clock: Time,
    pub on_screen: bool,
    pub metres: f32,
}

impl PoolRules {
    pub(crate) fn new(pool: &Pool, size: u32) -> Self {
        Self {
            size,
            per_target: pool.per_target,
            rescore_interval: micros(pool.rescore_interval),
            stagger: micros(pool.stagger),
            cooldown: micros(pool.cooldown),
            max_hold_time: micros(pool.max_hold_time).max(1),
            mercy_damage: pool.mercy_damage,
            mercy_time: micros(pool.mercy_time),
            rank: 0,
            distance_weight: pool.distance_weight,
            wait_weight: pool.wait_weight,
            on_screen_weight: pool.on_screen_weight,
        }
    }

    /// The score of a bidder who was last served at this time on its sight clock. The factors
    /// multiply, so that the near and visible keep their larger share in a crowd of any size,
    /// while waiting lifts everyone to the top in the end.
    #[inline]
    pub(crate) fn score(&self, bidder: Bidder, served: Time) -> f32 {
        // Adding this rounds to a millimetre, so that enemies at one distance tie despite noise.
        const ROUNDER: f32 = 8192.0;
        let metres = (bidder.metres + ROUNDER) - ROUNDER;
        let waited = time::seconds(bidder.sight_clock.saturating_sub(served));
        let patience = 1.0 + self.wait_weight * waited;
        let visibility = 1.0 + self.on_screen_weight * f32::from(bidder.on_screen);
        bidder.priority * patience * visibility / (1.0 + self.distance_weight * metres)
    }

    /// Why a request of this cost can never be granted, if it cannot.
    #[inline]
    pub(crate) fn refusal(&self, cost: u32) -> Option<Denial> {
        match self.size {
            0 => Some(Denial::SwitchedOff),
            size => (cost > size).then_some(Denial::TooCostly),
        }
    }

    /// Whether a request of this cost is granted without a rescoring.
    #[inline]
    pub(crate) fn is_free(&self, cost: u32) -> bool {
        cost == 0 && self.size > 0
    }

    /// Whether the holder of a ticket of this cost queues to open fire.
    #[inline]
    pub(crate) fn staggers(&self, cost: u32) -> bool {
        cost > 0 && self.stagger > 0
    }
}

/// One request at a rescoring. Bids sort best first: by score, and then in spawn order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bid {
    pub score: f32,
    pub serial: u32,
    pub slot: u32,
    pub choice: u32,
}

impl Ord for Bid {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then_with(|| self.serial.cmp(&other.serial))
    }
}

impl PartialOrd for Bid {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Bid {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Bid {}
