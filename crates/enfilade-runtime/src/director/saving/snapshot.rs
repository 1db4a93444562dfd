//! Takes the record of a fight, for a save or a swap of tables.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::records::{
    EnemyRecord, FightRecord, LoadoutRecord, MoveRecord, MoveTimers, PendingEvent, PendingKind,
    SubpoolRecord, TargetRecord, TurnRecord,
};
use crate::director::enemy::{AttackState, Enemy};
use crate::director::event::{Event, EventKind};
use crate::director::fight::Fight;
use crate::director::loadout::{Arms, Loadout};
use crate::tables::{Id, Row, Weapon, plain};
use crate::time::{self, NEVER};
use crate::{EnemyId, Tables};

pub(in crate::director) fn snapshot(fight: &Fight) -> FightRecord {
    let Fight { tuning, enemies, targets, tickets, outbox, .. } = fight;
    let (tables, settings) = (&tuning.tables, tuning.settings);
    let (mut loadouts, mut loadout_indices) = (Vec::new(), BTreeMap::new());
    let enemy_records = Vec::from_iter(enemies.slots.handles().iter().map(|&id| {
        let shared = &enemies.loadouts[id?.index()];
        let index = *loadout_indices.entry(Arc::as_ptr(shared)).or_insert_with(|| {
            loadouts.push(loadout(shared, tables));
            loadouts.len() as u32 - 1
        });
        Some(enemy(fight, id?, index))
    }));
    let target = |slot: usize| TargetRecord {
        id: targets.slots.handles()[slot],
        position: targets.positions[slot],
        state: targets.states[slot].clone(),
    };
    let fuses = fight.fuses.0.iter().rev();
    FightRecord {
        seed: settings.seed,
        units_per_metre: settings.units_per_metre,
        difficulty: settings.difficulty.map(|id| tables.difficulties().name(id).into()),
        now: fight.clock.now,
        nanos: fight.clock.nanos,
        serials: fight.serials.0,
        targets: (0..targets.states.len()).map(target).collect(),
        vacant_targets: targets.slots.vacant().to_vec(),
        weapon_fields: Weapon::FIELDS.iter().map(|field| field.name.into()).collect(),
        loadouts,
        enemies: enemy_records,
        vacant_enemies: enemies.slots.vacant().to_vec(),
        subpools: (0..tickets.subpools().len()).map(|index| subpool(fight, index)).collect(),
        pending: outbox.pending().iter().filter_map(|event| pending(event, tables)).collect(),
        up: settings.up.into(),
        fuses: fuses.map(|&(attack, fuse)| (tables.attacks().name(attack).into(), fuse)).collect(),
    }
}

fn loadout(loadout: &Loadout, tables: &Tables) -> LoadoutRecord {
    let (weapon, custom_weapon) = match &loadout.arms {
        Arms::Own => (None, None),
        Arms::Row(weapon) => (Some(tables.weapons().name(*weapon).into()), None),
        Arms::Custom(weapon) => (None, Some(plain::words(weapon).collect())),
    };
    let moves = loadout.moves.iter().map(|own| MoveRecord {
        attack: own.name().attack.map(|id| tables.attacks().name(id).into()),
        pool: tables.pools().name(own.pool).into(),
        weapon: own.weapon.filter(|_| !own.is_gun()).map(|id| tables.weapons().name(id).into()),
    });
    LoadoutRecord {
        archetype: tables.archetypes().name(loadout.archetype).into(),
        weapon,
        custom_weapon,
        fired_weapon: loadout.weapon().map(|id| tables.weapons().name(id).into()),
        moves: moves.collect(),
    }
}

fn enemy(fight: &Fight, id: EnemyId, loadout: u32) -> EnemyRecord {
    let (Fight { enemies, tickets, fallbacks, clock, .. }, slot) = (fight, id.index());
    let timers = tickets.requests(slot).iter().enumerate().map(|(at, request)| {
        // The gun is the last move, and has no state of an attack.
        let AttackState { cooled_at, gun } =
            enemies.attacks[slot].get(at).copied().unwrap_or_default();
        let gun = Some(gun).filter(|_| enemies.loadouts[slot].moves[at].magazine == Some(at));
        let asks_from = if clock.now < request.until { request.from } else { NEVER };
        MoveTimers { asks_from, served: request.served, cooled_at, gun }
    });
    let named = |(modifier, end)| (fight.tuning.tables.modifiers().name(modifier).into(), end);
    let cost = tickets.ticket(slot).map_or(0, |ticket| ticket.cost as u16);
    EnemyRecord {
        id,
        loadout,
        observed: enemies.observed[slot],
        sight: enemies.sights[slot],
        state: Enemy { turn: None, ..enemies.states[slot].clone() },
        timers: timers.collect(),
        turn: enemies.states[slot].turn.map(|state| TurnRecord { state, cost }),
        last_fallback: fallbacks.latest[slot],
        modifiers: fight.modifiers.of(id).iter().map(named).collect(),
    }
}

fn subpool(fight: &Fight, index: usize) -> SubpoolRecord {
    let (pool, scope) = fight.tickets.place_of(index);
    SubpoolRecord {
        pool: fight.tuning.tables.pools().name(Id::new(pool)).into(),
        scope,
        tickets: fight.tickets.subpools()[index].clone(),
        fallbacks: fight.fallbacks.queues[index].clone(),
        mercy: fight.mercies[index].clone(),
    }
}

fn pending(event: &Event, tables: &Tables) -> Option<PendingEvent> {
    use PendingKind::{AttackEnded, BurstEnded, ReloadStarted, TicketReleased};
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
        | EventKind::AttackThrown { .. }
        | EventKind::ModifierEnded(_)
        | EventKind::Fallback(_)
        | EventKind::Advice(_) => return None,
    };
    let Event { enemy, user_data, target, cut_short, .. } = *event;
    Some(PendingEvent { enemy, target, kind, row: row.into(), length, cut_short, user_data })
}
