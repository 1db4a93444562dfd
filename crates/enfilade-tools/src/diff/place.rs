//! Where a value is typed.

use enfilade_bake::sources::Row;
use enfilade_sheet::{Position, Spot};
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
        let Some((file, sheet, _)) = row.place() else { return Self::default() };
        let cell = row.value(field).and_then(|value| value.cell.as_deref());
        Self {
            file: Some(file.to_string()),
            sheet: Some(sheet.to_string()),
            cell: cell.map(String::from),
        }
    }

    /// A defined name that is a bare number has only its file.
    pub(super) fn at(Spot { file, sheet, position }: &Spot) -> Self {
        let sheet = (!sheet.is_empty()).then(|| sheet.clone());
        Self { file: Some(file.clone()), cell: sheet.as_ref().map(|_| position.to_string()), sheet }
    }

    pub(super) fn spot(&self) -> Option<Spot> {
        Some(Spot::new(
            self.file.as_ref()?,
            self.sheet.as_ref()?,
            Position::parse(self.cell.as_ref()?)?,
        ))
    }

    /// `Archetypes!C4`, or only the sheet.
    pub fn address(&self) -> Option<String> {
        let sheet = self.sheet.as_ref()?;
        Some(self.cell.as_ref().map_or_else(|| sheet.clone(), |cell| format!("{sheet}!{cell}")))
    }
}
