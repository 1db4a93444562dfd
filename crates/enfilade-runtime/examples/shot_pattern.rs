//! Loads baked tables, and prints where each archetype's shots land.
//!
//! `cargo run --example shot_pattern [data/enemies.enf]`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use enfilade_runtime::{Gun, Random, Tables};

const PLAYER_RADIUS: f32 = 0.3;
const SHOTS: usize = 10_000;
const DRAWN: usize = 60;
const COLUMNS: usize = 41;
const ROWS: usize = 17;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/enemies.enf".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;
    let tables = Tables::load(&bytes)?;
    let mut random = Random::new(1);

    for (id, archetype) in tables.archetypes().iter() {
        let name = tables.archetypes().name(id);
        let weapon = archetype.weapon.and_then(|weapon| tables.weapons().get(weapon));
        let Some((weapon, distance)) = weapon.zip(archetype.max_fire_distance) else {
            writeln!(io::stdout(), "{name} has no gun of its own\n")?;
            continue;
        };
        let spread =
            Gun::new(archetype, weapon, None, 1.0)?.spread(0.0, 1.0, distance, Duration::MAX);
        let cone = spread.aim([0.0, 0.0, 0.0], [0.0, 0.0, distance]);
        let shots: Vec<[f32; 2]> = (0..SHOTS)
            .map(|_| cone.draw(&mut random))
            .map(|[x, y, z]| [x * distance / z, y * distance / z])
            .collect();

        let hits = shots.iter().filter(|[x, y]| x.hypot(*y) <= PLAYER_RADIUS).count();
        writeln!(
            io::stdout(),
            "{name} at {distance} m: within {:.2} m; {:.1}% hit the player ({:.1}% in theory)",
            spread.radius(distance),
            100.0 * hits as f32 / SHOTS as f32,
            100.0 * spread.hit_chance(distance, PLAYER_RADIUS),
        )?;
        draw(&shots[..DRAWN], spread.radius(distance).max(PLAYER_RADIUS))?;
    }
    Ok(())
}

/// Shots are `x`, and the player is dotted.
fn draw(shots: &[[f32; 2]], reach: f32) -> io::Result<()> {
    let metres = |cell: usize, cells: usize| reach * (2.0 * cell as f32 / (cells - 1) as f32 - 1.0);
    let cell = |metres: f32, cells: usize| {
        ((metres / reach + 1.0) / 2.0 * (cells - 1) as f32).round() as usize
    };
    for row in 0..ROWS {
        let marks = (0..COLUMNS).map(|column| {
            let is_shot =
                shots.iter().any(|&[x, y]| (cell(x, COLUMNS), cell(y, ROWS)) == (column, row));
            let is_player = metres(column, COLUMNS).hypot(metres(row, ROWS)) <= PLAYER_RADIUS;
            if is_shot {
                'x'
            } else if is_player {
                '.'
            } else {
                ' '
            }
        });
        writeln!(io::stdout(), "    {}", marks.collect::<String>().trim_end())?;
    }
    Ok(())
}
