//! Numbers for the fallback tasks, so that an event carries no text.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade_runtime::{Tables, name};

use crate::arguments::ENF_NONE;

/// Every task that some archetype lists. Spellings of one name share a number.
#[derive(Default)]
pub(crate) struct Tasks {
    pub names: Vec<Arc<str>>,
    numbers: BTreeMap<Arc<str>, u32>,
}

impl Tasks {
    pub(crate) fn of(tables: &Tables) -> Self {
        let mut tasks = Self::default();
        for (task, _) in tables.archetypes().iter().flat_map(|(_, row)| row.fallback_tasks.iter()) {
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

    pub(crate) fn find(&self, wanted: &str) -> Option<u32> {
        self.names.iter().position(|task| name::matches(task, wanted)).map(|at| at as u32)
    }
}
