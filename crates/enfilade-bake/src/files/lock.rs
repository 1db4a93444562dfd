//! Waiting for a file that another program has open. Only Windows refuses access to such a file.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use backon::{BlockingRetryable, ExponentialBuilder};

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

/// Windows also answers "access denied" for a file that is open when it is replaced, or is about to
/// be deleted. That cannot be told from a lack of rights.
fn may_be_lock(error: &io::Error) -> bool {
    is_lock(error) || cfg!(windows) && error.raw_os_error() == Some(ERROR_ACCESS_DENIED)
}

/// Does something to a file, and tries again for a moment if it is locked.
pub(super) fn wait_out<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    attempt.retry(PAUSES).when(may_be_lock).call()
}

/// Renames a new file over an old one. The new one could be written in the same folder, so "access
/// denied" is reported as a lock.
///
/// Unlike tempfile's `persist`, `rename` replaces a file whose readers share deletion.
pub(super) fn rename_over(new: &Path, old: &Path) -> io::Result<()> {
    wait_out(|| fs::rename(new, old)).map_err(|error| match may_be_lock(&error) {
        true => io::Error::from_raw_os_error(ERROR_SHARING_VIOLATION),
        false => error,
    })
}
