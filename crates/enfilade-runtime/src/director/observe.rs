//! What the game reports each frame. This is the only code that runs for every enemy in every
//! frame, so it only stores the report and notes whether anything in it is news.

use core::borrow::Borrow;

use glam::Vec3;

use super::Director;
use super::loadout::Loadout;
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
    /// The `moves` of the targets when that was last checked.
    checked_at: u32,
    pub sees_target: bool,
    pub busy: bool,
    pub on_screen: bool,
    /// It is in the director's list of news.
    pub has_news: bool,
}

impl Watch {
    fn new(enemy: Option<EnemyId>) -> Self {
        Self {
            enemy,
            target: None,
            muzzle: Vec3::ZERO,
            spread_scale: 1.0,
            near: 0.0,
            far: 0.0,
            checked_at: 0,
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

    /// Finds the limits on either side of a squared distance.
    pub(super) fn set_limits(&mut self, distance: f32, loadout: &Loadout) {
        let around = if distance.is_finite() { (0.0, f32::MAX) } else { (f32::MAX, 0.0) };
        let starts = loadout.moves.iter().flat_map(|it| [it.near, it.far.next_up()]);
        (self.near, self.far) = starts.fold(around, |(near, far), start| {
            if start <= distance {
                (start.max(near), far)
            } else {
                (near, start.next_down().min(far))
            }
        });
    }
}

/// Saves a second pass over the enemies in a frame that observed them all after moving its targets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RangeChecks {
    /// Counts the moves of all targets.
    moves: u32,
    /// How many enemies have not had their distance checked since the last one.
    owed: usize,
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
        let (watches, moves) = (&mut self.watches[..], self.range_checks.moves);
        let (mut result, mut repeats, mut count) = (Ok(()), 0, 0);
        // Neighbours mostly have the same target.
        let (mut target, mut position) = (0, None);
        for seen in observations {
            let seen = seen.borrow();
            let watch = watches.get_mut(seen.enemy.index());
            let Some(watch) =
                watch.filter(|it| it.enemy.map_or(0, EnemyId::to_bits) == seen.enemy.to_bits())
            else {
                result = Err(Error::StaleHandle);
                continue;
            };
            (watch.muzzle, watch.spread_scale) = (seen.muzzle.into(), seen.spread_scale);
            watch.on_screen = seen.on_screen;
            count += 1;
            repeats += usize::from(core::mem::replace(&mut watch.checked_at, moves) == moves);
            if bits(seen.target) != target {
                (target, position) = (bits(seen.target), live_position(&self.targets, seen.target));
            }
            let distance = position.map_or(0.0, |it| it.distance_squared(seen.muzzle.into()));
            if bits(watch.target) == target
                && watch.sees_target == seen.sees_target
                && watch.busy == seen.busy
                && watch.is_within_limits(distance)
            {
                continue;
            }

            watch.target = position.and(seen.target);
            (watch.sees_target, watch.busy) = (seen.sees_target, seen.busy);
            if watch.target != seen.target {
                result = Err(Error::StaleTarget);
            }
            if !core::mem::replace(&mut watch.has_news, true) {
                self.news.push(seen.enemy.index() as u32);
            }
        }
        self.range_checks.owed = self.range_checks.owed.saturating_sub(count - repeats);
        result
    }

    /// A watch for a new enemy, whose distance is checked anyway because it has news.
    pub(super) fn new_watch(&self, enemy: Option<EnemyId>) -> Watch {
        Watch { checked_at: self.range_checks.moves, ..Watch::new(enemy) }
    }

    /// Has an enemy reviewed at the start of the next step.
    pub(super) fn note_news(&mut self, slot: usize) {
        if !core::mem::replace(&mut self.watches[slot].has_news, true) {
            self.news.push(slot as u32);
        }
    }

    pub(super) fn owe_range_checks(&mut self) {
        let moves = self.range_checks.moves.wrapping_add(1);
        self.range_checks = RangeChecks { moves, owed: self.watches.len() - self.vacant.len() };
    }

    /// Checks the distances of the enemies that were not observed after their targets moved.
    pub(super) fn check_ranges(&mut self) {
        if core::mem::take(&mut self.range_checks.owed) > 0 {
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
