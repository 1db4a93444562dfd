//! All the tables of a project, resolved.

use enfilade_runtime::tables::{self, Field, Kind};

use super::{Column, Rows};
use crate::cell::{Entry, Value};
use crate::diagnostic::Report;
use crate::schema::{BuiltIn, BuiltInField, DEFAULT_POOL, DEFAULT_POOL_TICKETS};

/// All the tables, in the order of their schema.
pub struct Resolved<'a>(pub Vec<Rows<'a>>);

impl<'a> std::ops::Index<BuiltIn> for Resolved<'a> {
    type Output = Rows<'a>;

    fn index(&self, table: BuiltIn) -> &Rows<'a> {
        &self.0[self.0[0].schema.built_in_table(table).index()]
    }
}

impl Resolved<'_> {
    pub fn note_default_pool(&self, report: &mut Report) {
        let has_enemies = !self[BuiltIn::Archetypes].rows.is_empty();
        if has_enemies && self[BuiltIn::Tickets].rows.iter().any(|row| row.home.is_none()) {
            let (pool, tickets) = (DEFAULT_POOL, DEFAULT_POOL_TICKETS);
            report
                .summary
                .assume(format!("a pool {pool} of {tickets} tickets, as Tickets has no such row"));
        }
    }

    /// One built-in field of its table.
    pub fn column(&self, field: BuiltInField) -> Column<'_> {
        self[field.table].column(field)
    }

    /// A value as the game would get it, if it is sound.
    pub fn baked<'s>(&'s self, value: &'s Value, field: &Field<'_>) -> tables::Value<'s> {
        match *value {
            Value::Blank | Value::Dash | Value::Broken | Value::Nothing => tables::Value::Nothing,
            Value::Number(number) => baked_number(number, field),
            Value::Long(number) => tables::Value::Integer(number),
            Value::Flag(flag) => tables::Value::Flag(flag),
            Value::Date(date) => tables::Value::Date(date),
            Value::Text(_) | Value::Row(_) => tables::Value::Text(self.name_of(value, field)),
            Value::List(ref items) => tables::Value::List(
                items.iter().map(|item| self.baked(item, &field.item())).collect(),
            ),
            Value::Map(ref entries) => {
                let (key, item) = (field.key().unwrap_or(*field), field.item());
                let entry = |entry: &'s Entry| {
                    (self.baked(&entry.key, &key), self.baked(&entry.value, &item))
                };
                tables::Value::Map(entries.iter().map(entry).collect())
            }
        }
    }

    /// The name that a text, a reference or an item of a list stands for.
    pub fn name_of<'s>(&'s self, value: &'s Value, field: &Field<'_>) -> &'s str {
        match (value, field.kind.refers_to()) {
            (Value::Text(text), _) => text,
            (Value::Row(row), Some(table)) => self.0[table.index()].name(*row),
            _ => "",
        }
    }
}

/// A number as the game would get it.
pub(crate) fn baked_number(number: f64, field: &Field<'_>) -> tables::Value<'static> {
    match field.kind {
        Kind::INTEGER => tables::Value::Integer(number as i64),
        _ if field.custom => tables::Value::Number(number),
        _ => tables::Value::Number(tables::decimal(number as f32)),
    }
}
