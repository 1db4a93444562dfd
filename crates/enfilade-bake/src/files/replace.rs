//! Writes a file so that a reader sees all of the old one or all of the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::{Error, Project, lock, peek};
use crate::diagnostic::{Code, Diagnostic};

/// A file is first written under a temporary name with this prefix and suffix, and then renamed.
const TEMPORARY_PREFIX: &str = ".enfilade-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A temporary file this old belongs to no bake that is still running.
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
    Ok(same_length && peek(path, || fs::read(path))?.is_some_and(|own| own == bytes))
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
    // Follow a symbolic link, so that the file is replaced and the link survives.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    remove_abandoned_files(folder);

    // Made as any new file is: a temporary file's own permissions would shut out other users.
    let create = |temporary: &Path| File::create_new(temporary);
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, create)?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file().sync_all()?;
    // Close it before the rename. On Windows, a game could not open it while it is open for
    // writing.
    let mut temporary = temporary.into_temp_path();
    lock::rename_over(&temporary, &path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Clears up after bakes that were killed while they wrote. Failure is ignored, since such a file
/// does no harm.
fn remove_abandoned_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_temporary = name
            .to_str()
            .is_some_and(|it| it.starts_with(TEMPORARY_PREFIX) && it.ends_with(TEMPORARY_SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_temporary && age() > Some(ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
