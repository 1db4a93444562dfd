//! Where an export's files go.

use std::fs;
use std::path::{Path, PathBuf};

use enfilade_bake::files::{Error, Project, is_sheet_name, peek};
use enfilade_bake::schema::UNREAL_KEY;
use enfilade_bake::{Baked, ExportFormat};

use crate::export;

/// The paths and contents of an export into a folder. Nothing is written yet.
pub fn outputs(
    project: &Project,
    baked: &Baked,
    format: ExportFormat,
    folder: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let mut outputs = Vec::new();
    for file in export(baked, format).map_err(Error::Refused)? {
        let path = folder.join(&file.name);
        let existing = peek(&path, || fs::read(&path))?;
        let old = existing.as_deref().map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
        if file.is_idle && old.is_none() {
            continue;
        }
        let is_an_export = old.as_ref().is_none_or(|old| {
            old.is_empty() || old.trim_start_matches('"').starts_with(UNREAL_KEY)
        });
        project.guard_unless(&path, is_an_export || !is_sheet_name(&path))?;
        // Version control may have changed the line endings, which makes no file stale.
        let is_current = old.is_some_and(|old| {
            old.replace("\r\n", "\n") == file.text.trim_start_matches('\u{feff}')
        });
        outputs.push((path, existing.filter(|_| is_current).unwrap_or(file.text.into_bytes())));
    }
    Ok(outputs)
}
