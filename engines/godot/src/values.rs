//! Rows and fields by name, as Godot's values.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Field, Id, Row, Scalar, Table, Value, View};
use godot::prelude::*;

use crate::problem::Result;

pub(crate) fn find<R: Row>(table: &Table<R>, what: &str, name: &GString) -> Result<Id<R>> {
    let name = name.to_string();
    Ok(table.find(&name).ok_or_else(|| format!("the tables have no {what} called {name:?}"))?)
}

pub(crate) fn find_table<'a>(tables: &'a Tables, name: &GString) -> Result<View<'a>> {
    let name = name.to_string();
    Ok(tables.find_view(&name).ok_or_else(|| format!("there is no table called {name:?}"))?)
}

pub(crate) fn find_row(table: View, name: &GString) -> Result<usize> {
    let name = name.to_string();
    Ok(table.find(&name).ok_or_else(|| format!("{} has no row called {name:?}", table.title()))?)
}

pub(crate) fn field(table: View, row: usize, name: &GString) -> Result<Variant> {
    let name = name.to_string();
    let at = table.find_field(&name);
    let at = at.ok_or_else(|| format!("{} has no field called {name:?}", table.title()))?;
    let cell = table.value(row, at).zip(table.fields().nth(at));
    Ok(cell.map_or_else(Variant::nil, |(value, field)| variant(value, &field)))
}

pub(crate) fn row(table: View, row: usize) -> Result<VarDictionary> {
    let mut fields = VarDictionary::new();
    for (at, field) in table.fields().enumerate() {
        fields.set(field.name, &variant(table.value(row, at).unwrap_or(Value::Nothing), &field));
    }
    Ok(fields)
}

pub(crate) fn variant(value: Value, field: &Field) -> Variant {
    let part = |value| variant(value, field);
    match value {
        Value::Nothing => Variant::nil(),
        Value::Number(number) => number.to_variant(),
        Value::Integer(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Text(text) => text.to_variant(),
        // Godot has no type for a date, and its `Time` reads this form.
        Value::Date(date) => date.to_string().to_variant(),
        Value::List(items) => {
            let items = items.into_iter().map(part);
            match field.kind.item() {
                Scalar::Number => {
                    PackedFloat64Array::from_iter(items.map(|it| it.to::<f64>())).to_variant()
                }
                Scalar::Integer => {
                    PackedInt64Array::from_iter(items.map(|it| it.to::<i64>())).to_variant()
                }
                Scalar::Flag => {
                    Array::<bool>::from_iter(items.map(|it| it.to::<bool>())).to_variant()
                }
                Scalar::Text | Scalar::Date | Scalar::Reference(_) => {
                    PackedStringArray::from_iter(items.map(|it| it.to::<GString>())).to_variant()
                }
            }
        }
        Value::Map(points) if field.is_curve() => {
            let point = |(at, factor)| Vector2::new(part(at).to(), part(factor).to());
            PackedVector2Array::from_iter(points.into_iter().map(point)).to_variant()
        }
        Value::Map(entries) => {
            let mut dictionary = VarDictionary::new();
            for (key, value) in entries {
                dictionary.set(&part(key), &part(value));
            }
            dictionary.to_variant()
        }
    }
}
