//! As replay.c, in Rust, for a script whose hash is not pinned. Usage: replay v2.enf <v2.script

#[allow(dead_code, reason = "the pinned hash is the runtime's to test")]
#[path = "../../../enfilade-runtime/tests/pinned/levers.rs"]
mod levers;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = std::fs::read(std::env::args().nth(1).ok_or("name the tables")?)?;
    let script = std::io::read_to_string(std::io::stdin())?;
    println!("{:016X}", levers::Replay::of(&tables, &script)?.hash.0);
    Ok(())
}
