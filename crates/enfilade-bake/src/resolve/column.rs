//! Typed access to one built-in field. A value that is already wrong reads as `None`.

use enfilade_runtime::tables::Field;

use super::Rows;
use crate::cell::{Entry, Value};
use crate::diagnostic::{Code, Diagnostic, Fault, words};
use crate::schema::BuiltInField;

/// One built-in field of one table.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub rows: &'a Rows<'a>,
    pub field: usize,
}

impl Rows<'_> {
    pub fn column(&self, field: BuiltInField) -> Column<'_> {
        Column { rows: self, field: field.position }
    }
}

impl<'a> Column<'a> {
    /// The baked rows, in reading order.
    pub fn rows(self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.rows.rows).filter(|(_, row)| row.baked).map(|(row, _)| row)
    }

    pub fn value(self, row: u32) -> &'a Value {
        self.rows.value(row, self.field)
    }

    pub fn number(self, row: u32) -> Option<f64> {
        self.value(row).number()
    }

    pub fn is_zero(self, row: u32) -> bool {
        self.number(row) == Some(0.0)
    }

    /// Whether a row has a sound value that is not the default.
    pub fn is_changed(self, row: u32) -> bool {
        ![&Value::Broken, self.rows.default(self.field)].contains(&self.value(row))
    }

    pub fn reference(self, row: u32) -> Option<u32> {
        self.value(row).row()
    }

    pub fn entries(self, row: u32) -> Option<&'a [Entry]> {
        match self.value(row) {
            Value::Map(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn declared(self) -> &'a Field<'a> {
        &self.rows.fields[self.field]
    }

    pub fn amount(self, number: f64) -> String {
        words::amount(number, self.declared())
    }

    /// A problem of a row's value, on the cell where that was typed.
    pub fn blame(self, row: u32, code: Code, complaint: String, help: &str) -> Diagnostic {
        let fault = Fault::new(code, complaint, help);
        self.rows.locate(row, self.field, self.rows.blame(row, self.declared().name, fault))
    }
}
