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
use crate::time::{LastTime, NEVER, Time};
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
        /// Since when the game has held its fire, if it did so in the last step.
        pub held_since: LastTime = LastTime::default(),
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

    /// Since when its next shot has been held, if it is.
    #[inline]
    pub(super) fn holds_since(&self, turn: &Turn, chosen: &Move) -> Option<Time> {
        let shoots_next = matches!(turn.stage, Stage::WindingUp | Stage::Firing);
        self.held_since.time().filter(|_| shoots_next && chosen.gun.is_some())
    }

    /// When its turn ends because the game has held its fire, or prolonged its windup, too long.
    #[inline]
    pub(super) fn turn_expires_at(&self, turn: &Turn, chosen: &Move) -> Time {
        let after = |start: Time| start.saturating_add(chosen.max_hold);
        let held = self.holds_since(turn, chosen);
        let held = held.map_or(NEVER, |since| after(since.max(turn.opened_at)).max(turn.next));
        // A windup that is itself as long as the limit can still be prolonged.
        let is_short = turn.windup_ends < after(turn.opened_at);
        let limit = after(if is_short { turn.opened_at } else { turn.windup_ends });
        if turn.stage == Stage::WindingUp && limit < turn.next { limit } else { held }
    }

    /// When its turn is next due to act, or to end.
    #[inline]
    pub(super) fn acts_at(&self, loadout: &Loadout, sight: &Sight, now: Time) -> Time {
        match &self.turn {
            Some(turn) if turn.interruption.is_some() => now,
            Some(turn) => {
                let chosen = loadout.move_of(turn);
                let next = self.holds_since(turn, chosen).map_or(turn.next, |_| NEVER);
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
