//! Every enemy's latest observation. A frame reads all of these and little else, so they are kept
//! small, apart from the enemies, and in columns that can be checked four at a time.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use glam::{Mat4, Vec3, Vec4};

use super::RawObservation;
use super::loadout::Move;
use super::targets::Target;
use crate::handle::slot_of;
use crate::{EnemyId, TargetId};

/// The part of an observation that seldom changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    /// `None` for a vacant slot.
    pub enemy: Option<EnemyId>,
    pub target: Option<TargetId>,
    /// As in a [`RawObservation`].
    pub flags: [u8; 4],
    /// It is in the director's list of news.
    pub has_news: bool,
    /// Its last plan left it no request, so a rescoring can pass over it.
    pub is_silent: bool,
}

impl Watch {
    #[inline]
    pub(super) fn sees_target(&self) -> bool {
        self.flags[0] != 0
    }

    #[inline]
    pub(super) fn is_on_screen(&self) -> bool {
        self.flags[1] != 0
    }

    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        self.flags[2] != 0
    }

    /// 0 without a target.
    #[inline]
    fn distance_squared(&self, muzzle: Vec4, targets: &[Target]) -> f32 {
        let target = self.target.and_then(|id| targets.get(id.index()));
        target.map_or(0.0, |target| (muzzle - target.place).truncate().length_squared())
    }

    /// 0 if an observation says the same. As bits, so that four can share one branch.
    #[inline(always)]
    fn difference(&self, seen: &RawObservation) -> u64 {
        (self.enemy.map_or(0, EnemyId::to_bits) ^ seen.enemy)
            | (self.target.map_or(0, TargetId::to_bits) ^ seen.target)
            | u64::from(u32::from_ne_bytes(self.flags) ^ u32::from_ne_bytes(seen.flags))
    }
}

/// Limits that no distance is within, so that the slot is never taken as quiet.
const CLOSED: (f32, f32) = (f32::MAX, 0.0);

/// A [`Watch`] for each slot, with its muzzle and its limits.
#[derive(Clone, Debug, Default)]
pub(super) struct Watches {
    watches: Vec<Watch>,
    /// With the spread scale in `w`.
    muzzles: Vec<Vec4>,
    /// While its squared distance stays between these, it enters and leaves no range.
    near: Vec<f32>,
    far: Vec<f32>,
}

impl Deref for Watches {
    type Target = [Watch];

    #[inline]
    fn deref(&self) -> &[Watch] {
        &self.watches
    }
}

impl DerefMut for Watches {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Watch] {
        &mut self.watches
    }
}

impl Watches {
    pub(super) fn reserve_exact(&mut self, more: usize) {
        self.watches.reserve_exact(more);
        self.muzzles.reserve_exact(more);
        self.near.reserve_exact(more);
        self.far.reserve_exact(more);
    }

    /// Adds a vacant slot.
    pub(super) fn push(&mut self) {
        self.watches.push(Watch::default());
        self.muzzles.push(Vec4::W);
        self.near.push(CLOSED.0);
        self.far.push(CLOSED.1);
    }

    /// Gives a slot to an enemy that has seen nothing yet, or to nobody.
    pub(super) fn reset(&mut self, slot: usize, enemy: Option<EnemyId>) {
        let has_news = self.watches[slot].has_news;
        self.watches[slot] = Watch { enemy, has_news, ..Watch::default() };
        self.muzzles[slot] = Vec4::W;
        (self.near[slot], self.far[slot]) = CLOSED;
    }

    #[inline]
    pub(super) fn muzzle(&self, slot: usize) -> Vec3 {
        self.muzzles[slot].truncate()
    }

    pub(super) fn spread_scale(&self, slot: usize) -> f32 {
        self.muzzles[slot].w
    }

    #[inline]
    pub(super) fn set_muzzle(&mut self, slot: usize, muzzle: Vec3, spread_scale: f32) {
        self.muzzles[slot] = muzzle.extend(spread_scale);
    }

    #[inline]
    pub(super) fn distance_squared(&self, slot: usize, targets: &[Target]) -> f32 {
        self.watches[slot].distance_squared(self.muzzles[slot], targets)
    }

    /// Each slot from this one on, with its watch and its squared distance.
    #[inline]
    pub(super) fn distances_squared(
        &self,
        from: usize,
        targets: &[Target],
    ) -> impl Iterator<Item = (usize, &Watch, f32)> {
        let rest = self.watches[from..].iter().zip(&self.muzzles[from..]).zip(from..);
        rest.map(|((watch, &muzzle), slot)| (slot, watch, watch.distance_squared(muzzle, targets)))
    }

    #[inline]
    pub(super) fn is_within_limits(&self, slot: usize, targets: &[Target]) -> bool {
        (self.near[slot]..=self.far[slot]).contains(&self.distance_squared(slot, targets))
    }

    /// How many slots from this one on, in fours, have enemies that are within their limits.
    pub(super) fn count_within_limits(&self, from: usize, targets: &[Target]) -> usize {
        let place =
            |watch: &Watch| Some(targets.get(watch.target.map_or(0, TargetId::index))?.place);
        let columns = fours(&self.watches[from..]).iter().zip(fours(&self.muzzles[from..]));
        let limits = fours(&self.near[from..]).iter().zip(fours(&self.far[from..]));
        let within = columns.zip(limits).take_while(|&((watches, muzzles), (&near, &far))| {
            let offset = |at: usize| muzzles[at] - place(&watches[at]).unwrap_or_default();
            are_within([offset(0), offset(1), offset(2), offset(3)], near, far)
        });
        4 * within.count()
    }

    /// Finds the limits on either side of a squared distance.
    pub(super) fn set_limits(&mut self, slot: usize, distance: f32, moves: &[Move]) {
        let around = if distance.is_finite() { (0.0, f32::MAX) } else { CLOSED };
        let starts = moves.iter().flat_map(|it| [it.near, it.far.next_up()]);
        (self.near[slot], self.far[slot]) = starts.fold(around, |(near, far), start| {
            if start <= distance {
                (start.max(near), far)
            } else {
                (near, start.next_down().min(far))
            }
        });
    }

    /// Takes observations of the slots from `first` on, in fours, for as long as they have only
    /// moved, and within their limits. Gives how many it took.
    #[inline]
    pub(super) fn take_quiet<T>(&mut self, first: usize, all: &[T], targets: &[Target]) -> usize
    where
        for<'a> &'a T: Into<RawObservation>,
    {
        // Any target will do for an enemy that has none, since it has no range to leave.
        4 * match *targets {
            [Target { place, .. }] => self.take_fours(first, all, |_| Some(place)),
            _ => self.take_fours(first, all, |id| Some(targets.get(slot_of(id))?.place)),
        }
    }

    /// The loop that a frame's time goes to. Out of line, it has the registers to itself.
    #[inline(never)]
    fn take_fours<T>(
        &mut self,
        first: usize,
        all: &[T],
        place_of: impl Fn(u64) -> Option<Vec4>,
    ) -> usize
    where
        for<'a> &'a T: Into<RawObservation>,
    {
        let slots = first.min(self.len())..first.saturating_add(all.len()).min(self.len());
        let (all, watches) = (fours(&all[..slots.len()]), fours(&self.watches[slots.clone()]));
        let (near, far) = (fours(&self.near[slots.clone()]), fours(&self.far[slots.clone()]));
        let (muzzles, _) = self.muzzles[slots].as_chunks_mut::<4>();
        for four in 0..all.len() {
            let seen: [RawObservation; 4] = all[four].each_ref().map(Into::into);
            if (0..4).fold(0, |bits, at| bits | watches[four][at].difference(&seen[at])) != 0 {
                return four;
            }
            let mut offsets = [Vec4::ZERO; 4];
            for (at, seen) in seen.iter().enumerate() {
                let Some(place) = place_of(seen.target) else { return four };
                muzzles[four][at] = Vec3::from(seen.muzzle).extend(seen.spread_scale);
                offsets[at] = muzzles[four][at] - place;
            }
            if !are_within(offsets, near[four], far[four]) {
                return four;
            }
        }
        all.len()
    }
}

#[inline]
fn fours<T>(all: &[T]) -> &[[T; 4]] {
    all.as_chunks().0
}

/// Whether four offsets are all within their limits. It works lane by lane, and in the order of
/// [`Vec3::length_squared`], so that every processor gives that function's bits.
#[inline(always)]
fn are_within([a, b, c, d]: [Vec4; 4], near: [f32; 4], far: [f32; 4]) -> bool {
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, .. } = Mat4::from_cols(a, b, c, d).transpose();
    let distances = x * x + y * y + z * z;
    (distances.cmpge(near.into()) & distances.cmple(far.into())).all()
}
