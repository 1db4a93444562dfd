//! Something to attack.

use enfilade_runtime::{Body, Director, TargetId};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::director::EnfiladeDirector;
use crate::problem::{OrLog, Result};
use crate::seat::Seat;

/// The point that enemies aim at. Put it at the centre of your player's body.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub(crate) struct EnfiladeTarget {
    base: Base<Node3D>,
    /// The radius of the upright capsule that deliberate misses pass clear of.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.3)]
    radius: f32,
    /// That capsule's whole height.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.8)]
    height: f32,
    pub(crate) seat: Seat<TargetId>,
    has_jumped: bool,
}

#[godot_api]
impl INode3D for EnfiladeTarget {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::POST_ENTER_TREE {
            self.join();
        } else if what == Node3DNotification::EXIT_TREE {
            self.leave();
        }
    }
}

#[godot_api]
impl EnfiladeTarget {
    /// Says that it has just been hurt, by anything, so that enemies can show mercy.
    #[func]
    fn report_damage(&self, damage: f32) {
        self.seat.call(|fight, id| Ok(fight.report_damage(id, damage)?)).or_log(&self.base());
    }

    /// Says that it jumps to another place in this tick, so that nobody aims at the way between.
    #[func]
    fn report_teleport(&mut self) {
        self.has_jumped = true;
    }

    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.reshape(radius, self.height).or_log(&self.base());
    }

    #[func]
    fn set_height(&mut self, height: f32) {
        self.reshape(self.radius, height).or_log(&self.base());
    }
}

impl EnfiladeTarget {
    fn join(&mut self) {
        self.seat.director = EnfiladeDirector::nearest(&self.base()).or_log(&self.base());
        let Some(mut director) = self.seat.director() else { return };
        let mut director = director.bind_mut();
        director.targets.push(self.to_gd());
        director.fight().into_iter().for_each(|fight| self.enrol(fight));
    }

    fn leave(&mut self) {
        if self.seat.is_taken() {
            self.seat.call(|fight, id| Ok(fight.remove_target(id)?)).or_log(&self.base());
        }
        if let Some(mut director) = std::mem::take(&mut self.seat).director() {
            let this = self.to_gd();
            director.bind_mut().targets.retain(|target| *target != this);
        }
    }

    /// Adds it to the fight, unless it is there.
    pub(crate) fn enrol(&mut self, fight: &mut Director) {
        if self.seat.id.is_none() {
            self.seat.id = self.add_to(fight).or_log(&self.base());
            // Scripts often add a node first, and place it next.
            self.has_jumped = true;
        }
    }

    fn add_to(&self, fight: &mut Director) -> Result<TargetId> {
        let id = fight.add_target([0.0; 3])?;
        fight.set_target_body(id, capsule(self.radius, self.height)?)?;
        Ok(id)
    }

    /// Takes an id in a restored fight, if that has it. The node's shape wins over the saved one.
    pub(crate) fn resume(&mut self, fight: &mut Director, id: Option<TargetId>) {
        let body = capsule(self.radius, self.height).ok();
        self.seat.id =
            id.filter(|&id| body.is_some_and(|body| fight.set_target_body(id, body).is_ok()));
        self.has_jumped = false;
    }

    pub(crate) fn report(&mut self, fight: &mut Director) {
        let Some(id) = self.seat.id else { return };
        let position = self.base().get_global_position().to_array();
        let moved = match std::mem::take(&mut self.has_jumped) {
            true => fight.teleport_target(id, position),
            false => fight.move_target(id, position),
        };
        moved.map_err(Into::into).or_log(&self.base());
    }

    fn reshape(&mut self, radius: f32, height: f32) -> Result {
        let body = capsule(radius, height)?;
        (self.radius, self.height) = (radius, height);
        if self.seat.is_taken() {
            self.seat.call(|fight, id| Ok(fight.set_target_body(id, body)?))?;
        }
        Ok(())
    }
}

fn capsule(radius: f32, height: f32) -> Result<Body> {
    if !(0.0..f32::INFINITY).contains(&height) {
        return Err("height is out of range".into());
    }
    Ok(Body::capsule(radius, [0.0, (height / 2.0 - radius).max(0.0), 0.0])?)
}
