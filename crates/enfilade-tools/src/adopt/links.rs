//! How the tables refer to each other, which also decides their keys.

use enfilade_bake::schema::{FieldType, ItemType, Table};
use enfilade_sheet::Cell;

use super::guess::Guess;
use super::keys::KeyCandidate;
use super::plan::TablePlan;
use super::references::{MentionedNames, ReferenceFit, ReferenceTarget};

/// The guess for a column of the plan at `own`, if it names the rows of some table.
pub(super) fn guess(
    plans: &[TablePlan<'_>],
    own: usize,
    column: usize,
    mentions: &MentionedNames,
) -> Option<Guess> {
    let (target, fit) = referred(plans, own, Some(column), mentions)?;
    let column = &plans[own].columns[column];
    Some(Guess {
        kind: if fit.is_list { FieldType::References } else { FieldType::One(ItemType::Reference) },
        refers_to: plans[target].table_for(&column.header).title().into(),
        is_optional: column.blanks > 0 || column.cells.iter().any(Cell::says_none),
        ..Guess::default()
    })
}

/// Leaves each plan at most one key. A first column that names another table's rows is a reference
/// and no key. Of several candidates, one that other tables refer to wins.
pub(super) fn choose_keys(plans: &mut [TablePlan<'_>], mentions: &[Vec<MentionedNames>]) {
    for at in (0..plans.len()).rev() {
        let is_reference = |key: &KeyCandidate| {
            !key.is_headed
                && plans[at].tables[0].is_own()
                && referred(plans, at, None, &mentions[at][key.column]).is_some()
        };
        let others = || {
            mentions
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != at)
                .flat_map(|(_, columns)| columns)
        };
        let order = |key: &KeyCandidate| {
            let target = plans[at].target(key);
            let is_used =
                plans[at].keys.len() > 1 && others().any(|column| column.fit(&target).is_some());
            (!is_reference(key)).then_some(!is_used)
        };
        let orders = Vec::from_iter(plans[at].keys.iter().map(order));
        let keys = orders.into_iter().zip(std::mem::take(&mut plans[at].keys));
        let best =
            keys.filter_map(|(order, key)| Some((order?, key))).min_by_key(|&(order, _)| order);
        plans[at].keys.extend(best.map(|(_, key)| key));
    }
}

/// The table whose rows a column of the plan at `own` names. With no `column`, only another table.
fn referred(
    plans: &[TablePlan<'_>],
    own: usize,
    column: Option<usize>,
    mentions: &MentionedNames,
) -> Option<(usize, ReferenceFit)> {
    let fits = plans.iter().enumerate().filter_map(|(at, plan)| {
        let key = plan.keys.first().filter(|_| plan.tables[0].is_baked())?;
        let is_echo = at == own
            && column.is_none_or(|column| plan.columns[column].echoes(&plan.columns[key.column]));
        Some((at, mentions.fit(&plan.target(key)).filter(|_| !is_echo)?))
    });
    fits.rev().max_by_key(|&(_, fit)| fit)
}

impl TablePlan<'_> {
    /// Where each row is an enemy and its gun, the header says which is meant.
    fn table_for(&self, header: &str) -> &Table {
        self.tables.iter().find(|table| table.is_called(header)).unwrap_or(&self.tables[0])
    }

    fn target<'t>(&'t self, key: &'t KeyCandidate) -> ReferenceTarget<'t> {
        let title =
            self.tables.first().filter(|table| !table.is_own()).map_or(&*self.title, Table::title);
        ReferenceTarget { title, header: &self.columns[key.column].header, names: &key.names }
    }
}
