//! An archetype with its weapon, under the difficulty, in microseconds and the game's units.
//! Enemies with the same archetype and weapon share one.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::range::Reach;
use super::turn::Turn;
use crate::tables::{ArchetypeId, AttackId, Id, PoolId, Weapon, WeaponId};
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
    /// The row of the weapon that it fires, if that has one.
    pub weapon: Option<WeaponId>,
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
    pub action: Action,
}

#[derive(Debug)]
pub(super) enum Action {
    Gun(Gun),
    Attack(TunedAttack),
}

/// A row of the Attacks table, under the difficulty.
#[derive(Debug)]
pub(super) struct TunedAttack {
    pub id: AttackId,
    pub windup: Time,
    pub duration: Time,
    pub cooldown: Time,
    pub damage: f32,
    pub is_committed: bool,
    pub blast_radius: Option<f32>,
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
        let attack = match &self.action {
            Action::Attack(tuned) => Some(tuned.id),
            Action::Gun(_) => None,
        };
        MoveName { attack, pool: self.pool }
    }

    pub(super) fn is_gun(&self) -> bool {
        matches!(self.action, Action::Gun(_))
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
            weapon: None,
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
        turn.has_started()
            && matches!(&self.move_of(turn).action, Action::Attack(attack) if attack.is_committed)
    }

    /// Its attacks come first among its moves.
    pub(super) fn attack_count(&self) -> usize {
        self.moves.len() - usize::from(self.gun().is_some())
    }

    pub(super) fn gun(&self) -> Option<&Gun> {
        match &self.moves.last()?.action {
            Action::Gun(gun) => Some(gun),
            Action::Attack(_) => None,
        }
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
