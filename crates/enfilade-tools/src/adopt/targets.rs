//! The tables by their titles and their rows' names, so that a column is tried only against those
//! that it could refer to.

use std::collections::HashMap;

use enfilade_bake::schema::{BuiltIn, Table};
use enfilade_runtime::name;
use enfilade_sheet::limits;

use super::naming::words;
use super::plan::TablePlan;
use super::references::{MentionedNames, ReferenceTarget};

/// No project that bakes has one name in more tables, so any further ones are not tried for it.
const MOST_TABLES: usize = limits::OWN_TABLES + BuiltIn::ALL.len();

pub(super) struct Targets<'p> {
    /// For each plan, the rows as each of its candidates for a key would name them.
    pub of_plan: Vec<Vec<ReferenceTarget<'p>>>,
    by_title: HashMap<String, Vec<usize>>,
    by_name: HashMap<&'p str, Vec<usize>>,
}

impl<'p> Targets<'p> {
    pub(super) fn new(plans: &'p [TablePlan<'_>]) -> Self {
        let mut targets =
            Self { of_plan: Vec::new(), by_title: HashMap::new(), by_name: HashMap::new() };
        for (at, plan) in plans.iter().enumerate() {
            let add = |plans: &mut Vec<usize>| {
                if plans.len() < MOST_TABLES && plans.last() != Some(&at) {
                    plans.push(at);
                }
            };
            let built_in = plan.tables.first().filter(|table| !table.is_own());
            let title = name::key(built_in.map_or(&*plan.title, Table::title));
            let of_keys = plan.keys.iter().map(|key| ReferenceTarget {
                title: title.clone(),
                header: words(&plan.columns[key.column].header),
                names: &key.names,
            });
            targets.of_plan.push(of_keys.collect());
            add(targets.by_title.entry(title).or_default());
            for name in plan.keys.iter().flat_map(|key| key.names.keys()) {
                add(targets.by_name.entry(name).or_default());
            }
        }
        targets
    }

    /// The plans that a column hints at or shares a name with, and how many names each shares.
    pub(super) fn near(&self, column: &MentionedNames) -> HashMap<usize, usize> {
        let hinted = column.titles.iter().filter_map(|title| self.by_title.get(title));
        let mut near = HashMap::from_iter(hinted.flatten().map(|&plan| (plan, 0)));
        for &plan in column.keys.iter().filter_map(|key| self.by_name.get(&**key)).flatten() {
            *near.entry(plan).or_default() += 1;
        }
        near
    }
}
