//! The Bevy program of `cargo xtask bench engines`, which says what it reads and prints.

mod directed;
mod timers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_app::FixedLast;
use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::prelude::*;
use enfilade_bevy::{Senses, Target};

#[derive(Resource, Default)]
struct Shots(usize);

/// Both sides read an enemy's `Transform` and `Senses`, and run in `FixedLast`.
struct Side {
    name: &'static str,
    add_to: fn(&mut App) -> Result,
    spawn: fn(&mut World, kind: usize) -> Entity,
}

fn main() -> Result {
    let argument = |at| std::env::args().nth(at).unwrap_or_default().parse::<usize>();
    let (rounds, mut other_work) = (argument(1)?, vec![1; argument(2)?]);
    let bytes = std::fs::read("scene.bin")?;
    let scene = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    for _ in 0..rounds {
        play(&directed::SIDE, &scene, &mut other_work)?;
        play(&timers::SIDE, &scene, &mut other_work)?;
    }
    Ok(())
}

fn play(side: &Side, scene: &[f32], other_work: &mut [u8]) -> Result {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));
    app.init_resource::<Time>().init_resource::<Shots>();
    (side.add_to)(&mut app)?;
    let world = app.world_mut();
    world.resource_mut::<Time>().advance_by(Duration::from_micros(16_667));
    let targets =
        Vec::from_iter((0..scene[0] as usize).map(|_| world.spawn(Target::default()).id()));
    let mut enemies = vec![None; scene[1] as usize];

    let mut frames = Vec::new();
    for frame in scene[2..].chunks(3 * targets.len() + 8 * enemies.len()) {
        let (places, walkers) = frame.split_at(3 * targets.len());
        let walkers = walkers.as_chunks::<8>().0;
        let world = app.world_mut();

        let started = Instant::now();
        for (enemy, &[.., kind, _, _, _, is_new]) in enemies.iter_mut().zip(walkers) {
            if is_new != 0.0 {
                let dead = enemy.replace((side.spawn)(world, kind as usize));
                dead.map(|entity| world.despawn(entity));
            }
        }
        let spawning = started.elapsed();

        for (&target, &place) in targets.iter().zip(places.as_chunks().0) {
            world.entity_mut(target).insert(Transform::from_translation(Vec3::from_array(place)));
        }
        for (&enemy, &[x, y, z, _, target, sees, on_screen, _]) in
            enemies.iter().flatten().zip(walkers)
        {
            let mut senses = Senses::of(targets[target as usize]);
            (senses.sees_target, senses.on_screen) = (sees != 0.0, on_screen != 0.0);
            world.entity_mut(enemy).insert((Transform::from_xyz(x, y, z), senses));
        }
        black_box(&mut *other_work).iter_mut().step_by(64).for_each(|byte| *byte ^= 1);

        let started = Instant::now();
        world.run_schedule(FixedLast);
        frames.push((spawning + started.elapsed()).as_secs_f64().to_string());
        // The rest of Bevy's frame, which drops old messages.
        app.update();
    }
    println!("{} {} {}", side.name, app.world().resource::<Shots>().0, frames.join(" "));
    Ok(())
}
