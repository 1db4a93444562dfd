//! What the game reports of one enemy.

use crate::{EnemyId, TargetId};

/// What one enemy sees. It holds from the start of the next step until it is replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// Who sees it.
    pub enemy: EnemyId,
    /// Whom it wants to attack. A switch gives back its ticket and restarts recognition.
    pub target: Option<TargetId>,
    /// Where its shots start. It does not fire while this is not finite.
    pub muzzle: [f32; 3],
    /// Scales its cone of fire: above 1 while it runs, say, and below while it aims down sights.
    pub spread_scale: f32,
    /// Whether it has a line of sight to its target.
    pub sees_target: bool,
    /// Whether it is on its target's screen.
    pub on_screen: bool,
    /// The game needs it for something else: it is stunned, vaulting, or in a cutscene.
    pub busy: bool,
    /// It must not shoot just now: a friend is in the way, or it has yet to turn. Its burst waits and
    /// keeps its ticket, for up to the pool's `max_hold_time`.
    pub hold_fire: bool,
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
            hold_fire: false,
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

    /// This observation, holding fire or not.
    #[inline]
    pub fn with_hold_fire(self, hold_fire: bool) -> Self {
        Self { hold_fire, ..self }
    }

    /// This observation, with another spread scale.
    #[inline]
    pub fn with_spread_scale(self, spread_scale: f32) -> Self {
        Self { spread_scale, ..self }
    }
}
