//! What a fight does with each of the director's events.

use enfilade_runtime::tables::{Attack, AttackId, PoolId};
use enfilade_runtime::{Event, EventKind};

use super::incoming::{Source, Threat};
use super::{Happening, Moment, Scene};
use crate::flight::Pellet;

impl Scene {
    pub(super) fn note(&mut self, event: &Event) {
        let (enemy, time) = (event.enemy.index(), event.time);
        let (deeds, foe) = (&mut self.tally.deeds[enemy], &mut self.foes[enemy]);
        match event.kind {
            EventKind::TicketGranted { pool, tickets, waited, .. } => {
                (deeds.longest_wait, foe.tickets) = (deeds.longest_wait.max(waited), tickets);
                self.hold(pool, tickets.into(), event);
            }
            EventKind::TicketReleased(pool) => {
                let tickets = f64::from(foe.tickets);
                self.hold(pool, -tickets, event);
            }
            EventKind::Shot(shot) => {
                deeds.bursts += u64::from(shot.bullet == 0 && shot.pellet == 0);
                deeds.pellets += 1;
                deeds.misses += u64::from(shot.miss);
                let source = Source::Pellet(Pellet::new(&shot, time.as_secs_f64()), self.pellets);
                self.incoming.extend((!shot.miss).then_some(Threat {
                    enemy,
                    damage: shot.damage,
                    source,
                }));
                self.pellets += 1;
            }
            EventKind::AttackLanded { attack, damage, point, blast_radius, .. } => {
                deeds.attacks += 1;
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
            EventKind::Advice(advice) => foe.advice = advice,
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
        if let Some(at) = self.simulation.cast.pools.iter().position(|&(own, _)| own == pool) {
            self.tally.held[at] +=
                tickets * (self.simulation.runs.seconds - event.time.as_secs_f64());
        }
    }

    /// Whether he could not leave an attack's blast during its windup, even at a run.
    fn is_sure(&self, attack: AttackId, enemy: usize) -> bool {
        let speed = self.simulation.player.speed;
        let attack = self.attack(enemy, attack);
        attack.is_some_and(|it| it.blast_radius.is_none_or(|radius| radius >= speed * it.windup))
    }

    pub(super) fn attack(&self, enemy: usize, attack: AttackId) -> Option<Attack> {
        let tables = &self.simulation.tables;
        let row = tables.archetypes().get(self.foes[enemy].post.stand_in);
        let difficulty =
            self.simulation.settings.difficulty.and_then(|id| tables.difficulties().get(id));
        let difficulty = difficulty.filter(|_| row.is_some_and(|it| !it.ignores_difficulty));
        let written = tables.attacks().get(attack)?;
        Some(difficulty.map_or_else(|| written.clone(), |it| written.under(it)))
    }
}

#[test]
fn every_kind_of_event_is_noted() {
    use crate::{Encounter, Fight, Runs, Simulation};

    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = enfilade_runtime::Tables::load(&baked).unwrap();
    let encounter = Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, None);
    let mut scene =
        Fight::new(&Simulation::new(&tables, &encounter, Runs::default()).unwrap(), 0).scene;
    let events = enfilade_runtime::variants::events();
    events.iter().for_each(|event| scene.note(event));
    assert_eq!((scene.moments.len(), scene.incoming.len()), (events.len(), 2));
}
