//! Plans all the tables together, since their names, keys and references depend on each other.

use std::collections::{HashMap, HashSet};

use enfilade_bake::schema::{BuiltIn, INHERITS, Schema, Table};
use enfilade_runtime::name;
use enfilade_sheet::Sheet;

use super::built_in::{self, FieldMatch};
use super::column::DataColumn;
use super::fields::{self, TableFields};
use super::layout::TableLayout;
use super::links::Links;
use super::naming::TakenNames;
use super::plan::{DraftedField, TablePlan};
use super::references::MentionedNames;
use super::{HasFile, guess};

pub(super) fn plans<'a>(
    sheets: &'a [Sheet],
    layouts: Vec<TableLayout>,
    schema: &Schema<'a>,
    has_file: HasFile<'a>,
) -> Vec<TablePlan<'a>> {
    let mut tables_on = vec![0; sheets.len()];
    layouts.iter().for_each(|layout| tables_on[layout.sheet] += 1);
    let plan = |layout: TableLayout| {
        let is_alone = tables_on[layout.sheet] == 1;
        TablePlan::new(&sheets[layout.sheet], layout, is_alone, schema, has_file)
    };
    let mut plans = Vec::from_iter(layouts.into_iter().map(plan));
    drop_references_to_absent_tables(&mut plans, schema);

    // A table is declared by its fields, so one with nothing but names cannot be.
    plans.retain(|plan| {
        let is_field = |(at, column): (usize, &DataColumn<'_>)| {
            plan.can_declare(at) && !name::matches(&column.header, "inherits")
        };
        !plan.tables.is_empty() || plan.columns.iter().enumerate().any(is_field)
    });

    let mut names = TakenNames::default();
    for table in plans.iter().flat_map(|plan| &plan.tables) {
        names.take(table.title());
    }
    for plan in plans.iter_mut().filter(|plan| plan.tables.is_empty()) {
        let table = Table::declared(&names.table(&plan.title));
        // An earlier draft may have declared it.
        let declared = schema.tables.iter().find(|known| **known == table);
        plan.matches = match declared {
            Some(declared) => built_in::matches(declared, schema, &plan.columns),
            None => own_matches(&plan.columns),
        };
        plan.tables = vec![declared.cloned().unwrap_or(table)];
    }

    let mentions = Vec::from_iter(
        plans.iter().map(|plan| Vec::from_iter(plan.columns.iter().map(MentionedNames::of))),
    );
    let keys = Links::new(&plans).choose_keys(&mentions);
    for (plan, key) in plans.iter_mut().zip(keys) {
        plan.keys = Vec::from_iter(key.map(|key| plan.keys.swap_remove(key)));
    }
    let fields = draft_fields(&plans, &mentions);
    for (plan, fields) in plans.iter_mut().zip(fields) {
        plan.fields = fields;
        plan.start_at_first_field();
    }
    plans
}

/// The fields of each plan. A table may be in several parts, and one type must hold the cells under
/// a header in all of them, so the part that declares a field pools those of the later ones.
fn draft_fields(
    plans: &[TablePlan<'_>],
    mentions: &[Vec<MentionedNames>],
) -> Vec<Vec<DraftedField>> {
    let mut tables = HashMap::<&Table, TableFields>::new();
    let mut under_header = HashMap::<_, Vec<_>>::new();
    for (at, plan) in plans.iter().enumerate() {
        plan.tables.iter().for_each(|table| tables.entry(table).or_default().parts += 1);
        for column in &plan.columns {
            let header = (&plan.tables[0], name::key(&column.header));
            under_header.entry(header).or_default().push((at, column));
        }
    }

    let (links, mut drafted) = (Links::new(plans), Vec::new());
    for (at, plan) in plans.iter().enumerate() {
        let guess = |column: usize, is_new: bool| {
            let (own, mut pooled) = (&plan.columns[column], None);
            if is_new {
                let all = &under_header[&(&plan.tables[0], name::key(&own.header))];
                for (_, later) in all.iter().filter(|&&(part, _)| part > at) {
                    pooled.get_or_insert_with(|| own.clone()).pool(later);
                }
            }
            let guess = guess::of(pooled.as_ref().unwrap_or(own), plan.around)?;
            let pooled = pooled.as_ref().map(MentionedNames::of);
            let mentions = pooled.as_ref().unwrap_or(&mentions[at][column]);
            Some(links.guess(at, column, mentions, &guess).unwrap_or(guess))
        };
        drafted.push(fields::draft(plan, guess, tables.entry(&plan.tables[0]).or_default()));
    }
    drafted
}

/// Of our fields, a table of the team's own has only `inherits`.
fn own_matches<'a>(columns: &[DataColumn<'_>]) -> Vec<Option<FieldMatch<'a>>> {
    let matched = |column: &DataColumn<'_>| {
        let field = Some(INHERITS).filter(|field| name::matches(field.name, &column.header))?;
        Some(FieldMatch { field, is_guess: false })
    };
    columns.iter().map(matched).collect()
}

/// A built-in reference needs its built-in table. If the guns are a table of the team's own,
/// `Weapon` becomes a field of their own too. A table that thereby loses a required field, as
/// Encounters does without Archetypes, is not built in either.
fn drop_references_to_absent_tables(plans: &mut [TablePlan<'_>], schema: &Schema<'_>) {
    let held = HashSet::<_>::from_iter(
        plans.iter().flat_map(|plan| &plan.tables).filter_map(|table| table.built_in),
    );
    let is_dangling = |matched: &mut FieldMatch<'_>| {
        let table = matched
            .field
            .kind
            .refers_to()
            .filter(|_| !matched.field.custom)
            .and_then(|id| schema.table_at(id).built_in);
        table.is_some_and(|table| table != BuiltIn::Tickets && !held.contains(&table))
    };
    for plan in plans {
        let dropped =
            Vec::from_iter(plan.matches.iter_mut().filter_map(|slot| slot.take_if(is_dangling)));
        if dropped.iter().any(|matched| matched.field.default.is_none()) {
            plan.layout.found = None;
            plan.tables.clear();
        }
    }
}
