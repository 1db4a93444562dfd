//! Baking, and generating typed tables, from a game's `build.rs`.

use std::path::Path;

use enfilade_bake::files::{Error, build_with, replace};
use enfilade_bake::{ExportFormat, Options};

use crate::{check, export};

/// Does what [`enfilade_bake::build`] does, and writes the typed tables beside the baked file.
///
/// ```no_run
/// // In `main` of build.rs:
/// enfilade_export::build("data/enemies.xlsx");
/// ```
///
/// The game then has `include!(concat!(env!("OUT_DIR"), "/game_tables.rs"));` in a module.
pub fn build(input: impl AsRef<Path>) {
    let exports = vec![ExportFormat::Rust];
    let options = Options { exports, check: Some(check), ..Options::default() };
    build_with(input.as_ref(), options, |baked, folder| {
        for file in export(baked, ExportFormat::Rust).map_err(Error::Refused)? {
            replace(&folder.join(file.name), file.text.as_bytes())?;
        }
        Ok(())
    });
}
