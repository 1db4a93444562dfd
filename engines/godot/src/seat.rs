//! A node's place in a fight, and how enemies and targets join and leave.

use enfilade_runtime::{Director, Error};
use godot::prelude::*;

use crate::fight::{self, DirectorNode, Fight};
use crate::problem::{OrLog, Result};
use crate::roster::{Entry, Roster, Shared};
use crate::space::Space;

/// A node has a director while it is in the tree.
pub(crate) struct Seat<M: Member> {
    director: Option<DirectorNode>,
    pub state: Shared<M>,
}

impl<M: Member> Default for Seat<M> {
    fn default() -> Self {
        Self { director: None, state: Shared::default() }
    }
}

impl<M: Member> Seat<M> {
    pub(crate) fn id(&self) -> Option<M::Id> {
        self.state.lock().id
    }

    pub(crate) fn set_id(&mut self, id: Option<M::Id>) {
        self.state.lock().id = id;
    }

    /// `None` if it has been freed before this node.
    pub(crate) fn director(&self) -> Option<DirectorNode> {
        self.director.as_ref().filter(|director| director.is_instance_valid()).cloned()
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.id().is_some() && self.director().is_some()
    }

    /// Makes one of the game's calls on the fight.
    pub(crate) fn call<T>(
        &self,
        call: impl FnOnce(&mut Director, M::Id) -> Result<T>,
    ) -> Result<T> {
        const ABSENT: &str = "it is in no fight: it needs to be in the tree, with a director";
        let mut node = self.director().ok_or(ABSENT)?;
        let mut node = node.dyn_bind_mut();
        let director = node.fight().director.as_mut();
        let (director, id) = director.zip(self.id()).ok_or("it has not joined the fight")?;
        call(director, id)
    }
}

/// An enemy's or a target's node, in 3D or 2D.
pub(crate) type MemberNode<M> = DynGd<Node, dyn Carries<M>>;

pub(crate) trait Carries<M: Member> {
    fn member(&mut self) -> &mut M;
}

/// An enemy or a target.
pub(crate) trait Member: Sized + 'static {
    type Id: Copy;
    /// What a script says of it, besides its place.
    type Senses: Copy + Default;

    fn seat(&mut self) -> &mut Seat<Self>;
    fn roster(fight: &mut Fight) -> &mut Roster<Self>;
    fn add_to(&mut self, director: &mut Director, space: Space) -> Result<Self::Id>;
    fn remove(director: &mut Director, id: Self::Id) -> std::result::Result<(), Error>;

    fn join(&mut self, node: MemberNode<Self>, space: Space, locate: Box<dyn Fn() -> [f32; 3]>) {
        let Some(mut director) = fight::nearest(&node, space).or_log(&node) else { return };
        self.set_enabled(node.can_process());
        let entry = Entry { node: node.clone(), state: self.seat().state.clone(), locate };
        Self::roster(director.dyn_bind_mut().fight()).push(entry.into());
        self.seat().director = Some(director);
        self.try_to_enrol(&node);
    }

    fn leave(&mut self, node: &Gd<Node>) {
        let seat = self.seat();
        if seat.is_taken() {
            seat.call(|director, id| Ok(Self::remove(director, id)?)).or_log(node);
        }
        if let Some(mut director) = seat.director() {
            let mut director = director.dyn_bind_mut();
            let leaver = node.instance_id();
            Self::roster(director.fight()).retain(|it| it.node.instance_id_unchecked() != leaver);
        }
        seat.director = None;
        seat.set_id(None);
    }

    fn set_enabled(&mut self, is_enabled: bool) {
        self.seat().state.lock().is_enabled = is_enabled;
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
        if self.seat().id().is_none() {
            let id = self.add_to(director, space).or_log(node);
            self.seat().set_id(id);
        }
    }
}
