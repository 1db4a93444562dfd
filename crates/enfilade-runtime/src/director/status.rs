//! What a debug overlay wants to know of an enemy.

use core::time::Duration;

use super::enemy::Stage;
use super::loadout::Action;
use super::{Advice, Director};
use crate::tables::{ArchetypeId, PoolId};
use crate::{Denial, EnemyId, Error};

/// An enemy at the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Its archetype.
    pub archetype: ArchetypeId,
    /// Why it is not firing; `None` during a burst. Without a gun, it is about its first attack
    /// that is in range.
    pub reason: Option<Reason>,
    /// Its score in that gun's or attack's pool; 0 if it cannot fire.
    pub score: f32,
    /// How long that request has stood; zero if there is none.
    pub waited: Duration,
    /// The shots of its current burst so far.
    pub bullets_fired: u32,
    /// The shots that are left in its magazine; 0 while it reloads.
    pub rounds_left: u32,
    /// The pool whose ticket it holds.
    pub ticket: Option<PoolId>,
    /// How it should move.
    pub advice: Advice,
}

/// Why an enemy is not firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The game has given it no target.
    NoTarget,
    /// Its muzzle's position is not finite.
    BadPosition,
    /// The game has marked it busy.
    Busy,
    /// It cannot see its target.
    NoSight,
    /// It has not yet seen its target for long enough.
    Recognising,
    /// Its target is too far away.
    TooFar,
    /// Its target is too near.
    TooNear,
    /// It has a ticket for an attack that is not gunfire.
    Attacking,
    /// It is reloading.
    Reloading,
    /// It is between bursts, or its attack is cooling down.
    Resting,
    /// It has asked for a ticket, and no rescoring has come yet.
    Waiting,
    /// It was denied a ticket, and its request stands.
    Denied(Denial),
    /// It has a ticket, and waits so as not to open fire together with another.
    Staggered,
}

impl Director {
    /// An enemy's score, the bullets of its burst, and why it is not firing.
    pub fn status(&self, id: EnemyId) -> Result<Status, Error> {
        let slot = self.slot(id)?;
        let (now, enemy) = (self.clock.now, &self.enemies[slot]);
        let (loadout, distance) =
            (&enemy.loadout, self.watches.distance_squared(slot, &self.targets));
        let in_range = || loadout.moves.iter().position(|it| it.reaches(distance));
        let choice =
            loadout.gun().map_or_else(in_range, |_| None).or(loadout.moves.len().checked_sub(1));

        let reason =
            choice.map_or(Some(Reason::Resting), |choice| self.reason(slot, choice, distance));
        let can_fire =
            matches!(reason, None | Some(Reason::Waiting | Reason::Denied(_) | Reason::Staggered));
        let score = choice.filter(|_| can_fire).map_or(0.0, |choice| {
            let rules = &self.pools[loadout.moves[choice].pool.index()].rules;
            self.score(slot, enemy.waited(&enemy.stances[choice], now), rules)
        });
        let request =
            choice.map(|it| &enemy.stances[it]).filter(|stance| enemy.is_asking(stance, now));
        let loaded = loadout.gun().filter(|_| enemy.barrel.reloaded_at <= now);
        Ok(Status {
            archetype: loadout.archetype,
            reason,
            score,
            waited: Duration::from_micros(request.map_or(0, |stance| now - stance.asks_from)),
            bullets_fired: enemy.turn.map_or(0, |turn| turn.fired.into()),
            rounds_left: loaded
                .map_or(0, |gun| gun.weapon.magazine_size.saturating_sub(enemy.barrel.spent)),
            ticket: enemy.turn.map(|turn| loadout.moves[turn.choice as usize].pool),
            advice: enemy.advice,
        })
    }

    fn reason(&self, slot: usize, choice: usize, distance: f32) -> Option<Reason> {
        let (now, enemy, watch) = (self.clock.now, &self.enemies[slot], &self.watches[slot]);
        let it = &enemy.loadout.moves[choice];
        let is_gun = |choice: usize| matches!(enemy.loadout.moves[choice].action, Action::Gun(_));
        Some(match enemy.turn {
            _ if watch.target.is_none() => Reason::NoTarget,
            _ if !distance.is_finite() => Reason::BadPosition,
            _ if watch.is_busy() => Reason::Busy,
            _ if !enemy.sight.holds(now) => Reason::NoSight,
            Some(turn) if !is_gun(turn.choice as usize) => Reason::Attacking,
            Some(turn) if turn.stage == Stage::Granted => Reason::Staggered,
            Some(turn) if turn.stage == Stage::Attacking => return None,
            _ if distance > it.far => Reason::TooFar,
            _ if distance < it.near => Reason::TooNear,
            _ if now < enemy.recognises_at() => Reason::Recognising,
            _ if is_gun(choice) && now < enemy.barrel.reloaded_at => Reason::Reloading,
            _ if now < enemy.ready_at(choice) => Reason::Resting,
            _ => {
                let lane = self.lane_of(it.pool, enemy.target);
                let from = enemy.stances[choice].asks_from;
                self.lanes[lane]
                    .booth
                    .denial(from, it.cost, &self.rules_of(lane))
                    .map_or(Reason::Waiting, Reason::Denied)
            }
        })
    }
}
