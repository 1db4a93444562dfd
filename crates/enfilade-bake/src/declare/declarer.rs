//! One row of the Fields table, while it is read.

use crate::cell::Value;
use crate::diagnostic::{Code, Report};
use crate::resolve::Rows;
use crate::schema::{BuiltInField, Table};
use crate::settings::Settings;

pub(super) struct Declarer<'a> {
    pub rows: &'a Rows<'a>,
    pub row: u32,
    /// The project's tables.
    pub all: &'a [Table],
    pub settings: &'a Settings,
    pub report: &'a mut Report,
    /// None of its cells has been refused.
    pub is_sound: bool,
}

impl Declarer<'_> {
    pub(super) fn text(&mut self, field: BuiltInField) -> String {
        match self.rows.column(field).value(self.row) {
            Value::Text(text) => text.to_string(),
            value => {
                self.is_sound &= *value != Value::Broken;
                String::new()
            }
        }
    }

    pub(super) fn address(&self, field: BuiltInField) -> Option<String> {
        let cell = self.rows.cell(self.row, field.position)?;
        Some(self.rows.home(self.row)?.0.address(cell.position))
    }

    pub(super) fn refuse(
        &mut self,
        field: BuiltInField,
        code: Code,
        complaint: String,
        help: &str,
    ) {
        self.is_sound = false;
        self.report.add(self.rows.column(field).blame(self.row, code, complaint, help));
    }
}
