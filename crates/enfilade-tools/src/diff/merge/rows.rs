//! Whose version of each row and cell the merge has.
//!
//! It compares what is typed in each row's own cells, since that is all that can be retyped.

use std::collections::BTreeSet;

use enfilade_bake::Table;
use enfilade_bake::sources::{Row, Source, Sourced, Sources};

use crate::diff::values::fields;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Ours,
    Theirs,
    /// Until someone decides, ours stays.
    Conflict,
}

impl Choice {
    pub(super) fn among<T: PartialEq>([base, ours, theirs]: &[T; 3]) -> Self {
        if theirs == base || theirs == ours {
            Self::Ours
        } else if ours == base {
            Self::Theirs
        } else {
            Self::Conflict
        }
    }

    pub(super) fn take<T>(self, [_, ours, theirs]: [T; 3]) -> T {
        if self == Self::Theirs { theirs } else { ours }
    }
}

/// One row of any of the three versions.
pub(super) struct Merged<'a> {
    pub table: &'a Table,
    pub key: &'a str,
    /// In base, ours and theirs.
    pub versions: [Option<&'a Row>; 3],
    /// If one side lacks the row, it is taken or left whole.
    pub whole: Option<Choice>,
    /// Empty if the merge has no such row.
    pub cells: Vec<(&'a str, Choice)>,
}

impl<'a> Merged<'a> {
    /// Ours if there is one, else theirs.
    pub(super) fn any(&self) -> &'a Row {
        let [base, ours, theirs] = self.versions;
        ours.or(theirs).or(base).expect("a row of some version")
    }

    /// Each value that the merge takes, and whose it is.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'a Sourced, Choice)> {
        let value = |&(field, choice): &(&str, Choice)| {
            Some((choice.take(self.versions)?.value(field)?, choice))
        };
        self.cells.iter().filter_map(value)
    }
}

pub(super) fn merge(sources: [&Sources; 3]) -> Vec<Merged<'_>> {
    let keys = BTreeSet::from_iter(sources.iter().flat_map(|version| version.rows.keys()));
    let rows = keys.into_iter().filter_map(|key| {
        // The pool that exists by default has no cells.
        let is_typed = |row: &&Row| row.place.is_some() || own_values(row).count() > 1;
        let versions = sources.map(|version| version.rows.get(key).filter(is_typed));
        let (whole, cells) = match versions {
            [None, None, None] => return None,
            [base, Some(ours), Some(theirs)] => {
                let fields = fields([ours, theirs].into_iter().chain(base));
                (None, fields.into_iter().map(|field| (field, cell(versions, field))).collect())
            }
            _ => {
                let choice = Choice::among(&versions.map(|row| row.map(contents)));
                let fields = fields(choice.take(versions));
                (Some(choice), fields.into_iter().map(|field| (field, choice)).collect())
            }
        };
        Some(Merged { table: &key.0, key: &key.1, versions, whole, cells })
    });
    rows.collect()
}

fn cell(versions: [Option<&Row>; 3], field: &str) -> Choice {
    let texts = versions.map(|row| own(row?, field).map(|value| &value.text));
    // Two new rows that only share a name must not be blended into one that nobody designed.
    let is_namesake = versions[0].is_none() && texts[1] != texts[2];
    if is_namesake { Choice::Conflict } else { Choice::among(&texts) }
}

pub(super) fn is_own(value: &Sourced) -> bool {
    matches!(value.source, Source::Own(_))
}

pub(super) fn own<'a>(row: &'a Row, field: &str) -> Option<&'a Sourced> {
    row.value(field).filter(|value| is_own(value))
}

pub(super) fn own_values(row: &Row) -> impl Iterator<Item = &Sourced> {
    row.values.iter().filter(|value| is_own(value))
}

fn contents(row: &Row) -> BTreeSet<(&str, &str)> {
    own_values(row).map(|value| (&*value.field, &*value.text)).collect()
}
