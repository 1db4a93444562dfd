//! Replaces files that people edit, without losing anybody's work.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use enfilade_bake::files::{Error, replace};
use enfilade_sheet::printable::printable;

/// The folder, beside a workbook, of what Enfilade keeps for it.
pub const BACKUPS: &str = ".enfilade-backups";
/// For each file.
const BACKUPS_KEPT: usize = 20;

/// Makes a folder that git ignores, unless it is there.
pub fn make_ignored_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let ignore = folder.join(".gitignore");
    if ignore.exists() { Ok(()) } else { fs::write(ignore, "*\n") }
}

pub(super) struct Replacement<'a> {
    pub path: &'a Path,
    /// Where lock files are looked for and the backup goes. Under a git merge driver, `path` is a
    /// temporary copy of this.
    pub real_path: &'a Path,
    /// What the file held when it was read.
    pub old: &'a [u8],
    pub new: &'a [u8],
}

/// Refuses a file that a spreadsheet has open, since its next save would undo any change.
pub(super) fn refuse_if_open(path: &Path) -> Result<(), String> {
    let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
    let mut locks = [path].into_iter().chain(target.as_deref()).flat_map(lock_files);
    locks.find(|(_, lock)| lock.exists()).map_or(Ok(()), |(program, lock)| {
        Err(format!(
            "{} is open in {program}: close it and try again (if it is not open, delete {})",
            shown(path),
            shown(&lock)
        ))
    })
}

/// Checks all the files, backs them all up, and then replaces each atomically. If one cannot be
/// written, those before it are put back. Gives the path of each file's backup.
pub(super) fn replace_all(files: &[Replacement<'_>]) -> Result<Vec<PathBuf>, String> {
    let mut seen = HashSet::new();
    for file in files {
        file.check()?;
        if !seen.insert(fs::canonicalize(file.path).unwrap_or(file.path.into())) {
            return Err(format!("{} would be written twice", shown(file.real_path)));
        }
    }
    let backups: Vec<_> = files.iter().map(Replacement::back_up).collect::<Result<_, _>>()?;
    for (done, file) in files.iter().enumerate() {
        let Err(error) = replace(file.path, file.new) else { continue };
        let mut message = error.to_string();
        for (file, backup) in files[..done].iter().zip(&backups) {
            if replace(file.path, file.old).is_err() {
                let (file, backup) = (shown(file.real_path), shown(backup));
                message += &format!("; {file} is already changed, and was saved as {backup}");
            }
        }
        return Err(message);
    }
    Ok(backups)
}

impl Replacement<'_> {
    fn check(&self) -> Result<(), String> {
        refuse_if_open(self.real_path)?;
        let name = shown(self.real_path);
        let unreadable = |error| Error::Read(self.path.into(), error).to_string();
        if fs::read(self.path).map_err(unreadable)? != self.old {
            return Err(format!("{name} has changed since it was read: try again"));
        }
        if fs::metadata(self.path).map_err(unreadable)?.permissions().readonly() {
            return Err(format!("{name} is read-only: check it out, or make it writable"));
        }
        Ok(())
    }

    fn back_up(&self) -> Result<PathBuf, String> {
        let folder = self.real_path.with_file_name(BACKUPS);
        self.back_up_in(&folder).map_err(|error| Error::Write(folder, error).to_string())
    }

    /// As `enemies.0007.xlsx`. Numbers keep their order whatever the clock says.
    fn back_up_in(&self, folder: &Path) -> io::Result<PathBuf> {
        make_ignored_folder(folder)?;

        let name = self.real_path.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let number_of = |name: &str| {
            name.strip_prefix(stem)?.strip_prefix('.')?.strip_suffix(extension)?.parse::<u32>().ok()
        };
        let mut earlier = Vec::from_iter(fs::read_dir(folder)?.flatten().filter_map(|entry| {
            Some((number_of(&entry.file_name().to_string_lossy())?, entry.path()))
        }));
        earlier.sort();

        let mut number = earlier.last().map_or(0, |&(number, _)| u64::from(number));
        let (mut file, path) = loop {
            number += 1;
            let path = folder.join(format!("{stem}.{number:04}{extension}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => break (file?, path),
            }
        };
        // Half a backup would pass for a whole one.
        let written = file.write_all(self.old).and_then(|()| file.sync_all());
        written.inspect_err(|_| drop(fs::remove_file(&path)))?;

        for (_, oldest) in earlier.iter().rev().skip(BACKUPS_KEPT - 1) {
            fs::remove_file(oldest).ok();
        }
        Ok(path)
    }
}

/// The files by which a program would say that it has this one open.
fn lock_files(path: &Path) -> Vec<(&'static str, PathBuf)> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Office may write its mark over the start of a long name, unless the rest is another file's.
    let shortened = name.char_indices().skip(1).take(2).map(|(at, _)| &name[at..]);
    let shortened = shortened.filter(|rest| !path.with_file_name(rest).exists());
    let excel = [&*name].into_iter().chain(shortened).map(|it| ("Excel", format!("~${it}")));
    let all = excel.chain([("LibreOffice", format!(".~lock.{name}#"))]);
    all.map(|(program, lock)| (program, path.with_file_name(lock))).collect()
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}

#[cfg(test)]
mod tests;
