//! Which of a folder's files are sheets.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, peek};

/// What is read from any folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 7] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "csv", "tsv"];

/// Enough for a header and a row.
const START_BYTES: u64 = 1 << 16;

/// Those of a folder's files that are read. `start_of` gives a file's first bytes.
///
/// Tab-separated `.txt` files count only where there is no sheet but Fields: beside a workbook,
/// they are as likely to be its old exports.
pub fn sheets_among<E>(
    mut files: Vec<PathBuf>,
    start_of: impl Fn(&Path) -> Result<Vec<u8>, E>,
) -> Result<Vec<PathBuf>, E> {
    let is_fields = |path: &Path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        stem.split(['.', ' ']).next_back() == Some("fields")
    };
    let takes_text = files.iter().all(|path| !is_sheet_name(path) || is_fields(path));
    let tables = if takes_text { text_tables(&files, start_of)? } else { Vec::new() };
    files.retain(|path| is_sheet_name(path) || tables.contains(path));
    Ok(files)
}

/// Whether a file of this name is a sheet, whatever it holds.
pub(super) fn is_sheet_name(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| is_visible_as(path, extension))
}

/// The `.txt` files that hold tables.
pub(super) fn text_tables<E>(
    files: &[PathBuf],
    start_of: impl Fn(&Path) -> Result<Vec<u8>, E>,
) -> Result<Vec<PathBuf>, E> {
    let mut tables = Vec::new();
    for path in files.iter().filter(|path| is_visible_as(path, "txt")) {
        if starts_a_table(&start_of(path)?) {
            tables.push(path.clone());
        }
    }
    Ok(tables)
}

/// Most of a table's first lines have a tab between two cells, unlike those of a readme.
fn starts_a_table(start: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(&start[..start.len().min(START_BYTES as usize)]);
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let (rows, prose): (Vec<_>, Vec<_>) = lines.take(20).partition(|line| line.contains('\t'));
    rows.len() > prose.len().max(1)
}

/// The lock files of Excel and LibreOffice, and hidden files, are never read.
fn is_visible_as(path: &Path, extension: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with("~$")
        && !name.starts_with('.')
        && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// In order of name.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(Error::reading(folder))?;
    let paths: io::Result<Vec<_>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(Error::reading(folder))?;
    paths.retain(|path| !path.is_dir());
    paths.sort();
    Ok(paths)
}

/// A file's first bytes, or no bytes if it cannot be read: a stray file is no error, unless it is
/// locked.
pub fn start_of(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let mut start = Vec::new();
        File::open(path)?.take(START_BYTES).read_to_end(&mut start).map(|_| start)
    };
    Ok(peek(path, read)?.unwrap_or_default())
}
