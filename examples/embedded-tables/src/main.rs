//! A game with its tables compiled in, which reads the team's own fields.
//!
//! `cargo run --package embedded-tables`

use enfilade_runtime::Tables;

static BAKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/enemies.enf"));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Tables::load(BAKED)?;
    let archetypes = tables.archetypes();
    let health = archetypes.key::<i32>("health").ok_or("the Fields sheet has no health")?;
    let speed = archetypes.key::<f32>("move_speed").ok_or("the Fields sheet has no move_speed")?;
    for (id, _) in archetypes.iter() {
        if let Some((health, speed)) =
            archetypes.custom(id, health).zip(archetypes.custom(id, speed))
        {
            println!("{} has {health} health, and runs at {speed} m/s", archetypes.name(id));
        }
    }
    Ok(())
}
