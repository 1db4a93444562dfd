//! Reading a file that need not be there.

use std::io;
use std::path::Path;

use super::Error;
use super::lock::{is_lock, wait_out};

/// Reads a file that may be missing or unreadable, which gives nothing. A lock is an error, since
/// what is behind it may matter.
pub fn peek<T>(path: &Path, read: impl FnMut() -> io::Result<T>) -> Result<Option<T>, Error> {
    match path.is_file().then(|| wait_out(read)) {
        Some(Err(error)) if is_lock(&error) => Err(Error::Read(path.into(), error)),
        result => Ok(result.and_then(Result::ok)),
    }
}
