//! One enemy's state. It is all timestamps and no countdowns, so an enemy costs nothing in the
//! frames in which nothing changes for it.

use glam::Vec3;

use super::Advice;
use super::attention::Attention;
use super::loadout::{Loadout, Move};
use super::targets::Targets;
use super::turn::{Stage, Turn};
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
        /// Whether the game held its fire in the last step.
        pub holds_fire: bool = false,
    } + unsaved {
        /// A save holds it beside this struct, with the cost of its ticket.
        pub turn: Option<Turn> = None,
    }
}

/// One of an enemy's attacks. The default is loaded and rested.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AttackState {
    /// When its cooldown is over.
    pub cooled_at: Time,
    /// Of its weapon, unless it shares that with the enemy's gun or an earlier attack.
    pub gun: GunState,
}

impl Enemy {
    /// The magazine and recoil of the weapon that a move fires.
    #[inline]
    pub(super) fn gun_of<'a>(&'a self, chosen: &Move, attacks: &'a [AttackState]) -> &'a GunState {
        chosen.magazine.map_or(&self.gun, |attack| &attacks[attack].gun)
    }

    /// When its pause, reload or cooldown allows a move.
    #[inline]
    pub(super) fn ready_at(
        &self,
        choice: usize,
        loadout: &Loadout,
        attacks: &[AttackState],
    ) -> Time {
        let chosen = &loadout.moves[choice];
        let loaded =
            chosen.gun.as_ref().map_or(0, |gun| self.gun_of(chosen, attacks).ready_at(gun));
        loaded.max(attacks.get(choice).map_or(0, |attack| attack.cooled_at))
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

    /// Whether its turn goes on with a shot, which the game holds back.
    #[inline]
    pub(super) fn is_held(&self, turn: &Turn, chosen: &Move) -> bool {
        self.holds_fire
            && matches!(turn.stage, Stage::WindingUp | Stage::Firing)
            && chosen.gun.is_some()
    }

    /// When its turn ends because held fire and a prolonged windup have delayed it too long in all.
    #[inline]
    pub(super) fn turn_expires_at(&self, turn: &Turn, chosen: &Move) -> Time {
        let limit = turn.due().saturating_add(chosen.max_hold.saturating_sub(turn.delay));
        if limit < turn.next || self.is_held(turn, chosen) { limit } else { NEVER }
    }

    /// When its turn is next due to act, or to end.
    #[inline]
    pub(super) fn acts_at(&self, loadout: &Loadout, sight: &Sight, now: Time) -> Time {
        match &self.turn {
            Some(turn) if turn.interruption.is_some() => now,
            Some(turn) => {
                let chosen = loadout.move_of(turn);
                let next = if self.is_held(turn, chosen) { NEVER } else { turn.next };
                let lapse = self.turn_lapses_at(turn, loadout, sight);
                next.min(lapse).min(self.turn_expires_at(turn, chosen)).max(now)
            }
            None => NEVER,
        }
    }

    /// Where it aims. Out of view, it follows what it saw until its lag has caught up with that.
    pub(super) fn aim_point(
        &self,
        loadout: &Loadout,
        sight: &Sight,
        muzzle: Vec3,
        targets: &Targets,
        now: Time,
    ) -> Option<Vec3> {
        let (target, turn) = (self.target?, self.turn.filter(Turn::has_started));
        let chosen = turn.map(|turn| loadout.move_of(&turn));
        if let Some((turn, attack)) = turn.zip(chosen.and_then(|chosen| chosen.attack.as_ref()))
            && attack.blast_radius.is_some()
            && (attack.fuse == 0 || turn.stage == Stage::Finishing)
        {
            return Some(turn.point);
        }
        let gun =
            chosen.into_iter().chain(loadout.moves.iter().rev()).find_map(|it| it.gun.as_ref());
        let caught_up =
            self.attention.lost_at(loadout).saturating_add(gun.map_or(0, |gun| gun.lag));
        if !sight.is_in_view() && (caught_up <= now || self.attention.last_seen.is_none()) {
            return self.attention.last_seen;
        }
        let history = &targets.states[target.index()].history;
        Some(gun.and_then(|gun| gun.aim(history, now, muzzle)).unwrap_or(targets.position(target)))
    }

    /// Each enemy has its own stream, so that what one does never changes another's shots. It is
    /// seeded afresh from a counter, which is all that has to be kept.
    pub(super) fn random(&mut self, id: EnemyId, seed: u64) -> Random {
        self.draws = self.draws.wrapping_add(1);
        Random::stream(seed, u64::from(id.serial()) << 32 | u64::from(self.draws))
    }
}
