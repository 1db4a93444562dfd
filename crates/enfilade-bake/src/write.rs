//! Valid tables become the bytes of a baked file. `docs/format.md` specifies them.
//!
//! The bytes depend on the resolved values alone, so everything that has no order of its own is
//! sorted, and everything that can be left out is.

use std::collections::HashMap;
use std::hash::Hash;

use enfilade_runtime::tables::format::{self, Notation, Packed};
use enfilade_runtime::tables::{Field, Kind, Scalar};
use rayon::prelude::*;

use crate::cell::Value;
use crate::resolve::{Resolved, Rows};
use crate::schema::is_optional;

pub(crate) fn write(tables: &Resolved<'_>) -> Vec<u8> {
    let baked = tables.0.iter().filter(|rows| rows.table.id().is_some());
    // A game finds an own table by its name, so even an empty one is written.
    let filled =
        Vec::from_iter(baked.clone().filter(|rows| !rows.sorted.is_empty() || rows.table.is_own()));
    let writer = Writer { places: baked.map(places).collect() };

    let mut body = Vec::new();
    put_count(&mut body, filled.len());
    for rows in &filled {
        let names = || rows.sorted.iter().map(|&row| rows.name(row));
        let own_name = || format::OWN_PREFIX.to_owned() + rows.table.title();
        put_text(&mut body, &rows.table.baked_name().map_or_else(own_name, String::from));
        put_count(&mut body, rows.sorted.len());
        body.extend(names().map(|name| name.len() as u8));
        names().for_each(|name| body.extend_from_slice(name.as_bytes()));
    }
    for rows in &filled {
        writer.put_fields(&mut body, rows);
    }
    format::seal(&body)
}

/// Each row's position in the baked table.
fn places(rows: &Rows<'_>) -> Vec<u32> {
    let mut places = vec![0; rows.rows.len()];
    for (place, &row) in (0..).zip(&rows.sorted) {
        places[row as usize] = place;
    }
    places
}

struct Writer {
    places: Vec<Vec<u32>>,
}

/// A scalar as the game will have it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BakedScalar<'a> {
    /// A number is the bits of its `f64`, until its column has a notation.
    Word(i64),
    Text(&'a str),
}

impl Writer {
    /// The built-in fields, and then the team's own.
    fn put_fields(&self, body: &mut Vec<u8>, rows: &Rows<'_>) {
        for custom in [false, true] {
            let fields = rows.fields.par_iter().enumerate().filter(|(_, it)| it.custom == custom);
            let written = fields.filter(|&(field, _)| self.must_write(rows, field));
            let columns = written.map(|(field, declared)| {
                let mut column = Vec::new();
                put_text(&mut column, declared.name);
                if custom {
                    put_text(&mut column, declared.unit);
                }
                self.put_column(&mut column, rows, field);
                column
            });
            let columns: Vec<Vec<u8>> = columns.collect();
            put_count(body, columns.len());
            columns.iter().for_each(|column| body.extend_from_slice(column));
        }
    }

    /// A runtime knows the defaults of the built-in fields, and that a scale which nobody declared is 1.
    fn must_write(&self, rows: &Rows<'_>, field: usize) -> bool {
        let is_known = !rows.fields[field].custom || rows.schema.is_implied(rows.table, field);
        !is_known || self.differs_from_default(rows, field)
    }

    fn differs_from_default(&self, rows: &Rows<'_>, field: usize) -> bool {
        let (declared, default) = (&rows.fields[field], rows.default(field));
        let differs = |&row: &u32| {
            let value = rows.value(row, field);
            is_null(value, declared) != is_null(default, declared)
                || self.scalars(value, declared).ne(self.scalars(default, declared))
        };
        declared.default.is_none() || rows.has_column(field) && rows.sorted.iter().any(differs)
    }

    fn put_column(&self, body: &mut Vec<u8>, rows: &Rows<'_>, field: usize) {
        let declared = &rows.fields[field];
        let values = Vec::from_iter(rows.sorted.iter().map(|&row| rows.value(row, field)));
        let has_value =
            Vec::from_iter(values.iter().map(|value| i64::from(!is_null(value, declared))));
        let shape = match declared.kind {
            Kind::Scalar(_) => format::ONE,
            Kind::List(_) => format::LIST,
            Kind::Map(..) => format::MAP,
        };
        if is_optional(declared) || has_value.contains(&0) {
            body.push(shape | format::OPTIONAL);
            Packed::of_rows(&has_value).put(body);
        } else {
            body.push(shape);
        }

        // A null is stored as the column's first value, so that the column needs no more bits for
        // it.
        let first = values.iter().copied().find(|value| !is_null(value, declared));
        let values =
            values.iter().map(|&value| first.filter(|_| is_null(value, declared)).unwrap_or(value));
        if let Kind::Scalar(scalar) = declared.kind {
            let scalars = Vec::from_iter(values.map(|value| self.store(value, scalar, declared)));
            put_scalars(body, &scalars, scalar, declared, Packed::of_rows);
        } else {
            let lists = values.map(|value| Vec::from_iter(self.scalars(value, declared)));
            put_lists(body, lists, declared);
        }
    }

    /// A scalar, the items of a list, or the keys and values of a map by turns.
    fn scalars<'a>(
        &self,
        value: &'a Value,
        field: &Field<'_>,
    ) -> impl Iterator<Item = BakedScalar<'a>> {
        let is_missing =
            !field.kind.is_scalar() && !matches!(value, Value::List(_) | Value::Map(_));
        let scalars = value.scalars().skip(is_missing.into()).zip(parts(field.kind).cycle());
        scalars.map(move |(value, scalar)| self.store(value, scalar, field))
    }

    fn store<'a>(&self, value: &'a Value, scalar: Scalar, field: &Field<'_>) -> BakedScalar<'a> {
        BakedScalar::Word(match (scalar, value) {
            (Scalar::Number, _) => {
                // Adding 0 turns the -0 that a tiny negative number narrows to into 0.
                Notation::Double.word(narrowed(value.number().unwrap_or(0.0), field) + 0.0)
            }
            (Scalar::Integer, Value::Long(number)) => *number,
            (Scalar::Integer, _) => value.number().unwrap_or(0.0) as i64,
            (Scalar::Flag, _) => (*value == Value::Flag(true)).into(),
            (Scalar::Date, Value::Date(date)) => date.seconds(),
            (Scalar::Date, _) => 0,
            (Scalar::Text, Value::Text(text)) => return BakedScalar::Text(text),
            (Scalar::Text, _) => return BakedScalar::Text(""),
            (Scalar::Reference(table), _) => {
                let place = |row| i64::from(self.places[table.index()][row as usize]);
                value.row().map_or(0, |row| place(row) + 1)
            }
        })
    }
}

/// A reference has a word of its own for `none`.
fn is_null(value: &Value, field: &Field<'_>) -> bool {
    match field.kind {
        Kind::Scalar(Scalar::Reference(_)) => false,
        kind if kind.is_numeric() => value.number().is_none(),
        _ => is_optional(field) && *value == Value::Nothing,
    }
}

/// The types in one entry: a map's key, if it is a map, and then the item.
fn parts(kind: Kind) -> impl Iterator<Item = Scalar> + Clone {
    let key = if let Kind::Map(key, _) = kind { Some(key) } else { None };
    key.into_iter().chain([kind.item()])
}

/// A built-in field holds an `f32`.
fn narrowed(number: f64, field: &Field<'_>) -> f64 {
    if field.custom { number } else { (number as f32).into() }
}

fn put_lists<'a>(
    body: &mut Vec<u8>,
    rows: impl Iterator<Item = Vec<BakedScalar<'a>>>,
    field: &Field<'_>,
) {
    let (lists, of_row) = distinct(rows);
    let width = parts(field.kind).count();
    Packed::of_rows(&of_row).put(body);
    put_lengths(body, lists.iter().map(|list| list.len() / width));
    for (at, scalar) in parts(field.kind).enumerate() {
        let scalars = Vec::from_iter(lists.iter().flatten().copied().skip(at).step_by(width));
        put_scalars(body, &scalars, scalar, field, Packed::of_items);
    }
}

fn put_scalars(
    body: &mut Vec<u8>,
    scalars: &[BakedScalar<'_>],
    scalar: Scalar,
    field: &Field<'_>,
    pack: fn(&[i64]) -> Packed,
) {
    let (mut words, mut texts) = (Vec::new(), Vec::new());
    for stored in scalars {
        match *stored {
            BakedScalar::Word(word) => words.push(word),
            BakedScalar::Text(text) => texts.push(text),
        }
    }
    body.push(format::code(scalar));
    let packed = match scalar {
        Scalar::Number => {
            let numbers =
                Vec::from_iter(words.into_iter().map(|bits| Notation::Double.number(bits)));
            let (notation, packed) = narrowest(&numbers, field, pack);
            body.push(notation.code());
            packed
        }
        Scalar::Text => {
            let (texts, indices) = distinct(texts.into_iter());
            put_lengths(body, texts.iter().map(|text| text.len()));
            body.extend(texts.iter().flat_map(|text| text.bytes()));
            pack(&indices)
        }
        Scalar::Reference(table) => {
            body.extend(format::table_code(table).to_le_bytes());
            pack(&words)
        }
        Scalar::Integer | Scalar::Flag | Scalar::Date => pack(&words),
    };
    packed.put(body);
}

/// The numbers with the fewest decimals that give them all back, unless their own bits are fewer.
fn narrowest(numbers: &[f64], field: &Field<'_>, pack: fn(&[i64]) -> Packed) -> (Notation, Packed) {
    let written = |notation: Notation| {
        (notation, pack(&Vec::from_iter(numbers.iter().map(|&number| notation.word(number)))))
    };
    let is_exact = |notation: &Notation| {
        numbers
            .iter()
            .all(|&number| narrowed(notation.number(notation.word(number)), field) == number)
    };
    let binary = written(if field.custom { Notation::Double } else { Notation::Single });
    let decimal = Notation::decimals().find(is_exact).map(written);
    decimal.filter(|decimal| decimal.1.bits() <= binary.1.bits()).unwrap_or(binary)
}

/// The distinct values in order of first use, and the index among them of each value.
fn distinct<T: Clone + Eq + Hash>(values: impl Iterator<Item = T>) -> (Vec<T>, Vec<i64>) {
    let (mut found, mut index_of, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
    for value in values {
        indices.push(*index_of.entry(value).or_insert_with_key(|value: &T| {
            found.push(value.clone());
            found.len() as i64 - 1
        }));
    }
    (found, indices)
}

fn put_lengths(body: &mut Vec<u8>, lengths: impl ExactSizeIterator<Item = usize>) {
    put_count(body, lengths.len());
    Packed::of_items(&Vec::from_iter(lengths.map(|length| length as i64))).put(body);
}

fn put_count(body: &mut Vec<u8>, count: usize) {
    body.extend((count as u32).to_le_bytes());
}

fn put_text(body: &mut Vec<u8>, text: &str) {
    put_count(body, text.len());
    body.extend_from_slice(text.as_bytes());
}
