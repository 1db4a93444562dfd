//! One enemy's state. It is all timestamps and no countdowns, so an enemy costs nothing in the
//! frames in which nothing changes for it.

use glam::Vec3;

use super::Advice;
use super::attention::Attention;
use super::loadout::{Action, Loadout, Move};
use super::targets::Targets;
use super::turn::Turn;
use crate::gun::GunState;
use crate::save::saved_struct;
use crate::sight::Sight;
use crate::time::{NEVER, Time};
use crate::{EnemyId, Random, TargetId};

saved_struct! {
    /// The default is loaded and rested.
    #[derive(Clone, Debug)]
    pub(super) struct Enemy {
        /// The target as of the last step. The game may have reported another since.
        pub target: Option<TargetId>,
        pub attention: Attention,
        pub gun: GunState,
        /// How many times it has drawn random numbers.
        pub draws: u32,
        pub advice: Advice,
        /// Its latest turn was fallback fire.
        pub was_firing_to_miss: bool,
    } + unsaved {
        /// A save holds it beside this struct, with the cost of its ticket.
        pub turn: Option<Turn> = None,
    }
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

    /// When it loses the sight that a move needs: for a gun, only once suppression is over.
    #[inline]
    pub(super) fn blind_at(&self, chosen: &Move, sight: &Sight) -> Time {
        if chosen.is_gun() { sight.until } else { self.attention.grace_ends }
    }

    /// The squared distance to the point that it suppresses, if the move is its gun and it does.
    #[inline]
    pub(super) fn suppression_distance(
        &self,
        chosen: &Move,
        sight: &Sight,
        muzzle: Vec3,
        now: Time,
    ) -> Option<f32> {
        let point = self.attention.suppressed_point(sight, now).filter(|_| chosen.is_gun())?;
        Some(muzzle.distance_squared(point))
    }

    /// When its turn ends because it cannot see its target.
    #[inline]
    pub(super) fn turn_lapses_at(&self, turn: &Turn, loadout: &Loadout, sight: &Sight) -> Time {
        if loadout.is_committed(turn) { NEVER } else { self.blind_at(loadout.move_of(turn), sight) }
    }

    /// When its turn is next due to act, or to end.
    #[inline]
    pub(super) fn acts_at(&self, loadout: &Loadout, sight: &Sight, now: Time) -> Time {
        match &self.turn {
            Some(turn) if turn.interruption.is_some() => now,
            Some(turn) => turn.next.min(self.turn_lapses_at(turn, loadout, sight)).max(now),
            None => NEVER,
        }
    }

    /// Where it aims. It does not track its target through a wall.
    pub(super) fn aim_point(
        &self,
        loadout: &Loadout,
        sight: &Sight,
        muzzle: Vec3,
        targets: &Targets,
        now: Time,
    ) -> Option<Vec3> {
        let (target, turn) = (self.target?, self.turn.filter(Turn::has_started));
        let action = turn.map(|turn| &loadout.move_of(&turn).action);
        if matches!(action, Some(Action::Attack(tuned)) if tuned.blast_radius.is_some()) {
            return turn.map(|turn| turn.point);
        }
        if !sight.is_in_view() {
            return self.attention.last_seen;
        }
        let history = &targets.states[target.index()].history;
        let tracked = loadout.gun().and_then(|gun| gun.aim(history, now, muzzle));
        Some(tracked.unwrap_or(targets.position(target)))
    }

    /// Each enemy has its own stream, so that what one does never changes another's shots. It is
    /// seeded afresh from a counter, which is all that has to be kept.
    pub(super) fn random(&mut self, id: EnemyId, seed: u64) -> Random {
        self.draws = self.draws.wrapping_add(1);
        Random::stream(seed, u64::from(id.serial()) << 32 | u64::from(self.draws))
    }
}
