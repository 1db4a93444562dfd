//! One table of typed rows, and the handles to them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Index;

use super::custom::CustomColumn;
use super::names::Names;

/// A cheap handle to a row. It belongs to the tables that it came from: after loading others,
/// find the row again by name.
pub struct Id<R>(u32, PhantomData<fn() -> R>);

impl<R> Id<R> {
    /// Stands for a row that newer tables no longer have.
    pub(crate) const GONE: Self = Self::new(u32::MAX);

    pub(crate) const fn new(index: u32) -> Self {
        Self(index, PhantomData)
    }

    /// The row's position in its table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Deriving these would ask them of `R` too.
impl<R> Copy for Id<R> {}
impl<R> Eq for Id<R> {}

impl<R> Clone for Id<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> PartialEq for Id<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R> Ord for Id<R> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<R> PartialOrd for Id<R> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R> Hash for Id<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<R> fmt::Debug for Id<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The rows of one table, sorted by name. Rows of the team's own that are named 1, 2, 3 and so on
/// are in that order.
///
/// Its handles are of `H`, which differs from its rows only in [generated tables](super::typed).
#[derive(Debug)]
pub struct Table<R, H = R> {
    pub(super) title: Box<str>,
    pub(super) names: Names,
    pub(super) rows: Vec<R>,
    pub(super) custom: Vec<CustomColumn>,
    handle: PhantomData<fn() -> H>,
}

/// It panics if the handle is from other tables, and past the end of this one.
impl<R, H> Index<Id<H>> for Table<R, H> {
    type Output = R;

    fn index(&self, id: Id<H>) -> &R {
        &self.rows[id.index()]
    }
}

impl<R, H> Table<R, H> {
    pub(super) fn new(title: &str, names: Names, rows: Vec<R>, custom: Vec<CustomColumn>) -> Self {
        Self { title: title.into(), names, rows, custom, handle: PhantomData }
    }

    /// The handle of the row with this name, in any [spelling](crate::name).
    pub fn find(&self, name: &str) -> Option<Id<H>> {
        self.id_at(self.names.find(name)?)
    }

    /// The row with this name, in any [spelling](crate::name).
    pub fn by_name(&self, name: &str) -> Option<&R> {
        self.get(self.find(name)?)
    }

    /// The row behind a handle.
    pub fn get(&self, id: Id<H>) -> Option<&R> {
        self.rows.get(id.index())
    }

    /// A row's name as the designer spelled it; empty if there is no such row.
    pub fn name(&self, id: Id<H>) -> &str {
        self.names.get(id.index()).unwrap_or_default()
    }

    /// The handle of the row at a position: the inverse of [`Id::index`].
    pub fn id_at(&self, index: usize) -> Option<Id<H>> {
        (index < self.len()).then(|| Id::new(index as u32))
    }

    /// Every row with its handle, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<H>, &R)> {
        self.rows.iter().enumerate().map(|(index, row)| (Id::new(index as u32), row))
    }

    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}
