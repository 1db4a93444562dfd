//! The recorded player: where he is, and where he goes in a frame.

use enfilade_runtime::{Call, Event, EventKind, Observation, TargetId};

use super::space::Space;
use crate::flight::{Capsule, Leg};

/// Only this one of the targets is followed. What happens to the others changes only their own mercy.
#[derive(Clone, Debug)]
pub(super) struct RecordedPlayer {
    pub id: TargetId,
    /// `None` until the game has added the player.
    pub place: Option<[f64; 3]>,
    pub body: Capsule,
    velocity: [f64; 3],
}

impl RecordedPlayer {
    pub(super) fn new(id: TargetId, body: Capsule) -> Self {
        Self { id, place: None, body, velocity: [0.0; 3] }
    }

    /// Sets the velocity that takes the player to where the calls after a step put him. He stands still
    /// before a teleport, and keeps his velocity through the last step before he is removed.
    pub(super) fn steer(&mut self, calls: &[Call], mut space: Space, seconds: f64) {
        let Some(from) = self.place else { return };
        let mut to = from;
        for call in calls {
            match *call {
                Call::ShiftWorld(offset) => space.shift(offset),
                Call::MoveTarget(id, place) if id == self.id => to = space.place(place),
                Call::TeleportTarget(id, _) if id == self.id => return self.velocity = [0.0; 3],
                Call::RemoveTarget(id) if id == self.id => return,
                Call::Step(_) => {
                    self.velocity = [0, 1, 2].map(|axis| (to[axis] - from[axis]) / seconds);
                    return;
                }
                _ => {}
            }
        }
    }

    pub(super) fn leg(&self, start: f64, end: f64) -> Option<Leg> {
        let ([x, y, height], [east, north, climb]) = (self.place?, self.velocity);
        Some(Leg {
            start,
            end,
            from: [x, y],
            velocity: [east, north],
            height,
            climb,
            in_cover: false,
        })
    }

    /// Gunfire and blows at another target are nothing to the player, but a blast hurts whoever is
    /// near.
    pub(super) fn is_concerned_by(&self, event: &Event) -> bool {
        event.target == Some(self.id)
            || !matches!(
                event.kind,
                EventKind::Shot(_)
                    | EventKind::WindupStarted(_)
                    | EventKind::TicketGranted { .. }
                    | EventKind::AttackLanded { blast_radius: None, .. }
            )
    }

    /// An enemy that has turned to another target says nothing of the player, so its bullets fly
    /// on.
    pub(super) fn is_hidden_in(&self, seen: &Observation) -> bool {
        seen.target.is_none_or(|id| id == self.id && !seen.sees_target)
    }
}
