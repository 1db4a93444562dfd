//! One enemy's state. It is all timestamps and no countdowns, so an enemy costs nothing in the
//! frames in which nothing changes for it.

use glam::Vec3;

use super::Advice;
use super::loadout::{Action, Loadout};
use crate::gun::GunState;
use crate::sight::Sight;
use crate::time::{NEVER, Time};
use crate::{EnemyId, Random, TargetId};

/// The default is loaded and rested.
#[derive(Clone, Debug, Default)]
pub(super) struct Enemy {
    /// The target as of the last step. The game may have reported another since.
    pub target: Option<TargetId>,
    /// Where its target was when it went out of view.
    pub last_seen: Vec3,
    pub gun: GunState,
    pub turn: Option<Turn>,
    /// How many times it has drawn random numbers.
    pub draws: u32,
    pub advice: Advice,
}

/// A burst or an attack, from the grant of its ticket to the release.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub stage: Stage,
    /// When the stage ends; `NEVER` if the ledger says.
    pub next: Time,
    pub opened_at: Time,
    /// Which of its moves it is making.
    pub choice: u32,
    pub fired: u16,
    /// It can no longer attack, and its turn ends at once.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// Waiting for the stagger.
    Granted,
    /// Between two shots, or winding up.
    Attacking,
    /// After the last shot, or the landing.
    Finishing,
}

impl Enemy {
    /// When its pause, reload or cooldown allows a move.
    #[inline]
    pub(super) fn ready_at(&self, choice: usize, loadout: &Loadout, cooldowns: &[Time]) -> Time {
        match &loadout.moves[choice].action {
            Action::Gun(gun) => self.gun.ready_at(gun),
            Action::Attack(_) => cooldowns[choice],
        }
    }

    /// When its turn next needs attention.
    #[inline]
    pub(super) fn acts_at(&self, sight: &Sight, now: Time) -> Time {
        match self.turn {
            Some(turn) if turn.is_cut => now,
            Some(turn) => turn.next.min(sight.until).max(now),
            None => NEVER,
        }
    }

    /// Each enemy has its own stream, so that what one does never changes another's shots. It is
    /// seeded afresh from a counter, which is all that has to be kept.
    pub(super) fn random(&mut self, id: EnemyId, seed: u64) -> Random {
        self.draws = self.draws.wrapping_add(1);
        Random::stream(seed, u64::from(id.serial()) << 32 | u64::from(self.draws))
    }
}
