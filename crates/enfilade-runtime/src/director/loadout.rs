//! An archetype with its weapon, scaled, in microseconds and the game's units. Enemies with the same
//! archetype, weapon and modifiers share one.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::range::Reach;
use super::turn::Turn;
use crate::tables::{ArchetypeId, AttackId, Id, ModifierId, PoolId, Weapon, WeaponId};
use crate::tickets::StandingRequest;
use crate::time::Time;
use crate::{Gun, Random};

/// Where an enemy's weapon comes from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Arms {
    /// The one that its archetype names.
    #[default]
    Own,
    /// A row of the Weapons table. It follows new tables by name.
    Row(WeaponId),
    /// The game's own numbers: see [`Weapon::new`].
    Custom(Weapon),
}

#[derive(Debug)]
pub(super) struct Loadout {
    /// The archetype that the game spawned it with.
    pub archetype: ArchetypeId,
    /// The archetype whose row it fights by, once the difficulty has made its substitutions.
    pub stand_in: ArchetypeId,
    pub arms: Arms,
    /// The modifiers that the game added.
    pub added: Vec<ModifierId>,
    /// What its modifiers multiply a pool's `mercy_damage` by.
    pub mercy_scale: f32,
    /// Whether its aim takes any time to settle.
    pub settles: bool,
    pub recognition: Time,
    pub retarget: Time,
    pub grace: Time,
    pub suppress: Time,
    pub priority: f32,
    pub fallback_interval: Time,
    pub fallback_tasks: Arc<[(Arc<str>, f32)]>,
    pub fallback_weight: f32,
    pub fallback_fire: f32,
    /// Its attacks in their listed order, then its gun.
    pub moves: Vec<Move>,
}

/// One way to attack.
#[derive(Debug)]
pub(super) struct Move {
    pub pool: PoolId,
    pub cost: u32,
    /// Whether advice and fallback tasks take it into account. They ignore an attack whose pool is
    /// switched off, unless the enemy has no other move.
    pub is_wanted: bool,
    pub reach: Reach,
    /// Its pool's `max_hold_time`.
    pub max_hold: Time,
    /// `None` for the archetype's own gun.
    pub attack: Option<TunedAttack>,
    /// `None` for an attack with no weapon.
    pub gun: Option<Gun>,
    /// The row of that gun's weapon, if it has one.
    pub weapon: Option<WeaponId>,
    /// The attack that keeps that weapon's state; `None` if it is the enemy's own gun.
    pub magazine: Option<usize>,
}

/// A row of the Attacks table, scaled.
#[derive(Debug)]
pub(super) struct TunedAttack {
    pub id: AttackId,
    pub windup: Time,
    pub duration: Time,
    pub cooldown: Time,
    pub damage: f32,
    pub is_committed: bool,
    pub blast_radius: Option<f32>,
    pub fuse: Time,
}

/// Identifies a move across loadouts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MoveName {
    /// `None` for the gun.
    pub attack: Option<AttackId>,
    pub pool: PoolId,
}

impl Move {
    pub(super) fn name(&self) -> MoveName {
        MoveName { attack: self.attack.as_ref().map(|tuned| tuned.id), pool: self.pool }
    }

    /// Whether it is the archetype's own gun.
    #[inline]
    pub(super) fn is_gun(&self) -> bool {
        self.attack.is_none()
    }

    #[inline]
    pub(super) fn new_request(&self) -> StandingRequest {
        StandingRequest::new(self.pool.index() as u32, self.cost)
    }
}

impl Loadout {
    /// For a slot that has no enemy.
    pub(super) fn empty() -> Self {
        Self {
            archetype: Id::GONE,
            stand_in: Id::GONE,
            arms: Arms::Own,
            added: Vec::new(),
            mercy_scale: 1.0,
            settles: false,
            recognition: 0,
            retarget: 0,
            grace: 0,
            suppress: 0,
            priority: 0.0,
            fallback_interval: 0,
            fallback_tasks: Arc::default(),
            fallback_weight: 0.0,
            fallback_fire: 0.0,
            moves: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn move_of(&self, turn: &Turn) -> &Move {
        &self.moves[turn.choice as usize]
    }

    /// Whether a turn goes on whatever its target does.
    #[inline]
    pub(super) fn is_committed(&self, turn: &Turn) -> bool {
        turn.has_started() && self.move_of(turn).attack.as_ref().is_some_and(|it| it.is_committed)
    }

    /// Its attacks come first among its moves.
    pub(super) fn attack_count(&self) -> usize {
        self.moves.len() - usize::from(self.gun().is_some())
    }

    /// The move of an attack or, with `None`, of its own gun.
    pub(super) fn find(&self, attack: Option<AttackId>) -> Option<usize> {
        self.moves.iter().position(|own| own.name().attack == attack)
    }

    /// The archetype's own gun.
    #[inline]
    pub(super) fn gun(&self) -> Option<&Gun> {
        self.moves.last().filter(|own| own.is_gun())?.gun.as_ref()
    }

    /// The row of that gun's weapon, if it has one.
    pub(super) fn weapon(&self) -> Option<WeaponId> {
        self.moves.last().filter(|own| own.is_gun())?.weapon
    }

    /// The distances that it is advised towards: its gun's, or else those of the attacks that are on.
    #[inline]
    pub(super) fn wanted_reaches(&self) -> impl Iterator<Item = &Reach> + Clone {
        let first = if self.gun().is_some() { self.moves.len() - 1 } else { 0 };
        self.moves[first..].iter().filter(|own| own.is_wanted).map(|own| &own.reach)
    }

    pub(super) fn draw_fallback_task(&self, random: &mut Random) -> Option<&Arc<str>> {
        let (mut left, mut drawn) = (random.fraction() * self.fallback_weight, None);
        for (task, weight) in self.fallback_tasks.iter().filter(|(_, weight)| *weight > 0.0) {
            if left >= 0.0 {
                drawn = Some(task);
            }
            left -= weight;
        }
        drawn
    }
}
