//! A node's place in a fight.

use enfilade_runtime::Director;
use godot::prelude::*;

use crate::director::EnfiladeDirector;
use crate::problem::Result;

/// A node has a director while it is in the tree, and an id once the tables have its rows.
pub(crate) struct Seat<Id> {
    pub director: Option<Gd<EnfiladeDirector>>,
    pub id: Option<Id>,
}

impl<Id> Default for Seat<Id> {
    fn default() -> Self {
        Self { director: None, id: None }
    }
}

impl<Id: Copy> Seat<Id> {
    /// `None` if it has been freed before this node.
    pub(crate) fn director(&self) -> Option<Gd<EnfiladeDirector>> {
        self.director.as_ref().filter(|director| director.is_instance_valid()).cloned()
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.id.is_some() && self.director().is_some()
    }

    /// Makes one of the game's calls on the fight.
    pub(crate) fn call<T>(&self, call: impl FnOnce(&mut Director, Id) -> Result<T>) -> Result<T> {
        const ABSENT: &str = "it is in no fight: it needs to be in the tree, with a director";
        let mut director = self.director().ok_or(ABSENT)?;
        let mut director = director.bind_mut();
        let (fight, id) = director.fight().zip(self.id).ok_or("it has not joined the fight")?;
        call(fight, id)
    }
}
