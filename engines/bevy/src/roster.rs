//! Which entity has which of the director's handles.

use std::collections::BTreeMap;

use bevy_ecs::entity::{Entity, EntityHashMap};

pub(crate) struct Roster<Id> {
    ids: EntityHashMap<Id>,
    /// Ordered, so that those who leave in one tick always leave in the same order.
    entities: BTreeMap<Id, Entity>,
}

impl<Id: Copy + Ord> Roster<Id> {
    pub(crate) fn new() -> Self {
        Self { ids: EntityHashMap::new(), entities: BTreeMap::new() }
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<Id> {
        self.ids.get(&entity).copied()
    }

    pub(crate) fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub(crate) fn add(&mut self, entity: Entity, id: Id) {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
    }

    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(entity) = self.entities.remove(&id) {
            self.ids.remove(&entity);
        }
    }

    /// Those whose entities are no longer there. Bevy's list of removed components would not do: it
    /// is cleared each frame, and a fixed schedule does not run in every frame.
    pub(crate) fn absent(&self, is_there: impl Fn(Entity) -> bool) -> Vec<Id> {
        self.entities.iter().filter(|(_, it)| !is_there(**it)).map(|(id, _)| *id).collect()
    }
}
