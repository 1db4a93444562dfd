//! Two people edited one workbook: what to retype into ours to get their changes too, and what
//! would be wrong with the result.

mod check;
mod rows;

use enfilade_bake::Code;
use schemars::JsonSchema;
use serde::Serialize;

use super::bounds::Broken;
use super::place::Place;
use super::{Version, shown};
use rows::{Choice, Merged};

/// What `diff BASE OURS THEIRS --format json` prints.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Merge {
    pub retype: Vec<Edit>,
    pub conflicts: Vec<Edit>,
    /// Those that neither side has alone.
    pub warnings: Vec<Edit>,
    /// Null if there are no merged tables to play.
    pub broken_bounds: Option<Vec<Broken>>,
    /// A baked file has too little in it for the result to be checked.
    pub checked: bool,
}

/// A cell, or a whole row if there is no field. A value is null where there is none.
#[derive(Default, Serialize, JsonSchema)]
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
    /// What is wrong there after the merge.
    pub code: Option<Code>,
    pub message: Option<String>,
}

/// The versions are base, ours and theirs.
pub(crate) fn plan(versions: [&Version; 3]) -> Merge {
    let rows = rows::merge(versions.map(|it| &it.sources));
    let mut merge = Merge::default();
    for row in &rows {
        let cells = row.cells.iter().map(|&(field, choice)| (Some(field), choice));
        for (field, choice) in row.whole.map_or_else(|| cells.collect(), |it| vec![(None, it)]) {
            match choice {
                Choice::Ours => {}
                Choice::Theirs => merge.retype.push(Edit::of(row, field)),
                Choice::Conflict => merge.conflicts.push(Edit::of(row, field)),
            }
        }
    }
    merge.checked = versions.iter().all(|it| !it.is_baked);
    if merge.checked {
        check::check(&rows, versions, &mut merge);
    }
    merge
}

impl Edit {
    fn of(row: &Merged<'_>, field: Option<&str>) -> Self {
        let [base, ours, theirs] = row.versions.map(|version| match field {
            // A plain number retyped under another header would change its meaning.
            Some(field) => Some(shown(rows::own(version?, field)?).to_owned()),
            None => {
                let values = rows::own_values(version?);
                Some(
                    Vec::from_iter(values.map(|it| format!("{} = {}", it.field, shown(it))))
                        .join("; "),
                )
            }
        });
        let place = row.versions[1].map(|ours| Place::of(ours, field.unwrap_or("name")));
        Self {
            table: row.table.json_name(),
            row: row.any().name.to_string(),
            field: field.map(String::from),
            place: place.unwrap_or_default(),
            base,
            ours,
            theirs,
            ..Self::default()
        }
    }
}
