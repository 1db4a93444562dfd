//! Where entities are, and whether they take part.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

/// `GlobalTransform` is a frame old in a fixed schedule, which would be lag that no sheet asked for.
#[derive(QueryData)]
pub(crate) struct Place {
    transform: Option<&'static Transform>,
    parent: Option<&'static ChildOf>,
}

/// Only an entity's ancestors are looked up. Its own place comes with the query that found it.
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    /// Like any query, it leaves out disabled entities.
    ancestors: Query<'w, 's, Place>,
}

impl Scene<'_, '_> {
    /// Bevy does not disable the children of a disabled entity, such as the muzzle of a pooled body.
    #[inline]
    pub(crate) fn is_enabled(&self, place: &PlaceItem) -> bool {
        place.parent.is_none_or(|it| self.locate_in(it.parent(), Vec3::ZERO).is_some())
    }

    /// A point of an entity's own space in the world's; `None` under a disabled ancestor.
    #[inline]
    pub(crate) fn locate(&self, place: &PlaceItem, point: Vec3) -> Option<Vec3> {
        let point = place.transform.map_or(Vec3::NAN, |it| it.transform_point(point));
        place.parent.map_or(Some(point), |it| self.locate_in(it.parent(), point))
    }

    #[inline(never)]
    fn locate_in(&self, ancestor: Entity, point: Vec3) -> Option<Vec3> {
        self.locate(&self.ancestors.get(ancestor).ok()?, point)
    }
}
