//! A target's node.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::follows_the_tree;
use crate::problem::OrLog;
use crate::seat::{Carries, Member};
use crate::space::{Point, Space};
use crate::target::Target;

macro_rules! target {
    ($Target:ident: $Base:ident, radius $radius:tt, height $height:tt, up to $most:tt $unit:tt) => {
        /// The point that enemies aim at. Put it at the centre of your player's body.
        #[derive(GodotClass)]
        #[class(init, base = $Base)]
        pub(crate) struct $Target {
            base: Base<$Base>,
            /// The radius of the upright capsule that deliberate misses pass clear of.
            #[export(range = (0.0, $most, 0.01, or_greater, suffix = $unit))]
            #[var(get, set)]
            radius: PhantomVar<f32>,
            /// That capsule's whole height. Up to twice the radius, it is round.
            #[export(range = (0.0, $most, 0.01, or_greater, suffix = $unit))]
            #[var(get, set)]
            height: PhantomVar<f32>,
            #[init(val = Target::new($radius, $height))]
            target: Target,
        }

        #[godot_api]
        impl $Target {
            /// Says that it has just been hurt, by anything, so that enemies can show mercy.
            #[func]
            fn report_damage(&self, damage: f32) {
                let seat = &self.target.seat;
                seat.call(|fight, id| Ok(fight.report_damage(id, damage)?)).or_log(&self.base());
            }

            /// Says that it jumps to another place in this tick. Enemies aim at its old place until
            /// their lag has passed, and never at the way between.
            #[func]
            fn report_teleport(&mut self) {
                self.target.has_jumped = true;
            }

            #[func]
            fn get_radius(&self) -> f32 {
                self.target.radius
            }

            #[func]
            fn set_radius(&mut self, radius: f32) {
                self.target.reshape(radius, self.target.height).or_log(&self.base());
            }

            #[func]
            fn get_height(&self) -> f32 {
                self.target.height
            }

            #[func]
            fn set_height(&mut self, height: f32) {
                self.target.reshape(self.target.radius, height).or_log(&self.base());
            }
        }

        #[godot_dyn]
        impl Carries<Target> for $Target {
            fn member(&mut self) -> &mut Target {
                &mut self.target
            }
        }
    };
}

target!(EnfiladeTarget: Node3D, radius 0.3, height 1.8, up to 4.0 "m");
follows_the_tree!(EnfiladeTarget: INode3D, Node3DNotification, SOLID);
target!(EnfiladeTarget2D: Node2D, radius 30.0, height 0.0, up to 400.0 "px");
follows_the_tree!(EnfiladeTarget2D: INode2D, CanvasItemNotification, FLAT);
