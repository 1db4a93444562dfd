//! What the game reports each frame. This is the only code that runs for every enemy in every
//! frame, so it only stores the report and notes whether anything in it is news.

use alloc::vec::Vec;
use core::borrow::Borrow;

use glam::Vec3;

use super::Director;
use super::loadout::Move;
use super::targets::{Target, live_position};
use crate::{EnemyId, Error, TargetId};

/// What one enemy sees. It holds from the start of the next step until it is replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// Who sees it.
    pub enemy: EnemyId,
    /// Whom it wants to attack. A switch gives back its ticket and restarts recognition.
    pub target: Option<TargetId>,
    /// Where its shots start. It holds fire while this is not finite.
    pub muzzle: [f32; 3],
    /// Scales its cone of fire: above 1 while it runs, say, and below while it aims down sights.
    pub spread_scale: f32,
    /// Whether it has a line of sight to its target.
    pub sees_target: bool,
    /// Whether it is on its target's screen.
    pub on_screen: bool,
    /// The game needs it for something else: it is stunned, vaulting, or in a cutscene.
    pub busy: bool,
}

impl Observation {
    /// An enemy that sees its target if it has one, is off screen, and is not busy.
    #[inline]
    pub fn new(enemy: EnemyId, muzzle: impl Into<[f32; 3]>, target: Option<TargetId>) -> Self {
        let (muzzle, sees_target) = (muzzle.into(), target.is_some());
        Self {
            enemy,
            target,
            muzzle,
            spread_scale: 1.0,
            sees_target,
            on_screen: false,
            busy: false,
        }
    }

    /// This observation, with or without a line of sight.
    #[inline]
    pub fn with_sight(self, sees_target: bool) -> Self {
        Self { sees_target, ..self }
    }

    /// This observation, on or off screen.
    #[inline]
    pub fn with_on_screen(self, on_screen: bool) -> Self {
        Self { on_screen, ..self }
    }

    /// This observation, busy or not.
    #[inline]
    pub fn with_busy(self, busy: bool) -> Self {
        Self { busy, ..self }
    }

    /// This observation, with another spread scale.
    #[inline]
    pub fn with_spread_scale(self, spread_scale: f32) -> Self {
        Self { spread_scale, ..self }
    }
}

/// An enemy's latest observation, kept apart from the rest of it so that a frame touches little
/// memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// `None` for a vacant slot.
    pub enemy: Option<EnemyId>,
    pub target: Option<TargetId>,
    pub muzzle: Vec3,
    pub spread_scale: f32,
    /// While its squared distance stays between these, it crosses none of its limits.
    near: f32,
    far: f32,
    pub sees_target: bool,
    pub busy: bool,
    pub on_screen: bool,
    /// It is in the director's list of news.
    pub has_news: bool,
}

impl Watch {
    pub(super) fn new(enemy: Option<EnemyId>) -> Self {
        Self {
            enemy,
            target: None,
            muzzle: Vec3::ZERO,
            spread_scale: 1.0,
            near: 0.0,
            far: 0.0,
            sees_target: false,
            busy: false,
            on_screen: false,
            has_news: false,
        }
    }

    /// 0 without a target.
    #[inline]
    pub(super) fn distance_squared(&self, targets: &[Target]) -> f32 {
        let target = self.target.and_then(|id| targets.get(id.index()));
        target.map_or(0.0, |target| target.position.distance_squared(self.muzzle))
    }

    #[inline]
    fn is_within_limits(&self, distance_squared: f32) -> bool {
        distance_squared >= self.near && distance_squared <= self.far
    }

    /// Out of line, so that the loop over a crowd keeps its values in registers.
    #[cold]
    fn take_news(
        &mut self,
        target: Option<TargetId>,
        targets: &[Target],
        news: &mut Vec<u32>,
        stale: &mut Stale,
    ) {
        self.target = live_position(targets, target).and(target);
        if self.target != target {
            stale.note(Error::StaleTarget);
        }
        if !core::mem::replace(&mut self.has_news, true) {
            news.extend(self.enemy.map(|enemy| enemy.index() as u32));
        }
    }

    /// Finds the limits on either side of a squared distance.
    pub(super) fn set_limits(&mut self, distance: f32, moves: &[Move]) {
        let around = if distance.is_finite() { (0.0, f32::MAX) } else { (f32::MAX, 0.0) };
        let starts = moves.iter().flat_map(|it| [it.near, it.far.next_up()]);
        (self.near, self.far) = starts.fold(around, |(near, far), start| {
            if start <= distance {
                (start.max(near), far)
            } else {
                (near, start.next_down().min(far))
            }
        });
    }
}

/// The first stale handle of a batch.
#[derive(Default)]
struct Stale(Option<Error>);

impl Stale {
    #[cold]
    fn note(&mut self, error: Error) {
        self.0.get_or_insert(error);
    }
}

/// Any place will do for no target: such an enemy has no limits to cross.
#[cold]
fn position_of(targets: &[Target], target: Option<TargetId>) -> Vec3 {
    live_position(targets, target).unwrap_or_default()
}

impl Director {
    /// Reports what one enemy sees. If its target is stale, it is left with none.
    #[inline]
    pub fn observe(&mut self, observation: Observation) -> Result<(), Error> {
        self.observe_all([observation])
    }

    /// Reports what many enemies see, from a slice or any iterator. A stale handle gives an
    /// error, but the rest are still taken.
    #[inline]
    pub fn observe_all(
        &mut self,
        observations: impl IntoIterator<Item = impl Borrow<Observation>>,
    ) -> Result<(), Error> {
        let Self { watches, vacant, targets, news, .. } = self;
        let (watches, mut stale) = (&mut watches[..], Stale::default());
        // A batch that has every enemy, in order, leaves no distance for the step to check.
        let (mut next, mut passed_over) = (0, 0usize);
        // Neighbours mostly have the same target.
        let (mut target, mut position) = (0, Vec3::ZERO);
        for seen in observations {
            let seen = seen.borrow();
            let slot = seen.enemy.index();
            let is_its = |watch: &&mut Watch| {
                watch.enemy.map_or(0, EnemyId::to_bits) == seen.enemy.to_bits()
            };
            let Some(watch) = watches.get_mut(slot).filter(is_its) else {
                stale.note(Error::StaleHandle);
                continue;
            };
            if slot != next {
                passed_over =
                    passed_over.saturating_add(slot.checked_sub(next).unwrap_or(usize::MAX));
            }
            next = slot + 1;
            (watch.muzzle, watch.spread_scale) = (seen.muzzle.into(), seen.spread_scale);
            watch.on_screen = seen.on_screen;
            if bits(seen.target) != target {
                (target, position) = (bits(seen.target), position_of(targets, seen.target));
            }
            let is_same = bits(watch.target) == target
                && watch.sees_target == seen.sees_target
                && watch.busy == seen.busy;
            if !(is_same && watch.is_within_limits(position.distance_squared(watch.muzzle))) {
                (watch.sees_target, watch.busy) = (seen.sees_target, seen.busy);
                watch.take_news(seen.target, targets, news, &mut stale);
            }
        }
        self.has_unchecked_ranges &=
            passed_over.saturating_add(watches.len() - next) != vacant.len();
        stale.0.map_or(Ok(()), Err)
    }

    /// Has an enemy reviewed at the start of the next step.
    pub(super) fn note_news(&mut self, slot: usize) {
        if !core::mem::replace(&mut self.watches[slot].has_news, true) {
            self.news.push(slot as u32);
        }
    }

    /// Checks the distances of the enemies that were not observed after their targets moved.
    pub(super) fn check_ranges(&mut self) {
        if core::mem::take(&mut self.has_unchecked_ranges) {
            for slot in 0..self.watches.len() {
                let watch = &self.watches[slot];
                if watch.enemy.is_some()
                    && !watch.is_within_limits(watch.distance_squared(&self.targets))
                {
                    self.note_news(slot);
                }
            }
        }
    }
}

/// Compares in one instruction, which an `Option` does not.
#[inline]
fn bits(target: Option<TargetId>) -> u64 {
    target.map_or(0, TargetId::to_bits)
}
