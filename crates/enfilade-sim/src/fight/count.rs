//! What each of the director's events adds to the tally.

use std::time::Duration;

use enfilade_runtime::tables::{AttackId, PoolId};
use enfilade_runtime::{Event, EventKind, Shot};

use super::arena::Arena;

impl Arena {
    /// Counts an event of a frame that has been played, unless the player was dead by then.
    pub(super) fn count(&mut self, enemy: usize, event: &Event) {
        if let EventKind::TicketGranted { waited, .. } = event.kind {
            self.count_wait(enemy, waited, event.time);
        }
        if self.health.died_at.is_some_and(|death| death < event.time) {
            return;
        }
        match event.kind {
            EventKind::TicketGranted { pool, tickets, .. } => {
                self.enemies[enemy].ticket = Some((pool, tickets));
                self.hold(pool, tickets.into(), event);
            }
            EventKind::TicketReleased(pool) => {
                let tickets = self.enemies[enemy].ticket.take().map_or(0, |(_, tickets)| tickets);
                self.hold(pool, -f64::from(tickets), event);
            }
            EventKind::Shot(shot) => self.count_shot(enemy, &shot),
            EventKind::AttackThrown { .. } => self.tally.enemies[enemy].live += 1,
            EventKind::AttackLanded { attack, .. } => {
                self.tally.enemies[enemy].attacks += 1;
                if !self.tally.sure_attacks.contains(&attack) && self.is_sure(attack, enemy) {
                    self.tally.sure_attacks.push(attack);
                }
            }
            _ => {}
        }
    }

    /// Counts a wait that ended at `until`, less any part of it after the player's death.
    pub(super) fn count_wait(&mut self, enemy: usize, waited: Duration, until: Duration) {
        let late = until.saturating_sub(self.health.died_at.unwrap_or(until));
        let longest = &mut self.tally.enemies[enemy].longest_wait;
        *longest = waited.saturating_sub(late).max(*longest);
    }

    /// A shot says that it misses, but not why. With a ticket, the first few that an enemy fires
    /// after it gains sight are its warnings, and any other is mercy.
    fn count_shot(&mut self, enemy: usize, shot: &Shot) {
        let (counts, fighter) = (&mut self.tally.enemies[enemy], &mut self.enemies[enemy]);
        counts.bursts += u64::from(shot.bullet == 0 && shot.pellet == 0);
        counts.pellets += 1;
        fighter.shots_in_sight += u64::from(shot.pellet == 0);
        if !shot.miss {
            counts.aimed += 1;
            counts.live += u64::from(shot.damage > 0.0);
            return;
        }
        let tables = &self.simulation.tables;
        let row = tables.archetypes().get(fighter.placement.stand_in);
        let is_early = row.is_some_and(|it| fighter.shots_in_sight <= it.warning_shots.into());
        let has_mercy = |pool| tables.pools().get(pool).is_some_and(|it| it.mercy_damage > 0.0);
        *match fighter.ticket {
            None => &mut counts.misses.fallback_fire,
            Some((pool, _)) if !is_early && has_mercy(pool) => &mut counts.misses.mercy,
            Some(_) => &mut counts.misses.warning_shots,
        } += 1.0;
    }

    fn hold(&mut self, pool: PoolId, tickets: f64, event: &Event) {
        if let Some(at) = self.simulation.lineup.pools.iter().position(|&(own, _)| own == pool) {
            self.tally.held[at].change(tickets, event.time.as_secs_f64());
        }
    }

    /// Whether the player could not leave an attack's blast, even at a run, once its place is
    /// fixed.
    fn is_sure(&self, attack: AttackId, enemy: usize) -> bool {
        let speed = self.simulation.player.speed;
        let attack = self.attack(enemy, attack);
        attack.is_some_and(|attack| {
            let time = if attack.fuse > 0.0 { attack.fuse } else { attack.windup };
            attack.blast_radius.is_none_or(|radius| radius >= speed * time)
        })
    }
}
