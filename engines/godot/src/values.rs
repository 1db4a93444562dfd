//! Rows and fields by name, as Godot's values.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Id, Row, Table, Value, View};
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
    let value = table.find_field(&name).and_then(|field| table.value(row, field));
    variant(value.ok_or_else(|| format!("{} has no field called {name:?}", table.title()))?)
}

pub(crate) fn row(table: View, row: usize) -> Result<VarDictionary> {
    let mut fields = VarDictionary::new();
    for (at, field) in table.fields().enumerate() {
        fields.set(field.name, &variant(table.value(row, at).unwrap_or(Value::Nothing))?);
    }
    Ok(fields)
}

fn variant(value: Value) -> Result<Variant> {
    Ok(match value {
        Value::Nothing => Variant::nil(),
        Value::Number(number) => decimal(number).to_variant(),
        Value::Integer(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::Names(names) => {
            PackedStringArray::from_iter(names.into_iter().map(GString::from)).to_variant()
        }
        Value::Amounts(amounts) => dictionary(amounts.iter().map(|&(k, v)| (k, decimal(v)))),
        Value::Pairs(pairs) => dictionary(pairs.into_iter()),
        Value::Curve(points) => {
            PackedVector2Array::from_iter(points.into_iter().map(Vector2::from_tuple)).to_variant()
        }
        new => return Err(format!("{new:?} is a kind of value that the addon lacks").into()),
    })
}

fn dictionary<'a>(entries: impl Iterator<Item = (&'a str, impl ToGodot)>) -> Variant {
    let mut dictionary = VarDictionary::new();
    entries.for_each(|(name, value)| dictionary.set(name, &value.to_variant()));
    dictionary.to_variant()
}

/// GDScript's floats are doubles, in which a designer's 0.3 would be 0.30000001192.
pub(crate) fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

#[test]
fn a_number_is_the_decimal_that_was_typed() {
    assert_eq!([0.3, 0.075, 1e20].map(decimal), [0.3, 0.075, 1e20]);
}

#[test]
fn the_runtime_has_no_new_kind_of_value() {
    let kinds = enfilade_runtime::variants::values();
    assert_eq!(kinds.len(), 9, "give it an arm in `variant`, and a case in tables_test.gd");
}
