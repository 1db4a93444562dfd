//! Numbers for the fallback tasks, so that an event carries no text.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr::null;
use std::sync::Arc;

use enfilade_runtime::{Tables, name};

use crate::arguments::*;
use crate::error::*;
use crate::keys::position;
use crate::tables::{EnfTables, Loaded, TABLES};

/// Every task that some archetype lists. Spellings of one name share a number.
#[derive(Default)]
pub(crate) struct Tasks {
    names: Vec<Arc<str>>,
    numbers: BTreeMap<Arc<str>, u32>,
}

impl Tasks {
    pub(crate) fn of(tables: &Tables) -> Self {
        let mut tasks = Self::default();
        for (task, _) in tables.archetypes().iter().flat_map(|(_, it)| it.fallback_tasks.iter()) {
            if !tasks.numbers.contains_key(task) {
                let number = tasks.find(task).unwrap_or_else(|| {
                    tasks.names.push(task.clone());
                    tasks.names.len() as u32 - 1
                });
                tasks.numbers.insert(task.clone(), number);
            }
        }
        tasks
    }

    pub(crate) fn number(&self, task: &str) -> u32 {
        self.numbers.get(task).copied().unwrap_or(ENF_NONE)
    }

    fn find(&self, wanted: &str) -> Option<u32> {
        self.names.iter().position(|it| name::matches(it, wanted)).map(|at| at as u32)
    }
}

/// How many different fallback tasks the archetypes list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_task_count(
    tables: *const EnfTables,
    out: *mut u32,
) -> EnfResult {
    unsafe { give(out, 0, || TABLES.with(tables, |it| Ok(it.tasks.names.len() as u32))) }
}

/// The fallback task with this name, in any spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_find_task(
    tables: *const EnfTables,
    name: *const c_char,
    out: *mut u32,
) -> EnfResult {
    let find = |it: &mut Loaded| {
        let name = unsafe { text(name) }?;
        it.tasks.find(name).ok_or_else(|| missing(format_args!("task {name:?}")))
    };
    unsafe { give(out, ENF_NONE, || TABLES.with(tables, find)) }
}

/// A fallback task's name. It lasts until the tables are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_tables_task_name(
    tables: *const EnfTables,
    task: u32,
    out: *mut *const c_char,
) -> EnfResult {
    let name = |it: &mut Loaded| {
        let at = position("task", task, |name| Some(it.tasks.find(name)? as usize))?;
        let name = it.tasks.names.get(at);
        Ok(it.texts.lend(name.ok_or_else(|| missing(format_args!("task {task}")))?))
    };
    unsafe { give(out, null(), || TABLES.with(tables, name)) }
}
