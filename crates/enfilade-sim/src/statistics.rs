//! What many runs add up to.

use enfilade_runtime::tables::{ArchetypeId, PoolId};

use crate::Simulation;
use crate::fight::{Deeds, Tally};

/// How an encounter goes. Counts are means over the runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
}

/// Seconds from first sight to the player's death, as percentiles by nearest rank. Each is `None`
/// where he outlives the run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimeToKill {
    /// An unlucky player.
    pub p10: Option<f64>,
    /// A usual one.
    pub median: Option<f64>,
    /// A lucky one.
    pub p90: Option<f64>,
}

/// One enemy's part in an encounter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnemyStatistics {
    /// What it is.
    pub archetype: ArchetypeId,
    /// Metres from the player.
    pub distance: f32,
    /// Whether it has no weapon, and was given the reference rifle: 1°, 300 m/s, 600 rpm,
    /// 30 rounds, a reload of 2 s, damage 8, and no recoil.
    pub has_reference_rifle: bool,
    /// Bursts started.
    pub bursts: f64,
    /// Pellets fired.
    pub shots: f64,
    /// Pellets that hit.
    pub hits: f64,
    /// Attacks that landed.
    pub attacks: f64,
    /// Its part of all the damage.
    pub share: f64,
    /// The most seconds, in any run, that one of its requests stood.
    pub longest_wait: f64,
}

impl TimeToKill {
    pub(crate) fn of(mut kills: Vec<Option<f64>>) -> Self {
        kills.sort_by(|a, b| a.unwrap_or(f64::INFINITY).total_cmp(&b.unwrap_or(f64::INFINITY)));
        let percentile = |percent: usize| kills[(percent * kills.len()).div_ceil(100) - 1];
        Self { p10: percentile(10), median: percentile(50), p90: percentile(90) }
    }
}

pub(crate) struct Totals {
    deeds: Vec<Deeds>,
    held: Vec<f64>,
    kills: Vec<Option<f64>>,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Totals {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        let (enemies, pools) = (simulation.posts.len(), simulation.pools.len());
        Self { deeds: vec![Deeds::default(); enemies], held: vec![0.0; pools], kills: Vec::new() }
    }

    pub(crate) fn add(&mut self, run: &Tally) {
        for (total, deeds) in self.deeds.iter_mut().zip(&run.deeds) {
            total.bursts += deeds.bursts;
            total.pellets += deeds.pellets;
            total.hits += deeds.hits;
            total.attacks += deeds.attacks;
            total.damage += deeds.damage;
            total.longest_wait = total.longest_wait.max(deeds.longest_wait);
        }
        self.held.iter_mut().zip(&run.held).for_each(|(total, held)| *total += held);
        self.kills.push(run.kill);
    }

    pub(crate) fn finish(self, simulation: &Simulation) -> Statistics {
        let runs = self.kills.len() as f64;
        let seconds = runs * simulation.runs.seconds;
        let sum = |part: fn(&Deeds) -> f64| self.deeds.iter().map(part).sum::<f64>();
        let damage = sum(|it| it.damage);
        let enemies =
            self.deeds.iter().zip(&simulation.posts).map(|(deeds, post)| EnemyStatistics {
                archetype: post.archetype,
                distance: post.distance,
                has_reference_rifle: post.has_reference_rifle,
                bursts: deeds.bursts as f64 / runs,
                shots: deeds.pellets as f64 / runs,
                hits: deeds.hits as f64 / runs,
                attacks: deeds.attacks as f64 / runs,
                share: ratio(deeds.damage, damage),
                longest_wait: deeds.longest_wait.as_micros() as f64 / 1e6,
            });
        let pools = simulation.pools.iter().zip(&self.held);
        Statistics {
            hit_rate: ratio(sum(|it| it.hits as f64), sum(|it| it.pellets as f64)),
            damage_per_second: damage / seconds,
            utilisation: pools
                .map(|(&(pool, size), &held)| (pool, ratio(held, f64::from(size) * seconds)))
                .collect(),
            enemies: enemies.collect(),
            time_to_kill: TimeToKill::of(self.kills),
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
            TimeToKill::of(kills.into()),
            TimeToKill { p10: Some(1.0), median: Some(3.0), p90: None }
        );
    }
}
