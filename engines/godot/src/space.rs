//! All that differs between a 3D fight and a 2D one, but for the types that the classes declare.

use std::time::Duration;

use enfilade_runtime::{Settings, Shot, Tables};
use godot::prelude::*;

use crate::classes::{EnfiladeShot, EnfiladeShot2D};
use crate::problem::Result;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Solid { up: Vector3 },
    Flat { pixels_per_metre: f32 },
}

impl Space {
    pub(crate) const SOLID: Self = Self::Solid { up: Vector3::UP };
    /// The scale of Godot's own gravity in 2D.
    pub(crate) const FLAT: Self = Self::Flat { pixels_per_metre: 100.0 };

    pub(crate) fn director_class(self) -> &'static str {
        match self {
            Self::Solid { .. } => "EnfiladeDirector",
            Self::Flat { .. } => "EnfiladeDirector2D",
        }
    }

    pub(crate) fn applied_to(self, settings: Settings) -> Settings {
        let (units, up) = match self {
            Self::Solid { up } => (1.0, up),
            Self::Flat { pixels_per_metre } => (pixels_per_metre, Vector3::BACK),
        };
        settings.with_units_per_metre(units).with_up(up.to_array())
    }

    /// The axis of a target's capsule, of length 1. In 2D it stands upright on the screen.
    pub(crate) fn upright(self) -> Vector3 {
        match self {
            Self::Solid { up } => up.normalized_or_zero(),
            Self::Flat { .. } => Vector3::UP,
        }
    }

    /// A plane has no over or under, so shots that the simulator sends there would hit.
    pub(crate) fn check(self, tables: &Tables) -> Result {
        let weapons = tables.weapons();
        let tall = weapons.iter().filter(|(_, weapon)| weapon.vertical_spread != 0.0);
        let tall = Vec::from_iter(tall.map(|(id, _)| format!("{:?}", weapons.name(id))));
        if matches!(self, Self::Solid { .. }) || tall.is_empty() {
            return Ok(());
        }
        let tall = tall.join(", ");
        Err(format!("a 2D fight needs level shots: set vertical_spread to 0 for {tall}").into())
    }

    pub(crate) fn point(self, point: [f32; 3]) -> Variant {
        match self {
            Self::Solid { .. } => Vector3::from_point(point).to_variant(),
            Self::Flat { .. } => Vector2::from_point(point).to_variant(),
        }
    }

    pub(crate) fn shot(self, shot: &Shot, tables: &Tables, age: Duration) -> Variant {
        match self {
            Self::Solid { .. } => EnfiladeShot::new(shot, tables, age).to_variant(),
            Self::Flat { .. } => EnfiladeShot2D::new(shot, tables, age).to_variant(),
        }
    }
}

/// Godot's vectors as the runtime's. A 2D fight is in the plane where z is 0.
pub(crate) trait Point: Sized {
    fn from_point(point: [f32; 3]) -> Self;
    fn to_point(self) -> [f32; 3];

    fn from_direction(direction: [f32; 3]) -> Self {
        Self::from_point(direction)
    }
}

impl Point for Vector3 {
    fn from_point(point: [f32; 3]) -> Self {
        Self::from_array(point)
    }

    fn to_point(self) -> [f32; 3] {
        self.to_array()
    }
}

impl Point for Vector2 {
    fn from_point([x, y, _]: [f32; 3]) -> Self {
        Self::new(x, y)
    }

    fn to_point(self) -> [f32; 3] {
        [self.x, self.y, 0.0]
    }

    /// A shot from the very point that it aims at leaves the plane.
    fn from_direction(direction: [f32; 3]) -> Self {
        Self::from_point(direction).try_normalized().unwrap_or(Self::RIGHT)
    }
}
