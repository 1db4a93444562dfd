//! Builds a fight from its record, and tables that need not be those it was fought with.
//!
//! A save can be wrong and still have a good checksum, so whatever could cause a panic is checked.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::take;
use core::time::Duration;

use super::records::{
    EnemyRecord, FightRecord, LoadoutRecord, PendingEvent, PendingKind, SubpoolRecord,
    TargetRecord, TurnRecord,
};
use crate::director::actor::{PreviousLoadout, PreviousMove};
use crate::director::enemy::AttackState;
use crate::director::event::{Event, EventKind};
use crate::director::fight::Fight;
use crate::director::loadout::{Arms, Loadout, MoveName};
use crate::director::modifiers::Added;
use crate::director::settings::Settings;
use crate::director::targets::scope_of;
use crate::director::turn::TurnCause;
use crate::envelope::ensure;
use crate::slots::Slots;
use crate::tables::{Id, Row, Table, Weapon, WeaponId, plain};
use crate::tickets::{StandingRequest, Ticket};
use crate::time::{Clock, LATEST, NEVER};
use crate::{Error, LoadError, Tables, checked};

const BAD_TARGET: LoadError = LoadError::Damaged("a target is impossible");
const BAD_ENEMY: LoadError = LoadError::Damaged("an enemy is impossible");

/// A loadout in the new tables, and the weapon and moves that it had in the old.
struct LoadoutChange {
    new: Arc<Loadout>,
    old_weapon: Option<WeaponId>,
    /// Each with the weapon that it fired, if it is an attack.
    old_moves: Vec<(MoveName, Option<WeaponId>)>,
}

pub(in crate::director) fn restore(saved: FightRecord, tables: &Tables) -> Result<Fight, Error> {
    let FightRecord { seed, units_per_metre, now, nanos, .. } = saved;
    let difficulty = saved.difficulty.map(|name| required(tables.difficulties(), &name));
    let (difficulty, up) = (difficulty.transpose()?, saved.up.into());
    let settings = Settings { seed, units_per_metre, difficulty, up };
    let mut fight = Fight::new(tables, settings)?;
    ensure(now <= LATEST && nanos < 1000, "its clock is impossible")?;
    (fight.clock, fight.serials.0) = (Clock { now, nanos }, saved.serials);

    let ids = saved.targets.iter().map(|target| target.id).collect();
    fight.targets.slots = Slots::from_parts(ids, saved.vacant_targets).ok_or(BAD_TARGET)?;
    saved.targets.into_iter().try_for_each(|record| target(&mut fight, record))?;
    saved.pending.iter().for_each(|record| pending(&mut fight, record));
    for (attack, fuse) in saved.fuses {
        ensure(now <= fuse.lands_at && checked::is_in_range(fuse.point), "a fuse is impossible")?;
        fight.fuses.light(or_gone(tables.attacks(), &attack), fuse);
    }
    // A queue names enemies' slots, so it goes back in after the enemies.
    let mut queues = Vec::new();
    for mut record in saved.subpools {
        let queue = take(&mut record.tickets.queue);
        queues.extend(subpool(&mut fight, record).map(|index| (index, queue)));
    }

    let mut changes = Vec::new();
    for record in &saved.loadouts {
        changes.push(loadout(&mut fight, record, &saved.weapon_fields)?);
    }
    let ids = saved.enemies.iter().map(|slot| slot.as_ref().map(|enemy| enemy.id)).collect();
    fight.enemies.slots = Slots::from_parts(ids, saved.vacant_enemies).ok_or(BAD_ENEMY)?;
    let nobody = Arc::new(Loadout::empty());
    for (slot, record) in saved.enemies.iter().enumerate() {
        fight.fill(slot, record.as_ref().map_or(0, |enemy| enemy.id.serial()), nobody.clone());
        if let Some(record) = record {
            enemy(&mut fight, record, changes.get(record.loadout as usize).ok_or(BAD_ENEMY)?)?;
        }
    }

    for (index, queue) in queues {
        fight.tickets.subpools_mut()[index].queue = queue;
    }
    fight.tickets.rebuild(now);
    Ok(fight)
}

fn required<R>(table: &Table<R>, name: &str) -> Result<Id<R>, Error> {
    table.find(name).ok_or_else(|| Error::MissingRow(name.into()))
}

fn or_gone<R>(table: &Table<R>, name: &str) -> Id<R> {
    table.find(name).unwrap_or(Id::GONE)
}

fn target(fight: &mut Fight, saved: TargetRecord) -> Result<(), LoadError> {
    let TargetRecord { position, state, .. } = saved;
    let now = [Some(position), Some(state.last_position), state.velocity];
    let past = state.history.samples().flat_map(|sample| [Some(sample.position), sample.velocity]);
    if !now.into_iter().chain(past).flatten().all(checked::is_in_range) {
        return Err(BAD_TARGET);
    }
    fight.targets.positions.push(position);
    fight.targets.states.push(state);
    fight.open_scope(fight.targets.states.len() as u32);
    Ok(())
}

fn pending(fight: &mut Fight, saved: &PendingEvent) {
    use PendingKind::{AttackEnded, BurstEnded, ReloadStarted, TicketReleased};
    let tables = &fight.tuning.tables;
    let kind = match saved.kind {
        AttackEnded => EventKind::AttackEnded(or_gone(tables.attacks(), &saved.row)),
        TicketReleased => EventKind::TicketReleased(or_gone(tables.pools(), &saved.row)),
        BurstEnded => EventKind::BurstEnded,
        ReloadStarted => EventKind::ReloadStarted(Duration::from_micros(saved.length)),
    };
    let PendingEvent { enemy, target, cut_short, .. } = *saved;
    let time = Duration::from_micros(fight.clock.now);
    fight.outbox.push(Event { time, enemy, target, kind, cut_short });
}

/// Gives the subpool's index, unless its pool is gone.
fn subpool(fight: &mut Fight, saved: SubpoolRecord) -> Option<usize> {
    let pool = fight.tuning.tables.pools().find(&saved.pool)?;
    if saved.scope as usize > fight.targets.states.len() {
        return None;
    }
    let index = fight.tickets.subpool_at(pool.index() as u32, saved.scope);
    fight.tickets.subpools_mut()[index] = saved.tickets;
    fight.mercies[index] = saved.mercy;
    fight.fallbacks.queues[index] = saved.fallbacks;
    fight.fallbacks.reschedule(index, &fight.tickets, fight.clock.now);
    Some(index)
}

fn loadout(
    fight: &mut Fight,
    saved: &LoadoutRecord,
    weapon_fields: &[String],
) -> Result<LoadoutChange, Error> {
    let tables = fight.tuning.tables.clone();
    let arms = match (&saved.weapon, &saved.custom_weapon) {
        (Some(name), _) => Arms::Row(required(tables.weapons(), name)?),
        (None, Some(words)) => Arms::Custom(custom_weapon(weapon_fields, words)?),
        (None, None) => Arms::Own,
    };
    let old_moves = saved.moves.iter().map(|old| {
        let attack = old.attack.as_ref().map(|name| or_gone(tables.attacks(), name));
        let weapon = old.weapon.as_ref().map(|name| or_gone(tables.weapons(), name));
        (MoveName { attack, pool: or_gone(tables.pools(), &old.pool) }, weapon)
    });
    let new =
        fight.loadout(required(tables.archetypes(), &saved.archetype)?, arms, &Added::NONE)?;
    let fired = saved.fired_weapon.as_ref().map(|name| or_gone(tables.weapons(), name));
    Ok(LoadoutChange { old_weapon: fired.or(new.weapon()), new, old_moves: old_moves.collect() })
}

fn custom_weapon(names: &[String], words: &[u32]) -> Result<Weapon, Error> {
    ensure(words.len() <= names.len(), "a weapon is impossible")?;
    let mut by_field = [None; Weapon::FIELDS.len()];
    for (name, &word) in names.iter().zip(words) {
        let index = Weapon::FIELDS.iter().position(|field| field.name == name);
        let unknown = || LoadError::NewerField(format!("weapons.{name:.80}"));
        by_field[index.ok_or_else(unknown)?] = Some(word);
    }
    plain::from_words(&by_field)
}

fn is_possible(saved: &EnemyRecord, move_count: usize, fight: &Fight) -> bool {
    let EnemyRecord { state, sight, observed, turn, timers, .. } = saved;
    let is_a_move =
        |turn: &TurnRecord| (turn.state.choice as usize) < move_count && turn.cost < 256;
    let points = [state.attention.last_seen, turn.as_ref().map(|turn| turn.state.point)];
    timers.len() == move_count
        && turn.as_ref().is_none_or(is_a_move)
        && [state.target, observed.target].into_iter().flatten().all(|id| fight.targets.has(id))
        && points.into_iter().flatten().all(checked::is_in_range)
        && saved.modifiers.iter().all(|&(_, end)| fight.clock.now <= end)
        && state.attention.grace_ends <= sight.until
        && (state.target.is_some() || sight.until <= fight.clock.now)
}

fn enemy(fight: &mut Fight, saved: &EnemyRecord, change: &LoadoutChange) -> Result<(), Error> {
    if !is_possible(saved, change.old_moves.len(), fight) {
        return Err(BAD_ENEMY.into());
    }
    let slot = saved.id.index();
    fight.enemies.observed[slot] = saved.observed;
    fight.enemies.sights[slot] = saved.sight;
    fight.enemies.states[slot] = saved.state.clone();
    fight.fallbacks.latest[slot] = saved.last_fallback;
    fight.tickets.set_scope(slot, scope_of(saved.state.target));

    if let Some(TurnRecord { state: mut turn, cost }) = saved.turn {
        let (pool, has_opened_fire) =
            (change.old_moves[turn.choice as usize].0.pool, turn.has_started());
        if turn.cause == TurnCause::Ticket && pool != Id::GONE {
            let ticket = Ticket { pool: pool.index() as u32, cost: cost.into(), has_opened_fire };
            fight.tickets.hold(slot, ticket);
        }
        // The ledger says when a holder opens fire.
        if turn.cause == TurnCause::Ticket && !has_opened_fire {
            turn.next = NEVER;
        }
        fight.enemies.states[slot].turn = Some(turn);
    }

    let may_ask = saved.turn.is_none() && saved.state.target.is_some();
    let moves = change.old_moves.iter().zip(&saved.timers).map(|(&(name, weapon), timers)| {
        // The enemy's next review works out when a request ends.
        let until = if may_ask && timers.asks_from != NEVER { NEVER } else { 0 };
        let (from, served) = (timers.asks_from, timers.served);
        let request = StandingRequest { from, until, served, ..StandingRequest::new(0, 0) };
        let state =
            AttackState { cooled_at: timers.cooled_at, gun: timers.gun.unwrap_or_default() };
        PreviousMove { name, request, weapon, state }
    });
    let previous = PreviousLoadout { weapon: change.old_weapon, moves: moves.collect() };
    fight.refit(saved.id, &previous, change.new.clone());

    for (name, end) in &saved.modifiers {
        let modifier = required(fight.tuning.tables.modifiers(), name)?;
        let added = fight.modifiers.of(saved.id).with(modifier, *end).or(Err(BAD_ENEMY))?;
        fight.set_modifiers(saved.id, added)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Director;

    #[test]
    fn a_fight_restored_at_the_end_of_time_saves_again() {
        let tables = Tables::load(include_bytes!("../../../tests/frozen/v1.enf")).unwrap();
        let mut director = Director::new(&tables, Settings::new(1)).unwrap();
        director.0.clock.now = LATEST;
        let mut director = Director::restore(&director.save(), &tables).unwrap();
        director.step(Duration::from_secs(1));
        assert_eq!(Director::restore(&director.save(), &tables).err(), None);
    }
}
