//! Two people edited one workbook: what to retype into ours to get their changes too.
//!
//! It compares what is typed in each row's own cells, since that is all that can be retyped.

use std::collections::BTreeSet;

use enfilade_bake::Table;
use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use serde::Serialize;

use super::place::Place;
use super::{fields, shown};

#[derive(Default, Serialize)]
pub(crate) struct Merge {
    pub retype: Vec<Edit>,
    pub conflicts: Vec<Edit>,
}

/// A cell, or a whole row if there is no field. A value is `None` where there is none.
#[derive(Serialize)]
pub(crate) struct Edit {
    pub table: String,
    pub row: String,
    pub field: Option<String>,
    /// In ours.
    #[serde(flatten)]
    pub place: Place,
    pub base: Option<String>,
    pub ours: Option<String>,
    pub theirs: Option<String>,
}

pub(crate) fn plan(base: &Sources, ours: &Sources, theirs: &Sources) -> Merge {
    let mut merge = Merge::default();
    for key in BTreeSet::from_iter([base, ours, theirs].iter().flat_map(|it| it.0.keys())) {
        // The pool that exists by default has no cells.
        let rows = [base, ours, theirs].map(|it| {
            it.0.get(key).filter(|row| row.values.iter().skip(1).any(is_own) || row.place.is_some())
        });
        match rows {
            [base, Some(ours), Some(theirs)] => {
                for field in fields([ours, theirs].into_iter().chain(base)) {
                    let values = rows.map(|row| own(row?, field));
                    // A plain number retyped under another header would change its meaning.
                    let texts = values.map(|value| value.map(|it| shown(it).to_owned()));
                    let edit = || {
                        Edit::new(key.0, ours, Some(field), Place::of(ours, field), texts.clone())
                    };
                    merge.decide(values.map(|value| value.map(|it| &it.text)), edit);
                }
            }
            _ => {
                let Some(row) = rows.into_iter().flatten().next() else { continue };
                let place = rows[1].map(|ours| Place::of(ours, "name")).unwrap_or_default();
                let edit =
                    || Edit::new(key.0, row, None, place.clone(), rows.map(|row| row.map(whole)));
                merge.decide(rows.map(|row| row.map(contents)), edit);
            }
        }
    }
    merge
}

impl Merge {
    fn decide<T: PartialEq>(&mut self, [base, ours, theirs]: [T; 3], edit: impl Fn() -> Edit) {
        if theirs != base && theirs != ours {
            if ours == base { &mut self.retype } else { &mut self.conflicts }.push(edit());
        }
    }
}

impl Edit {
    fn new(
        table: Table,
        row: &Row,
        field: Option<&str>,
        place: Place,
        [base, ours, theirs]: [Option<String>; 3],
    ) -> Self {
        Self {
            table: table.title().to_lowercase(),
            row: row.name.to_string(),
            field: field.map(String::from),
            place,
            base,
            ours,
            theirs,
        }
    }
}

fn is_own(value: &Sourced) -> bool {
    matches!(value.source, Source::Own(_))
}

fn own<'a>(row: &'a Row, field: &str) -> Option<&'a Sourced> {
    row.value(field).filter(|value| is_own(value))
}

fn contents(row: &Row) -> BTreeSet<(&str, &str)> {
    row.values.iter().filter(|it| is_own(it)).map(|it| (&*it.field, &*it.text)).collect()
}

fn whole(row: &Row) -> String {
    let values = row.values.iter().filter(|it| is_own(it));
    Vec::from_iter(values.map(|it| format!("{} = {}", it.field, shown(it)))).join("; ")
}
