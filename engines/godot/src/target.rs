//! Something to attack.

use enfilade_runtime::{Body, Director, Error, TargetId};
use godot::prelude::*;

use crate::fight::Fight;
use crate::problem::Result;
use crate::roster::Roster;
use crate::seat::{Member, Seat};
use crate::space::Space;

#[derive(Default)]
pub(crate) struct Target {
    pub seat: Seat<Self>,
    pub radius: f32,
    pub height: f32,
    pub has_jumped: bool,
    upright: Vector3,
}

impl Member for Target {
    type Id = TargetId;
    type Senses = ();

    fn seat(&mut self) -> &mut Seat<Self> {
        &mut self.seat
    }

    fn roster(fight: &mut Fight) -> &mut Roster<Self> {
        &mut fight.targets
    }

    fn add_to(&mut self, director: &mut Director, space: Space) -> Result<TargetId> {
        // Scripts often add a node first, and place it next.
        (self.upright, self.has_jumped) = (space.upright(), true);
        let id = director.add_target([0.0; 3])?;
        director.set_target_body(id, self.capsule(self.radius, self.height)?)?;
        Ok(id)
    }

    fn remove(director: &mut Director, id: TargetId) -> std::result::Result<(), Error> {
        director.remove_target(id)
    }
}

impl Target {
    pub(crate) fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, ..Self::default() }
    }

    /// Takes an id in a restored fight, if that has it. The node's shape wins over the saved one.
    pub(crate) fn resume(&mut self, director: &mut Director, id: Option<TargetId>) {
        let body = self.capsule(self.radius, self.height).ok();
        let id =
            id.filter(|&id| body.is_some_and(|body| director.set_target_body(id, body).is_ok()));
        self.seat.set_id(id);
        self.has_jumped = false;
    }

    pub(crate) fn report(&mut self, director: &mut Director, position: [f32; 3]) -> Result {
        let Some(id) = self.seat.id() else { return Ok(()) };
        match std::mem::take(&mut self.has_jumped) {
            true => Ok(director.teleport_target(id, position)?),
            false => Ok(director.move_target(id, position)?),
        }
    }

    pub(crate) fn reshape(&mut self, radius: f32, height: f32) -> Result {
        let body = self.capsule(radius, height)?;
        (self.radius, self.height) = (radius, height);
        if self.seat.is_taken() {
            self.seat.call(|director, id| Ok(director.set_target_body(id, body)?))?;
        }
        Ok(())
    }

    fn capsule(&self, radius: f32, height: f32) -> Result<Body> {
        if !(0.0..f32::INFINITY).contains(&height) {
            return Err("height is out of range".into());
        }
        Ok(Body::capsule(radius, (self.upright * (height / 2.0 - radius).max(0.0)).to_array())?)
    }
}
