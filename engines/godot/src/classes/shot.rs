//! What `shot_fired` carries.

use std::time::Duration;

use enfilade_runtime::tables::decimal;
use enfilade_runtime::{Shot, Tables};
use godot::prelude::*;

use crate::space::Point;

macro_rules! shot {
    ($Shot:ident, $Vector:ident) => {
        /// One pellet, for your game to fly.
        #[derive(GodotClass)]
        #[class(no_init, base = RefCounted)]
        pub(crate) struct $Shot {
            /// The muzzle.
            #[var(no_set)]
            origin: $Vector,
            /// The way that it goes, of length 1.
            #[var(no_set)]
            direction: $Vector,
            /// The point aimed at, before spread.
            #[var(no_set)]
            aim: $Vector,
            /// In metres a second, or pixels in 2D; INF for hitscan.
            #[var(no_set)]
            speed: f64,
            /// How many seconds ago it was fired, within this tick. Fly it on by that much at once.
            #[var(no_set)]
            age: f64,
            /// Its damage under the difficulty and modifiers.
            #[var(no_set)]
            damage: f64,
            /// Which shot of its burst it is in, from 0.
            #[var(no_set)]
            bullet: u32,
            /// Which pellet of its shot it is, from 0. Flash the muzzle on 0.
            #[var(no_set)]
            pellet: u32,
            /// It misses on purpose, and has no damage.
            #[var(no_set)]
            miss: bool,
            /// The row of Weapons that fired it.
            #[var(no_set)]
            weapon: GString,
        }

        // Its help is registered with this block.
        #[godot_api]
        impl $Shot {}

        impl $Shot {
            pub(crate) fn new(shot: &Shot, tables: &Tables, age: Duration) -> Gd<Self> {
                Gd::from_object(Self {
                    origin: $Vector::from_point(shot.origin),
                    direction: $Vector::from_direction(shot.direction),
                    aim: $Vector::from_point(shot.aim),
                    speed: shot.speed.map_or(f64::INFINITY, f64::from),
                    age: age.as_secs_f64(),
                    damage: decimal(shot.damage),
                    bullet: shot.bullet,
                    pellet: shot.pellet,
                    miss: shot.miss,
                    weapon: shot.weapon.map_or("", |id| tables.weapons().name(id)).into(),
                })
            }
        }
    };
}

shot!(EnfiladeShot, Vector3);
shot!(EnfiladeShot2D, Vector2);
