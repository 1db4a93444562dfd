//! One stock of tickets, and the rules by which they go out and come back.

use alloc::collections::VecDeque;

use crate::tables::Pool;
use crate::time::{self, Past, Time, micros};

/// Why a request was not granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Denial {
    /// Others hold the tickets, or scored higher.
    Outscored,
    /// Used tickets are resting.
    CoolingDown,
    /// It costs more than the whole pool.
    TooCostly,
    /// The pool has no tickets.
    SwitchedOff,
    /// It was granted, but not released within `max_hold_time`, and so taken back.
    Expired,
}

/// A [`Pool`] row, with its times in microseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub size: u32,
    pub per_target: bool,
    pub rescore_interval: Time,
    pub stagger: Time,
    pub max_hold_time: Time,
    cooldown: Time,
    distance_weight: f32,
    wait_weight: f32,
    /// Off screen, and on. Looked up, since a branch would be mispredicted all through a crowd.
    visibility: [f32; 2],
}

impl Rules {
    pub(crate) fn new(pool: &Pool, size: u32) -> Self {
        Self {
            size,
            per_target: pool.per_target,
            rescore_interval: micros(pool.rescore_interval),
            stagger: micros(pool.stagger),
            max_hold_time: micros(pool.max_hold_time).max(1),
            cooldown: micros(pool.cooldown),
            distance_weight: pool.distance_weight,
            wait_weight: pool.wait_weight,
            visibility: [1.0, 1.0 + pool.on_screen_weight],
        }
    }

    /// The factors multiply, so that the near and visible keep their larger share in a crowd of
    /// any size, while waiting lifts everyone to the top in the end.
    #[inline]
    pub(crate) fn score(&self, priority: f32, waited: Time, on_screen: bool, metres: f32) -> f32 {
        // Adding this rounds to a millimetre, so that float noise breaks no tie within a ring.
        const ROUNDER: f32 = 8192.0;
        let metres = (metres + ROUNDER) - ROUNDER;
        let patience = 1.0 + self.wait_weight * time::seconds(waited);
        let visibility = self.visibility[usize::from(on_screen)];
        priority * patience * visibility / (1.0 + self.distance_weight * metres)
    }

    /// The metres beyond which such a request surely scores less than `score`, even on screen. It
    /// errs on the far side, by more than floats round.
    pub(crate) fn reach(&self, priority: f32, waited: Time, score: f32) -> f32 {
        let best = self.score(priority, waited, true, 0.0);
        (1.001 * best / score - 1.0) / self.distance_weight + 0.001
    }

    /// Why a request of this cost can never be granted, if it cannot.
    #[inline]
    pub(crate) fn refusal(&self, cost: u32) -> Option<Denial> {
        match self.size {
            0 => Some(Denial::SwitchedOff),
            size => (cost > size).then_some(Denial::TooCostly),
        }
    }
}

/// One request at a rescoring. The better bid is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid {
    rank: u64,
    pub slot: u32,
    /// Which of the bidder's attacks it is for.
    pub choice: u32,
    pub cost: u32,
}

impl Bid {
    #[inline]
    pub(crate) fn new(score: f32, serial: u32, slot: usize, choice: usize, cost: u32) -> Self {
        // The bits of floats that are not negative sort as the floats do.
        let rank = u64::from(!score.to_bits()) << 32 | u64::from(serial);
        Self { rank, slot: slot as u32, choice: choice as u32, cost }
    }

    pub(crate) fn score(&self) -> f32 {
        f32::from_bits(!(self.rank >> 32) as u32)
    }
}

/// A global pool has one booth, and a per-target pool has one for each target.
#[derive(Clone, Debug, Default)]
pub(crate) struct Booth {
    pub held: u32,
    /// When used tickets came back, and how many.
    pub resting: VecDeque<(Time, u32)>,
    pub rescored_at: Past,
    /// The latest first shot.
    pub opened_at: Past,
    /// The holders who are yet to open fire, in the order of their grants.
    pub line: VecDeque<u32>,
}

impl Booth {
    /// When a request that stands from this time will be rescored.
    pub(crate) fn rescoring_for(&self, from: Time, rules: &Rules) -> Time {
        from.max(self.rescored_at.plus(rules.rescore_interval))
    }

    /// Why a request that has stood since this time is denied; `None` while it is still waiting.
    pub(crate) fn denial(&self, from: Time, cost: u32, rules: &Rules) -> Option<Denial> {
        let shortage =
            if self.resting.is_empty() { Denial::Outscored } else { Denial::CoolingDown };
        rules.refusal(cost).or((self.rescored_at >= Past::at(from)).then_some(shortage))
    }

    /// How many tickets a rescoring at this time can give out.
    pub(crate) fn free(&self, now: Time, rules: &Rules) -> u32 {
        let resting =
            self.resting.iter().filter(|&&(at, _)| now < at.saturating_add(rules.cooldown));
        resting.fold(rules.size.saturating_sub(self.held), |free, &(_, count)| {
            free.saturating_sub(count)
        })
    }

    /// Rescores. The winners are the best bids, up to the first that cannot be paid: were it
    /// passed over, cheap requests would starve a costly one.
    pub(crate) fn award<'a>(
        &mut self,
        best_first: &'a [Bid],
        now: Time,
        rules: &Rules,
    ) -> &'a [Bid] {
        let mut free = self.free(now, rules);
        self.resting.retain(|&(at, _)| now < at.saturating_add(rules.cooldown));
        self.rescored_at = Past::at(now);
        let pays = |bid: &&Bid| free.checked_sub(bid.cost).map(|left| free = left).is_some();
        let winners = &best_first[..best_first.iter().take_while(pays).count()];
        self.held += winners.iter().map(|bid| bid.cost).sum::<u32>();
        winners
    }

    /// When the first in line may open fire.
    pub(crate) fn next_opening(&self, now: Time, rules: &Rules) -> Time {
        now.max(self.opened_at.plus(rules.stagger))
    }

    /// Takes a holder out of the line, if it is there.
    pub(crate) fn leave_line(&mut self, slot: usize) {
        if let Some(place) = self.line.iter().position(|&own| own as usize == slot) {
            self.line.remove(place);
        }
    }

    /// Takes tickets back. Only those that were used need to rest.
    pub(crate) fn give_back(&mut self, cost: u32, used: bool, now: Time, rules: &Rules) {
        self.held = self.held.saturating_sub(cost);
        if used && cost > 0 && rules.cooldown > 0 {
            self.resting.push_back((now, cost));
        }
    }
}
