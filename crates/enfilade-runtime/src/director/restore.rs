//! Builds a fight from the records of a save, and tables that need not be those it was fought with.
//!
//! A checksum proves nothing of what a save says, so whatever could cause a panic is checked.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use super::actor::{Former, FormerMove};
use super::attention::Attention;
use super::enemies::Observed;
use super::enemy::Enemy;
use super::fallbacks::Queue;
use super::fight::Fight;
use super::loadout::{Loadout, MoveName};
use super::mercy::Mercy;
use super::targets::{Target, row_of};
use super::turn::Turn;
use super::twins::Twin;
use super::{Arms, Event, EventKind, Settings};
use crate::aim::Sample;
use crate::envelope::ensure;
use crate::gun::GunState;
use crate::save::latest as saved;
use crate::sight::Sight;
use crate::slots::Slots;
use crate::tables::{Id, Table, WeaponId, plain};
use crate::tickets::{Claim, Ticket};
use crate::time::{Clock, LATEST, NEVER, Past, Time};
use crate::{AimHistory, Body, Error, LoadError, Tables, checked};

const BAD_TARGET: LoadError = LoadError::Damaged("a target is impossible");
const BAD_ENEMY: LoadError = LoadError::Damaged("an enemy is impossible");

/// A loadout in the new tables, and the weapon and moves that it had in the old.
struct Kind {
    loadout: Arc<Loadout>,
    weapon: Option<WeaponId>,
    moves: Vec<MoveName>,
}

pub(super) fn restore(saved: saved::Fight, tables: &Tables) -> Result<Fight, Error> {
    let difficulty = saved.difficulty.map(|it| required(tables.difficulties(), &it)).transpose()?;
    let settings =
        Settings { seed: saved.seed, units_per_metre: saved.units_per_metre, difficulty };
    let mut fight = Fight::new(tables, settings)?;
    ensure(saved.now <= LATEST && saved.nanos < 1000, "its clock is impossible")?;
    (fight.clock, fight.serials.0) = (Clock { now: saved.now, nanos: saved.nanos }, saved.serials);

    let ids = saved.targets.iter().map(|it| it.id).collect();
    fight.targets.slots = Slots::from_parts(ids, saved.vacant_targets).ok_or(BAD_TARGET)?;
    saved.targets.iter().try_for_each(|it| target(&mut fight, it).or(Err(BAD_TARGET)))?;
    saved.pending.iter().for_each(|it| pending(&mut fight, it));
    let stocks =
        Vec::from_iter(saved.stocks.iter().filter_map(|it| Some((stock(&mut fight, it)?, it))));

    let kinds: Vec<Kind> =
        saved.kinds.iter().map(|it| kind(&mut fight, it)).collect::<Result<_, _>>()?;
    let ids = saved.enemies.iter().map(|it| it.as_ref().map(|it| it.id)).collect();
    fight.enemies.slots = Slots::from_parts(ids, saved.vacant_enemies).ok_or(BAD_ENEMY)?;
    let nobody = Arc::new(Loadout::empty());
    for (slot, it) in saved.enemies.iter().enumerate() {
        fight.fill(slot, it.as_ref().map_or(0, |it| it.id.serial()), nobody.clone());
        if let Some(it) = it {
            enemy(&mut fight, it, kinds.get(it.kind as usize).ok_or(BAD_ENEMY)?)?;
        }
    }

    for (index, it) in stocks {
        fight.tickets.stocks_mut()[index].queue = it.queue.iter().copied().collect();
    }
    fight.tickets.rebuild(saved.now);
    Ok(fight)
}

fn required<R>(table: &Table<R>, name: &str) -> Result<Id<R>, Error> {
    table.find(name).ok_or_else(|| Error::MissingRow(name.into()))
}

fn or_gone<R>(table: &Table<R>, name: &str) -> Id<R> {
    table.find(name).unwrap_or(Id::GONE)
}

fn target(fight: &mut Fight, saved: &saved::Target) -> Result<(), Error> {
    let velocity = |given: Option<[f32; 3]>| given.map(checked::position).transpose();
    let mut target = Target {
        velocity: velocity(saved.velocity)?,
        last_position: checked::position(saved.last_position)?,
        body: Body::capsule(saved.radius, saved.half_axis)?,
        history: AimHistory::new(),
    };
    ensure(saved.history.is_sorted_by(|a, b| a.time < b.time), "a history is out of order")?;
    for it in &saved.history {
        let (position, velocity) = (checked::position(it.position)?, velocity(it.velocity)?);
        target.history.push(Sample { time: it.time, position, velocity });
    }
    fight.targets.positions.push(checked::position(saved.position)?);
    fight.targets.states.push(target);
    fight.open_row(fight.targets.states.len() as u32);
    Ok(())
}

fn pending(fight: &mut Fight, saved: &saved::Pending) {
    use saved::PendingKind::{AttackEnded, BurstEnded, ReloadStarted, TicketReleased};
    let tables = &fight.tuning.tables;
    let kind = match saved.kind {
        AttackEnded => EventKind::AttackEnded(or_gone(tables.attacks(), &saved.row)),
        TicketReleased => EventKind::TicketReleased(or_gone(tables.pools(), &saved.row)),
        BurstEnded => EventKind::BurstEnded,
        ReloadStarted => EventKind::ReloadStarted(Duration::from_micros(saved.length)),
    };
    let (time, cut_short) =
        (Duration::from_micros(fight.clock.now), saved.cut_short.map(Twin::twin));
    fight.outbox.push(Event { time, enemy: saved.enemy, target: saved.target, kind, cut_short });
}

/// Gives the stock's index, unless its pool is gone. Its queue must wait for the enemies.
fn stock(fight: &mut Fight, saved: &saved::Stock) -> Option<usize> {
    let pool = fight.tuning.tables.pools().find(&saved.pool)?;
    let row = Some(saved.row).filter(|&row| row as usize <= fight.targets.states.len())?;
    let index = fight.tickets.stock_at(pool.index() as u32, row);
    let past = |time: Option<Time>| time.map_or(Past::default(), Past::at);
    let stock = &mut fight.tickets.stocks_mut()[index];
    stock.resting = saved.resting.iter().map(|it| (it.since, it.count)).collect();
    (stock.rescored_at, stock.opened_at) = (past(saved.rescored_at), past(saved.opened_at));
    stock.granted_at = past(saved.granted_at);
    let wounds = saved.wounds.iter().map(|it| (it.time, it.damage)).collect();
    fight.mercies[index] = Mercy { until: saved.merciful_until, wounds };
    fight.fallbacks.queues[index] =
        Queue { idlers: saved.idlers.clone(), last_fallback: Past(saved.last_fallback) };
    fight.fallbacks.reschedule(index, &fight.tickets, fight.clock.now);
    Some(index)
}

fn kind(fight: &mut Fight, saved: &saved::Kind) -> Result<Kind, Error> {
    let tables = fight.tuning.tables.clone();
    let arms = match (&saved.weapon, &saved.custom_weapon) {
        (Some(name), _) => Arms::Row(required(tables.weapons(), name)?),
        (None, Some(words)) => Arms::Custom(plain::from_words(words)?),
        (None, None) => Arms::Own,
    };
    let moves = saved.moves.iter().map(|it| MoveName {
        attack: it.attack.as_ref().map(|name| or_gone(tables.attacks(), name)),
        pool: or_gone(tables.pools(), &it.pool),
    });
    let loadout = fight.loadout(required(tables.archetypes(), &saved.archetype)?, arms)?;
    let weapon =
        saved.fired.as_ref().map(|name| or_gone(tables.weapons(), name)).or(loadout.weapon);
    Ok(Kind { loadout, weapon, moves: moves.collect() })
}

fn enemy(fight: &mut Fight, saved: &saved::Enemy, kind: &Kind) -> Result<(), LoadError> {
    let (slot, seen) = (saved.id.index(), &saved.observed);
    let has_its_move =
        |turn: &saved::Turn| (turn.choice as usize) < kind.moves.len() && turn.cost < 256;
    let mut points =
        saved.attention.last_seen.into_iter().chain(saved.turn.as_ref().map(|it| it.point));
    let is_possible = saved.claims.len() == kind.moves.len()
        && saved.turn.as_ref().is_none_or(has_its_move)
        && [saved.target, seen.target].into_iter().flatten().all(|id| fight.targets.has(id))
        && points.all(|it| checked::position(it).is_ok())
        && saved.attention.breaks_at <= saved.sight.until
        && (saved.target.is_some() || saved.sight.until <= fight.clock.now);
    if !is_possible {
        return Err(BAD_ENEMY);
    }

    fight.enemies.observed[slot] = Observed {
        target: seen.target,
        muzzle: seen.muzzle.into(),
        spread_scale: seen.spread_scale,
        sees_target: seen.sees_target,
        on_screen: seen.on_screen,
        busy: seen.busy,
        ..Observed::NOTHING
    };
    let saved::Sight { since, until, earlier } = saved.sight;
    fight.enemies.sights[slot] = Sight { since, until, earlier };
    fight.enemies.states[slot] = state(saved);
    fight.fallbacks.latest[slot] = Past(saved.last_fallback);
    fight.tickets.set_row(slot, row_of(saved.target));
    if let Some(turn) = &saved.turn
        && turn.warrant == saved::Warrant::Ticket
        && let pool = kind.moves[turn.choice as usize].pool
        && pool != Id::GONE
    {
        let (pool, is_used) = (pool.index() as u32, turn.stage != saved::Stage::Granted);
        fight.tickets.hold(slot, Ticket { pool, cost: turn.cost.into(), is_used });
    }
    let may_ask = saved.turn.is_none() && saved.target.is_some();
    let moves = kind.moves.iter().zip(&saved.claims).map(|(&name, it)| {
        // The review that follows dates the end of a request.
        let until = if may_ask && it.asks_from != NEVER { NEVER } else { 0 };
        let claim = Claim { from: it.asks_from, until, served: it.served, ..Claim::new(0, 0) };
        FormerMove { name, claim, cooled_at: it.cooled_at }
    });
    fight.refit(
        saved.id,
        &Former { weapon: kind.weapon, moves: moves.collect() },
        kind.loadout.clone(),
    );
    Ok(())
}

fn state(saved: &saved::Enemy) -> Enemy {
    let saved::Gun { last_shot, reloaded_at, spent, recoil, pause_draw } = saved.gun;
    let saved::Attention { last_seen, breaks_at, recognition, shots } = saved.attention;
    let (last_seen, recognition) = (last_seen.map(Into::into), recognition.twin());
    Enemy {
        target: saved.target,
        attention: Attention { last_seen, breaks_at, recognition, shots },
        gun: GunState { last_shot: Past(last_shot), reloaded_at, spent, recoil, pause_draw },
        turn: saved.turn.as_ref().map(turn),
        draws: saved.draws,
        advice: saved.advice.twin(),
        has_fired_for_show: saved.has_fired_for_show,
    }
}

fn turn(saved: &saved::Turn) -> Turn {
    let is_queued = saved.warrant == saved::Warrant::Ticket && saved.stage == saved::Stage::Granted;
    Turn {
        warrant: saved.warrant.twin(),
        stage: saved.stage.twin(),
        next: if is_queued { NEVER } else { saved.next },
        opened_at: saved.opened_at,
        windup_ends: saved.windup_ends,
        point: saved.point.into(),
        choice: saved.choice,
        fired: saved.fired,
        shortfall: saved.shortfall,
        cut: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Director;

    #[test]
    fn a_fight_restored_at_the_end_of_time_saves_again() {
        let tables = Tables::load(include_bytes!("../../tests/frozen/v1.enf")).unwrap();
        let mut director = Director::new(&tables, Settings::new(1)).unwrap();
        director.0.clock.now = LATEST;
        let mut director = Director::restore(&director.save(), &tables).unwrap();
        director.step(Duration::from_secs(1));
        assert_eq!(Director::restore(&director.save(), &tables).err(), None);
    }
}
