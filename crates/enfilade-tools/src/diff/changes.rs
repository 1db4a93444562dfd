//! The values that differ between two versions. A change is listed once, at its source, with
//! whatever inherits it or follows from it.

use std::collections::{HashMap, HashSet};

use enfilade_bake::schema::scaled_by;
use enfilade_bake::sources::{Row, Source, Sourced};
use enfilade_bake::{BuiltIn, Table};
use schemars::JsonSchema;
use serde::Serialize;

use super::ancestry::Ancestry;
use super::follows::{fold_references, fold_results};
use super::place::Place;
use super::renames::renames;
use super::values::{differing_rows, differing_values, shown};
use super::version::Version;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Change {
    #[serde(skip)]
    pub of: Option<Table>,
    /// Of a constant, its sheet.
    pub table: String,
    /// Of a constant, its defined name or the text beside it.
    pub row: String,
    pub kind: ChangeKind,
    pub field: Option<String>,
    /// As the designer wrote them.
    pub old: Option<String>,
    pub new: Option<String>,
    /// Where it is in the new version, or was in the old.
    #[serde(flatten)]
    pub place: Place,
    /// The rows that change with it.
    pub inherited_by: Vec<String>,
    /// Of an added row, all but the defaults.
    pub values: Vec<AddedValue>,
    /// The results of formulas that it moves, or the references to a row that is renamed.
    pub follows: Vec<Change>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Value")]
pub struct AddedValue {
    pub field: String,
    pub value: String,
    pub inherited_from: Option<String>,
    /// The row's own cell.
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Kind")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
    Renamed,
    /// A cell outside the tables that their formulas use.
    Constant,
}

impl Change {
    pub(super) fn new(kind: ChangeKind) -> Self {
        let (of, table, row, field, old, new, place, inherited_by, values, follows) =
            Default::default();
        Self { of, table, row, kind, field, old, new, place, inherited_by, values, follows }
    }

    fn of(table: &Table, row: &Row, kind: ChangeKind, field: Option<&str>) -> Self {
        Self {
            of: Some(table.clone()),
            table: table.json_name(),
            row: row.name.to_string(),
            field: field.map(String::from),
            place: Place::of(row, field.unwrap_or("name")),
            values: if kind == ChangeKind::Added { values(row) } else { Vec::new() },
            ..Self::new(kind)
        }
    }
}

fn values(row: &Row) -> Vec<AddedValue> {
    let values = row.values().skip(1).filter_map(|cell| {
        let (inherited_from, place) = match &cell.source {
            Source::Default => return None,
            Source::Own(_) => (None, Place::of(row, &cell.field)),
            Source::Ancestor(name) => (Some(name.to_string()), Place::default()),
            Source::Setting(_) => (None, Place::default()),
        };
        Some(AddedValue {
            field: cell.field.to_string(),
            value: shown(cell).into(),
            inherited_from,
            place,
        })
    });
    values.collect()
}

pub fn between(old: &Version, new: &Version) -> Vec<Change> {
    // A baked file has no templates, parents or encounters, so their absence is no change.
    let has_baked_side = old.is_baked || new.is_baked;
    let rows = differing_rows(&old.sources, &new.sources);
    let renames = match has_baked_side {
        true => HashMap::new(),
        false => renames(&rows, &old.sources, &new.sources),
    };
    let renamed = HashSet::<_>::from_iter(renames.values().map(|&row| row as *const Row));
    let was_called = |row: &Row| renames.get(&(row as *const Row)).copied();
    let pair = |table: &Table, name: &str| {
        let after = new.sources.row(table, name)?;
        Some((was_called(after).or_else(|| old.sources.row(table, name))?, after))
    };
    let (mut changes, mut ancestry) = (Vec::new(), Ancestry::default());
    // By the table, the row and the field that they inherit a change from.
    let mut heirs: HashMap<_, Vec<String>> = HashMap::new();
    for &((table, _), [before, after]) in &rows {
        if before.is_some_and(|row| renamed.contains(&(row as *const Row))) {
            continue;
        }
        let before = after.and_then(was_called).or(before);
        let counts = |row: &&Row| !has_baked_side || !row.is_template && table.is_baked();
        let (before, after) = match [before, after].map(|row| row.filter(counts)) {
            [Some(before), Some(after)] => (before, after),
            [before, after] => {
                changes.extend(before.map(|row| Change::of(table, row, ChangeKind::Removed, None)));
                changes.extend(after.map(|row| Change::of(table, row, ChangeKind::Added, None)));
                continue;
            }
        };
        for (field, [a, b]) in differing_values(before, after) {
            // A scale that a version lacks is 1 there.
            let is_scale = table.built_in.is_some_and(BuiltIn::has_scales)
                && scaled_by(field).is_some()
                && [old, new].iter().all(|it| it.sources.declaration(table, field).is_none());
            let [was, is] = [a, b].map(|it| it.map(|it| &*it.text).or(is_scale.then_some("1")));
            if was == is || has_baked_side && field == "inherits" {
                continue;
            }
            let ancestor = ancestry.source(field, (before, after), |name| pair(table, name));
            let source = declaration([old, new], table, field, [a, b])
                .or(ancestor.map(|(row, field)| (table.clone(), row, field)));
            match source.filter(|_| !has_baked_side) {
                Some((table, row, field)) => {
                    let source = (Some(table), row.name.to_string(), field);
                    heirs.entry(source).or_default().push(after.name.to_string());
                }
                None => {
                    let [old, new] = texts([a, b]);
                    let kind = if field == "name" && was_called(after).is_some() {
                        ChangeKind::Renamed
                    } else {
                        ChangeKind::Changed
                    };
                    changes.push(Change {
                        old,
                        new,
                        ..Change::of(table, after, kind, Some(field))
                    });
                }
            }
        }
    }

    for change in &mut changes {
        let key = (
            change.of.clone(),
            change.row.clone(),
            change.field.as_deref().unwrap_or_default().to_owned(),
        );
        change.inherited_by = heirs.remove(&key).unwrap_or_default();
        change.inherited_by.dedup();
    }
    fold_references(&mut changes);
    fold_results(&mut changes, &old.sources, &new.sources);
    changes.extend(rerecorded(old, new));
    changes
}

/// An old and a new value as they were typed. If those look alike, as when only the header's unit has
/// changed, it gives them as they are baked.
fn texts(values: [Option<&Sourced>; 2]) -> [Option<String>; 2] {
    let [old, new] = values.map(|value| value.map(shown));
    let texts = if old == new { values.map(|value| Some(&*value?.text)) } else { [old, new] };
    texts.map(|text| text.map(String::from))
}

/// The recordings whose files have changed, though their cells have not.
fn rerecorded<'a>(old: &'a Version, new: &'a Version) -> impl Iterator<Item = Change> {
    new.encounters.iter().filter_map(|encounter| {
        let (after, table) = (encounter.playtest.as_ref()?, BuiltIn::Encounters.into());
        let before = old.encounters[old.find_encounter(&encounter.name)?].playtest.as_ref()?;
        let row = new.sources.row(&table, &encounter.name)?;
        (before.file == after.file && !before.has_the_bytes_of(after)).then(|| Change {
            old: Some(before.summary()),
            new: Some(format!("recorded again: {}", after.summary())),
            ..Change::of(&table, row, ChangeKind::Changed, Some("recording"))
        })
    })
}

/// The row and field of Fields from which a blank cell has a change: a new default, or a field that
/// was added or removed whole.
fn declaration<'a>(
    versions: [&'a Version; 2],
    table: &Table,
    field: &str,
    values: [Option<&Sourced>; 2],
) -> Option<(Table, &'a Row, String)> {
    if !values.iter().flatten().all(|value| matches!(value.source, Source::Default)) {
        return None;
    }
    let default = |row: &'a Row| row.value("default").map(|value| &value.text);
    match versions.map(|version| version.sources.declaration(table, field)) {
        [Some(old), Some(new)] => {
            (default(old) != default(new)).then(|| (BuiltIn::Fields.into(), new, "default".into()))
        }
        [old, new] => Some((BuiltIn::Fields.into(), old.or(new)?, String::new())),
    }
}
