//! An encounter's statistics, as JSON.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, EnemyStatistics, Statistics, TimeToKill};
use serde_json::{Map, Value, json};

pub(super) fn encounter(encounter: &Encounter, result: &Statistics, tables: &Tables) -> Value {
    let pools = result
        .utilisation
        .iter()
        .map(|&(id, it)| (tables.pools().name(id).into(), json!({"utilisation": it})));
    let enemy = |it: &EnemyStatistics| {
        json!({
            "archetype": tables.archetypes().name(it.archetype),
            "stand_in": tables.archetypes().name(it.stand_in),
            "distance": words::decimal(it.distance),
            "reference_rifle": it.has_reference_rifle,
            "bursts": it.bursts,
            "shots": it.shots,
            "hits": it.hits,
            "deliberate_misses": it.deliberate_misses,
            "attacks": it.attacks,
            "attack_hits": it.attack_hits,
            "share": it.share,
            "longest_wait": it.longest_wait,
        })
    };
    let times = |it: TimeToKill| json!({"p10": it.p10, "median": it.median, "p90": it.p90});
    let (peak, intervals) = (result.peak_damage, result.intervals);
    json!({
        "name": encounter.name,
        "difficulty": encounter.difficulty.map(|id| tables.difficulties().name(id)),
        "player_movement": encounter.player.movement.name(),
        "hit_rate": result.hit_rate,
        "damage_per_second": result.damage_per_second,
        "time_to_kill": times(result.time_to_kill),
        "survival": result.survival,
        "time_to_clear": result.time_to_clear.map(times),
        "peak_damage": {"median": peak.median, "p90": peak.p90, "max": peak.max},
        "intervals": {
            "hit_rate": intervals.hit_rate,
            "survival": intervals.survival,
            "time_to_kill": intervals.time_to_kill,
            "time_to_clear": result.time_to_clear.map(|_| intervals.time_to_clear),
            "peak_damage": intervals.peak_damage,
            "damage_per_second": intervals.damage_per_second,
        },
        "sure_attacks": Vec::from_iter(result.sure_attacks.iter().map(|&id| tables.attacks().name(id))),
        "pools": Map::from_iter(pools),
        "enemies": Vec::from_iter(result.enemies.iter().map(enemy)),
    })
}
