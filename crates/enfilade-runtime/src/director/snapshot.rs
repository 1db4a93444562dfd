//! Writes a fight into the records of a save. They serve swaps of the tables too.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::enemy::Stage;
use super::fight::Fight;
use super::loadout::Loadout;
use super::{Advice, Arms, Event, EventKind};
use crate::save::latest as saved;
use crate::sight::Sight;
use crate::tables::{Id, plain};
use crate::time::NEVER;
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
        endings: fight.outbox.pending().iter().filter_map(|it| ending(it, tables)).collect(),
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
    let claims = tickets.claims(slot).iter().zip(&enemies.cooldowns[slot]);
    let claims = claims.map(|(claim, &cooled_at)| saved::Claim {
        asks_from: if clock.now < claim.until { claim.from } else { NEVER },
        served: claim.served,
        cooled_at,
    });
    let turn = enemy.turn.map(|turn| saved::Turn {
        stage: match turn.stage {
            Stage::Granted => saved::Stage::Granted,
            Stage::Attacking => saved::Stage::Attacking,
            Stage::Finishing => saved::Stage::Finishing,
        },
        next: turn.next,
        opened_at: turn.opened_at,
        choice: turn.choice,
        cost: tickets.ticket(slot).map_or(0, |it| it.cost as u16),
        fired: turn.fired,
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
        last_seen: enemy.last_seen.into(),
        gun: saved::Gun {
            last_shot: enemy.gun.last_shot.0,
            reloaded_at: enemy.gun.reloaded_at,
            spent: enemy.gun.spent,
            recoil: enemy.gun.recoil,
        },
        claims: claims.collect(),
        turn,
        last_fallback: fallbacks.latest[slot].0,
        draws: enemy.draws,
        advice: match enemy.advice {
            Advice::Hold => saved::Advice::Hold,
            Advice::Advance => saved::Advice::Advance,
            Advice::Retreat => saved::Advice::Retreat,
        },
    }
}

fn stock(Fight { tickets, fallbacks, tuning, .. }: &Fight, index: usize) -> saved::Stock {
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
        opened_at: stock.opened_at.time(),
        queue: stock.queue.iter().copied().collect(),
        idlers: fallbacks.queues[index].idlers.clone(),
        last_fallback: fallbacks.queues[index].last_fallback.0,
    }
}

fn ending(event: &Event, tables: &Tables) -> Option<saved::Ending> {
    let (is_attack, row) = match event.kind {
        EventKind::AttackEnded(attack) => (true, tables.attacks().name(attack)),
        EventKind::TicketReleased(pool) => (false, tables.pools().name(pool)),
        // Only a step makes these, and it leaves none pending.
        EventKind::TicketGranted { .. }
        | EventKind::Shot(_)
        | EventKind::ReloadStarted(_)
        | EventKind::AttackStarted(_)
        | EventKind::AttackLanded { .. }
        | EventKind::Fallback(_)
        | EventKind::Advice(_) => return None,
    };
    Some(saved::Ending { enemy: event.enemy, target: event.target, is_attack, row: row.into() })
}
