//! Files that another program has open, which only Windows keeps from us.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use backon::{BlockingRetryable, ExponentialBuilder};

use super::Error;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// About a second and a half in all: enough for a save, a load or a virus scan.
const PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(25)).with_max_times(6);

pub(super) fn is_lock(error: &io::Error) -> bool {
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION))
}

/// Windows says this of a file that is open when it is to be replaced, or is about to be deleted,
/// as it does of one that we have no right to.
fn may_be_lock(error: &io::Error) -> bool {
    is_lock(error) || cfg!(windows) && error.raw_os_error() == Some(ERROR_ACCESS_DENIED)
}

/// Does something to a file, and tries again for a moment if it is locked.
pub(super) fn wait_out<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    attempt.retry(PAUSES).when(may_be_lock).call()
}

/// Reads a file that may be missing or unreadable, which gives nothing. A lock is an error, since
/// what is behind it may matter.
pub fn peek<T>(path: &Path, read: impl FnMut() -> io::Result<T>) -> Result<Option<T>, Error> {
    match path.is_file().then(|| wait_out(read)) {
        Some(Err(error)) if is_lock(&error) => Err(Error::Read(path.into(), error)),
        result => Ok(result.and_then(Result::ok)),
    }
}

/// Puts a new file in the place of an old one. We could write beside that, so a refusal is taken
/// for a lock.
///
/// Unlike tempfile's `persist`, `rename` replaces a file whose readers share deletion.
pub(super) fn rename_over(new: &Path, old: &Path) -> io::Result<()> {
    wait_out(|| fs::rename(new, old)).map_err(|error| match may_be_lock(&error) {
        true => io::Error::from_raw_os_error(ERROR_SHARING_VIOLATION),
        false => error,
    })
}
