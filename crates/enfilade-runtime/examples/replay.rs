//! Plays a recording again with its own seed, and prints the game's events: a bug report, for a debugger.
//!
//! `cargo run --example replay TABLES.enf RECORDING.enr`

use std::error::Error;
use std::io::{self, Write};

use enfilade_runtime::{Call, Recording, Tables};

fn main() -> Result<(), Box<dyn Error>> {
    let read = |at| {
        let path =
            std::env::args().nth(at).ok_or("name the baked tables, and then the recording")?;
        std::fs::read(&path).map_err(|error| format!("{path}: {error}"))
    };
    let recording = Recording::load(&read(2)?, &Tables::load(&read(1)?)?)?;
    let (mut director, mut out) = (recording.director(None), io::stdout().lock());
    for call in recording.calls() {
        if !matches!(call, Call::Step(_) | Call::Observe(_) | Call::MoveTarget(..)) {
            writeln!(out, "{:.3?}: the game calls {call:?}", director.now())?;
        }
        for event in call.apply(&mut director)? {
            writeln!(out, "{:.3?}: enemy {}: {:?}", event.time, event.enemy.index(), event.kind)?;
        }
    }
    let end = if recording.is_cut_short() { "is cut short" } else { "ends" };
    Ok(writeln!(out, "it {end} after {:.3} s", recording.duration().as_secs_f64())?)
}
