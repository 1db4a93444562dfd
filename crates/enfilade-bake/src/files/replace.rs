//! Writes a file so that a reader sees all of the old one or all of the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::{Error, Project, lock};
use crate::diagnostic::{Code, Diagnostic};

/// A file is written under a name with these ends, and then renamed.
const DRAFT_PREFIX: &str = ".enfilade-";
const DRAFT_SUFFIX: &str = ".tmp";

/// A draft this old belongs to no bake that is still running.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// The problem with a file that is missing, or does not hold exactly these bytes.
pub fn verify(path: &Path, bytes: &[u8]) -> Result<Option<Diagnostic>, Error> {
    let name = Project::name_of(path);
    let state = if path.exists() {
        "is stale: the inputs bake to something else"
    } else {
        "has not been baked"
    };
    let problem = Diagnostic::new(Code::StaleOutput, format!("{name} {state}"))
        .with_help("run `enfilade bake`, and commit what it writes");
    Ok((!is_current(path, bytes)?).then(|| problem.in_file(&name)))
}

fn is_current(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    let same_length =
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64);
    Ok(same_length && lock::peek(path, || fs::read(path))?.is_some_and(|own| own == bytes))
}

/// Replaces a file atomically, making its folder if need be, and says whether it had to.
///
/// A file that is already right is left untouched, so that builds that depend on it do not rerun.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    if is_current(path, bytes).unwrap_or(false) {
        return Ok(false);
    }
    write(path, bytes).map(|()| true).map_err(|error| Error::Write(path.into(), error))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(it) if it.is_dir() => return Err(io::Error::other("it is a folder")),
        // A rename would put a file in the place of /dev/null or a pipe.
        Some(it) if !it.is_file() => return File::create(path)?.write_all(bytes),
        // A rename would ignore it, and Perforce marks what is not checked out this way.
        Some(it) if it.permissions().readonly() => {
            return Err(io::Error::other("it is read-only; check it out, or make it writable"));
        }
        _ => {}
    }
    // Through a link, so that the link survives.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);

    // Made as any new file is: a temporary file's own permissions would shut out other users.
    let create = |temporary: &Path| File::create_new(temporary);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, create)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    // Closed first, or a game that shares no writing could not open the new file at once.
    let mut draft = draft.into_temp_path();
    lock::rename_over(&draft, &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Clears up after bakes that were killed while they wrote. A draft that stays does no harm.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name
            .to_str()
            .is_some_and(|it| it.starts_with(DRAFT_PREFIX) && it.ends_with(DRAFT_SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age() > Some(ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
