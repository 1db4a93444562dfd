//! Numbers that stand for names, and so outlast any one set of tables.

use std::ffi::c_char;
use std::sync::{PoisonError, RwLock};

use enfilade_runtime::tables::{Id, Table};
use enfilade_runtime::{Error, name};

use crate::arguments::*;
use crate::error::*;

/// A number that stands for a name. Any call that takes a table, a row, a field or a task takes a
/// key in its place, and looks the name up in the tables that are then in use. It is never a row's
/// number.
pub type EnfKey = u32;

/// Keys start here, above any row's number.
const FIRST: EnfKey = 1 << 31;

static KEYS: RwLock<Keys> = RwLock::new(Keys::starting_at(FIRST));

struct Keys {
    /// The key of the first name. Those below it were freed, and are not used again.
    first: EnfKey,
    names: Vec<Box<str>>,
    by_name: Vec<EnfKey>,
}

impl Keys {
    const fn starting_at(first: EnfKey) -> Self {
        Self { first, names: Vec::new(), by_name: Vec::new() }
    }

    fn next(&self) -> EnfKey {
        self.first + self.names.len() as u32
    }

    fn name(&self, key: EnfKey) -> Option<&str> {
        self.names.get(key.checked_sub(self.first)? as usize).map(|name| &**name)
    }

    /// A name's key, or else where it belongs in `by_name`.
    fn search(&self, wanted: &str) -> Result<EnfKey, usize> {
        let order = |&key: &EnfKey| name::compare(self.name(key).unwrap_or_default(), wanted);
        self.by_name.binary_search_by(order).map(|at| self.by_name[at])
    }

    fn add(&mut self, name: &str) -> Fallible<EnfKey> {
        self.search(name).or_else(|at| {
            let key = Some(self.next()).filter(|&key| key != ENF_NONE).ok_or(Error::Exhausted)?;
            self.names.push(name.into());
            self.by_name.insert(at, key);
            Ok(key)
        })
    }
}

/// The key that the game has made for a name, or `ENF_NONE`.
pub(crate) fn key_of(name: &str) -> EnfKey {
    KEYS.read().unwrap_or_else(PoisonError::into_inner).search(name).unwrap_or(ENF_NONE)
}

/// The index that a number from C stands for. A key is looked up by its name, with `find`.
pub(crate) fn resolve(
    what: &str,
    number: u32,
    find: impl FnOnce(&str) -> Option<usize>,
) -> Fallible<usize> {
    if !(FIRST..ENF_NONE).contains(&number) {
        return Ok(number as usize);
    }
    let keys = KEYS.read().unwrap_or_else(PoisonError::into_inner);
    let name =
        keys.name(number).ok_or_else(|| not_found(format_args!("{what} or key {number}")))?;
    find(name).ok_or_else(|| not_found(format_args!("{what} {name:?}")))
}

pub(crate) fn row<R>(table: &Table<R>, row: u32) -> Fallible<(Id<R>, &R)> {
    let at = resolve("row", row, |name| table.find(name).map(Id::index))?;
    let found = table.id_at(at).and_then(|id| Some((id, table.get(id)?)));
    found.ok_or_else(|| not_found(format_args!("row {row} in a table of {}", table.len())))
}

pub(crate) fn optional_row<R>(table: &Table<R>, at: u32) -> Fallible<Option<(Id<R>, &R)>> {
    (at != ENF_NONE).then(|| row(table, at)).transpose()
}

/// The key of a name, in any spelling. The name need not be in any tables yet. The key lasts
/// through every swap, but not into another run of the game: save the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_key(name: *const c_char, out: *mut EnfKey) -> EnfResult {
    let key = || {
        let name = unsafe { text(name) }?;
        if name::matches(name, "") {
            return Err(fail(ENF_ERROR_INVALID, "`name` is blank"));
        }
        KEYS.write().unwrap_or_else(PoisonError::into_inner).add(name)
    };
    unsafe { output(out, ENF_NONE, key) }
}

/// Frees every key, for a leak checker or before unloading the library. They are refused after it.
#[unsafe(no_mangle)]
pub extern "C" fn enf_keys_free() -> EnfResult {
    let mut keys = KEYS.write().unwrap_or_else(PoisonError::into_inner);
    *keys = Keys::starting_at(keys.next());
    ENF_OK
}
