//! An encounter's statistics, for people.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::{Bound, Finding};
use enfilade_sim::{
    Encounter, EnemyMovement, EnemyStatistics, Movement, Runs, Statistics, TimeToKill, kind_name,
};
use enfilade_tools::figures::{
    amount_within, lifetime, lifetime_within, percent, percent_within, reference_rifle,
};

use crate::output::findings;
use crate::output::table::TextTable;

const MOST_ENEMIES: usize = 50;

pub(super) fn human(
    encounter: &Encounter,
    result: &Statistics,
    tables: &Tables,
    runs: Runs,
) -> String {
    let lines = heading(encounter, tables).into_iter().chain(figures(result, tables, runs));
    String::from_iter(lines.map(|line| words::printable(&line) + "\n"))
        + "\n"
        + &enemies(encounter, result, tables).limit(MOST_ENEMIES).plain()
}

/// The encounter, and whatever of its scene is not the plainest.
fn heading(encounter: &Encounter, tables: &Tables) -> Vec<String> {
    let Encounter { name, player, arc, .. } = encounter;
    let difficulty =
        encounter.difficulty.map(|id| format!(", on {}", tables.difficulties().name(id)));
    let movement = match player.movement {
        Movement::Still => "stands still".into(),
        moving => format!("{}s at {} m/s", moving.name(), player.speed),
    };
    let cover = player.exposed_time.zip(player.cover_time);
    let scene = [
        player.height.map(|height| format!("{height} m tall")),
        cover.map(|(open, hidden)| format!("{open} s in the open and {hidden} s in cover")),
        (player.regen_rate > 0.0).then(|| {
            format!("heals {} a second after {} s", player.regen_rate, player.regen_delay)
        }),
        (player.damage_per_second > 0.0)
            .then(|| format!("deals {} a second", player.damage_per_second)),
        (*arc < 360.0).then(|| format!("enemies across {arc}°")),
        (encounter.enemy_movement != EnemyMovement::Follow)
            .then(|| format!("their movement: {}", encounter.enemy_movement.name())),
        encounter.hold_fire_radius.map(|it| format!("they hold fire for a friend within {it} m")),
    ];
    let scene = Vec::from_iter(scene.into_iter().flatten()).join("; ");
    let title = format!(
        "{name}: a player with {} health {movement}{}",
        player.health,
        difficulty.unwrap_or_default()
    );
    [title]
        .into_iter()
        .chain((!scene.is_empty()).then(|| format!("  scene         {scene}")))
        .collect()
}

fn figures(result: &Statistics, tables: &Tables, runs: Runs) -> Vec<String> {
    let (peak, within) = (result.peak_damage, result.intervals);
    let times = |times: TimeToKill, interval| {
        let [p10, p90] = [times.p10, times.p90].map(|time| lifetime(time, runs.seconds));
        format!("{}; p10 {p10}, p90 {p90}", lifetime_within(times.median, interval, runs.seconds))
    };
    let pools = result
        .utilisation
        .iter()
        .map(|&(id, part)| format!("{} {}", tables.pools().name(id), percent(part)));
    let sure =
        Vec::from_iter(result.sure_attacks.iter().map(|&id| tables.attacks().name(id))).join(", ");
    let has_shots = result.enemies.iter().any(|enemy| enemy.shots > 0.0);
    let worst = amount_within(peak.p90, within.peak_damage);
    let lines = [
        ("time to kill", Some(times(result.time_to_kill, within.time_to_kill))),
        ("survival", Some(percent_within(result.survival, within.survival))),
        ("time to clear", result.time_to_clear.map(|clear| times(clear, within.time_to_clear))),
        ("hit rate", has_shots.then(|| percent_within(result.hit_rate, within.hit_rate))),
        (
            "damage",
            Some(amount_within(result.damage_per_second, within.damage_per_second) + " a second"),
        ),
        (
            "worst second",
            Some(format!("{worst} at p90; median {:.1}, max {:.1}", peak.median, peak.max)),
        ),
        ("pools in use", Some(Vec::from_iter(pools).join(", "))),
        (
            "cannot miss",
            (!sure.is_empty()).then(|| sure + ": no blast_radius that he could outrun"),
        ),
    ];
    lines.into_iter().filter_map(|(label, text)| Some(format!("  {label:14}{}", text?))).collect()
}

fn enemies(encounter: &Encounter, result: &Statistics, tables: &Tables) -> TextTable {
    let mut enemies = TextTable::new(&[
        "enemy",
        "distance",
        "bursts",
        "shots",
        "hits",
        "meant to miss",
        "attacks",
        "that hurt",
        "share",
        "longest wait",
        "",
    ]);
    let any = |figure: fn(&EnemyStatistics) -> f64| {
        result.enemies.iter().any(|enemy| figure(enemy) > 0.0)
    };
    let any = [
        any(|enemy| enemy.deliberate_misses),
        any(|enemy| enemy.attacks),
        any(|enemy| enemy.attacks - enemy.attack_hits),
    ];
    for enemy in &result.enemies {
        let [bursts, shots, hits] =
            [enemy.bursts, enemy.shots, enemy.hits].map(|mean| format!("{mean:.1}"));
        let rare = [enemy.deliberate_misses, enemy.attacks, enemy.attack_hits];
        let [misses, attacks, attack_hits] =
            [0, 1, 2].map(|at| if any[at] { format!("{:.1}", rare[at]) } else { String::new() });
        let name = |id| tables.archetypes().name(id);
        let replaced =
            (enemy.stand_in != enemy.archetype).then(|| format!(" for {}", name(enemy.archetype)));
        let mark = if enemy.has_reference_rifle { " *" } else { "" };
        enemies.push([
            format!(
                "{}{}{mark}",
                kind_name(enemy.stand_in, &enemy.modifiers, tables),
                replaced.unwrap_or_default()
            ),
            format!("{} m", enemy.distance),
            bursts,
            shots,
            hits,
            misses,
            attacks,
            attack_hits,
            percent(enemy.share),
            format!("{:.1} s", enemy.longest_wait),
            remark(enemy, encounter, tables).into(),
        ]);
    }
    enemies
}

/// The two results that designers do not expect.
fn remark(enemy: &EnemyStatistics, encounter: &Encounter, tables: &Tables) -> &'static str {
    let Some(row) = tables.archetypes().get(enemy.stand_in) else { return "" };
    let gun =
        row.max_fire_distance.filter(|_| row.has_gun()).map(|max| row.min_fire_distance..=max);
    let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let mut ranges = attacks.map(|attack| attack.min_distance..=attack.max_distance).chain(gun);
    let can_close_in = encounter.enemy_movement == EnemyMovement::Advised;
    let is_in_range = ranges.any(|range| range.contains(&enemy.distance));
    if enemy.shots + enemy.attacks == 0.0 && !is_in_range && !can_close_in {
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
        "Means over {} of {} s; shots count each pellet. Brackets are 95% intervals.\n",
        words::count(runs.count as usize, "run", "runs"),
        runs.seconds
    );
    if results.iter().flat_map(|result| &result.enemies).any(|enemy| enemy.has_reference_rifle) {
        note +=
            &format!("* has no weapon, so it got the reference rifle: {}.\n", reference_rifle());
    }
    note
}

pub(super) fn bound(finding: &Finding) -> String {
    let Finding { bound: Bound { field, value, .. }, runs, .. } = finding;
    let (verdict, figure) = (findings::verdict(finding), findings::figure(finding));
    format!("  {field} {value}: {verdict}, at {figure} over {} runs\n", runs.count)
}
