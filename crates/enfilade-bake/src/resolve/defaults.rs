//! A field's declared default, as a value.

use enfilade_runtime::tables::{Field, Kind, Preset, Scalar};

use super::catalogue::Catalogue;
use crate::cell::{Directory, Entry, Value, read_date};

/// It is broken if it names a row that there is not.
pub(super) fn default_of(field: &Field<'_>, catalogue: &Catalogue<'_>) -> Value {
    let plain = match field.default {
        None => return Value::Blank,
        Some(Preset::Number(number)) => return Value::Number(number),
        Some(Preset::Flag(flag)) => return Value::Flag(flag),
        Some(Preset::Nothing) if field.custom || field.kind.is_scalar() => return Value::Nothing,
        Some(Preset::Nothing) => "",
        Some(Preset::Name(plain)) => plain,
    };
    let read = |scalar, text| scalar_of(scalar, text, catalogue).unwrap_or(Value::Broken);
    let mut lines = plain.split_terminator('\n');
    let value = match field.kind {
        Kind::Scalar(scalar) => read(scalar, plain),
        Kind::List(item) => Value::List(Vec::from_iter(lines.map(|line| read(item, line))).into()),
        Kind::Map(key, value) => {
            let mut entries = Vec::new();
            while let Some(line) = lines.next() {
                // A built-in default names one task, with no weight.
                entries.push(Entry::new(read(key, line), read(value, lines.next().unwrap_or("1"))));
            }
            Value::Map(entries.into())
        }
    };
    let is_broken = value.scalars().any(|scalar| *scalar == Value::Broken);
    if is_broken { Value::Broken } else { value }
}

/// The inverse of [`Value::plain`].
fn scalar_of(scalar: Scalar, text: &str, catalogue: &Catalogue<'_>) -> Option<Value> {
    match scalar {
        Scalar::Number => text.parse().ok().map(Value::Number),
        Scalar::Integer => text.parse().ok().map(Value::integer),
        Scalar::Flag => text.parse().ok().map(Value::Flag),
        Scalar::Text => Some(Value::Text(text.to_owned().into())),
        Scalar::Date => read_date(text).ok().map(Value::Date),
        Scalar::Reference(table) => catalogue.refer(table, text).ok(),
    }
}
