//! The player's health, and the worst second that he has had.

use std::collections::VecDeque;
use std::time::Duration;

use enfilade_encounter::Player;

const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub(super) struct Health {
    pub died_at: Option<Duration>,
    pub peak: f64,
    /// What the player had lost just after his last wound.
    lost: f64,
    last_wound: Duration,
    last_second: VecDeque<(Duration, f64)>,
    last_seconds_sum: f64,
}

impl Health {
    fn lost_at(&self, time: Duration, player: &Player) -> f64 {
        let unhurt = time.saturating_sub(self.last_wound).as_secs_f64();
        let healing = (unhurt - f64::from(player.regen_delay)).max(0.0);
        (self.lost - f64::from(player.regen_rate) * healing).max(0.0)
    }

    pub(super) fn left_at(&self, time: Duration, player: &Player) -> f64 {
        if self.died_at.is_some() {
            0.0
        } else {
            f64::from(player.health) - self.lost_at(time, player)
        }
    }

    /// Wounds must come in order of time.
    pub(super) fn wound(&mut self, time: Duration, damage: f64, player: &Player) {
        if damage == 0.0 {
            return;
        }
        (self.lost, self.last_wound) = (self.lost_at(time, player) + damage, time);
        // Ten hits of 0.1 must kill a player with 1 health, though as f32s they may fall short.
        if self.lost >= f64::from(player.health) * (1.0 - 1e-7) {
            self.died_at.get_or_insert(time);
        }
        while let Some((_, old)) = self.last_second.pop_front_if(|wound| wound.0 + SECOND <= time) {
            self.last_seconds_sum -= old;
        }
        self.last_second.push_back((time, damage));
        self.last_seconds_sum += damage;
        self.peak = self.peak.max(self.last_seconds_sum);
    }
}
