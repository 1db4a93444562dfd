//! One thing that a game told a director.

use core::time::Duration;

use crate::tables::{ArchetypeId, AttackId, DifficultyId, ModifierId};
use crate::{Arms, Body, Director, EnemyId, Error, Event, LoadError, Observation, TargetId};

/// A recorded call of the [`Director`] method of the same name. Calls that failed are not recorded, nor
/// are observations and moves that changed nothing or were replaced before the next step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is documented at its method")]
pub enum Call {
    Step(Duration),
    Observe(Observation),
    ShiftWorld([f32; 3]),
    /// With the handle that it gave.
    Spawn(EnemyId, ArchetypeId, Arms),
    Despawn(EnemyId),
    SetArchetype(EnemyId, ArchetypeId),
    SetArms(EnemyId, Arms),
    AddModifier(EnemyId, ModifierId),
    RemoveModifier(EnemyId, ModifierId),
    OrderBurst(EnemyId),
    OrderAttack(EnemyId, AttackId),
    ProlongWindup(EnemyId, Duration),
    Reload(EnemyId),
    Refill(EnemyId),
    SetUserData(EnemyId, u64),
    /// With the handle that it gave.
    AddTarget(TargetId, [f32; 3]),
    MoveTarget(TargetId, [f32; 3]),
    TeleportTarget(TargetId, [f32; 3]),
    SetTargetVelocity(TargetId, Option<[f32; 3]>),
    SetTargetBody(TargetId, Body),
    ReportDamage(TargetId, f32),
    RemoveTarget(TargetId),
    SetDifficulty(Option<DifficultyId>),
    /// The tables themselves are not recorded, so it plays on with those that it has.
    SetTables,
}

impl Call {
    /// Makes the call, and gives the events if it is a step.
    pub fn apply<'a>(&self, director: &'a mut Director) -> Result<&'a [Event], Error> {
        let require = |is_same: bool| {
            let damage = LoadError::Damaged("a handle is not the one that was given");
            if is_same { Ok(()) } else { Err(Error::BadRecording(damage)) }
        };
        match *self {
            Self::Step(duration) => return Ok(director.step(duration)),
            Self::Observe(observation) => director.observe(observation),
            Self::ShiftWorld(offset) => director.shift_world(offset),
            Self::Spawn(id, archetype, ref arms) => {
                require(director.spawn_armed(archetype, arms.clone())? == id)
            }
            Self::Despawn(id) => director.despawn(id),
            Self::SetArchetype(id, archetype) => director.set_archetype(id, archetype),
            Self::SetArms(id, ref arms) => director.set_arms(id, arms.clone()),
            Self::AddModifier(id, modifier) => director.add_modifier(id, modifier),
            Self::RemoveModifier(id, modifier) => director.remove_modifier(id, modifier),
            Self::OrderBurst(id) => director.order_burst(id),
            Self::OrderAttack(id, attack) => director.order_attack(id, attack),
            Self::ProlongWindup(id, length) => director.prolong_windup(id, length).map(drop),
            Self::Reload(id) => director.reload(id),
            Self::Refill(id) => director.refill(id),
            Self::SetUserData(id, user_data) => director.set_user_data(id, user_data),
            Self::AddTarget(id, position) => require(director.add_target(position)? == id),
            Self::MoveTarget(id, position) => director.move_target(id, position),
            Self::TeleportTarget(id, position) => director.teleport_target(id, position),
            Self::SetTargetVelocity(id, velocity) => director.set_target_velocity(id, velocity),
            Self::SetTargetBody(id, body) => director.set_target_body(id, body),
            Self::ReportDamage(id, damage) => director.report_damage(id, damage),
            Self::RemoveTarget(id) => director.remove_target(id),
            Self::SetDifficulty(difficulty) => director.set_difficulty(difficulty),
            Self::SetTables => director.set_tables(&director.tables().clone()),
        }?;
        Ok(&[])
    }
}
