//! How the tables refer to each other, which also decides their keys.

use std::cmp::Reverse;
use std::collections::HashSet;

use enfilade_bake::schema::{FieldType, ItemType, Table};
use enfilade_runtime::name;
use enfilade_sheet::Cell;

use super::guess::Guess;
use super::keys::KeyCandidate;
use super::plan::TablePlan;
use super::references::{MentionedNames, ReferenceFit};
use super::targets::Targets;

/// The plans, ready to be asked which of them a column refers to.
pub(super) struct Links<'p> {
    plans: &'p [TablePlan<'p>],
    targets: Targets<'p>,
    /// For each plan, the position of its key among its candidates.
    keys: Vec<Option<usize>>,
}

impl<'p> Links<'p> {
    pub(super) fn new(plans: &'p [TablePlan<'p>]) -> Self {
        let keys = plans.iter().map(|plan| plan.keys.first().map(|_| 0)).collect();
        Self { plans, targets: Targets::new(plans), keys }
    }

    /// The guess for a column of the plan at `own`, if it names the rows of some table. `plain` is what
    /// it holds otherwise.
    pub(super) fn guess(
        &self,
        own: usize,
        column: usize,
        mentions: &MentionedNames,
        plain: &Guess,
    ) -> Option<Guess> {
        let (target, fit) = self.referred(own, Some(column), mentions)?;
        let column = &self.plans[own].columns[column];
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
            refers_to: self.plans[target].table_for(&column.header).title().into(),
            is_optional: column.blanks > 0 || column.cells.iter().any(Cell::says_none),
        })
    }

    /// For each plan, which of its candidates is its key. A first column that names another table's rows is a
    /// reference and no key. Of several candidates, one that other tables refer to wins. Two things may
    /// well have one Name, so a Name with flaws is the key only if other tables refer to it.
    pub(super) fn choose_keys(mut self, mentions: &[Vec<MentionedNames>]) -> Vec<Option<usize>> {
        let used = self.used_keys(mentions);
        for (at, plan) in self.plans.iter().enumerate().rev() {
            let order = |(candidate, key): (usize, &KeyCandidate)| {
                let (is_own, is_used) = (plan.tables[0].is_own(), used.contains(&(at, candidate)));
                let is_reference = is_own
                    && !key.is_headed
                    && self.referred(at, None, &mentions[at][key.column]).is_some();
                let is_label = is_own
                    && key.is_flawed
                    && !is_used
                    && name::matches(&plan.columns[key.column].header, "name");
                (!is_reference && !is_label).then_some((
                    key.is_flawed,
                    key.second.is_some(),
                    !is_used,
                    candidate,
                ))
            };
            let best = plan.keys.iter().enumerate().filter_map(order).min();
            self.keys[at] = best.map(|(.., candidate)| candidate);
        }
        self.keys
    }

    /// Each plan and candidate for its key that is in doubt, and that another table refers to.
    fn used_keys(&self, mentions: &[Vec<MentionedNames>]) -> HashSet<(usize, usize)> {
        let mut used = HashSet::new();
        for (own, columns) in mentions.iter().enumerate() {
            for column in columns {
                for (at, shared) in self.targets.near(column) {
                    let keys = &self.plans[at].keys;
                    for (candidate, target) in self.targets.of_plan[at].iter().enumerate() {
                        if at != own
                            && (keys.len() > 1 || keys[candidate].is_flawed)
                            && !used.contains(&(at, candidate))
                            && column.best_case(target, shared).is_some()
                            && column.fit(target).is_some()
                        {
                            used.insert((at, candidate));
                        }
                    }
                }
            }
        }
        used
    }

    /// The table whose rows a column of the plan at `own` names: the first of those that fit best.
    /// With no `column`, only another table.
    fn referred(
        &self,
        own: usize,
        column: Option<usize>,
        mentions: &MentionedNames,
    ) -> Option<(usize, ReferenceFit)> {
        let contender = |(at, shared): (usize, usize)| {
            let (plan, candidate) = (&self.plans[at], self.keys[at]?);
            let (key, target) = (&plan.keys[candidate], &self.targets.of_plan[at][candidate]);
            let best_case = mentions.best_case(target, shared)?;
            let is_copy = if at == own {
                column.is_none_or(|column| plan.columns[column].echoes(&plan.columns[key.column]))
            } else {
                // A mod's copy of a table has the same names, and refers to none of them.
                plan.is_copy_of(&self.plans[own])
            };
            (plan.tables[0].is_baked() && key.second.is_none() && !is_copy)
                .then_some(((best_case, Reverse(at)), target))
        };
        let mut contenders =
            Vec::from_iter(self.targets.near(mentions).into_iter().filter_map(contender));
        contenders.sort_by_key(|&(best_case, _)| Reverse(best_case));
        // `fit` is slow, so it stops once no other table could do better.
        let mut best = None;
        for (best_case @ (_, at), target) in contenders {
            if best > Some(best_case) {
                break;
            }
            best = best.max(mentions.fit(target).map(|fit| (fit, at)));
        }
        best.map(|(fit, Reverse(at))| (at, fit))
    }
}

impl TablePlan<'_> {
    fn is_copy_of(&self, other: &Self) -> bool {
        let mut pairs = self.columns.iter().zip(&other.columns);
        self.tables[0] != other.tables[0]
            && self.columns.len().min(other.columns.len()) > 1
            && pairs.all(|(ours, theirs)| ours.header == theirs.header)
    }

    /// Where each row is an enemy and its gun, the header says which is meant.
    fn table_for(&self, header: &str) -> &Table {
        self.tables.iter().find(|table| table.is_called(header)).unwrap_or(&self.tables[0])
    }
}
