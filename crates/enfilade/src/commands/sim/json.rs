//! An encounter's statistics, as JSON.

use std::collections::BTreeMap;

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::Finding;
use enfilade_sim::{EnemyStatistics, Misses, Statistics, TimeToKill};
use enfilade_tools::grid::{Case, SetValue};
use schemars::JsonSchema;
use serde::Serialize;

use super::recorded::{Recording, seconds_by_reason};
use crate::output::findings::{self, TestedBound};

/// What `sim --format json` prints.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Simulation<'a> {
    /// Of a grid, one for each of its lines.
    pub(super) encounters: Vec<Encounter<'a>>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Encounter<'a> {
    name: &'a str,
    difficulty: Option<&'a str>,
    /// `recorded` in a recording.
    player_movement: &'static str,
    recording: Option<Recording<'a>>,
    /// The values that `--set` tried.
    set: BTreeMap<&'a str, &'a SetValue>,
    /// The longest that a run could last.
    seconds: f64,
    /// How long one did, on average. Every figure is of that time.
    duration: f64,
    /// The part of the aimed pellets that hit.
    hit_rate: f64,
    deliberate_misses: DeliberateMisses,
    /// `mercy` and `warning_shots`, each if it makes a tenth of the shots miss, or more.
    decided_by: Vec<&'static str>,
    /// The mean of a run.
    damage_taken: f64,
    damage_per_second: f64,
    /// How long the player lives.
    time_to_kill: Times,
    /// The part of the runs that the player wins or, without shooting, outlives.
    survival: f64,
    /// The part of the runs in which a player who shoots back has neither won nor died at the end.
    undecided: f64,
    /// When the last enemy dies, in the runs that the player survives. Null if none is won.
    time_to_clear: Option<Times>,
    peak_damage: PeakDamage,
    intervals: Intervals,
    /// The attacks that landed and cannot miss.
    sure_attacks: Vec<&'a str>,
    pools: BTreeMap<&'a str, Pool>,
    enemies: Vec<Enemy<'a>>,
    /// Those that were given as flags.
    bounds: Vec<TestedBound>,
}

/// The pellets of a run that miss on purpose, on average, by their reason.
#[derive(Serialize, JsonSchema)]
struct DeliberateMisses {
    warning_shots: f64,
    mercy: f64,
    fallback_fire: f64,
}

/// In seconds. A time that does not come within a run is null.
#[derive(Serialize, JsonSchema)]
struct Times {
    p10: Option<f64>,
    median: Option<f64>,
    p90: Option<f64>,
}

/// The damage of each run's worst second.
#[derive(Serialize, JsonSchema)]
struct PeakDamage {
    median: f64,
    p90: f64,
    max: f64,
}

/// The 95% interval of each figure. An end that is not known is null.
#[derive(Serialize, JsonSchema)]
struct Intervals {
    hit_rate: [f64; 2],
    survival: [f64; 2],
    /// Of the median.
    time_to_kill: [Option<f64>; 2],
    /// Of the median.
    time_to_clear: Option<[Option<f64>; 2]>,
    /// Of the p90.
    peak_damage: [Option<f64>; 2],
    damage_per_second: [Option<f64>; 2],
    damage_taken: [Option<f64>; 2],
}

#[derive(Serialize, JsonSchema)]
struct Pool {
    /// The part of its tickets that is out, on average.
    utilisation: f64,
}

/// Its counts are means over the runs.
#[derive(Serialize, JsonSchema)]
struct Enemy<'a> {
    archetype: &'a str,
    /// Those that the encounter adds to it, besides its archetype's own.
    modifiers: Vec<&'a str>,
    /// The archetype that fights in its place on the difficulty; its own, as a rule.
    stand_in: &'a str,
    /// Metres from the player, at the start.
    distance: f64,
    /// It has no weapon, and was given the reference rifle.
    reference_rifle: bool,
    bursts: f64,
    /// Pellets fired.
    shots: f64,
    hits: f64,
    deliberate_misses: f64,
    /// Attacks that landed.
    attacks: f64,
    /// Those of them that hurt the player.
    attack_hits: f64,
    /// Its part of all the damage.
    share: f64,
    /// The most seconds, in any run, that one of its requests stood.
    longest_wait: f64,
    /// In no run did it make an attack, or fire a shot that could hurt.
    idle: bool,
    /// In a recording, its seconds of a run: `attacking`, `no_sight`, `too_far`, `too_near`,
    /// `waiting_for_ticket`, `pausing`, `held`, `no_target` and `other_target`. Otherwise null.
    seconds_by_reason: Option<BTreeMap<&'static str, f64>>,
}

pub(super) fn encounter<'a>(
    case: &'a Case<'_>,
    result: &Statistics,
    found: &[Finding],
) -> Encounter<'a> {
    let (tables, peak, intervals) = (case.tables(), result.peak_damage, result.intervals);
    let times = |time: TimeToKill| Times { p10: time.p10, median: time.median, p90: time.p90 };
    let Misses { warning_shots, mercy, fallback_fire } = result.deliberate_misses;
    let playtest = case.encounter.playtest.as_ref();
    let pool = |&(id, utilisation)| (tables.pools().name(id), Pool { utilisation });
    Encounter {
        name: &case.encounter.name,
        difficulty: case.encounter.difficulty.map(|id| tables.difficulties().name(id)),
        player_movement: case.encounter.movement_name(),
        recording: playtest.map(|playtest| Recording::new(playtest, result)),
        set: case.combination.set.iter().map(|cell| (&*cell.name, &cell.json)).collect(),
        seconds: result.runs.seconds,
        duration: result.duration,
        hit_rate: result.hit_rate,
        deliberate_misses: DeliberateMisses { warning_shots, mercy, fallback_fire },
        decided_by: result.restraint.names(),
        damage_taken: result.damage_taken,
        damage_per_second: result.damage_per_second,
        time_to_kill: times(result.time_to_kill),
        survival: result.survival,
        undecided: result.undecided,
        time_to_clear: result.time_to_clear.map(times),
        peak_damage: PeakDamage { median: peak.median, p90: peak.p90, max: peak.max },
        intervals: Intervals {
            hit_rate: intervals.hit_rate,
            survival: intervals.survival,
            time_to_kill: intervals.time_to_kill,
            time_to_clear: result.time_to_clear.map(|_| intervals.time_to_clear),
            peak_damage: intervals.peak_damage,
            damage_per_second: intervals.damage_per_second,
            damage_taken: intervals.damage_taken,
        },
        sure_attacks: result.sure_attacks.iter().map(|&id| tables.attacks().name(id)).collect(),
        pools: result.utilisation.iter().map(pool).collect(),
        enemies: result
            .enemies
            .iter()
            .map(|each| enemy(each, playtest.is_some(), tables))
            .collect(),
        bounds: found.iter().map(findings::json).collect(),
    }
}

fn enemy<'a>(enemy: &EnemyStatistics, is_recorded: bool, tables: &'a Tables) -> Enemy<'a> {
    Enemy {
        archetype: tables.archetypes().name(enemy.archetype),
        modifiers: enemy.modifiers.iter().map(|&id| tables.modifiers().name(id)).collect(),
        stand_in: tables.archetypes().name(enemy.stand_in),
        distance: words::decimal(enemy.distance),
        reference_rifle: enemy.has_reference_rifle,
        bursts: enemy.bursts,
        shots: enemy.shots,
        hits: enemy.hits,
        deliberate_misses: enemy.deliberate_misses,
        attacks: enemy.attacks,
        attack_hits: enemy.attack_hits,
        share: enemy.share,
        longest_wait: enemy.longest_wait,
        idle: enemy.is_idle,
        seconds_by_reason: is_recorded.then(|| seconds_by_reason(&enemy.times)),
    }
}
