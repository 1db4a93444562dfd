//! A node's place in a fight, and how enemies and targets join and leave.

use enfilade_runtime::{Director, Error};
use godot::prelude::*;

use crate::fight::{self, DirectorNode, Fight};
use crate::problem::{OrLog, Result};
use crate::space::Space;

/// A node has a director while it is in the tree, and an id once the tables have its rows.
pub(crate) struct Seat<Id> {
    director: Option<DirectorNode>,
    pub id: Option<Id>,
}

impl<Id> Default for Seat<Id> {
    fn default() -> Self {
        Self { director: None, id: None }
    }
}

impl<Id: Copy> Seat<Id> {
    /// `None` if it has been freed before this node.
    pub(crate) fn director(&self) -> Option<DirectorNode> {
        self.director.as_ref().filter(|director| director.is_instance_valid()).cloned()
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.id.is_some() && self.director().is_some()
    }

    /// Makes one of the game's calls on the fight.
    pub(crate) fn call<T>(&self, call: impl FnOnce(&mut Director, Id) -> Result<T>) -> Result<T> {
        const ABSENT: &str = "it is in no fight: it needs to be in the tree, with a director";
        let mut node = self.director().ok_or(ABSENT)?;
        let mut node = node.dyn_bind_mut();
        let director = node.fight().director.as_mut();
        let (director, id) = director.zip(self.id).ok_or("it has not joined the fight")?;
        call(director, id)
    }
}

/// An enemy's or a target's node, in 3D or 2D.
pub(crate) type MemberNode<M> = DynGd<Node, dyn Carries<M>>;

pub(crate) trait Carries<M: Member> {
    fn member(&mut self) -> &mut M;
    fn read(&self) -> M::Reading;
}

/// An enemy or a target.
pub(crate) trait Member: Sized + 'static {
    type Id: Copy;
    /// What its node says of it in each tick.
    type Reading;

    fn seat(&mut self) -> &mut Seat<Self::Id>;
    fn roster(fight: &mut Fight) -> &mut Vec<MemberNode<Self>>;
    fn add_to(&mut self, director: &mut Director, space: Space) -> Result<Self::Id>;
    fn remove(director: &mut Director, id: Self::Id) -> std::result::Result<(), Error>;

    fn join(&mut self, node: MemberNode<Self>, space: Space) {
        let Some(mut director) = fight::nearest(&node, space).or_log(&node) else { return };
        Self::roster(director.dyn_bind_mut().fight()).push(node.clone());
        self.seat().director = Some(director);
        self.try_to_enrol(&node);
    }

    fn leave(&mut self, node: &Gd<Node>) {
        let seat = std::mem::take(self.seat());
        if seat.is_taken() {
            seat.call(|director, id| Ok(Self::remove(director, id)?)).or_log(node);
        }
        if let Some(mut director) = seat.director() {
            let mut director = director.dyn_bind_mut();
            Self::roster(director.fight()).retain(|it| **it != *node);
        }
    }

    /// Enrols it, if it has a director whose fight has started.
    fn try_to_enrol(&mut self, node: &Node) {
        let Some(mut director) = self.seat().director() else { return };
        if let Fight { director: Some(director), space, .. } = director.dyn_bind_mut().fight() {
            self.enrol(node, director, *space);
        }
    }

    /// Gives it an id, unless it has one.
    fn enrol(&mut self, node: &Node, director: &mut Director, space: Space) {
        if self.seat().id.is_none() {
            self.seat().id = self.add_to(director, space).or_log(node);
        }
    }
}

/// Visits each member that is on a roster, with its node.
pub(crate) fn each<M: Member>(
    roster: &mut [MemberNode<M>],
    mut visit: impl FnMut(&mut dyn Carries<M>, &Gd<Node>),
) {
    for handle in roster {
        let node: Gd<Node> = (**handle).clone();
        visit(&mut *handle.dyn_bind_mut(), &node);
    }
}
