//! The modifiers that a game adds to an enemy.

use bevy_ecs::prelude::*;
use enfilade_runtime::tables::ModifierId;
use enfilade_runtime::{Director, EnemyId, Tables, name};
use tracing::error;

/// The rows of Modifiers that an [`Enemy`](crate::Enemy) has besides its archetype's own. A change
/// counts from the next tick, and one whose `duration` runs out is taken off the list.
///
/// ```
/// use enfilade_bevy::Modifiers;
///
/// let mut modifiers = Modifiers::new(["elite"]);
/// modifiers.add("flinching");
/// modifiers.remove("Elite");
/// assert!(modifiers.iter().eq(["flinching"]));
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Modifiers(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    /// The director has yet to start its duration.
    is_pending: bool,
}

impl Modifiers {
    /// Those that an enemy starts with.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut modifiers = Self::default();
        names.into_iter().for_each(|name| modifiers.add(name));
        modifiers
    }

    /// Adds one. If it is there already, its duration starts again.
    pub fn add(&mut self, name: impl Into<String>) {
        let name = name.into();
        self.remove(&name);
        self.0.push(Entry { name, is_pending: true });
    }

    /// Takes one away, if it is there.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|it| !name::matches(&it.name, name));
    }

    /// Whether one is there.
    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|it| name::matches(it, name))
    }

    /// Their names, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|it| &*it.name)
    }

    /// Drops one that has run out, unless the game has just added it again.
    pub(crate) fn end(&mut self, modifier: ModifierId, tables: &Tables) {
        self.0.retain(|it| it.is_pending || tables.modifiers().find(&it.name) != Some(modifier));
    }

    /// Makes the director's list match this one, and leaves running durations alone.
    pub(crate) fn apply(&mut self, director: &mut Director, id: EnemyId, entity: Entity) {
        let Ok(scaled) = director.scaled(id) else { return };
        let present = Vec::from_iter(scaled.modifiers());
        for &modifier in &present {
            if !self.contains(director.tables().modifiers().name(modifier))
                && let Err(error) = director.remove_modifier(id, modifier)
            {
                error!("enemy {entity}: {error}");
            }
        }
        for Entry { name, is_pending } in &mut self.0 {
            match director.tables().modifiers().find(name) {
                None => error!("enemy {entity}: there is no modifier named {name:?}"),
                Some(modifier) if !*is_pending && present.contains(&modifier) => {}
                Some(modifier) => match director.add_modifier(id, modifier) {
                    Ok(()) => *is_pending = false,
                    Err(error) => error!("enemy {entity}: modifier {name:?}: {error}"),
                },
            }
        }
    }
}
