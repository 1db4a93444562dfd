//! Rows and fields by name, as Godot's values.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Id, Kind, Row, Table, Value, View, decimal};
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
    Ok(cell.map_or_else(Variant::nil, |(value, field)| variant(value, field.kind)))
}

pub(crate) fn row(table: View, row: usize) -> Result<VarDictionary> {
    let mut fields = VarDictionary::new();
    for (at, field) in table.fields().enumerate() {
        fields
            .set(field.name, &variant(table.value(row, at).unwrap_or(Value::Nothing), field.kind));
    }
    Ok(fields)
}

fn variant(value: Value, kind: Kind) -> Variant {
    let part = |value| variant(value, kind);
    match value {
        Value::Nothing => Variant::nil(),
        // GDScript's floats are doubles, in which a designer's 0.3 would be 0.30000001192.
        Value::Number(number) => decimal(number).to_variant(),
        Value::Integer(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::List(names) => {
            PackedStringArray::from_iter(names.into_iter().map(|name| part(name).to())).to_variant()
        }
        Value::Map(points) if kind == Kind::CURVE => {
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
