//! What a fight does with each of the director's events.

use enfilade_runtime::tables::{Attack, AttackId, PoolId};
use enfilade_runtime::{Event, EventKind};

use super::arena::Arena;
use super::incoming::{Source, Threat};
use super::record::{Happening, Moment};
use crate::flight::Pellet;

impl Arena {
    pub(super) fn note(&mut self, event: &Event) {
        let (enemy, time) = (event.enemy.index(), event.time);
        let (counts, fighter) = (&mut self.tally.enemies[enemy], &mut self.enemies[enemy]);
        match event.kind {
            EventKind::TicketGranted { pool, tickets, waited, .. } => {
                (counts.longest_wait, fighter.tickets) = (counts.longest_wait.max(waited), tickets);
                self.hold(pool, tickets.into(), event);
            }
            EventKind::TicketReleased(pool) => {
                let tickets = f64::from(fighter.tickets);
                self.hold(pool, -tickets, event);
            }
            EventKind::Shot(shot) => {
                counts.bursts += u64::from(shot.bullet == 0 && shot.pellet == 0);
                counts.pellets += 1;
                counts.misses += u64::from(shot.miss);
                let source = Source::Pellet(Pellet::new(&shot, time.as_secs_f64()), self.pellets);
                self.incoming.extend((!shot.miss).then_some(Threat {
                    enemy,
                    damage: shot.damage,
                    source,
                }));
                self.pellets += 1;
            }
            EventKind::AttackLanded { attack, damage, point, blast_radius, .. } => {
                counts.attacks += 1;
                let (blast, moment) =
                    (blast_radius.map(|radius| (point, radius)), self.moments.len());
                self.incoming.push(Threat {
                    enemy,
                    damage,
                    source: Source::Attack { time, blast, moment },
                });
                if !self.tally.sure_attacks.contains(&attack) && self.is_sure(attack, enemy) {
                    self.tally.sure_attacks.push(attack);
                }
            }
            EventKind::AttackThrown { fuse, .. } => {
                self.last_landing = self.last_landing.max(Some(time + fuse));
            }
            EventKind::ModifierEnded(ended) => {
                fighter.modifiers.retain(|&id| id != ended);
                self.rescale(enemy);
            }
            EventKind::Advice(advice) => fighter.advice = advice,
            EventKind::ReloadStarted(_)
            | EventKind::WindupStarted(_)
            | EventKind::BurstEnded
            | EventKind::AttackStarted(_)
            | EventKind::AttackEnded(_)
            | EventKind::Fallback(_) => {}
            ref new => unreachable!("{new:?} has no place in the tally"),
        }
        if self.keeps_moments {
            let moment = Moment::new(time, enemy, Happening::Event(event.kind.clone()));
            self.moments.push(Moment { cut_short: event.cut_short, ..moment });
        }
    }

    /// A grant counts as held to the end of the run, and its release takes the rest off again.
    fn hold(&mut self, pool: PoolId, tickets: f64, event: &Event) {
        if let Some(at) = self.simulation.lineup.pools.iter().position(|&(own, _)| own == pool) {
            self.tally.held[at] +=
                tickets * (self.simulation.runs.seconds - event.time.as_secs_f64());
        }
    }

    /// Whether he could not leave an attack's blast, even at a run, once its place is fixed.
    fn is_sure(&self, attack: AttackId, enemy: usize) -> bool {
        let speed = self.simulation.player.speed;
        let attack = self.attack(enemy, attack);
        attack.is_some_and(|attack| {
            let time = if attack.fuse > 0.0 { attack.fuse } else { attack.windup };
            attack.blast_radius.is_none_or(|radius| radius >= speed * time)
        })
    }

    pub(super) fn attack(&self, enemy: usize, attack: AttackId) -> Option<Attack> {
        let written = self.simulation.tables.attacks().get(attack)?;
        Some(written.scaled(&self.enemies[enemy].placement.strength.scales))
    }
}
