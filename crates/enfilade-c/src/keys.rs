//! Numbers that stand for names, and so outlast any one set of tables.

use std::ffi::c_char;
use std::sync::OnceLock;

use enfilade_runtime::tables::{Id, Row, Table, TableId, View};
use enfilade_runtime::{Error, Tables, name};

use crate::arguments::*;
use crate::error::*;
use crate::tasks::Tasks;

/// A number that stands for a name, and depends on nothing else. Any call that takes a table, a row, a
/// field or a task takes a key in its place, and looks it up in the tables that are then in use. It is
/// never 0, nor a row's number.
pub type EnfKey = u32;

/// Keys start here, above any row's number.
const FIRST: EnfKey = 1 << 31;

pub(crate) fn key_of(name: &str) -> EnfKey {
    FIRST | name::fingerprint(name)
}

/// What keys stand for in one set of tables.
pub(crate) struct Keys {
    pub tables: Tables,
    pub tasks: Tasks,
    of_tables: Index,
    of_tasks: Index,
    /// By table.
    of_rows: Vec<Index>,
    of_fields: Vec<Index>,
}

impl Keys {
    pub(crate) fn new(tables: Tables) -> Self {
        let [of_rows, of_fields] =
            [(); 2].map(|()| tables.views().map(|_| Index::default()).collect());
        let (of_tables, of_tasks) = Default::default();
        Self { tasks: Tasks::of(&tables), tables, of_tables, of_tasks, of_rows, of_fields }
    }

    pub(crate) fn table(&self, table: u32) -> Fallible<View<'_>> {
        let at =
            self.of_tables.position("table", table, || self.tables.views().map(View::title))?;
        Ok(self.tables.view_at(TableId::at(at)).ok_or(Error::OutOfRange("table"))?)
    }

    pub(crate) fn task(&self, task: u32) -> Fallible<&str> {
        let names = || self.tasks.names.iter().map(|name| &**name);
        let name = names().nth(self.of_tasks.position("task", task, names)?);
        name.ok_or_else(|| not_found(format_args!("task {task}")))
    }

    pub(crate) fn field(&self, view: View<'_>, field: u32) -> Fallible<usize> {
        self.of_fields[view.id().index()]
            .position("field", field, || view.fields().map(|it| it.name))
    }

    /// The position of a row that is there.
    pub(crate) fn position(&self, view: View<'_>, row: u32) -> Fallible<usize> {
        let (at, rows) = (
            self.of_rows[view.id().index()].position("row", row, || view.names())?,
            view.names().len(),
        );
        if at < rows {
            Ok(at)
        } else {
            Err(not_found(format_args!("row {row} in a table of {rows}")))
        }
    }

    /// A row that a fight is to go by. A key or a struct that was never set must not choose one.
    pub(crate) fn row<'a, R: Row>(
        &self,
        table: &'a Table<R>,
        row: u32,
    ) -> Fallible<(Id<R>, &'a R)> {
        let view = self.tables.view(R::KIND);
        if row == 0 {
            let message =
                format!("the row of {} is 0, as an unset key is: give its key", view.title());
            return Err(fail(ENF_ERROR_INVALID, message));
        }
        let id = table.id_at(self.position(view, row)?).ok_or(Error::ForeignRow)?;
        Ok((id, &table[id]))
    }

    pub(crate) fn optional_row<R: Row>(
        &self,
        table: &Table<R>,
        row: u32,
    ) -> Fallible<Option<Id<R>>> {
        (row != ENF_NONE).then(|| Ok(self.row(table, row)?.0)).transpose()
    }
}

/// The position of each of some names, sorted by key; `None` where two names have one key. It is made
/// when it is first used.
#[derive(Default)]
struct Index(OnceLock<Vec<(EnfKey, Option<usize>)>>);

impl Index {
    /// What a number from C stands for: itself, unless it is a key.
    fn position<'a, Names: Iterator<Item = &'a str>>(
        &self,
        what: &str,
        number: u32,
        names: impl FnOnce() -> Names,
    ) -> Fallible<usize> {
        if !(FIRST..ENF_NONE).contains(&number) {
            return Ok(number as usize);
        }
        let sorted = self.0.get_or_init(|| sort(names()));
        let found = sorted.binary_search_by_key(&number, |&(key, _)| key);
        let at = found.map_err(|_| not_found(format_args!("{what} with the key {number:#X}")))?;
        sorted[at].1.ok_or_else(|| {
            let message =
                format!("by chance, more than one {what} has the key {number:#X}: rename one");
            fail(ENF_ERROR_INVALID, message)
        })
    }
}

/// Of two with one name, the later wins: it is the team's own.
fn sort<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(EnfKey, Option<usize>)> {
    let mut all = Vec::from_iter(names.enumerate().map(|(at, name)| (key_of(name), at, name)));
    all.sort_unstable();
    let sharing = all.chunk_by(|a, b| a.0 == b.0).map(|same| {
        let (key, at, name) = same[same.len() - 1];
        (key, same.iter().all(|other| name::matches(other.2, name)).then_some(at))
    });
    sharing.collect()
}

/// The key of a name, in any spelling. The name need not be in any tables yet. The key is the same in
/// every run, every release and every copy of the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_key(name: *const c_char, out: *mut EnfKey) -> EnfResult {
    let key = || match unsafe { text(name) }? {
        name if name::matches(name, "") => Err(fail(ENF_ERROR_INVALID, "`name` is blank")),
        name => Ok(key_of(name)),
    };
    unsafe { output(out, ENF_NONE, key) }
}
