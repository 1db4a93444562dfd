//! Which fields an export has.
//!
//! A change of a row struct costs a team a compile and a new import. So the fields that the first
//! release did not have come all together, and only once the workbook uses one.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Field, Preset, TableKind, Value};

use crate::schema::in_force;

pub(super) struct Columns {
    has_added: bool,
}

impl Columns {
    pub(super) fn of(tables: &Tables) -> Self {
        let has_added = TableKind::ALL.iter().any(|&kind| {
            let view = tables.view(kind);
            let mut added = kind.fields().iter().enumerate().filter(|(_, field)| field.is_added);
            added.any(|(at, field)| {
                (0..view.names().len())
                    .filter_map(|row| view.value(row, at))
                    .any(|it| !is_default(&it, field))
            })
        });
        Self { has_added }
    }

    /// Those of a table's fields that are exported, with their positions.
    pub(super) fn among<'a>(&self, fields: &[Field<'a>]) -> Vec<(usize, Field<'a>)> {
        let exported = in_force(fields).filter(|(_, field)| self.has_added || !field.is_added);
        exported.map(|(at, &field)| (at, field)).collect()
    }
}

fn is_default(value: &Value<'_>, field: &Field<'_>) -> bool {
    match (value, field.default) {
        (Value::Number(number), Some(Preset::Number(default))) => *number == default as f32,
        (Value::Integer(number), Some(Preset::Number(default))) => f64::from(*number) == default,
        (Value::Flag(flag), Some(Preset::Flag(default))) => *flag == default,
        (Value::Curve(points), _) => points.is_empty(),
        (Value::Pairs(pairs), _) => pairs.is_empty(),
        (value, _) => *value == Value::Nothing,
    }
}
