//! Versions 1 and 2 of the save hold no layout. These are theirs, in the names of today's fields.

use alloc::string::String;

use super::records::FightRecord;
use crate::LoadError;
use crate::director::turn::Stage;
use crate::envelope::Reader;
use crate::save::{self, Layout};

/// What version 1 has in place of the types of version 2.
const VERSION_1: &str = "
    FightRecord seed units_per_metre difficulty now nanos serials targets loadouts enemies
        vacant_enemies subpools pending;
    TargetRecord id position state.history;
    Sample time position;
    LoadoutRecord archetype weapon custom_weapon moves;
    EnemyRecord id loadout observed state.target sight state.gun timers turn last_fallback.0
        state.draws state.advice;
    GunState last_shot.0 reloaded_at rounds_fired recoil;
    TurnRecord state.stage state.next state.opened_at state.choice cost state.fired;
    Stage granted firing finishing;
    SubpoolRecord pool scope tickets.resting tickets.rescored_at tickets.opened_at tickets.queue
        fallbacks;
    PendingEvent enemy target kind row;
    PendingKind ticket_released attack_ended;
";

const VERSION_2: &str = "
    FightRecord seed units_per_metre difficulty now nanos serials targets vacant_targets loadouts
        enemies vacant_enemies subpools pending;
    TargetRecord id position state.last_position state.velocity state.history state.body;
    Sample time position velocity;
    LoadoutRecord archetype weapon custom_weapon fired_weapon moves;
    MoveRecord attack pool;
    EnemyRecord id loadout observed state.target sight state.attention state.gun timers turn
        last_fallback.0 state.draws state.advice state.was_firing_to_miss;
    Observed target muzzle spread_scale sees_target on_screen busy;
    Sight since until earlier_total;
    Attention last_seen grace_ends recognition shots;
    Recognition full turning retarget;
    GunState last_shot.0 reloaded_at rounds_fired recoil pause_draw;
    MoveTimers asks_from served cooled_at;
    TurnRecord state.cause state.stage state.next state.opened_at state.windup_ends state.point
        state.choice cost state.fired state.shortfall;
    TurnCause ticket order fallback;
    Stage granted winding_up firing finishing;
    Advice hold advance retreat;
    SubpoolRecord pool scope tickets fallbacks mercy;
    Subpool resting rescored_at granted_at opened_at queue;
    FallbackQueue waiting last_fallback.0;
    Mercy until wounds;
    PendingEvent enemy target kind row length cut_short;
    PendingKind ticket_released attack_ended burst_ended reload_started;
    Interruption lost_sight out_of_range busy target_changed empty_magazine reloaded ordered
        refitted despawned;
";

/// The order of a custom weapon's words in both versions.
const WEAPON_FIELDS: &str = "
    spread muzzle_velocity fire_rate magazine_size reload_time damage pellets recoil_per_shot
    max_recoil recoil_recovery
";

fn read(body: &mut Reader<'_>, layout: &str) -> Result<FightRecord, LoadError> {
    let weapon_fields = WEAPON_FIELDS.split_ascii_whitespace().map(String::from).collect();
    Ok(FightRecord { weapon_fields, ..save::read(body, &Layout::parse(layout))? })
}

pub(super) fn read_version_2(body: &mut Reader<'_>) -> Result<FightRecord, LoadError> {
    read(body, VERSION_2)
}

/// Also works out the fields that version 1 lacks, where their defaults would change the fight.
pub(super) fn read_version_1(body: &mut Reader<'_>) -> Result<FightRecord, LoadError> {
    // Of two entries for one type, the first counts.
    let mut fight = read(body, &[VERSION_1, VERSION_2].concat())?;
    // It filled the lowest vacant slot first.
    for (slot, target) in fight.targets.iter_mut().enumerate().rev() {
        if target.id.is_none() {
            fight.vacant_targets.push(slot as u32);
        }
        let newest = target.state.history.samples().last();
        target.state.last_position = newest.map_or(target.position, |sample| sample.position);
        target.state.body.radius = fight.units_per_metre;
    }
    for enemy in fight.enemies.iter_mut().flatten() {
        // An enemy knew where its target was, even out of view.
        let target = enemy.state.target.and_then(|id| fight.targets.get(id.index()));
        let last_seen = target.map(|target| target.state.last_position);
        enemy.state.attention.last_seen = last_seen;
        enemy.state.attention.grace_ends = enemy.sight.until;

        let Some(turn) = enemy.turn.as_mut().map(|turn| &mut turn.state) else { continue };
        (turn.windup_ends, turn.point) = (turn.next, last_seen.unwrap_or_default());
        // One stage stood for both a gun's firing and an attack's windup.
        if turn.stage == Stage::Firing
            && let Some(loadout) = fight.loadouts.get(enemy.loadout as usize)
            && let Some(chosen) = loadout.moves.get(turn.choice as usize)
            && chosen.attack.is_some()
        {
            turn.stage = Stage::WindingUp;
        }
    }
    Ok(fight)
}
