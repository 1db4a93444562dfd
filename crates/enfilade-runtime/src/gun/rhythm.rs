//! When a gun fires: its windup, the length of its bursts, and the pauses between them.

use crate::decimal::decimal;
use crate::tables::{Archetype, Weapon};
use crate::time::{Time, micros};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rhythm {
    pub shot_interval: Time,
    pub reload: Time,
    pub longest_burst: u32,
    /// How many shots shorter a burst can be.
    burst_range: u32,
    shortest_pause: Time,
    pause_range: Time,
    windup: Time,
    off_screen_windup: Time,
}

impl Rhythm {
    pub(super) fn of(row: &Archetype, weapon: &Weapon) -> Self {
        let longest_burst = row.max_bullets_per_fire_task;
        let shortest_burst = row.min_bullets_per_fire_task.unwrap_or(longest_burst).max(1);
        let shortest_pause = row.min_time_between_bursts.map_or(0, micros);
        Self {
            shot_interval: libm::round(60e6 / decimal(weapon.fire_rate)) as Time,
            reload: micros(weapon.reload_time),
            longest_burst,
            burst_range: longest_burst.saturating_sub(shortest_burst),
            shortest_pause,
            pause_range: row
                .max_time_between_bursts
                .map_or(0, micros)
                .saturating_sub(shortest_pause),
            windup: micros(row.burst_windup),
            off_screen_windup: micros(row.off_screen_windup),
        }
    }

    /// An attack has its own windup and cooldown.
    pub(super) fn of_attack(self, bullets: u32) -> Self {
        let Self { shot_interval, reload, .. } = self;
        Self { shot_interval, reload, longest_burst: bullets.max(1), ..Self::default() }
    }

    /// Whether its bursts and pauses never vary, and so need no random numbers.
    pub(crate) fn is_steady(&self) -> bool {
        self.burst_range == 0 && self.pause_range == 0
    }

    pub(crate) fn windup(&self, on_screen: bool) -> Time {
        self.windup.saturating_add(if on_screen { 0 } else { self.off_screen_windup })
    }

    /// How many shots short of the longest a burst is, for a draw from 0 to 1.
    pub(crate) fn shortfall(&self, draw: f32) -> u32 {
        (f64::from(draw) * (f64::from(self.burst_range) + 1.0)) as u32
    }

    /// The pause for a draw from 0 to 1.
    #[inline]
    pub(crate) fn pause(&self, draw: f32) -> Time {
        let extra = (f64::from(draw) * self.pause_range as f64) as Time;
        self.shortest_pause.saturating_add(extra.min(self.pause_range))
    }
}
