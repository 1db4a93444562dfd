//! A game loop on the director: five enemies close in on a strafing player.
//!
//! `cargo run --example game_loop [data/enemies.enf]`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use enfilade_runtime::{Advice, Body, Director, EnemyId, EventKind, Observation, Settings, Tables};
use glam::Vec3;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const RUN_SPEED: f32 = 4.0;
const PLAYER_RADIUS: f32 = 0.3;

/// The game's own idea of an enemy.
struct Actor {
    id: EnemyId,
    name: &'static str,
    position: [f32; 3],
    advice: Advice,
}

/// Stands in for the game's collisions: every bullet arrives at once, and the player is a ball.
fn damage_of(kind: &EventKind, chest: [f32; 3]) -> f32 {
    let (from, along, radius, damage) = match *kind {
        EventKind::Shot(shot) => (shot.origin, shot.direction, PLAYER_RADIUS, shot.damage),
        EventKind::AttackLanded { point, blast_radius, damage, .. } => {
            (point, [0.0; 3], blast_radius.unwrap_or(f32::INFINITY), damage)
        }
        _ => return 0.0,
    };
    let (offset, along) = (Vec3::from(chest) - Vec3::from(from), Vec3::from(along));
    if offset.distance(along * offset.dot(along)) <= radius { damage } else { 0.0 }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/enemies.enf".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;
    let tables = Tables::load(&bytes)?;

    let settings = Settings::new(42).with_difficulty(tables.difficulties().find("normal"));
    let mut director = Director::new(&tables, settings)?;
    let (mut chest, mut wounds) = ([0.0, 1.4, 0.0], 0.0);
    let player = director.add_target(chest)?;
    director.set_target_body(player, Body::capsule(PLAYER_RADIUS, [0.0, 0.6, 0.0])?)?;
    let mut actors = Vec::new();
    for (name, x) in [
        ("rifleman", 15.0),
        ("rifleman", 24.0),
        ("veteran", 19.0),
        ("sniper", 20.0),
        ("shotgunner", 18.0),
    ] {
        let id = director.spawn(tables.archetypes().find(name).ok_or(format!("no {name}"))?)?;
        actors.push(Actor { id, name, position: [x, 1.5, 0.0], advice: Advice::Hold });
    }

    while director.now() < Duration::from_secs(8) {
        // 1. Step by the time just gone, and act on the events.
        let mut damage = 0.0;
        for event in director.step(FRAME) {
            damage += damage_of(&event.kind, chest);
            let actor = &mut actors[event.enemy.index()];
            let deed = match &event.kind {
                EventKind::WindupStarted(length) => format!("warns for {length:?}"),
                EventKind::Shot(shot) if shot.bullet + shot.pellet == 0 => {
                    let intent = if shot.miss { ", to miss" } else { "" };
                    format!("opens fire along {:.2?}{intent}", shot.direction)
                }
                EventKind::AttackLanded { attack, damage, .. } => {
                    format!("lands {} for {damage}", tables.attacks().name(*attack))
                }
                EventKind::Fallback(task) => format!("is denied, and does {task}"),
                EventKind::Advice(advice) => {
                    actor.advice = *advice;
                    format!("should {advice:?}")
                }
                _ => continue,
            };
            writeln!(io::stdout(), "{:6.3} s  {} {deed}", event.time.as_secs_f64(), actor.name)?;
        }
        // Pools that show mercy need to hear of it.
        director.report_damage(player, damage)?;
        wounds += damage;

        // 2. Move things, as the game always does.
        chest[2] = 3.0 * director.now().as_secs_f32().sin();
        for actor in &mut actors {
            let heading = match actor.advice {
                Advice::Advance => -1.0,
                Advice::Retreat => 1.0,
                _ => 0.0,
            };
            actor.position[0] += heading * RUN_SPEED * FRAME.as_secs_f32();
        }

        // 3. Say where the targets are, and what each enemy sees. It holds for the next step.
        director.move_target(player, chest)?;
        for actor in &actors {
            let seen = Observation::new(actor.id, actor.position, Some(player));
            director.observe(seen.with_on_screen(true))?;
        }
    }

    for actor in &actors {
        writeln!(io::stdout(), "{} is now: {:?}", actor.name, director.status(actor.id)?.reason)?;
    }
    writeln!(io::stdout(), "the player took {wounds:.0} damage")?;
    Ok(())
}
