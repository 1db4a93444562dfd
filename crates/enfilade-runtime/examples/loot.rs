//! Reads a table of the team's own: what each enemy drops.
//!
//! `cargo run --example loot [data/enemies.enf]`

use std::error::Error;
use std::io::{self, Write};

use enfilade_runtime::Tables;
use enfilade_runtime::tables::ArchetypeId;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/enemies.enf".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;
    let tables = Tables::load(&bytes)?;

    // Look these up once, and again after a hot reload.
    let loot = tables.own("loot").ok_or("no Loot table")?;
    let dropped_by = loot.key::<[ArchetypeId]>("dropped_by").ok_or("no dropped_by")?;
    let chance = loot.key::<f32>("chance").ok_or("no chance")?;
    let amount = loot.key::<i32>("amount").ok_or("no amount")?;

    for (item, _) in loot.iter() {
        let what = match loot.custom(item, amount) {
            Some(amount) => format!("{amount} {}", loot.name(item)),
            None => format!("a {}", loot.name(item)),
        };
        let percent = loot.custom(item, chance).ok_or("a blank chance")?;
        for enemy in loot.custom(item, dropped_by).into_iter().flatten() {
            let enemy = tables.archetypes().name(enemy);
            writeln!(io::stdout(), "{enemy} drops {what}, {percent}% of the time")?;
        }
    }
    Ok(())
}
