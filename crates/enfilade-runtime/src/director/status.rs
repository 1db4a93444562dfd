//! What a debug overlay wants to know of an enemy.

use core::time::Duration;

use super::Advice;
use super::fight::Fight;
use super::loadout::Loadout;
use super::turn::{Stage, TurnCause};
use crate::enums::named_enum;
use crate::tables::{ArchetypeId, PoolId};
use crate::{Denial, EnemyId};

/// An enemy at the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Its archetype.
    pub archetype: ArchetypeId,
    /// Why it is not firing; `None` during a burst. For an enemy with no gun, the reason is that of
    /// its first attack that is in range.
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
    /// The archetype that fights in place of its own on this difficulty; its own, as a rule.
    /// [`Director::scaled`](crate::Director::scaled) reads the team's own fields from this one.
    pub stand_in: ArchetypeId,
    /// It has lost sight of its target, and fires on at where it last saw it.
    pub is_suppressing: bool,
    /// Its [user data](crate::Director::set_user_data).
    pub user_data: u64,
}

named_enum! {
    /// Why an enemy is not firing.
    #[non_exhaustive]
    pub enum Reason {
        /// The game has given it no target.
        NoTarget = "no_target",
        /// Its muzzle's position is not finite.
        BadPosition = "bad_position",
        /// The game has marked it busy.
        Busy = "busy",
        /// It cannot see its target.
        NoSight = "no_sight",
        /// It has not yet seen its target for long enough.
        Recognising = "recognising",
        /// Its target is too far away.
        TooFar = "too_far",
        /// Its target is too near.
        TooNear = "too_near",
        /// It has a ticket for an attack.
        Attacking = "attacking",
        /// It is reloading.
        Reloading = "reloading",
        /// It is between bursts, or its attack is cooling down.
        Resting = "resting",
        /// It has asked for a ticket, and no rescoring has come yet.
        Waiting = "waiting",
        /// It was denied a ticket, and its request stands.
        Denied(Denial = Denial::Outscored) = "denied",
        /// It has a ticket, and waits so as not to open fire together with another.
        Staggered = "staggered",
        /// It is warning of a burst.
        WindingUp = "winding_up",
        /// The game holds its fire.
        HoldingFire = "holding_fire",
    }
}

pub(super) fn status(fight: &Fight, slot: usize) -> Status {
    let Fight { enemies, targets, tickets, .. } = fight;
    let (now, enemy, loadout) = (fight.clock.now, &enemies.states[slot], &enemies.loadouts[slot]);
    let distance = enemies.observed[slot].distance_squared(&targets.positions);
    let choice = main_move(loadout, distance);

    let reason =
        choice.map_or(Some(Reason::Resting), |choice| reason(fight, slot, choice, distance));
    let can_fire = matches!(
        reason,
        None | Some(Reason::Waiting | Reason::Denied(_) | Reason::Staggered | Reason::WindingUp)
    );
    let request = choice.map(|choice| tickets.requests(slot)[choice]);
    let bidder = enemies.bidder(slot, targets, now, fight.tuning.settings.units_per_metre);
    let score =
        request.map(|request| tickets.pools()[request.pool as usize].score(bidder, request.served));
    let waited =
        request.filter(|request| request.stands(now)).map_or(0, |request| now - request.from);
    Status {
        archetype: loadout.archetype,
        reason,
        score: score.filter(|_| can_fire).unwrap_or(0.0),
        waited: Duration::from_micros(waited),
        bullets_fired: enemy.turn.map_or(0, |turn| turn.fired.into()),
        rounds_left: loadout.gun().map_or(0, |gun| enemy.gun.rounds_left(gun, now)),
        ticket: enemy
            .turn
            .filter(|turn| turn.cause == TurnCause::Ticket)
            .map(|turn| loadout.move_of(&turn).pool),
        advice: enemy.advice,
        stand_in: loadout.stand_in,
        is_suppressing: enemy.attention.grace_ends <= now && enemies.sights[slot].holds(now),
        user_data: enemy.user_data,
    }
}

/// The move that a status is about: the gun, or else the first attack that is in range, or else the
/// last attack.
fn main_move(loadout: &Loadout, distance: f32) -> Option<usize> {
    let last = loadout.moves.len().checked_sub(1);
    if loadout.gun().is_some() {
        return last;
    }
    loadout.moves.iter().position(|own| own.reach.start.contains(distance)).or(last)
}

pub(super) fn holders(fight: &Fight, slot: usize) -> impl Iterator<Item = EnemyId> {
    let Fight { enemies, targets, tickets, .. } = fight;
    let distance = enemies.observed[slot].distance_squared(&targets.positions);
    let request = main_move(&enemies.loadouts[slot], distance).map(|at| tickets.requests(slot)[at]);
    let wanted = request.map(|request| tickets.subpool_of(slot, request.pool));
    enemies.ids().filter(move |id| {
        let ticket = tickets.ticket(id.index()).filter(|ticket| ticket.cost > 0);
        ticket.is_some_and(|ticket| Some(tickets.subpool_of(id.index(), ticket.pool)) == wanted)
    })
}

fn reason(fight: &Fight, slot: usize, choice: usize, distance: f32) -> Option<Reason> {
    let (now, enemies) = (fight.clock.now, &fight.enemies);
    let (enemy, seen, loadout) =
        (&enemies.states[slot], &enemies.observed[slot], &enemies.loadouts[slot]);
    let (chosen, sight) = (&loadout.moves[choice], &enemies.sights[slot]);
    let range = enemy.suppression_distance(chosen, sight, seen.muzzle, now).unwrap_or(distance);
    let (has_gun, attacks) = (chosen.gun.is_some(), &enemies.attacks[slot]);
    Some(match enemy.turn {
        _ if seen.target.is_none() => Reason::NoTarget,
        _ if !distance.is_finite() => Reason::BadPosition,
        _ if seen.busy => Reason::Busy,
        Some(turn) if turn.next <= now && enemy.is_held(&turn, loadout.move_of(&turn)) => {
            Reason::HoldingFire
        }
        Some(turn) if loadout.is_committed(&turn) => Reason::Attacking,
        _ if enemy.blind_at(chosen, sight) <= now => Reason::NoSight,
        Some(turn) if !loadout.move_of(&turn).is_gun() => Reason::Attacking,
        Some(turn) if !turn.has_started() && turn.cause == TurnCause::Ticket => Reason::Staggered,
        Some(turn) if turn.stage == Stage::WindingUp => Reason::WindingUp,
        Some(turn) if turn.stage == Stage::Firing => return None,
        _ if range > chosen.reach.start.far => Reason::TooFar,
        _ if range < chosen.reach.start.near => Reason::TooNear,
        _ if now < enemy.attention.recognises_at(sight, loadout) => Reason::Recognising,
        _ if has_gun && now < enemy.gun_of(chosen, attacks).reloaded_at => Reason::Reloading,
        _ if now < enemy.ready_at(choice, loadout, attacks) => Reason::Resting,
        _ if has_gun && seen.hold_fire => Reason::HoldingFire,
        _ => fight.tickets.denial(slot, choice).map_or(Reason::Waiting, Reason::Denied),
    })
}
