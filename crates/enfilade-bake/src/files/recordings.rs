//! The recordings that a project's cells name, each read once.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::assets::Assets;
use super::{Error, project};

/// A file's bytes, or why there are none.
type Contents = Result<Arc<[u8]>, String>;
type Reader = dyn Fn(&Path) -> Result<Vec<u8>, String> + Send + Sync;

/// Its clones share what has been read, so all the bakes of a search play the same bytes.
#[derive(Clone)]
pub struct Recordings {
    folder: PathBuf,
    reader: Arc<Reader>,
    read: Arc<Mutex<BTreeMap<PathBuf, Contents>>>,
}

impl Recordings {
    /// Those under a project's folder, wherever `reader` finds a path.
    pub fn new(
        folder: &Path,
        reader: impl Fn(&Path) -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { folder: folder.into(), reader: Arc::new(reader), read: Arc::default() }
    }

    /// A file on the disk.
    pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
        project::read(path).map(|input| input.bytes).map_err(|error| match error {
            Error::Refused(_) => format!("{} is too large", path.display()),
            other => other.to_string(),
        })
    }

    /// The file that a cell names.
    pub(crate) fn get(&self, name: &str) -> Contents {
        let path = self.folder.join(Assets::path("*", name));
        let read = |path: &PathBuf| (self.reader)(path).map(Arc::from);
        self.known().entry(path).or_insert_with_key(read).clone()
    }

    /// All that the bakes so far have asked for, whether or not it was there.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.known().keys().cloned().collect()
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Contents>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Recordings {
    fn default() -> Self {
        Self::new("".as_ref(), |_| Err("these sheets are in no folder".into()))
    }
}

impl fmt::Debug for Recordings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
