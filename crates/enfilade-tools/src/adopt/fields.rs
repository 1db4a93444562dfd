//! The fields that are declared for one table's columns.

use std::collections::HashMap;

use enfilade_bake::find::{Header, unit_text};
use enfilade_bake::quantity::{Unit, Units};
use enfilade_bake::schema::{FieldType, ItemType};
use enfilade_runtime::name;

use super::amounts::stated_unit;
use super::column::DataColumn;
use super::guess::Guess;
use super::naming::{TakenNames, words};
use super::plan::{DraftedField, TablePlan};

/// The fields that one table has been given so far, on any sheet.
#[derive(Default)]
pub(super) struct TableFields {
    /// How many plans hold a part of the table.
    pub parts: usize,
    names: TakenNames,
    /// The name that each header got, by the header's key.
    by_header: HashMap<String, String>,
}

/// `guess` is given a column, and whether it would be the first to declare its field.
pub(super) fn draft(
    plan: &TablePlan<'_>,
    guess: impl Fn(usize, bool) -> Option<Guess>,
    TableFields { parts, names, by_header }: &mut TableFields,
) -> Vec<DraftedField> {
    let table = &plan.tables[0];
    let required = plan
        .tables
        .iter()
        .flat_map(|table| table.built_in_fields())
        .filter(|field| field.default.is_none());
    for field in plan.matches.iter().flatten().map(|matched| &matched.field).chain(required) {
        names.take(field.name);
    }
    // If the table is also under other headers, those may lack the column, so it is optional.
    let is_shared = *parts > 1;
    let is_free = |&(at, _): &(usize, &DataColumn<'_>)| {
        table.takes_own_fields()
            && !plan.is_of_modifiers()
            && plan.matches[at].is_none()
            && plan.can_declare(at)
    };
    let free = || plan.columns.iter().enumerate().filter(is_free);
    let is_notes = |column: &DataColumn<'_>| Header::new(&column.header).is_notes();
    let has_only_notes = plan.layout.found.is_none() && free().all(|(_, column)| is_notes(column));
    let is_wanted = |&(_, column): &(usize, &DataColumn<'_>)| {
        let is_for_game = has_only_notes || name::matches(&column.header, "description");
        !is_notes(column) || table.is_own() && is_for_game
    };
    let drafted = free().filter(is_wanted).filter_map(|(at, column)| {
        let is_new = !by_header.contains_key(&name::key(&column.header));
        let mut guess = guess(at, is_new)?;
        guess.is_optional |= is_shared;
        let stem = stem(column, &guess, &plan.columns);
        let name = by_header.entry(name::key(&column.header)).or_insert_with(|| {
            if ends_like_a_unit(column, &guess) && names.take(stem) {
                stem.into()
            } else {
                names.field(stem)
            }
        });
        Some(DraftedField {
            column: at,
            needs_renaming: !name::matches(name, stem) || column.header.contains('#'),
            name: name.clone(),
            guess,
            is_new,
        })
    });
    drafted.collect()
}

/// The header without the unit in its brackets, unless that is all that tells it from another.
fn stem<'c>(column: &'c DataColumn<'_>, guess: &Guess, all: &[DataColumn<'_>]) -> &'c str {
    // Luban's headers have options after a `#`.
    let header = column.header.split_once('#').filter(|(_, options)| options.contains('='));
    let header = header.map_or(&*column.header, |(header, _)| header);
    let outside =
        |header: &str| words(header.rsplit_once(['(', '[']).map_or(header, |(stem, _)| stem));
    let is_alone =
        || all.iter().filter(|other| outside(&other.header) == outside(header)).count() == 1;
    let has_unit = !guess.unit.is_empty() && unit_text(header) == guess.unit;
    header
        .rsplit_once(['(', '['])
        .filter(|_| has_unit && is_alone())
        .map_or(header, |(stem, _)| stem.trim_end())
}

/// Whether a header ends in something that only looks like a unit. Renaming `Damage (min)` would
/// put it in minutes, so its field keeps the brackets in its name.
fn ends_like_a_unit(column: &DataColumn<'_>, guess: &Guess) -> bool {
    let last = unit_text(&column.header);
    last != column.header
        && matches!(guess.kind, FieldType::One(ItemType::Number | ItemType::Integer))
        && column.header.starts_with(char::is_alphabetic)
        && Units::default().parse(last).is_some_and(Unit::is_telling)
        && stated_unit(column) != Some(last)
}
