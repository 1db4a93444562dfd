//! What a step gives back.

use alloc::sync::Arc;
use core::time::Duration;

use crate::enums::named_enum;
use crate::tables::{AttackId, ModifierId, PoolId, WeaponId};
use crate::{EnemyId, TargetId};

/// Something that an enemy does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The exact time at which it fell due, from the start of the fight. It may be anywhere in
    /// the step: move a bullet on by the rest of the step, and it flies alike at any frame rate.
    pub time: Duration,
    /// Who does it. It may have despawned since: a fuse outlasts its thrower.
    pub enemy: EnemyId,
    /// That enemy's target.
    pub target: Option<TargetId>,
    /// What it does.
    pub kind: EventKind,
    /// On the events that end a burst or an attack: why it ended early, if it did.
    pub cut_short: Option<Interruption>,
}

/// What an [`Event`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It has a ticket, and attacks as soon as the stagger allows.
    #[non_exhaustive]
    TicketGranted {
        /// Which pool.
        pool: PoolId,
        /// How many of its tickets it took.
        tickets: u32,
        /// How long its request stood.
        waited: Duration,
    },
    /// Its burst or attack is over, and its ticket of this pool is back.
    TicketReleased(PoolId),
    /// It fires one pellet.
    Shot(Shot),
    /// It reloads, and its magazine will be full after this long.
    ReloadStarted(Duration),
    /// It starts the windup of an attack.
    AttackStarted(AttackId),
    /// The windup is over, and the fuse if there is one: deal the blow, or set off the grenade.
    #[non_exhaustive]
    AttackLanded {
        /// Which attack.
        attack: AttackId,
        /// Its damage, scaled.
        damage: f32,
        /// Where it had last seen its target when the attack started or, with a fuse, was thrown.
        point: [f32; 3],
        /// If it has one, it hurts only this near to that point, in the game's units.
        blast_radius: Option<f32>,
    },
    /// An attack is over. If it was interrupted, it may not have landed. A fuse may still be burning.
    AttackEnded(AttackId),
    /// It was denied a ticket, and should do this task meanwhile.
    Fallback(Arc<str>),
    /// It should move differently from now on.
    Advice(Advice),
    /// It warns of a burst, whose first shot comes after this long.
    WindupStarted(Duration),
    /// A burst that had no ticket is over: one that was ordered, or fallback fire.
    BurstEnded,
    /// The windup of an attack with a fuse is over: throw the grenade. It is now certain to land.
    #[non_exhaustive]
    AttackThrown {
        /// Which attack.
        attack: AttackId,
        /// Where it will land.
        point: [f32; 3],
        /// How long from now.
        fuse: Duration,
    },
    /// The `duration` of one of its modifiers has run out.
    ModifierEnded(ModifierId),
}

impl EventKind {
    /// Its name in logs and scripts, such as `ticket_granted`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::TicketGranted { .. } => "ticket_granted",
            Self::TicketReleased(_) => "ticket_released",
            Self::Shot(_) => "shot",
            Self::ReloadStarted(_) => "reload_started",
            Self::AttackStarted(_) => "attack_started",
            Self::AttackLanded { .. } => "attack_landed",
            Self::AttackEnded(_) => "attack_ended",
            Self::Fallback(_) => "fallback",
            Self::Advice(_) => "advice",
            Self::WindupStarted(_) => "windup_started",
            Self::BurstEnded => "burst_ended",
            Self::AttackThrown { .. } => "attack_thrown",
            Self::ModifierEnded(_) => "modifier_ended",
        }
    }
}

named_enum! {
    /// Why a burst or an attack was cut short.
    #[non_exhaustive]
    pub enum Interruption {
        /// It cannot see its target.
        LostSight = "lost_sight",
        /// Its target is too near or too far.
        OutOfRange = "out_of_range",
        /// The game marked it busy.
        Busy = "busy",
        /// The game gave it another target, or none.
        TargetChanged = "target_changed",
        /// Its magazine ran out.
        EmptyMagazine = "empty_magazine",
        /// The game had it reload.
        Reloaded = "reloaded",
        /// The game ordered another burst or attack.
        Ordered = "ordered",
        /// Its weapon, its archetype or the tables changed.
        Refitted = "refitted",
        /// The game despawned it.
        Despawned = "despawned",
        /// The game prolonged its windup, or held its fire, for its pool's `max_hold_time`.
        HeldTooLong = "held_too_long",
    }
}

/// One pellet, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The muzzle.
    pub origin: [f32; 3],
    /// The point aimed at, after lag and lead and before spread.
    pub aim: [f32; 3],
    /// The way that the pellet goes, of length 1.
    pub direction: [f32; 3],
    /// Its speed; `None` for hitscan.
    pub speed: Option<f32>,
    /// Its damage, scaled.
    pub damage: f32,
    /// Which shot of its burst it is in, from 0.
    pub bullet: u32,
    /// Which pellet of its shot it is, from 0. Flash the muzzle on 0.
    pub pellet: u32,
    /// It misses on purpose. Its damage is 0, so that a player who runs into it is unhurt.
    pub miss: bool,
    /// The weapon that fired it; `None` for one of the game's own.
    pub weapon: Option<WeaponId>,
}

named_enum! {
    /// How an enemy should move to be able to attack. The director moves nothing itself.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Advice {
        /// It is within its distances, or has no target.
        #[default]
        Hold = "hold",
        /// It is too far from its target.
        Advance = "advance",
        /// It is too near its target.
        Retreat = "retreat",
    }
}
