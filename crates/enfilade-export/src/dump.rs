//! Baked tables as JSON. It reads the loaded tables, so it shows what the game gets.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use enfilade_bake::schema::{CUSTOM, snake_case};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{TableKind, Value, View};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// Writes every field of every row as indented JSON, in canonical units.
///
/// It is not generic, so that it is compiled here, fully optimised, and not in its caller's crate.
pub fn dump(tables: &Tables, to: &mut dyn io::Write) -> io::Result<()> {
    let mut to = io::BufWriter::new(to);
    let (own, built_in): (Vec<_>, Vec<_>) =
        tables.views().partition(|it| it.id().kind() == TableKind::Own);
    let mut serializer = serde_json::Serializer::pretty(&mut to);
    let mut all = serializer.serialize_map(None)?;
    built_in.iter().try_for_each(|&view| all.serialize_entry(view.title(), &TableJson(view)))?;
    if !own.is_empty() {
        let own = own.iter().map(|&view| (snake_case(view.title()), TableJson(view)));
        all.serialize_entry(CUSTOM, &BTreeMap::from_iter(own))?;
    }
    all.end()?;
    to.write_all(b"\n")?;
    to.flush()
}

struct TableJson<'a>(View<'a>);

impl Serialize for TableJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.names().enumerate().map(|(row, name)| (name, RowJson(self.0, row))))
    }
}

struct RowJson<'a>(View<'a>, usize);

impl RowJson<'_> {
    fn values(&self, custom: bool) -> impl Iterator<Item = (&str, Option<ValueJson<'_>>)> {
        let fields = self.0.fields().enumerate().filter(move |(_, field)| field.custom == custom);
        fields.map(|(at, field)| {
            (
                field.name,
                self.0
                    .value(self.1, at)
                    .map(|it| ValueJson { value: Cow::Owned(it), is_curve: field.is_curve() }),
            )
        })
    }
}

impl Serialize for RowJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.id().kind() == TableKind::Own {
            return to.collect_map(self.values(true));
        }
        let mut row = to.serialize_map(None)?;
        self.values(false).try_for_each(|(name, value)| row.serialize_entry(name, &value))?;
        let custom = BTreeMap::from_iter(self.values(true));
        if !custom.is_empty() {
            row.serialize_entry(CUSTOM, &custom)?;
        }
        row.end()
    }
}

/// A value that serialises as `dump` prints it.
struct ValueJson<'a> {
    value: Cow<'a, Value<'a>>,
    is_curve: bool,
}

impl Serialize for ValueJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let json = |part| ValueJson { value: Cow::Borrowed(part), is_curve: false };
        match &*self.value {
            // Past 2^53 the shortest form is no longer the whole number's digits.
            Value::Number(number)
                if number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64 =>
            {
                to.serialize_i64(*number as i64)
            }
            Value::Number(number) => to.serialize_f64(*number),
            Value::Integer(number) => to.serialize_i64(*number),
            Value::Date(date) => to.collect_str(date),
            Value::Flag(flag) => to.serialize_bool(*flag),
            Value::Text(text) => to.serialize_str(text),
            Value::Nothing => to.serialize_none(),
            Value::List(items) => to.collect_seq(items.iter().map(json)),
            // JSON's keys are texts, and a curve's are numbers.
            Value::Map(points) if self.is_curve => {
                to.collect_seq(points.iter().map(|(at, factor)| [json(at), json(factor)]))
            }
            Value::Map(entries) => {
                to.collect_map(entries.iter().map(|(key, value)| (json(key), json(value))))
            }
        }
    }
}
