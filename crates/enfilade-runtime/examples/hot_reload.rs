//! A fight that takes up each new bake without stopping.
//!
//! Run `cargo run -- bake data/enemies.xlsx --watch` in one terminal and
//! `cargo run --example hot_reload [data/enemies.enf] [seconds]` in another. Then edit and save.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use enfilade_runtime::{Director, EventKind, Observation, Settings, Tables};

const FRAME: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or("data/enemies.enf".into());
    let length = Duration::from_secs(arguments.next().map_or(Ok(600), |seconds| seconds.parse())?);
    let mut loaded =
        std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;

    let mut director = Director::new(&Tables::load(&loaded)?, Settings::new(1))?;
    let player = director.add_target([0.0; 3])?;
    let enemy =
        director.spawn(director.tables().archetypes().find("rifleman").ok_or("no rifleman")?)?;
    director.observe(Observation::new(enemy, [10.0, 0.0, 0.0], Some(player)))?;

    let mut shots = 0;
    while director.now() < length {
        // The bake replaces the file atomically, so it is never half written.
        if let Some(bytes) = std::fs::read(&path).ok().filter(|bytes| *bytes != loaded) {
            match reload(&mut director, &bytes) {
                Ok(()) => writeln!(io::stdout(), "took up the new tables")?,
                Err(error) => writeln!(io::stdout(), "kept the old tables: {error}")?,
            }
            loaded = bytes;
        }
        for event in director.step(FRAME) {
            match event.kind {
                EventKind::Shot(shot) => shots = shot.bullet + 1,
                EventKind::TicketReleased(_) => {
                    writeln!(io::stdout(), "{:.2?}: a burst of {shots}", event.time)?
                }
                _ => {}
            }
        }
        std::thread::sleep(FRAME);
    }
    Ok(())
}

/// Enemies keep their state. Any handles to rows that the game holds must be found again.
fn reload(director: &mut Director, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    Ok(director.set_tables(&Tables::load(bytes)?)?)
}
