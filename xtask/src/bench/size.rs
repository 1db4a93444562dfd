//! What the runtime adds to a stripped program: the `game_loop` example, against one that only reads
//! a file and prints.

use std::fs;

use super::{Goal, figure};
use crate::Result;
use crate::shell::{self, root};

const EMPTY: &str = r#"fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).unwrap_or_default())?;
    Ok(println!("{:.2}", bytes.len() as f32))
}"#;

pub(super) fn run() -> Result {
    let (scratch, runtime) = (tempfile::tempdir()?, root().join("crates/enfilade-runtime"));
    // The example moves its actors with glam. The lock file picks the runtime's version of it.
    let manifest = format!(
        "[package]\nname = \"size\"\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\nenfilade-runtime.path = {runtime:?}\n\
         glam = {{ version = \"*\", default-features = false }}\n\
         [profile.release]\nlto = true\nstrip = true\n"
    );
    let programs = scratch.path().join("src/bin");
    fs::create_dir_all(&programs)?;
    fs::write(scratch.path().join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), scratch.path().join("Cargo.lock"))?;
    fs::copy(runtime.join("examples/game_loop.rs"), programs.join("game.rs"))?;
    fs::write(programs.join("empty.rs"), EMPTY)?;
    shell::run(
        shell::command("cargo build --quiet --release --target-dir target").current_dir(&scratch),
    )?;

    let size = |name: &str| {
        let program = scratch
            .path()
            .join("target/release")
            .join(name)
            .with_extension(std::env::consts::EXE_EXTENSION);
        fs::metadata(program).map(|it| it.len() as f64 / 1e3)
    };
    let (game, empty) = (size("game")?, size("empty")?);
    figure(
        "the runtime in a stripped program",
        game - empty,
        "kB",
        Goal::None,
        &format!("{game:.0} kB against {empty:.0} kB"),
    );
    Ok(())
}
