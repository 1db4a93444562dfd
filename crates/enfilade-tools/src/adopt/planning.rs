//! Plans all the tables together, since their names, keys and references depend on each other.

use std::collections::HashMap;

use enfilade_bake::schema::{BuiltIn, INHERITS, Schema, Table};
use enfilade_runtime::name;
use enfilade_sheet::Sheet;

use super::built_in::{self, FieldMatch};
use super::column::DataColumn;
use super::layout::TableLayout;
use super::naming::TakenNames;
use super::plan::TablePlan;
use super::references::MentionedNames;
use super::{HasFile, fields, guess, links};

pub(super) fn plans<'a>(
    sheets: &'a [Sheet],
    layouts: Vec<TableLayout>,
    schema: &Schema<'a>,
    has_file: HasFile<'a>,
) -> Vec<TablePlan<'a>> {
    let sheet_of_each = Vec::from_iter(layouts.iter().map(|layout| layout.sheet));
    let plan = |layout: TableLayout| {
        let is_alone = sheet_of_each.iter().filter(|&&sheet| sheet == layout.sheet).count() == 1;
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
    links::choose_keys(&mut plans, &mentions);
    let mut taken = HashMap::new();
    for at in 0..plans.len() {
        let guess = |column: usize| {
            let (pooled, own) = (pooled(&plans, at, column), &plans[at]);
            let guess = guess::of(pooled.as_ref().unwrap_or(&own.columns[column]), own.around)?;
            let pooled = pooled.as_ref().map(MentionedNames::of);
            let mentions = pooled.as_ref().unwrap_or(&mentions[at][column]);
            Some(links::guess(&plans, at, column, mentions, &guess).unwrap_or(guess))
        };
        plans[at].fields = fields::draft(&plans[at], &plans, guess, &mut taken);
        plans[at].start_at_first_field();
    }
    plans
}

/// A column with the cells under the same header in each other part of its table, if there is one.
fn pooled<'a>(plans: &[TablePlan<'a>], own: usize, column: usize) -> Option<DataColumn<'a>> {
    let (mut pooled, column) = (None, &plans[own].columns[column]);
    let parts = plans[own + 1..].iter().filter(|other| other.tables[0] == plans[own].tables[0]);
    for other in parts.flat_map(|part| &part.columns) {
        if name::matches(&other.header, &column.header) {
            pooled.get_or_insert_with(|| column.clone()).pool(other);
        }
    }
    pooled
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
    let held = Vec::from_iter(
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
