//! An encounter's statistics, for people.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::{Bound, Finding};
use enfilade_sim::{
    Encounter, EnemyMovement, EnemyStatistics, Misses, Movement, Statistics, TimeToKill, kind_name,
};
use enfilade_tools::figures::{
    amount_within, lifetime, lifetime_within, percent, percent_within, reference_rifle,
    reported_damage, restraint, undecided,
};

use super::recorded;
use crate::output::findings;
use crate::output::table::TextTable;

const MOST_ENEMIES: usize = 50;

pub(super) fn human(encounter: &Encounter, result: &Statistics, tables: &Tables) -> String {
    let lines = heading(encounter, tables).into_iter().chain(figures(encounter, result, tables));
    let times = encounter.playtest.as_ref().map(|_| recorded::times(result, tables));
    String::from_iter(lines.map(|line| words::printable(&line) + "\n"))
        + "\n"
        + &enemies(encounter, result, tables).limit(MOST_ENEMIES).plain()
        + &times
            .map_or_else(String::new, |times| format!("\n{}", times.limit(MOST_ENEMIES).plain()))
}

/// The encounter and its scene.
fn heading(encounter: &Encounter, tables: &Tables) -> Vec<String> {
    let Encounter { name, player, arc, .. } = encounter;
    let difficulty =
        encounter.difficulty.map(|id| format!(", on {}", tables.difficulties().name(id)));
    let movement = match player.movement {
        _ if encounter.playtest.is_some() => "moves as he was recorded".into(),
        Movement::Still => "stands still".into(),
        moving => format!("{}s at {} m/s", moving.name(), player.speed),
    };
    let cover = player.exposed_time.zip(player.cover_time);
    let scene = [
        Some(match player.upright_height() {
            Some(height) => format!("{height} m tall"),
            None => format!("a sphere {} m across", 2.0 * player.radius),
        }),
        cover.map(|(open, hidden)| format!("{open} s in the open and {hidden} s in cover")),
        (player.regen_rate > 0.0).then(|| {
            format!("heals {} a second after {} s", player.regen_rate, player.regen_delay)
        }),
        (player.damage_per_second > 0.0)
            .then(|| format!("deals {} a second", player.damage_per_second)),
        Some(format!("enemies across {arc}°")),
        (encounter.enemy_movement != EnemyMovement::Follow)
            .then(|| format!("their movement: {}", encounter.enemy_movement.name())),
        encounter.hold_fire_radius.map(|it| format!("they hold fire for a friend within {it} m")),
    ];
    let scene = match &encounter.playtest {
        Some(playtest) => recorded::scene(playtest, encounter),
        None => Vec::from_iter(scene.into_iter().flatten()).join("; "),
    };
    let title = format!(
        "{name}: a player with {} health {movement}{}",
        player.health,
        difficulty.unwrap_or_default()
    );
    vec![title, format!("  scene         {scene}")]
}

fn figures(encounter: &Encounter, result: &Statistics, tables: &Tables) -> Vec<String> {
    let (peak, within) = (result.peak_damage, result.intervals);
    let times = |times: TimeToKill, interval, horizon| {
        if times.p10.is_none() {
            return lifetime_within(None, interval, horizon);
        }
        let [p10, p90] = [times.p10, times.p90].map(|time| lifetime(time, horizon));
        format!("{}; p10 {p10}, p90 {p90}", lifetime_within(times.median, interval, horizon))
    };
    let pools = result
        .utilisation
        .iter()
        .map(|&(id, part)| format!("{} {}", tables.pools().name(id), percent(part)));
    let sure =
        Vec::from_iter(result.sure_attacks.iter().map(|&id| tables.attacks().name(id))).join(", ");
    let seconds = result.runs.seconds;
    let hit_rate = percent_within(result.hit_rate, within.hit_rate) + " of aimed shots";
    let taken = amount_within(result.damage_taken, within.damage_taken);
    let worst = amount_within(peak.p90, within.peak_damage);
    let lines = [
        ("time to kill", Some(times(result.time_to_kill, within.time_to_kill, result.horizon))),
        ("survival", Some(percent_within(result.survival, within.survival))),
        ("undecided", undecided(result.undecided, seconds).map(|it| it + ", and are not survived")),
        (
            "time to clear",
            result.time_to_clear.map(|clear| times(clear, within.time_to_clear, seconds)),
        ),
        ("hit rate", result.has_aimed_shots().then_some(hit_rate)),
        ("meant to miss", misses(result.deliberate_misses)),
        ("decided by", restraint(result.restraint)),
        ("damage taken", Some(format!("{taken} in {:.1} s", result.duration))),
        ("as played", encounter.playtest.as_ref().map(|it| reported_damage(it, result))),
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

/// `14.0 shots a run: 6.0 as warnings, 8.0 from mercy`.
fn misses(misses: Misses) -> Option<String> {
    let Misses { warning_shots, mercy, fallback_fire } = misses;
    let reasons = [
        (warning_shots, "as warnings"),
        (mercy, "from mercy"),
        (fallback_fire, "without a ticket"),
    ];
    let reasons = reasons.into_iter().filter(|&(count, _)| count > 0.0);
    let reasons =
        Vec::from_iter(reasons.map(|(count, why)| format!("{count:.1} {why}"))).join(", ");
    (misses.total() > 0.0).then(|| format!("{:.1} shots a run: {reasons}", misses.total()))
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

/// The results that designers do not expect.
fn remark(enemy: &EnemyStatistics, encounter: &Encounter, tables: &Tables) -> &'static str {
    let Some(row) = tables.archetypes().get(enemy.stand_in) else { return "" };
    let gun =
        row.max_fire_distance.filter(|_| row.has_gun()).map(|max| row.min_fire_distance..=max);
    let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let mut ranges = attacks.map(|attack| attack.min_distance..=attack.max_distance).chain(gun);
    let can_close_in =
        encounter.playtest.is_some() || encounter.enemy_movement == EnemyMovement::Advised;
    let is_in_range = ranges.any(|range| range.contains(&enemy.distance));
    if enemy.shots + enemy.attacks == 0.0 && !is_in_range && !can_close_in {
        "idle: out of its range"
    } else if enemy.is_idle && enemy.shots > 0.0 {
        "idle: none of its shots can hurt"
    } else if enemy.is_idle {
        "idle: it never attacks"
    } else if enemy.shots > 0.0
        && row.aim_lead == 0.0
        && encounter.player.movement != Movement::Still
    {
        "no aim_lead: more accuracy can hit less"
    } else {
        ""
    }
}

/// `200 runs of up to 60 s`.
pub(super) fn runs(results: &[Statistics]) -> String {
    let mut limits = Vec::from_iter(results.iter().map(|result| result.runs.seconds));
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let count = results.first().map_or(0, |result| result.runs.count as usize);
    let limits = words::list(limits.iter().map(f64::to_string), "or");
    format!("{} of up to {limits} s", words::count(count, "run", "runs"))
}

pub(super) fn footnote(results: &[Statistics]) -> String {
    let mut note = format!(
        "Means over {}, which end when the fight is decided.\n\
         Shots count each pellet. Brackets are 95% intervals.\n",
        runs(results)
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
    let open = undecided(finding.undecided, runs.seconds).map(|it| format!("; {it}"));
    let open = open.unwrap_or_default();
    let (count, seconds) = (runs.count, words::number(runs.seconds));
    format!(
        "  {field} {value}: {verdict}, at {figure} over {count} runs of up to {seconds} s{open}\n"
    )
}
