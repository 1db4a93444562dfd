//! Which entity has which of the director's handles.

use std::collections::BTreeMap;

use bevy_ecs::entity::{Entity, EntityHashMap};

pub(crate) struct Roster<Id> {
    /// With the number of the last roll call that each answered.
    ids: EntityHashMap<(Id, u32)>,
    entities: BTreeMap<Id, Entity>,
    roll_calls: u32,
}

impl<Id: Copy + Ord> Roster<Id> {
    pub(crate) fn new() -> Self {
        Self { ids: EntityHashMap::new(), entities: BTreeMap::new(), roll_calls: 0 }
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<Id> {
        self.ids.get(&entity).map(|&(id, _)| id)
    }

    pub(crate) fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub(crate) fn add(&mut self, entity: Entity, id: Id) {
        self.ids.insert(entity, (id, self.roll_calls));
        self.entities.insert(id, entity);
    }

    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(entity) = self.entities.remove(&id) {
            self.ids.remove(&entity);
        }
    }

    /// Those whose entities are not among these, in order of joining. Bevy's list of removed components
    /// would not do: it is cleared each frame, and a fixed schedule does not run in every frame.
    pub(crate) fn absent(&mut self, present: impl Iterator<Item = Entity>) -> Vec<Id> {
        self.roll_calls = self.roll_calls.wrapping_add(1);
        let mut answers = 0;
        present.for_each(|entity| {
            if let Some((_, answered)) = self.ids.get_mut(&entity) {
                (*answered, answers) = (self.roll_calls, answers + 1);
            }
        });
        let silent = self.ids.values().filter(|(_, answered)| *answered != self.roll_calls);
        let mut absent = Vec::from_iter(silent.map(|&(id, _)| id).take(self.ids.len() - answers));
        absent.sort_unstable();
        absent
    }
}
