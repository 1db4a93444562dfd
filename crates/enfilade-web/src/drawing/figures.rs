//! How a fight was set, and how it went.

use enfilade_sim::{Encounter, Statistics};
use serde::Serialize;

/// A figure and its 95% interval. `None` is more than the runs can show.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Estimate {
    pub value: Option<f64>,
    pub interval: [Option<f64>; 2],
}

impl Estimate {
    pub(crate) fn new(value: f64, interval: [f64; 2]) -> Self {
        let finite = |number: f64| number.is_finite().then_some(number);
        Self { value: finite(value), interval: interval.map(finite) }
    }
}

/// The figures of one fight, unrounded. Times are medians, and the peak damage is its p90.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Figures {
    time_to_kill: Estimate,
    survival: Estimate,
    peak_damage: Estimate,
    pub(crate) damage_per_second: Estimate,
    damage_taken: Estimate,
    /// `None` if no shot was aimed.
    pub(crate) hit_rate: Option<Estimate>,
    time_to_clear: Option<Estimate>,
    /// The seconds that a time without a value is over; `None` if it never comes.
    horizon: Option<f64>,
}

impl From<&Statistics> for Figures {
    fn from(statistics: &Statistics) -> Self {
        let Statistics { intervals, time_to_kill, peak_damage, .. } = statistics;
        Self {
            time_to_kill: Estimate { value: time_to_kill.median, interval: intervals.time_to_kill },
            survival: Estimate::new(statistics.survival, intervals.survival),
            peak_damage: Estimate { value: Some(peak_damage.p90), interval: intervals.peak_damage },
            damage_per_second: Estimate {
                value: Some(statistics.damage_per_second),
                interval: intervals.damage_per_second,
            },
            damage_taken: Estimate {
                value: Some(statistics.damage_taken),
                interval: intervals.damage_taken,
            },
            horizon: Some(statistics.horizon).filter(|it| it.is_finite()),
            hit_rate: statistics
                .has_aimed_shots()
                .then(|| Estimate::new(statistics.hit_rate, intervals.hit_rate)),
            time_to_clear: statistics
                .time_to_clear
                .map(|times| Estimate { value: times.median, interval: intervals.time_to_clear }),
        }
    }
}

/// The player, and how his enemies move.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SceneSummary {
    movement: &'static str,
    speed: f32,
    health: f32,
    radius: f32,
    height: Option<f32>,
    regen_delay: f32,
    regen_rate: f32,
    exposed_time: Option<f32>,
    cover_time: Option<f32>,
    damage_per_second: f32,
    reaction_time: Option<f32>,
    enemy_movement: &'static str,
    hold_fire_radius: Option<f32>,
    /// The file that says how everyone moves, in place of all that.
    recording: Option<String>,
}

impl From<&Encounter> for SceneSummary {
    fn from(
        Encounter { player, enemy_movement, hold_fire_radius, playtest, .. }: &Encounter,
    ) -> Self {
        Self {
            movement: player.movement.name(),
            speed: player.speed,
            health: player.health,
            radius: player.radius,
            height: player.upright_height(),
            regen_delay: player.regen_delay,
            regen_rate: player.regen_rate,
            exposed_time: player.exposed_time,
            cover_time: player.cover_time,
            damage_per_second: player.damage_per_second,
            reaction_time: player.reaction_time,
            enemy_movement: enemy_movement.name(),
            hold_fire_radius: *hold_fire_radius,
            recording: playtest.as_ref().map(|it| it.file.clone()),
        }
    }
}
