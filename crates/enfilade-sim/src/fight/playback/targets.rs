//! A recording's targets: where each goes in a frame, and what hurts those who are not the player.

use enfilade_runtime::{Call, EnemyId, Event, EventKind, TargetId};

use super::space::Space;
use crate::fight::incoming::{Source, Threat};
use crate::flight::{Capsule, Fate, Leg, Pellet};

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub id: TargetId,
    pub place: [f64; 3],
    pub body: Capsule,
    velocity: [f64; 3],
    /// With whose each is. The player's own are in the arena.
    incoming: Vec<(EnemyId, Threat)>,
}

impl Target {
    pub(super) fn new(id: TargetId, body: Capsule) -> Self {
        Self { id, place: [0.0; 3], body, velocity: [0.0; 3], incoming: Vec::new() }
    }

    /// Heads straight for where the calls after a step put it. It waits for a jump, and keeps its
    /// velocity through the last step, after which it has no place.
    pub(super) fn steer(&mut self, calls: &[Call], mut space: Space, seconds: f64) {
        let mut next = self.place;
        for call in calls {
            match *call {
                Call::ShiftWorld(offset) => space.shift(offset),
                Call::MoveTarget(id, place) if id == self.id => next = space.place(place),
                Call::TeleportTarget(id, _) if id == self.id => return self.velocity = [0.0; 3],
                Call::RemoveTarget(id) if id == self.id => return,
                Call::Step(_) => {
                    self.velocity = [0, 1, 2].map(|at| (next[at] - self.place[at]) / seconds);
                    return;
                }
                _ => {}
            }
        }
    }

    pub(super) fn leg(&self, start: f64, end: f64) -> Leg {
        let ([x, y, height], [east, north, climb]) = (self.place, self.velocity);
        Leg { start, end, from: [x, y], velocity: [east, north], height, climb, in_cover: false }
    }

    /// The damage that it takes in a frame with these events, for the mercy that it may share with him.
    pub(super) fn suffer(
        &mut self,
        events: &[Event],
        leg: Leg,
        top_speed: f64,
        is_hidden_from: impl Fn(EnemyId) -> bool,
    ) -> f64 {
        for event in events.iter().filter(|event| concerns(event, self.id)) {
            let (damage, source) = match event.kind {
                EventKind::Shot(shot) if !shot.miss => {
                    (shot.damage, Source::Pellet(Pellet::new(&shot, event.time.as_secs_f64()), 0))
                }
                EventKind::AttackLanded { damage, point, blast_radius, .. } => {
                    let blast = blast_radius.map(|radius| (point, radius));
                    (damage, Source::Attack { time: event.time, blast, moment: 0 })
                }
                _ => continue,
            };
            self.incoming.push((event.enemy, Threat { enemy: 0, damage, source }));
        }
        let mut damage = 0.0;
        self.incoming.retain(|(enemy, threat)| {
            let leg = Leg { in_cover: is_hidden_from(*enemy), ..leg };
            let fate = threat.fate(&leg, self.body, top_speed);
            if matches!(fate, Fate::Hits(_)) {
                damage += f64::from(threat.damage);
            }
            matches!(fate, Fate::Flies)
        });
        damage
    }
}

/// Gunfire and blows are about their own target alone, but a blast hurts whoever is near.
pub(super) fn concerns(event: &Event, target: TargetId) -> bool {
    event.target == Some(target)
        || !matches!(
            event.kind,
            EventKind::Shot(_)
                | EventKind::WindupStarted(_)
                | EventKind::TicketGranted { .. }
                | EventKind::AttackLanded { blast_radius: None, .. }
        )
}
