//! The runtime's events, in Bevy's terms.

use std::time::Duration;

use bevy_ecs::prelude::*;
use enfilade_runtime::{EventKind, Interruption};

/// Something that an enemy does. The messages of one tick are in order of time.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FightEvent {
    /// Who does it. It may be despawned: an enemy's last events follow its death, and a fuse
    /// outlasts its thrower. It is `Entity::PLACEHOLDER` for one that the plugin did not spawn.
    pub enemy: Entity,
    /// That enemy's target.
    pub target: Option<Entity>,
    /// What it does. The handles of rows belong to the tables of [`Fight::director`](crate::Fight).
    pub kind: EventKind,
    /// On the events that end a burst or an attack: why it ended early, if it did.
    pub cut_short: Option<Interruption>,
    /// When it fell due, from the start of the fight.
    pub time: Duration,
    /// How long before the end of its tick that was. Fly a bullet on by this much.
    pub age: Duration,
}
