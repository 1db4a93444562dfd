//! Takes in what the game reports. This is the only code that runs for every enemy in every
//! frame, so it only stores each observation and notes whether anything in it is news.

use super::{Director, Observation, RawObservation};
use crate::handle::slot_of;
use crate::{EnemyId, Error, TargetId};

/// What a batch of observations has held so far.
#[derive(Default)]
struct Batch {
    /// How many slots were observed, and the slot after the last of them.
    covered: usize,
    next: usize,
    /// Some slot came after a higher one, or twice.
    is_shuffled: bool,
    /// The first stale handle.
    error: Option<Error>,
}

impl Batch {
    #[inline]
    fn cover(&mut self, first: usize, count: usize) {
        self.is_shuffled |= first < self.next;
        (self.covered, self.next) = (self.covered + count, first.saturating_add(count));
    }

    #[inline]
    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}

impl Director {
    /// Reports what one enemy sees. If its target is stale, it is left with none.
    pub fn observe(&mut self, observation: Observation) -> Result<(), Error> {
        self.observe_all(&[observation])
    }

    /// Reports what many enemies see. A stale handle gives an error, but the rest are still taken.
    /// It is fastest with every enemy, in order of [`EnemyId::index`].
    pub fn observe_all(&mut self, observations: &[Observation]) -> Result<(), Error> {
        self.observe_raw(observations)
    }

    /// [`Self::observe_all`], for the C ABI.
    #[doc(hidden)]
    pub fn observe_raw<T>(&mut self, observations: &[T]) -> Result<(), Error>
    where
        for<'a> &'a T: Into<RawObservation>,
    {
        let (mut rest, mut batch) = (observations, Batch::default());
        let slot = |seen: &T| slot_of(seen.into().enemy);
        // A run of neighbours without news is taken in bulk, and the four that end it one by one.
        while !rest.is_empty() {
            let mut quiet = 0;
            if let [first, _, _, fourth, ..] = rest
                && slot(fourth) == slot(first).wrapping_add(3)
            {
                quiet = self.watches.take_quiet(slot(first), rest, &self.targets);
                batch.cover(slot(first), quiet);
            }
            let stirred;
            (stirred, rest) = rest[quiet..].split_at((rest.len() - quiet).min(4));
            stirred.iter().for_each(|seen| self.take(&seen.into(), &mut batch));
        }
        // A batch that has every enemy, in order, leaves no distance for the step to check.
        self.has_unchecked_ranges &=
            batch.is_shuffled || batch.covered + self.vacant.len() != self.watches.len();
        batch.error.map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn take(&mut self, seen: &RawObservation, batch: &mut Batch) {
        let Some(slot) = EnemyId::from_bits(seen.enemy).and_then(|id| self.slot(id).ok()) else {
            return batch.fail(Error::StaleHandle);
        };
        batch.cover(slot, 1);
        let wanted = TargetId::from_bits(seen.target);
        let target = wanted.filter(|&id| self.has_target(id));
        if target != wanted {
            batch.fail(Error::StaleTarget);
        }
        self.watches.set_muzzle(slot, seen.muzzle.into(), seen.spread_scale);
        let watch = &mut self.watches[slot];
        let before = (watch.target, watch.sees_target(), watch.is_busy());
        (watch.target, watch.flags) = (target, seen.flags);
        let is_checked_later = batch.is_shuffled && self.has_unchecked_ranges;
        if before != (target, watch.sees_target(), watch.is_busy())
            || !is_checked_later && !self.watches.is_within_limits(slot, &self.targets)
        {
            self.note_news(slot);
        }
    }

    /// Has an enemy reviewed at the start of the next step.
    #[inline(never)]
    pub(super) fn note_news(&mut self, slot: usize) {
        if !core::mem::replace(&mut self.watches[slot].has_news, true) {
            self.news.push(slot as u32);
        }
    }

    /// Checks every distance, unless a batch has done so since the targets last moved.
    pub(super) fn check_ranges(&mut self) {
        if !core::mem::take(&mut self.has_unchecked_ranges) {
            return;
        }
        let (mut from, slots) = (0, self.watches.len());
        while from < slots {
            from += self.watches.count_within_limits(from, &self.targets);
            for slot in from..slots.min(from + 4) {
                if self.watches[slot].enemy.is_some()
                    && !self.watches.is_within_limits(slot, &self.targets)
                {
                    self.note_news(slot);
                }
            }
            from += 4;
        }
    }
}
