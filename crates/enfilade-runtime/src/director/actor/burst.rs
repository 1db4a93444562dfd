//! A burst: its windup, and each of its shots.

use core::time::Duration;

use glam::Vec3;

use super::Actor;
use crate::director::loadout::Move;
use crate::director::targets::scope_of;
use crate::director::turn::{Stage, Turn, TurnCause};
use crate::director::{EventKind, Shot};
use crate::time::{NEVER, Time};
use crate::{Gun, Random};

impl Actor<'_> {
    /// For its own gun. Gives the next stage, and when that ends.
    pub(super) fn advance_burst(
        &mut self,
        chosen: &Move,
        gun: &Gun,
        turn: &mut Turn,
    ) -> (Stage, Time) {
        if turn.fired == 0 {
            turn.opened_at = self.now;
        }
        if !turn.has_started() {
            // Fallback fire cannot hurt, so it has no windup to warn of it.
            let windup = gun.rhythm.windup(self.observed.on_screen);
            if windup > 0 && turn.cause != TurnCause::Fallback {
                self.emit(EventKind::WindupStarted(Duration::from_micros(windup)));
                turn.windup_ends = self.now.saturating_add(windup);
                return (Stage::WindingUp, turn.windup_ends);
            }
            if self.observed.hold_fire {
                return (Stage::Firing, self.now);
            }
        }
        match self.shoot(chosen, gun, turn) {
            Some(next_shot) => (Stage::Firing, next_shot),
            // A burst of one shot would otherwise hold its ticket for no time at all.
            None => (Stage::Finishing, turn.opened_at.saturating_add(gun.rhythm.shot_interval)),
        }
    }

    /// Fires one shot of any gun, and gives the time of the next if the burst goes on.
    pub(super) fn shoot(&mut self, chosen: &Move, gun: &Gun, turn: &mut Turn) -> Option<Time> {
        let now = self.now;
        if turn.fired == 0 {
            self.open_fire(chosen, gun, turn);
        }
        self.fire(chosen, gun, turn);
        turn.fired = turn.fired.saturating_add(1);
        if let Some(length) = self.gun_of(chosen).fire(gun, now) {
            self.emit(EventKind::ReloadStarted(Duration::from_micros(length)));
            return None;
        }
        let goes_on = turn.has_shots_left(gun.rhythm.longest_burst);
        goes_on.then(|| now.saturating_add(gun.rhythm.shot_interval))
    }

    /// Draws the burst's length, and the pause that will follow it.
    fn open_fire(&mut self, chosen: &Move, gun: &Gun, turn: &mut Turn) {
        let now = self.now;
        self.gun_of(chosen).recover(gun, now);
        if !gun.rhythm.is_steady() {
            let mut random = self.random();
            turn.shortfall = gun.rhythm.shortfall(random.fraction()) as u16;
            self.gun_of(chosen).pause_draw = random.fraction();
        }
    }

    fn fire(&mut self, chosen: &Move, gun: &Gun, turn: &Turn) {
        let (muzzle, miss) = (self.observed.muzzle, self.misses(gun, turn));
        let aim = self.enemy.aim_point(self.loadout, self.sight, muzzle, self.targets, self.now);
        let aim = aim.unwrap_or(muzzle);
        let scale =
            if self.observed.spread_scale.is_nan() { 1.0 } else { self.observed.spread_scale };
        let (distance, settled) =
            (libm::sqrtf(aim.distance_squared(muzzle)), self.settled_for(turn));
        let cone =
            gun.spread(self.gun_of(chosen).recoil, scale, distance, settled).aim(muzzle, aim);
        let mut random = self.random();
        for pellet in 0..gun.weapon.pellets {
            let direction =
                if miss { self.near_miss(gun, &mut random) } else { cone.draw(&mut random) };
            self.emit(EventKind::Shot(Shot {
                origin: muzzle.into(),
                aim: aim.into(),
                direction,
                speed: gun.speed(),
                damage: if miss { 0.0 } else { gun.weapon.damage },
                bullet: turn.fired.into(),
                pellet,
                miss,
                weapon: chosen.weapon,
            }));
        }
        let shots = &mut self.enemy.attention.shots;
        *shots = shots.saturating_add((turn.cause != TurnCause::Order).into());
    }

    fn misses(&self, gun: &Gun, turn: &Turn) -> bool {
        let pool = self.loadout.move_of(turn).pool.index();
        let mercy =
            &self.mercies[self.tickets.subpool_at(pool as u32, scope_of(self.enemy.target))];
        mercy.holds(self.now, &self.tickets.pools()[pool], self.loadout.mercy_scale)
            || match turn.cause {
                TurnCause::Ticket => u32::from(self.enemy.attention.shots) < gun.warning_shots(),
                TurnCause::Fallback => true,
                TurnCause::Order => false,
            }
    }

    /// How long its aim has had to settle. An ordered burst counts as fully settled.
    fn settled_for(&self, turn: &Turn) -> Duration {
        let recognised = self.enemy.attention.recognises_at(self.sight, self.loadout);
        let time = if turn.cause == TurnCause::Order {
            NEVER
        } else {
            self.enemy.attention.settled_for(recognised, self.now)
        };
        Duration::from_micros(time)
    }

    fn near_miss(&self, gun: &Gun, random: &mut Random) -> [f32; 3] {
        let Some(target) = self.enemy.target.map(|id| &self.targets.states[id.index()]) else {
            return Vec3::Z.into();
        };
        let in_view = target.history.present(self.now).filter(|_| self.sight.is_in_view());
        let remembered = self.enemy.attention.last_seen.unwrap_or(target.last_position);
        let motion = in_view.unwrap_or((remembered, Vec3::ZERO));
        gun.miss(&target.body, motion, self.observed.muzzle, random)
    }
}
