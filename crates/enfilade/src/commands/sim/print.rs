//! An encounter's statistics, for people and as JSON.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, EnemyStatistics, Movement, Runs, Statistics};
use serde_json::{Map, Value, json};

use crate::output::figures::{lifetime, percent, reference_rifle};
use crate::output::table::TextTable;

const MOST_ENEMIES: usize = 50;

pub(super) fn json(encounter: &Encounter, result: &Statistics, tables: &Tables) -> Value {
    let pools = result
        .utilisation
        .iter()
        .map(|&(id, it)| (tables.pools().name(id).into(), json!({"utilisation": it})));
    let enemy = |it: &EnemyStatistics| {
        json!({
            "archetype": tables.archetypes().name(it.archetype),
            "distance": words::decimal(it.distance),
            "reference_rifle": it.has_reference_rifle,
            "bursts": it.bursts,
            "shots": it.shots,
            "hits": it.hits,
            "attacks": it.attacks,
            "share": it.share,
            "longest_wait": it.longest_wait,
        })
    };
    let kill = result.time_to_kill;
    json!({
        "name": encounter.name,
        "difficulty": encounter.difficulty.map(|id| tables.difficulties().name(id)),
        "player_movement": encounter.player.movement.name(),
        "hit_rate": result.hit_rate,
        "damage_per_second": result.damage_per_second,
        "time_to_kill": {"p10": kill.p10, "median": kill.median, "p90": kill.p90},
        "pools": Map::from_iter(pools),
        "enemies": Vec::from_iter(result.enemies.iter().map(enemy)),
    })
}

pub(super) fn human(
    encounter: &Encounter,
    result: &Statistics,
    tables: &Tables,
    runs: Runs,
) -> String {
    let (player, kill) = (encounter.player, result.time_to_kill);
    let difficulty =
        encounter.difficulty.map(|id| format!(", on {}", tables.difficulties().name(id)));
    let movement = match player.movement {
        Movement::Still => "stands still".into(),
        moving => format!("{}s at {} m/s", moving.name(), player.speed),
    };
    let [p10, median, p90] = [kill.p10, kill.median, kill.p90].map(|it| lifetime(it, runs.seconds));
    let pools = result
        .utilisation
        .iter()
        .map(|&(id, it)| format!("{} {}", tables.pools().name(id), percent(it)));
    let lines = [
        format!(
            "{}: a player with {} health {movement}{}",
            encounter.name,
            player.health,
            difficulty.unwrap_or_default()
        ),
        format!("  time to kill  {median} (p10 {p10}, p90 {p90})"),
        format!("  hit rate      {}", percent(result.hit_rate)),
        format!("  damage        {:.1} a second", result.damage_per_second),
        format!("  pools in use  {}", Vec::from_iter(pools).join(", ")),
    ];

    let mut enemies = TextTable::new(&[
        "enemy",
        "distance",
        "bursts",
        "shots",
        "hits",
        "attacks",
        "share",
        "longest wait",
        "",
    ]);
    let any_attacks = result.enemies.iter().any(|it| it.attacks > 0.0);
    for it in &result.enemies {
        let [bursts, shots, hits, attacks] =
            [it.bursts, it.shots, it.hits, it.attacks].map(|it| format!("{it:.1}"));
        enemies.push([
            tables.archetypes().name(it.archetype).to_owned()
                + if it.has_reference_rifle { " *" } else { "" },
            format!("{} m", it.distance),
            bursts,
            shots,
            hits,
            if any_attacks { attacks } else { String::new() },
            percent(it.share),
            format!("{:.1} s", it.longest_wait),
            remark(it, encounter, tables).into(),
        ]);
    }
    String::from_iter(lines.map(|line| words::printable(&line) + "\n"))
        + "\n"
        + &enemies.limit(MOST_ENEMIES).plain()
}

/// The two results that designers do not expect.
fn remark(enemy: &EnemyStatistics, encounter: &Encounter, tables: &Tables) -> &'static str {
    let Some(row) = tables.archetypes().get(enemy.archetype) else { return "" };
    let gun =
        row.max_fire_distance.filter(|_| row.has_gun()).map(|max| row.min_fire_distance..=max);
    let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let mut ranges = attacks.map(|it| it.min_distance..=it.max_distance).chain(gun);
    let is_in_range = ranges.any(|range| range.contains(&enemy.distance));
    if enemy.shots + enemy.attacks == 0.0 && !is_in_range {
        "out of its range"
    } else if enemy.shots > 0.0
        && row.aim_lead == 0.0
        && encounter.player.movement != Movement::Still
    {
        "no aim_lead: more accuracy can hit less"
    } else {
        ""
    }
}

pub(super) fn footnote(results: &[Statistics], runs: Runs) -> String {
    let mut note = format!(
        "Means over {} of {} s; shots count each pellet.\n",
        words::count(runs.count as usize, "run", "runs"),
        runs.seconds
    );
    if results.iter().flat_map(|result| &result.enemies).any(|enemy| enemy.has_reference_rifle) {
        note +=
            &format!("* has no weapon, so it got the reference rifle: {}.\n", reference_rifle());
    }
    note
}
