//! Where a value is typed.

use enfilade_bake::sources::Row;
use schemars::JsonSchema;
use serde::Serialize;

/// With the keys that a diagnostic has. A baked file knows none of them.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Place {
    pub file: Option<String>,
    pub sheet: Option<String>,
    /// Null too if the sheet has no such column.
    pub cell: Option<String>,
}

impl Place {
    pub(super) fn of(row: &Row, field: &str) -> Self {
        let Some((file, sheet, _)) = &row.place else { return Self::default() };
        let cell = row.value(field).and_then(|value| value.cell.as_deref());
        Self {
            file: Some(file.to_string()),
            sheet: Some(sheet.to_string()),
            cell: cell.map(String::from),
        }
    }

    /// `Archetypes!C4`, or only the sheet.
    pub fn address(&self) -> Option<String> {
        let sheet = self.sheet.as_ref()?;
        Some(self.cell.as_ref().map_or_else(|| sheet.clone(), |cell| format!("{sheet}!{cell}")))
    }
}
