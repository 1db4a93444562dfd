//! Attacks that have been thrown, and have yet to land. They no longer depend on their throwers.

use alloc::vec::Vec;
use core::time::Duration;

use glam::Vec3;

use super::{Event, EventKind};
use crate::save::saved_struct;
use crate::schedule::{Due, Phase};
use crate::slots::make_room;
use crate::tables::AttackId;
use crate::time::{NEVER, Time};
use crate::{EnemyId, TargetId};

saved_struct! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Fuse {
        pub lands_at: Time,
        pub thrower: EnemyId,
        pub target: Option<TargetId>,
        pub point: Vec3,
        pub damage: f32,
        pub blast_radius: Option<f32>,
        pub user_data: u64 = 0,
    }
}

/// In reverse order of landing.
#[derive(Clone, Debug)]
pub(super) struct Fuses(pub Vec<(AttackId, Fuse)>);

impl Fuses {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(16))
    }

    /// Of those that land at one instant, the first to be lit lands first.
    pub(super) fn light(&mut self, attack: AttackId, fuse: Fuse) {
        let count = self.0.len() + 1;
        make_room(&mut self.0, count);
        let place = self.0.partition_point(|(_, other)| other.lands_at > fuse.lands_at);
        self.0.insert(place, (attack, fuse));
    }

    #[inline]
    pub(super) fn next_due(&self) -> Due {
        Due::new(self.0.last().map_or(NEVER, |(_, fuse)| fuse.lands_at), Phase::Landing, 0, 0)
    }

    /// [`Phase::Landing`]: gives the event of the next one.
    pub(super) fn land(&mut self) -> Option<Event> {
        let (attack, Fuse { lands_at, thrower, target, point, damage, blast_radius, user_data }) =
            self.0.pop()?;
        let kind = EventKind::AttackLanded { attack, damage, point: point.into(), blast_radius };
        let time = Duration::from_micros(lands_at);
        Some(Event { time, enemy: thrower, user_data, target, kind, cut_short: None })
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Fuse> {
        self.0.iter_mut().map(|(_, fuse)| fuse)
    }
}
