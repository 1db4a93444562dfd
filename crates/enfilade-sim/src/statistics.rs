//! What many runs add up to.

use enfilade_runtime::tables::{ArchetypeId, AttackId, ModifierId, PoolId};

use crate::activity::Times;
use crate::fight::record::{self, EnemyTally};
use crate::interval;
use crate::interval::{Sorted, Z_95, finite};
use crate::misses::{Misses, Restraint};
use crate::outcomes::Outcomes;
use crate::simulation::{Runs, Simulation};

/// How an encounter goes, up to the end of each run. Counts are means over the runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// The part of the aimed pellets that hit; 0 if there was none. Those that were still on their
    /// way at the end are left out.
    pub hit_rate: f64,
    /// The pellets of all enemies that missed on purpose.
    pub deliberate_misses: Misses,
    /// The levers that decide the figures by making enemies miss.
    pub restraint: Restraint,
    /// What was played.
    pub runs: Runs,
    /// The seconds that the player is known to live where a time to kill is `None`: those of a run,
    /// or infinitely many if he shoots back and every run is decided.
    pub horizon: f64,
    /// How many seconds a run lasts.
    pub duration: f64,
    /// From guns and attacks, in a run.
    pub damage_taken: f64,
    /// In a recording, the damage that the game reported in the time of a run. `None` if it reported none at all.
    pub reported_damage: Option<f64>,
    /// The damage of all the runs, over their seconds.
    pub damage_per_second: f64,
    /// How long the player lives.
    pub time_to_kill: TimeToKill,
    /// Each pool that the enemies use, and the part of its tickets that is out on average.
    pub utilisation: Vec<(PoolId, f64)>,
    /// The enemies, in the encounter's order.
    pub enemies: Vec<EnemyStatistics>,
    /// The part of the runs that the player wins or, if he does not shoot, outlives.
    pub survival: f64,
    /// The part of the runs in which a player who shoots has neither won nor died at the end.
    pub undecided: f64,
    /// When the last enemy dies, in the runs in which the player does not; `None` if he clears none
    /// of them.
    pub time_to_clear: Option<TimeToKill>,
    /// The most damage that the player takes in any one second of a run.
    pub peak_damage: PeakDamage,
    /// How far the figures could be off, for want of more runs.
    pub intervals: Intervals,
    /// The attacks that landed and cannot miss: they have no blast radius, or one that the player
    /// cannot leave in time.
    pub sure_attacks: Vec<AttackId>,
    /// The run to show as typical, for [`Fight::new`](crate::Fight::new): the one with the median
    /// time to kill, or else the median time to clear, or else the damage nearest the mean.
    pub median_run: u32,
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

/// 95% intervals, low and high. An end is `None` where the runs cannot bound it: the player
/// outlives them, or they are too few.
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
    /// Of the damage taken.
    pub damage_taken: [Option<f64>; 2],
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
    /// Those of them that hurt the player.
    pub attack_hits: f64,
    /// Pellets that missed on purpose.
    pub deliberate_misses: f64,
    /// The archetype that fights in its place on the difficulty; its own, as a rule.
    pub stand_in: ArchetypeId,
    /// Its part of all the damage.
    pub share: f64,
    /// The most seconds, in any run, that one of its requests stood.
    pub longest_wait: f64,
    /// Whether in all the runs it made no attack, and fired no shot that could hurt.
    pub is_idle: bool,
    /// How it spends a run of a recording. They are all 0 in any other fight.
    pub times: Times,
}

impl TimeToKill {
    /// With the interval of the median.
    fn of(times: &Sorted) -> (Self, [Option<f64>; 2]) {
        let [p10, median, p90] = [10, 50, 90].map(|percent| finite(times.percentile(percent)));
        (Self { p10, median, p90 }, times.interval(50, Z_95).map(finite))
    }
}

impl Statistics {
    /// Whether any pellet was meant to hit, without which there is no hit rate.
    pub fn has_aimed_shots(&self) -> bool {
        self.enemies.iter().any(|enemy| enemy.shots > enemy.deliberate_misses)
    }
}

impl Simulation {
    /// Plays every run to its end, in parallel. `progress` is called after each.
    pub fn statistics(&self, progress: impl Fn() + Sync) -> Statistics {
        let mut outcomes = Outcomes::new(self);
        outcomes.play(self, self.runs.count, progress);
        outcomes.statistics(self)
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Outcomes {
    fn statistics(self, simulation: &Simulation) -> Statistics {
        let (count, seconds) = (self.runs.len() as f64, self.seconds());
        let all = EnemyTally::sum(&self.enemies);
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
                    deliberate_misses: counts.misses.total() / count,
                    attacks: counts.attacks as f64 / count,
                    attack_hits: counts.attack_hits as f64 / count,
                    share: ratio(counts.damage, all.damage),
                    longest_wait: record::seconds(counts.longest_wait),
                    is_idle: counts.is_idle(),
                    times: counts.times.per(count),
                }
            });
        let pools = simulation.lineup.pools.iter().zip(&self.held);

        let kills = TimeToKill::of(&self.times_to_kill());
        let clears = self.times_to_clear().as_ref().map(TimeToKill::of);
        let (survival, taken, peaks) = (self.survival(Z_95), self.damage_taken(Z_95), self.peaks());
        let [median, p90, max] = [50, 90, 100].map(|percent| peaks.percentile(percent));
        let rate = interval::ratio(&self.pairs(|run| (run.damage, run.seconds)), Z_95);
        let shots = self.pairs(|run| (run.hits, run.aimed));
        Statistics {
            hit_rate: interval::ratio(&shots, Z_95).0,
            deliberate_misses: all.misses.per(count),
            restraint: self.restraint(),
            runs: simulation.runs,
            horizon: self.horizon(simulation),
            duration: seconds / count,
            damage_taken: taken.0,
            reported_damage: simulation
                .playtest()
                .filter(|it| !it.survey.reported.is_empty())
                .map(|_| self.runs.iter().map(|run| run.reported).sum::<f64>() / count),
            damage_per_second: rate.0,
            utilisation: pools
                .map(|(&(pool, size), &held)| (pool, ratio(held, f64::from(size) * seconds)))
                .collect(),
            enemies: enemies.collect(),
            time_to_kill: kills.0,
            survival: survival.0,
            undecided: self.undecided(),
            median_run: self.median_run(),
            time_to_clear: clears.map(|times| times.0),
            peak_damage: PeakDamage { median, p90, max },
            intervals: Intervals {
                hit_rate: interval::of_rate(&shots),
                survival: survival.1,
                time_to_kill: kills.1,
                time_to_clear: clears.map_or([None; 2], |times| times.1),
                peak_damage: peaks.interval(90, Z_95).map(finite),
                damage_per_second: rate.1.map(finite),
                damage_taken: taken.1.map(finite),
            },
            sure_attacks: self.sure_attacks,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Sorted, TimeToKill};

    #[test]
    fn percentiles_are_by_nearest_rank_with_survivors_last() {
        let kills = [f64::INFINITY, 4.0, 1.0, 3.0, 2.0, f64::INFINITY];
        assert_eq!(
            TimeToKill::of(&Sorted::new(kills)).0,
            TimeToKill { p10: Some(1.0), median: Some(3.0), p90: None }
        );
    }
}
