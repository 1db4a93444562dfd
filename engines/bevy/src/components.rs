//! What a game puts on its entities.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use enfilade_runtime::Body;

use crate::Modifiers;

/// An enemy. It is in the [`Fight`](crate::Fight) for as long as it has this component.
#[derive(Component, Clone, Debug)]
#[require(Transform, Senses, Modifiers)]
#[non_exhaustive]
pub struct Enemy {
    /// Its row of Archetypes. Change it for a boss's next phase.
    pub archetype: String,
    /// Where its shots start, in its own space.
    pub muzzle: Vec3,
}

impl Enemy {
    /// An enemy of this archetype, whose shots start at its origin.
    pub fn new(archetype: impl Into<String>) -> Self {
        Self { archetype: archetype.into(), muzzle: Vec3::ZERO }
    }

    /// This enemy, with its muzzle elsewhere.
    pub fn with_muzzle(self, muzzle: Vec3) -> Self {
        Self { muzzle, ..self }
    }
}

/// What an [`Enemy`] sees, for the game's own perception to keep current.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Senses {
    /// Whom it wants to attack. An entity with no [`Target`] counts as none.
    pub target: Option<Entity>,
    /// Whether it has a line of sight to its target.
    pub sees_target: bool,
    /// Whether it is on its target's screen.
    pub on_screen: bool,
    /// The game needs it for something else: it is stunned, vaulting, or in a cutscene.
    pub busy: bool,
    /// A friend is in the way, or it has yet to turn. Its burst waits, and keeps its ticket.
    pub hold_fire: bool,
    /// Scales its cone of fire.
    pub spread_scale: f32,
}

impl Senses {
    /// Those of an enemy that sees this target.
    pub fn of(target: Entity) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

impl Default for Senses {
    /// No target yet, and nothing in the way once it has one.
    fn default() -> Self {
        Self {
            target: None,
            sees_target: true,
            on_screen: false,
            busy: false,
            hold_fire: false,
            spread_scale: 1.0,
        }
    }
}

/// Something that enemies can attack: usually a player.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    /// The point to aim at, in its own space.
    pub centre: Vec3,
    /// Its shape round that point, in the world's axes, for deliberate misses to pass. Until one is
    /// given it is a sphere of radius 1 m.
    pub body: Option<Body>,
    /// What enemies lead it by. With `None` that is worked out from its positions.
    pub velocity: Option<Vec3>,
}

impl Target {
    /// A target with this shape round this point of its own space.
    pub fn new(centre: Vec3, body: Body) -> Self {
        Self { centre, body: Some(body), velocity: None }
    }
}

/// Insert it on a [`Target`] that jumps to another place. Enemies aim at its old place until their
/// lag has passed, and never at the way between. The next tick removes it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Teleported;
