//! What a merge asks of the designer.

use enfilade_bake::Code;
use schemars::JsonSchema;
use serde::Serialize;

use super::rows;
use super::rows::Merged;
use crate::diff::bounds::Broken;
use crate::diff::place::Place;
use crate::diff::values::shown;

/// What `diff BASE OURS THEIRS --format json` prints.
#[derive(Default, Serialize, JsonSchema)]
pub struct Merge {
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
pub struct Edit {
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

impl Edit {
    pub(super) fn of(row: &Merged<'_>, field: Option<&str>) -> Self {
        let [base, ours, theirs] = row.versions.map(|version| match field {
            // A plain number retyped under another header would change its meaning.
            Some(field) => Some(shown(rows::own(version?, field)?).to_owned()),
            None => {
                let values = rows::own_values(version?);
                Some(
                    Vec::from_iter(
                        values.map(|value| format!("{} = {}", value.field, shown(value))),
                    )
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
