//! A game with its tables compiled in, which reads the team's own fields.
//!
//! `cargo run --package embedded-tables`

#[allow(unreachable_pub, reason = "generated code suits a library too")]
mod game_tables {
    include!(concat!(env!("OUT_DIR"), "/game_tables.rs"));
}

use enfilade_runtime::Tables;
use game_tables::GameTables;

static BAKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/enemies.enf"));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = GameTables::bind(&Tables::load(BAKED)?)?;
    for (id, row) in game.archetypes.iter() {
        let name = game.archetypes.name(id);
        println!("{name} has {} health, and runs at {} m/s", row.health, row.move_speed);
    }
    Ok(())
}
