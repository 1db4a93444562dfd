//! How the tables refer to each other, which also decides their keys.

use enfilade_bake::schema::{FieldType, ItemType, Table};
use enfilade_runtime::name;
use enfilade_sheet::Cell;

use super::guess::Guess;
use super::keys::KeyCandidate;
use super::plan::TablePlan;
use super::references::{MentionedNames, ReferenceFit, ReferenceTarget};

/// The guess for a column of the plan at `own`, if it names the rows of some table. `plain` is what
/// it holds otherwise.
pub(super) fn guess(
    plans: &[TablePlan<'_>],
    own: usize,
    column: usize,
    mentions: &MentionedNames,
    plain: &Guess,
) -> Option<Guess> {
    let (target, fit) = referred(plans, own, Some(column), mentions)?;
    let column = &plans[own].columns[column];
    let is_map = matches!(plain.kind, FieldType::Map(..));
    let kind = match plain.kind {
        _ if plain.kind.has(ItemType::File) || is_map != mentions.are_keys => return None,
        _ if column.is_spread && fit.is_list => return None,
        FieldType::Map(_, value) => FieldType::Map(ItemType::Reference, value),
        FieldType::List(_) if column.is_spread || mentions.has_repeats => {
            FieldType::List(ItemType::Reference)
        }
        _ if mentions.has_repeats => return None,
        FieldType::List(_) => FieldType::References,
        _ if fit.is_list => FieldType::References,
        _ => FieldType::One(ItemType::Reference),
    };
    let (unit, choices) =
        if is_map { (plain.unit.clone(), plain.choices.clone()) } else { Default::default() };
    Some(Guess {
        kind,
        unit,
        choices,
        refers_to: plans[target].table_for(&column.header).title().into(),
        is_optional: column.blanks > 0 || column.cells.iter().any(Cell::says_none),
    })
}

/// Leaves each plan at most one key. A first column that names another table's rows is a reference
/// and no key. Of several candidates, one that other tables refer to wins. Two things may well have
/// one Name, so a Name with flaws is the key only if other tables refer to it.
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
            let is_used = (plans[at].keys.len() > 1 || key.is_flawed)
                && others().any(|column| column.fit(&target).is_some());
            let is_label = key.is_flawed
                && !is_used
                && plans[at].tables[0].is_own()
                && name::matches(target.header, "name");
            (!is_reference(key) && !is_label).then_some((
                key.is_flawed,
                key.second.is_some(),
                !is_used,
            ))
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
        let key =
            plan.keys.first().filter(|key| plan.tables[0].is_baked() && key.second.is_none())?;
        // A mod's copy of a table has the same names, and refers to none of them.
        if at != own && plan.is_twin_of(&plans[own]) {
            return None;
        }
        let is_echo = at == own
            && column.is_none_or(|column| plan.columns[column].echoes(&plan.columns[key.column]));
        Some((at, mentions.fit(&plan.target(key)).filter(|_| !is_echo)?))
    });
    fits.rev().max_by_key(|&(_, fit)| fit)
}

impl TablePlan<'_> {
    fn is_twin_of(&self, other: &Self) -> bool {
        let mut pairs = self.columns.iter().zip(&other.columns);
        self.tables[0] != other.tables[0]
            && self.columns.len().min(other.columns.len()) > 1
            && pairs.all(|(ours, theirs)| ours.header == theirs.header)
    }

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
