//! What many runs add up to.

use enfilade_runtime::tables::{ArchetypeId, AttackId, ModifierId, PoolId};

use crate::fight::record::{EnemyTally, Tally};
use crate::fight::run::Until;
use crate::interval;
use crate::interval::{Sorted, Z_95, finite};
use crate::simulation::Simulation;

/// Runs are added up in order, this many at a time, so that the sums do not depend on the number of threads.
const BATCH: u32 = 256;

/// How an encounter goes. Counts are means over the runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// The part of all pellets that hit; 0 if none was fired.
    pub hit_rate: f64,
    /// From guns and attacks, over whole runs.
    pub damage_per_second: f64,
    /// How long the player lives.
    pub time_to_kill: TimeToKill,
    /// Each pool that the enemies use, and the part of its tickets that is out on average.
    pub utilisation: Vec<(PoolId, f64)>,
    /// The enemies, in the encounter's order.
    pub enemies: Vec<EnemyStatistics>,
    /// The part of the runs that he outlives.
    pub survival: f64,
    /// When the last enemy dies, in the runs that he survives; `None` if he clears none of them.
    pub time_to_clear: Option<TimeToKill>,
    /// The most damage that he takes in any one second of a run.
    pub peak_damage: PeakDamage,
    /// How far the figures could be off, for want of more runs.
    pub intervals: Intervals,
    /// The attacks that landed and cannot miss: they have no blast radius, or one that he cannot
    /// leave in time.
    pub sure_attacks: Vec<AttackId>,
}

/// Percentiles of the runs' worst seconds, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PeakDamage {
    /// In a usual run.
    pub median: f64,
    /// In an unlucky one.
    pub p90: f64,
    /// In the worst.
    pub max: f64,
}

/// 95% intervals, low and high. An end is `None` where the runs cannot bound it: he outlives them,
/// or they are too few.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intervals {
    /// Of the hit rate. It allows for pellets of one run that hit or miss together.
    pub hit_rate: [f64; 2],
    /// Of survival.
    pub survival: [f64; 2],
    /// Of the median time to kill.
    pub time_to_kill: [Option<f64>; 2],
    /// Of the median time to clear.
    pub time_to_clear: [Option<f64>; 2],
    /// Of p90 of the peak damage.
    pub peak_damage: [Option<f64>; 2],
    /// Of the damage a second.
    pub damage_per_second: [Option<f64>; 2],
}

/// Seconds from first sight to the player's death, as percentiles by nearest rank. Each is `None`
/// where he outlives the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeToKill {
    /// An unlucky player.
    pub p10: Option<f64>,
    /// A usual one.
    pub median: Option<f64>,
    /// A lucky one.
    pub p90: Option<f64>,
}

/// One enemy's part in an encounter.
#[derive(Clone, Debug, PartialEq)]
pub struct EnemyStatistics {
    /// What it is.
    pub archetype: ArchetypeId,
    /// The modifiers that the encounter adds to it.
    pub modifiers: Vec<ModifierId>,
    /// Metres from the player, at the start.
    pub distance: f32,
    /// Whether it has no weapon, and was given the reference rifle: 1°, 300 m/s, 600 rpm,
    /// 30 rounds, a reload of 2 s, damage 8, and no recoil.
    pub has_reference_rifle: bool,
    /// Bursts started, from any of its guns.
    pub bursts: f64,
    /// Pellets fired.
    pub shots: f64,
    /// Pellets that hit.
    pub hits: f64,
    /// Attacks that landed.
    pub attacks: f64,
    /// Those of them that hurt him.
    pub attack_hits: f64,
    /// Pellets that missed on purpose.
    pub deliberate_misses: f64,
    /// The archetype that fights in its place on the difficulty; its own, as a rule.
    pub stand_in: ArchetypeId,
    /// Its part of all the damage.
    pub share: f64,
    /// The most seconds, in any run, that one of its requests stood.
    pub longest_wait: f64,
}

impl TimeToKill {
    /// With the interval of the median.
    fn of(times: Vec<Option<f64>>) -> (Self, [Option<f64>; 2]) {
        let times = Sorted::new(times.into_iter().map(|time| time.unwrap_or(f64::INFINITY)));
        let [p10, median, p90] = [10, 50, 90].map(|percent| finite(times.percentile(percent)));
        (Self { p10, median, p90 }, times.interval(50, Z_95).map(finite))
    }
}

impl Simulation {
    /// Plays every run to its end, in parallel. `progress` is called after each.
    pub fn statistics(&self, progress: impl Fn() + Sync) -> Statistics {
        let mut totals = Totals::new(self);
        for first in (0..self.runs.count).step_by(BATCH as usize) {
            let batch = first..self.runs.count.min(first + BATCH);
            let tallies = self.play(batch, Until::TheEnd, |tally| {
                progress();
                tally
            });
            tallies.iter().for_each(|tally| totals.add(tally));
        }
        totals.finish(self)
    }

    /// The same time to kill as [`Self::statistics`] gives, sooner: each run stops at the kill.
    pub fn time_to_kill(&self) -> TimeToKill {
        self.time_to_kill_with_interval().0
    }

    /// The same, with the 95% interval of its median.
    pub fn time_to_kill_with_interval(&self) -> (TimeToKill, [Option<f64>; 2]) {
        TimeToKill::of(self.play(0..self.runs.count, Until::TheKill, |tally| tally.kill))
    }
}

struct Totals {
    enemies: Vec<EnemyTally>,
    held: Vec<f64>,
    attacks: Vec<AttackId>,
    runs: Vec<Run>,
}

/// What is kept of each run, for percentiles and intervals.
struct Run {
    kill: Option<f64>,
    clear: Option<f64>,
    peak: f64,
    hits: f64,
    pellets: f64,
    damage: f64,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Totals {
    fn new(simulation: &Simulation) -> Self {
        let counts = vec![EnemyTally::default(); simulation.lineup.placements.len()];
        Self {
            enemies: counts,
            held: vec![0.0; simulation.lineup.pools.len()],
            attacks: Vec::new(),
            runs: Vec::new(),
        }
    }

    fn add(&mut self, run: &Tally) {
        for (total, counts) in self.enemies.iter_mut().zip(&run.enemies) {
            total.bursts += counts.bursts;
            total.pellets += counts.pellets;
            total.hits += counts.hits;
            total.attacks += counts.attacks;
            total.attack_hits += counts.attack_hits;
            total.misses += counts.misses;
            total.damage += counts.damage;
            total.longest_wait = total.longest_wait.max(counts.longest_wait);
        }
        self.held.iter_mut().zip(&run.held).for_each(|(total, held)| *total += held);
        self.attacks.extend(&run.sure_attacks);
        self.attacks.sort_by_key(|attack| attack.index());
        self.attacks.dedup();
        let sum = |part: fn(&EnemyTally) -> f64| run.enemies.iter().map(part).sum::<f64>();
        self.runs.push(Run {
            kill: run.kill,
            clear: run.clear,
            peak: run.peak,
            hits: sum(|enemy| enemy.hits as f64),
            pellets: sum(|enemy| enemy.pellets as f64),
            damage: sum(|enemy| enemy.damage),
        });
    }

    fn finish(self, simulation: &Simulation) -> Statistics {
        let (runs, count) = (&self.runs, self.runs.len() as f64);
        let seconds = count * simulation.runs.seconds;
        let sum = |part: fn(&EnemyTally) -> f64| self.enemies.iter().map(part).sum::<f64>();
        let damage = sum(|enemy| enemy.damage);
        let enemies =
            self.enemies.iter().zip(&simulation.lineup.placements).map(|(counts, placement)| {
                EnemyStatistics {
                    archetype: placement.archetype,
                    modifiers: simulation.lineup.modifiers(placement).to_vec(),
                    stand_in: placement.stand_in,
                    distance: placement.distance,
                    has_reference_rifle: placement.has_reference_rifle,
                    bursts: counts.bursts as f64 / count,
                    shots: counts.pellets as f64 / count,
                    hits: counts.hits as f64 / count,
                    deliberate_misses: counts.misses as f64 / count,
                    attacks: counts.attacks as f64 / count,
                    attack_hits: counts.attack_hits as f64 / count,
                    share: ratio(counts.damage, damage),
                    longest_wait: counts.longest_wait.as_micros() as f64 / 1e6,
                }
            });
        let pools = simulation.lineup.pools.iter().zip(&self.held);

        let kills = TimeToKill::of(runs.iter().map(|run| run.kill).collect());
        let clears =
            Vec::from_iter(runs.iter().filter(|run| run.kill.is_none()).map(|run| run.clear));
        let survival = clears.len() as f64 / count;
        let clears = clears.iter().any(Option::is_some).then(|| TimeToKill::of(clears));
        let peaks = Sorted::new(runs.iter().map(|run| run.peak));
        let [median, p90, max] = [50, 90, 100].map(|percent| peaks.percentile(percent));
        let rates = Vec::from_iter(runs.iter().map(|run| run.damage / simulation.runs.seconds));
        Statistics {
            hit_rate: ratio(sum(|enemy| enemy.hits as f64), sum(|enemy| enemy.pellets as f64)),
            damage_per_second: damage / seconds,
            utilisation: pools
                .map(|(&(pool, size), &held)| (pool, ratio(held, f64::from(size) * seconds)))
                .collect(),
            enemies: enemies.collect(),
            time_to_kill: kills.0,
            survival,
            time_to_clear: clears.map(|times| times.0),
            peak_damage: PeakDamage { median, p90, max },
            intervals: Intervals {
                hit_rate: interval::of_rate(&Vec::from_iter(
                    runs.iter().map(|run| (run.hits, run.pellets)),
                )),
                survival: interval::of_part(survival, count, Z_95),
                time_to_kill: kills.1,
                time_to_clear: clears.map_or([None; 2], |times| times.1),
                peak_damage: peaks.interval(90, Z_95).map(finite),
                damage_per_second: interval::of_mean(&rates).map(finite),
            },
            sure_attacks: self.attacks,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TimeToKill;

    #[test]
    fn percentiles_are_by_nearest_rank_with_survivors_last() {
        let kills = [None, Some(4.0), Some(1.0), Some(3.0), Some(2.0), None];
        assert_eq!(
            TimeToKill::of(kills.into()).0,
            TimeToKill { p10: Some(1.0), median: Some(3.0), p90: None }
        );
    }
}
