//! `init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use enfilade_bake::files::{Error, Project};

use crate::arguments::Init;
use crate::failure::{Failure, Result};
use crate::output::terminal;
use crate::starter;

pub(super) fn run(arguments: &Init) -> Result {
    let workbook = starter::workbook().map_err(|error| Failure::call(error.to_string()))?;
    create(&arguments.dir.join("data/enemies.xlsx"), &workbook)
}

fn create(path: &Path, bytes: &[u8]) -> Result {
    let failed = |error: io::Error| Error::Write(path.into(), error);
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(failed)?;
    match File::create_new(path) {
        Ok(mut file) => {
            // Half a file would be kept by the next `init`.
            file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path))).map_err(failed)?;
            terminal::status("wrote", &Project::name_of(path));
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            terminal::status(
                "kept",
                &format!("{}, which is there already", Project::name_of(path)),
            );
        }
        Err(error) => return Err(failed(error).into()),
    }
    Ok(())
}
