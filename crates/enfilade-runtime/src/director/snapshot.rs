//! Writes a fight into the records of a save. They serve swaps of the tables too.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::fight::Fight;
use super::loadout::Loadout;
use super::twins::Twin;
use super::{Arms, Event, EventKind};
use crate::save::latest as saved;
use crate::sight::Sight;
use crate::tables::{Id, plain};
use crate::time::{self, NEVER};
use crate::{EnemyId, Tables};

pub(super) fn snapshot(fight: &Fight) -> saved::Fight {
    let Fight { tuning, enemies, targets, .. } = fight;
    let (tables, settings) = (&tuning.tables, tuning.settings);
    let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
    let saved_enemies = Vec::from_iter(enemies.slots.handles().iter().map(|&id| {
        let loadout = &enemies.loadouts[id?.index()];
        let index = *known.entry(Arc::as_ptr(loadout)).or_insert_with(|| {
            kinds.push(kind(loadout, tables));
            kinds.len() as u32 - 1
        });
        Some(enemy(fight, id?, index))
    }));
    saved::Fight {
        seed: settings.seed,
        units_per_metre: settings.units_per_metre,
        difficulty: settings.difficulty.map(|id| tables.difficulties().name(id).into()),
        now: fight.clock.now,
        nanos: fight.clock.nanos,
        serials: fight.serials.0,
        targets: (0..targets.states.len()).map(|slot| target(fight, slot)).collect(),
        vacant_targets: targets.slots.vacant().to_vec(),
        kinds,
        enemies: saved_enemies,
        vacant_enemies: enemies.slots.vacant().to_vec(),
        stocks: (0..fight.tickets.stocks().len()).map(|index| stock(fight, index)).collect(),
        pending: fight.outbox.pending().iter().filter_map(|it| pending(it, tables)).collect(),
    }
}

fn target(Fight { targets, .. }: &Fight, slot: usize) -> saved::Target {
    let target = &targets.states[slot];
    let history = target.history.samples().map(|it| saved::Sample {
        time: it.time,
        position: it.position.into(),
        velocity: it.velocity.map(Into::into),
    });
    saved::Target {
        id: targets.slots.handles()[slot],
        position: targets.positions[slot].into(),
        last_position: target.last_position.into(),
        velocity: target.velocity.map(Into::into),
        history: history.collect(),
        radius: target.body.radius,
        half_axis: target.body.half_axis.into(),
    }
}

fn kind(loadout: &Loadout, tables: &Tables) -> saved::Kind {
    let (weapon, custom_weapon) = match &loadout.arms {
        Arms::Own => (None, None),
        Arms::Row(weapon) => (Some(tables.weapons().name(*weapon).into()), None),
        Arms::Custom(weapon) => (None, Some(plain::words(weapon).collect())),
    };
    let moves = loadout.moves.iter().map(|it| saved::Move {
        attack: it.name().attack.map(|id| tables.attacks().name(id).into()),
        pool: tables.pools().name(it.pool).into(),
    });
    let archetype = tables.archetypes().name(loadout.archetype).into();
    let fired = loadout.weapon.map(|id| tables.weapons().name(id).into());
    saved::Kind { archetype, weapon, custom_weapon, fired, moves: moves.collect() }
}

fn enemy(
    Fight { enemies, tickets, fallbacks, clock, .. }: &Fight,
    id: EnemyId,
    kind: u32,
) -> saved::Enemy {
    let slot = id.index();
    let (seen, enemy) = (&enemies.observed[slot], &enemies.states[slot]);
    let Sight { since, until, earlier } = enemies.sights[slot];
    let claims = tickets.claims(slot).iter().zip(enemies.cooldowns[slot].iter().chain(&[0]));
    let claims = claims.map(|(claim, &cooled_at)| saved::Claim {
        asks_from: if clock.now < claim.until { claim.from } else { NEVER },
        served: claim.served,
        cooled_at,
    });
    let turn = enemy.turn.map(|turn| saved::Turn {
        warrant: turn.warrant.twin(),
        stage: turn.stage.twin(),
        next: turn.next,
        opened_at: turn.opened_at,
        windup_ends: turn.windup_ends,
        point: turn.point.into(),
        choice: turn.choice,
        cost: tickets.ticket(slot).map_or(0, |it| it.cost as u16),
        fired: turn.fired,
        shortfall: turn.shortfall,
    });
    saved::Enemy {
        id,
        kind,
        observed: saved::Observed {
            target: seen.target,
            muzzle: seen.muzzle.into(),
            spread_scale: seen.spread_scale,
            sees_target: seen.sees_target,
            on_screen: seen.on_screen,
            busy: seen.busy,
        },
        target: enemy.target,
        sight: saved::Sight { since, until, earlier },
        attention: saved::Attention {
            last_seen: enemy.attention.last_seen.map(Into::into),
            breaks_at: enemy.attention.breaks_at,
            recognition: enemy.attention.recognition.twin(),
            shots: enemy.attention.shots,
        },
        gun: saved::Gun {
            last_shot: enemy.gun.last_shot.0,
            reloaded_at: enemy.gun.reloaded_at,
            spent: enemy.gun.spent,
            recoil: enemy.gun.recoil,
            pause_draw: enemy.gun.pause_draw,
        },
        claims: claims.collect(),
        turn,
        last_fallback: fallbacks.latest[slot].0,
        draws: enemy.draws,
        advice: enemy.advice.twin(),
        has_fired_for_show: enemy.has_fired_for_show,
    }
}

fn stock(Fight { tickets, fallbacks, mercies, tuning, .. }: &Fight, index: usize) -> saved::Stock {
    let ((pool, row), stock) = (tickets.place_of(index), &tickets.stocks()[index]);
    saved::Stock {
        pool: tuning.tables.pools().name(Id::new(pool)).into(),
        row,
        resting: stock
            .resting
            .iter()
            .map(|&(since, count)| saved::Resting { since, count })
            .collect(),
        rescored_at: stock.rescored_at.time(),
        granted_at: stock.granted_at.time(),
        opened_at: stock.opened_at.time(),
        queue: stock.queue.iter().copied().collect(),
        idlers: fallbacks.queues[index].idlers.clone(),
        last_fallback: fallbacks.queues[index].last_fallback.0,
        merciful_until: mercies[index].until,
        wounds: mercies[index]
            .wounds
            .iter()
            .map(|&(time, damage)| saved::Wound { time, damage })
            .collect(),
    }
}

fn pending(event: &Event, tables: &Tables) -> Option<saved::Pending> {
    use saved::PendingKind::{AttackEnded, BurstEnded, ReloadStarted, TicketReleased};
    let (kind, row, length) = match event.kind {
        EventKind::AttackEnded(attack) => (AttackEnded, tables.attacks().name(attack), 0),
        EventKind::TicketReleased(pool) => (TicketReleased, tables.pools().name(pool), 0),
        EventKind::BurstEnded => (BurstEnded, "", 0),
        EventKind::ReloadStarted(length) => (ReloadStarted, "", time::of_duration(length)),
        // Only a step makes these, and it leaves none pending.
        EventKind::TicketGranted { .. }
        | EventKind::WindupStarted(_)
        | EventKind::Shot(_)
        | EventKind::AttackStarted(_)
        | EventKind::AttackLanded { .. }
        | EventKind::Fallback(_)
        | EventKind::Advice(_) => return None,
    };
    let (enemy, target, cut_short) = (event.enemy, event.target, event.cut_short.map(Twin::twin));
    Some(saved::Pending { enemy, target, kind, row: row.into(), length, cut_short })
}
