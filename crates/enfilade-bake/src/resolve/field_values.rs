//! One field's values in all the rows of a table, each with where it came from.

use crate::cell::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Default,
    /// This row's cell under the field.
    Cell(u32),
    /// The `defaults` in the settings of this row's sheet.
    Setting(u32),
}

/// Large tables are mostly fields that no sheet has, and columns that every row fills in itself.
/// Neither kind stores what it need not.
pub(super) struct FieldValues {
    /// Blank if the field is required.
    pub default: Value,
    rows: usize,
    /// Empty while every row has the default.
    values: Vec<Value>,
    /// Empty while every value is from its row's own cell.
    origins: Vec<Origin>,
}

impl FieldValues {
    pub(super) fn new(default: Value, rows: usize) -> Self {
        Self { default, rows, values: Vec::new(), origins: Vec::new() }
    }

    pub(super) fn is_open(&self) -> bool {
        !self.values.is_empty()
    }

    /// Gives every row a blank of its own, for a cell or for inheritance to fill.
    pub(super) fn open(&mut self) {
        self.values.resize(self.rows, Value::Blank);
    }

    pub(super) fn value(&self, row: u32) -> &Value {
        self.values.get(row as usize).unwrap_or(&self.default)
    }

    pub(super) fn origin(&self, row: u32) -> Origin {
        let usual = if self.is_open() { Origin::Cell(row) } else { Origin::Default };
        self.origins.get(row as usize).copied().unwrap_or(usual)
    }

    pub(super) fn set(&mut self, row: u32, value: Value, origin: Origin) {
        if !self.is_open() {
            self.open();
        }
        self.values[row as usize] = value;
        if origin != self.origin(row) {
            self.origins
                .extend((self.origins.len()..self.rows).map(|row| Origin::Cell(row as u32)));
            self.origins[row as usize] = origin;
        }
    }
}
