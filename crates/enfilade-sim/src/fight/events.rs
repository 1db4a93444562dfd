//! What the game's side does about each of the director's events.

use enfilade_runtime::tables::{Attack, AttackId};
use enfilade_runtime::{Event, EventKind};

use super::arena::Arena;
use super::dodge::Blast;
use super::incoming::{Source, Threat};
use super::record::{Happening, Moment};
use crate::flight::Pellet;

impl Arena {
    pub(super) fn note(&mut self, enemy: usize, event: &Event) {
        let time = event.time;
        let fighter = &mut self.enemies[enemy];
        match event.kind {
            EventKind::Shot(shot) => {
                let source = Source::Pellet(Pellet::new(&shot, time.as_secs_f64()), self.pellets);
                self.incoming.extend((!shot.miss).then_some(Threat {
                    enemy,
                    damage: shot.damage,
                    source,
                }));
                self.pellets += 1;
            }
            EventKind::AttackLanded { damage, point, blast_radius, .. } => {
                let (blast, moment) =
                    (blast_radius.map(|radius| (point, radius)), self.moments.len());
                self.incoming.push(Threat {
                    enemy,
                    damage,
                    source: Source::Attack { time, blast, moment },
                });
            }
            EventKind::AttackStarted(attack) => {
                let row = self.attack(enemy, attack);
                if let Some(row) = row.filter(|it| it.fuse == 0.0 && it.weapon.is_none()) {
                    self.warn(event, &row, self.centre(), row.windup.into());
                }
            }
            EventKind::AttackThrown { attack, point, fuse, .. } => {
                self.last_landing = self.last_landing.max(Some(time + fuse));
                if let Some(row) = self.attack(enemy, attack) {
                    self.warn(event, &row, point, fuse.as_secs_f64());
                }
            }
            EventKind::AttackEnded(_) => self.blasts.call_off(enemy, time.as_secs_f64()),
            EventKind::ModifierEnded(ended) => {
                fighter.modifiers.retain(|&id| id != ended);
                self.rescale(enemy);
            }
            EventKind::Advice(advice) => fighter.advice = advice,
            EventKind::TicketGranted { .. }
            | EventKind::TicketReleased(_)
            | EventKind::ReloadStarted(_)
            | EventKind::WindupStarted(_)
            | EventKind::BurstEnded
            | EventKind::Fallback(_) => {}
            ref new => unreachable!("{new:?} has no place in the fight"),
        }
        if self.keeps_moments {
            let moment = Moment::new(time, enemy, Happening::Event(event.kind.clone()));
            self.moments.push(Moment { cut_short: event.cut_short, ..moment });
        }
    }

    /// Shows a player who dodges where an attack will land, so many seconds after an event.
    fn warn(&mut self, event: &Event, attack: &Attack, [x, y, _]: [f32; 3], delay: f64) {
        let (player, time) = (&self.simulation.player, event.time.as_secs_f64());
        let reaction = player.reaction_time.filter(|_| !player.is_still());
        let Some((reaction, radius)) = reaction.zip(attack.blast_radius) else { return };
        let blast = Blast {
            centre: [x, y].map(f64::from),
            radius: (radius + player.radius).into(),
            seen: time + f64::from(reaction),
            lands: time + delay,
            wielder: (attack.fuse == 0.0).then_some(event.enemy.index()),
        };
        self.blasts.add(blast);
    }

    pub(super) fn attack(&self, enemy: usize, attack: AttackId) -> Option<Attack> {
        let written = self.simulation.tables.attacks().get(attack)?;
        Some(written.scaled(&self.enemies[enemy].placement.strength.scales))
    }
}
