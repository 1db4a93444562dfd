//! Runs jsonschema over every row, and turns what it finds into cells.

use std::ops::Range;

use enfilade_runtime::tables::Field;
use jsonschema::error::ValidationErrorKind;
use jsonschema::{ValidationError, Validator};
use rayon::prelude::*;
use serde_json::{Map, Value as Json};

use super::missing::MissingColumns;
use super::range::out_of_range;
use crate::cell::Value;
use crate::diagnostic::Report;
use crate::resolve::{Resolved, Rows};
use crate::schema::{CUSTOM, schema_value};

/// The rows that one core checks at a time.
const BATCH: u32 = 2048;

/// A value that the schema refuses.
struct Refused {
    row: u32,
    field: usize,
    /// What is out of range; `None` if a required value is missing.
    number: Option<f64>,
}

/// Reports what the schemas refuse, and marks it as broken.
pub(super) fn check(tables: &mut Resolved<'_>, report: &mut Report) {
    let of_each_table: Vec<_> = tables.0.par_iter().map(|rows| refused_in(tables, rows)).collect();
    for (rows, refused) in tables.0.iter_mut().zip(of_each_table) {
        let mut missing = MissingColumns::default();
        for &Refused { row, field, number } in &refused {
            match number {
                Some(number) => report.add(out_of_range(rows, row, field, number)),
                None => missing.report(rows, row, field, report),
            }
        }
        for wrong in refused.iter().filter(|it| it.number.is_some()) {
            rows.mark_broken(wrong.row, wrong.field);
        }
    }
}

fn refused_in(tables: &Resolved<'_>, rows: &Rows<'_>) -> Vec<Refused> {
    if rows.rows.iter().all(|row| row.home.is_none()) {
        return Vec::new();
    }
    let validator = Validator::new(&schema_value(rows.table, rows.fields)).expect("our own schema");
    let count = rows.rows.len() as u32;
    let firsts = (0..count).into_par_iter().step_by(BATCH as usize);
    let batches = firsts.map(|first| first..count.min(first + BATCH));
    batches.flat_map_iter(|batch| refused_among(batch, rows, &validator, tables)).collect()
}

fn refused_among(
    batch: Range<u32>,
    rows: &Rows<'_>,
    validator: &Validator,
    tables: &Resolved<'_>,
) -> Vec<Refused> {
    let mut refused = Vec::new();
    // One object serves all rows: building one for each costs more than validating it.
    let mut object = Json::Object(Map::new());
    let mut fields = Vec::from_iter(0..rows.fields.len());

    for row in batch.clone() {
        for &field in &fields {
            let (value, declared) = (rows.value(row, field), &rows.fields[field]);
            if row == batch.start || *value != *rows.value(row - 1, field) {
                let json = to_json(value, declared, tables);
                put(&mut object, declared.name, rows.table.nests(declared), json);
            }
            // The baked file keeps an f32, in which a tiny number is 0.
            let is_tiny = matches!(*value, Value::Number(it) if it > 0.0 && it as f32 == 0.0);
            if is_tiny && declared.above_min {
                refused.push(Refused { row, field, number: Some(0.0) });
            }
        }
        let errors = (!validator.is_valid(&object)).then(|| validator.iter_errors(&object));
        for error in errors.into_iter().flatten() {
            let Some(field) = field_of(&error, rows) else { continue };
            let number = match error.kind() {
                ValidationErrorKind::Required { .. } => None,
                _ => Some(error.instance().as_f64().unwrap_or(f64::NAN)),
            };
            refused.push(Refused { row, field, number });
        }
        // A field that no sheet has is the same in every row, so once is enough.
        for field in fields.extract_if(.., |field| !rows.has_column(*field)) {
            let declared = &rows.fields[field];
            put(&mut object, declared.name, rows.table.nests(declared), None);
        }
    }
    refused
}

fn put(object: &mut Json, name: &str, is_nested: bool, value: Option<Json>) {
    let Json::Object(members) = object else { return };
    if is_nested {
        return put(members.entry(CUSTOM).or_insert_with(|| Map::new().into()), name, false, value);
    }
    match (members.get_mut(name), value) {
        (Some(member), Some(value)) => *member = value,
        (None, Some(value)) => drop(members.insert(name.into(), value)),
        (_, None) => drop(members.remove(name)),
    }
}

/// A value as `dump` would print it, but not yet narrowed; `None` if there is none.
fn to_json(value: &Value, field: &Field<'_>, tables: &Resolved<'_>) -> Option<Json> {
    let name = |value: &Value| value.plain().unwrap_or_else(|| tables.name_of(value, field).into());
    let json = |part: &Value| to_json(part, field, tables).unwrap_or_default();
    Some(match value {
        Value::Blank | Value::Dash | Value::Broken => return None,
        Value::Nothing => Json::Null,
        Value::Number(number) => (*number).into(),
        Value::Long(number) => (*number).into(),
        Value::Date(date) => date.to_string().into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Text(_) | Value::Row(_) => name(value).into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Map(points) if field.is_curve() => {
            points.iter().map(|point| Json::from([json(&point.key), json(&point.value)])).collect()
        }
        Value::Map(entries) => {
            // A JSON object keeps only the last count of an enemy that is listed twice, so the
            // wrong counts go last.
            let is_wrong = |count: f64| !(field.min..=field.max).contains(&count);
            let mut entries = Vec::from_iter(entries.iter());
            entries.sort_by_key(|entry| entry.value.number().is_some_and(is_wrong));
            entries.iter().map(|entry| (name(&entry.key), json(&entry.value))).collect()
        }
    })
}

fn field_of(error: &ValidationError<'_>, rows: &Rows<'_>) -> Option<usize> {
    let mut path = Vec::from_iter(error.instance_path().into_iter().map(|part| part.to_string()));
    if let ValidationErrorKind::Required { property } = error.kind() {
        path.extend(property.as_str().map(String::from));
    }
    let is_nested = path.first()? == CUSTOM && !rows.table.is_own();
    let name = path.get(usize::from(is_nested))?;
    rows.fields.iter().position(|field| rows.table.nests(field) == is_nested && field.name == name)
}
