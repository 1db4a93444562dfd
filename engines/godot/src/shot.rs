//! What `shot_fired` carries.

use std::time::Duration;

use enfilade_runtime::Shot;
use enfilade_runtime::tables::decimal;
use godot::prelude::*;

/// One pellet, for your game to fly.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub(crate) struct EnfiladeShot {
    /// The muzzle.
    #[var(no_set)]
    origin: Vector3,
    /// The way that it goes, of length 1.
    #[var(no_set)]
    direction: Vector3,
    /// The point aimed at, before spread.
    #[var(no_set)]
    aim: Vector3,
    /// In metres a second; INF for hitscan.
    #[var(no_set)]
    speed: f64,
    /// How many seconds ago it was fired, within this tick. Fly it on by that much at once.
    #[var(no_set)]
    age: f64,
    /// Its damage under the difficulty.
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
}

// Its help is registered with this block.
#[godot_api]
impl EnfiladeShot {}

impl EnfiladeShot {
    pub(crate) fn new(shot: &Shot, age: Duration) -> Gd<Self> {
        Gd::from_object(Self {
            origin: Vector3::from_array(shot.origin),
            direction: Vector3::from_array(shot.direction),
            aim: Vector3::from_array(shot.aim),
            speed: shot.speed.map_or(f64::INFINITY, f64::from),
            age: age.as_secs_f64(),
            damage: decimal(shot.damage),
            bullet: shot.bullet,
            pellet: shot.pellet,
            miss: shot.miss,
        })
    }
}
