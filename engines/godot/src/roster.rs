//! What a director keeps of each enemy and target, so that a tick need not borrow their nodes. A
//! borrow makes two system calls, since godot-rust lets other threads wait for one.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

use crate::seat::{Member, MemberNode};

/// In the order that they joined.
pub(crate) type Roster<M> = Vec<Rc<Entry<M>>>;

pub(crate) struct Entry<M: Member> {
    pub node: MemberNode<M>,
    pub state: Shared<M>,
    /// Gives its node's global position.
    pub locate: Box<dyn Fn() -> [f32; 3]>,
}

/// What a node keeps current for its director.
pub(crate) struct State<M: Member> {
    /// It has one once the tables have its rows.
    pub id: Option<M::Id>,
    /// It is neither disabled nor paused.
    pub is_enabled: bool,
    pub senses: M::Senses,
}

pub(crate) struct Shared<M: Member>(Arc<Mutex<State<M>>>);

impl<M: Member> Shared<M> {
    /// Call nothing of Godot's while it is locked.
    pub(crate) fn lock(&self) -> MutexGuard<'_, State<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self) -> State<M> {
        let State { id, is_enabled, senses } = *self.lock();
        State { id, is_enabled, senses }
    }
}

impl<M: Member> Default for Shared<M> {
    fn default() -> Self {
        let state = State { id: None, is_enabled: true, senses: M::Senses::default() };
        Self(Arc::new(Mutex::new(state)))
    }
}

impl<M: Member> Clone for Shared<M> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// Borrows each member in turn, and visits it with its node.
pub(crate) fn each<M: Member>(roster: &Roster<M>, mut visit: impl FnMut(&mut M, &Gd<Node>)) {
    for entry in roster {
        visit(entry.node.clone().dyn_bind_mut().member(), &entry.node);
    }
}
