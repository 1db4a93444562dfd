//! Reads a table of the team's own, through the types of `enfilade export --to rust`.
//!
//! `cargo run --example loot [data/enemies.enf]`

#[allow(unreachable_pub, reason = "generated code suits a library too")]
mod game_tables;

use std::error::Error;
use std::io::{self, Write};

use enfilade_runtime::Tables;
use game_tables::GameTables;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/enemies.enf".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;
    // Bind once, and again after a hot reload.
    let game = GameTables::bind(&Tables::load(&bytes)?)?;

    for (id, loot) in game.loot.iter() {
        let amount = loot.amount.map_or("a".into(), |amount| amount.to_string());
        let what = format!("{amount} {}", game.loot.name(id));
        for &enemy in loot.dropped_by.iter() {
            let enemy = game.archetypes.name(enemy);
            writeln!(io::stdout(), "{enemy} drops {what}, {}% of the time", loot.chance)?;
        }
    }
    Ok(())
}
