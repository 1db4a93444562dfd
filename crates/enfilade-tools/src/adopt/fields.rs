//! The fields that are declared for one table's columns.

use std::collections::HashMap;

use enfilade_runtime::name;

use super::column::Column;
use super::guess::{self, Guess};
use super::naming::{Names, words};
use super::plan::Plan;
use enfilade_bake::find::{Header, unit_text};
use enfilade_bake::quantity::{Unit, Units};
use enfilade_bake::schema::{FieldType, Table};

pub(super) struct Drafted {
    /// Its position among the table's columns.
    pub column: usize,
    pub name: String,
    pub guess: Guess,
    /// The header would not be read as this field unless the settings said so.
    pub needs_renaming: bool,
    /// Another header of the same table has not declared it already.
    pub is_new: bool,
}

/// For each table, the names of its fields so far, and the headers that they are for.
#[derive(Default)]
pub(super) struct Taken(HashMap<Table, (Names, HashMap<String, String>)>);

pub(super) fn draft(
    plan: &Plan<'_>,
    all: &[Plan<'_>],
    guess: impl Fn(usize) -> Guess,
    taken: &mut Taken,
) -> Vec<Drafted> {
    let table = &plan.tables[0];
    let (names, by_header) = taken.0.entry(table.clone()).or_default();
    let required =
        plan.tables.iter().flat_map(|it| it.built_in_fields()).filter(|it| it.default.is_none());
    for field in plan.matches.iter().flatten().map(|it| &it.field).chain(required) {
        names.take(field.name);
    }
    // Its other headers may lack the column, or leave it blank.
    let is_shared = all.iter().filter(|it| it.tables.contains(table)).count() > 1;
    let is_free = |&(at, column): &(usize, &Column<'_>)| {
        table.takes_own_fields()
            && column.is_usable()
            && plan.matches[at].is_none()
            && plan.key() != Some(at)
    };
    let free = || plan.columns.iter().enumerate().filter(is_free);
    let is_notes = |column: &Column<'_>| Header::new(&column.header).is_notes();
    let has_only_notes = plan.layout.found.is_none() && free().all(|(_, column)| is_notes(column));
    let is_wanted = |&(_, column): &(usize, &Column<'_>)| {
        let is_for_game = has_only_notes || name::matches(&column.header, "description");
        !is_notes(column) || table.is_own() && is_for_game
    };
    let drafted = free().filter(is_wanted).map(|(at, column)| {
        let mut guess = guess(at);
        guess.is_optional |= is_shared;
        let stem = stem(column, &guess, &plan.columns);
        let is_new = !by_header.contains_key(&name::key(&column.header));
        let name = by_header.entry(name::key(&column.header)).or_insert_with(|| {
            if ends_like_a_unit(column, &guess) && names.take(stem) {
                stem.into()
            } else {
                names.field(stem)
            }
        });
        Drafted {
            column: at,
            needs_renaming: !name::matches(name, stem),
            name: name.clone(),
            guess,
            is_new,
        }
    });
    drafted.collect()
}

/// The header without the unit in its brackets, unless that is all that tells it from another.
fn stem<'c>(column: &'c Column<'_>, guess: &Guess, all: &[Column<'_>]) -> &'c str {
    let header = &*column.header;
    let outside = |header: &str| words(header.rsplit_once(['(', '[']).map_or(header, |it| it.0));
    let is_alone = || all.iter().filter(|it| outside(&it.header) == outside(header)).count() == 1;
    let has_unit = !guess.unit.is_empty() && unit_text(header) == guess.unit;
    header
        .rsplit_once(['(', '['])
        .filter(|_| has_unit && is_alone())
        .map_or(header, |it| it.0.trim_end())
}

/// Under another name, `Damage (min)` would be in minutes. So it keeps its brackets.
fn ends_like_a_unit(column: &Column<'_>, guess: &Guess) -> bool {
    let last = unit_text(&column.header);
    last != column.header
        && matches!(guess.kind, FieldType::Number | FieldType::Integer)
        && column.header.starts_with(char::is_alphabetic)
        && Units::default().parse(last).is_some_and(Unit::is_telling)
        && guess::stated_unit(column) != Some(last)
}
