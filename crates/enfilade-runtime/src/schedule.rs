//! Who is due next: a binary heap with one entry at most for each slot, so that it never grows
//! with the number of times that plans change.

use alloc::vec::Vec;

use crate::slots::make_room;
use crate::time::{NEVER, Time};

/// The order of things within one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Modifiers run out.
    Expiry,
    /// Fuses run out.
    Landing,
    /// Shots, endings and releases.
    Action,
    /// Requests that cost nothing are granted.
    Request,
    Rescoring,
    FirstShot,
    Fallback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    pub time: Time,
    pub phase: Phase,
    /// Spawn order for an enemy; size and then name for a pool.
    pub rank: u32,
    pub slot: u32,
}

impl Due {
    #[inline]
    pub(crate) const fn new(time: Time, phase: Phase, rank: u32, slot: usize) -> Self {
        Self { time, phase, rank, slot: slot as u32 }
    }
}

const NOTHING: Due = Due::new(NEVER, Phase::Action, 0, 0);
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    heap: Vec<Due>,
    /// Where each slot is in the heap.
    places: Vec<u32>,
}

impl Schedule {
    /// Makes room for this many slots. Few of a crowd are due at once, so the heap reserves at most
    /// 128 entries.
    #[inline]
    pub(crate) fn cover(&mut self, slots: usize) {
        make_room(&mut self.places, slots);
        make_room(&mut self.heap, slots.min(128));
        self.places.resize(slots, NOWHERE);
    }

    /// With no entries, something that is never due.
    #[inline]
    pub(crate) fn first(&self) -> Due {
        *self.heap.first().unwrap_or(&NOTHING)
    }

    #[inline]
    pub(crate) fn time_of(&self, slot: usize) -> Time {
        self.heap.get(self.places[slot] as usize).map_or(NEVER, |due| due.time)
    }

    /// Replaces a slot's entry. One that is never due is removed.
    #[inline]
    pub(crate) fn set(&mut self, due: Due) {
        match (self.places[due.slot as usize], due.time) {
            (NOWHERE, NEVER) => {}
            (NOWHERE, _) => {
                self.heap.push(due);
                self.settle(self.heap.len() - 1);
            }
            (place, NEVER) => {
                self.places[due.slot as usize] = NOWHERE;
                self.heap.swap_remove(place as usize);
                self.settle(place as usize);
            }
            (place, _) => {
                self.heap[place as usize] = due;
                self.settle(place as usize);
            }
        }
    }

    /// Moves an entry up or down to where it belongs.
    fn settle(&mut self, mut place: usize) {
        let Some(&due) = self.heap.get(place) else { return };
        loop {
            let parent = (place > 0).then(|| (place - 1) / 2).filter(|&up| due < self.heap[up]);
            let children = (2 * place + 1..self.heap.len()).take(2);
            let child = || {
                children.min_by_key(|&down| self.heap[down]).filter(|&down| self.heap[down] < due)
            };
            let Some(other) = parent.or_else(child) else { break };
            self.heap[place] = self.heap[other];
            self.places[self.heap[place].slot as usize] = place as u32;
            place = other;
        }
        self.heap[place] = due;
        self.places[due.slot as usize] = place as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_is_always_the_earliest() {
        let (mut schedule, mut times, mut random) =
            (Schedule::default(), [NEVER; 40], crate::Random::new(1));
        schedule.cover(times.len());
        for _ in 0..5000 {
            let (slot, time) =
                ((random.fraction() * 40.0) as u32, (random.fraction() * 100.0) as Time);
            times[slot as usize] = if time < 60 { time } else { NEVER };
            schedule.set(Due { time: times[slot as usize], phase: Phase::Action, rank: 0, slot });
            assert_eq!(schedule.first().time, *times.iter().min().unwrap());
        }
    }
}
