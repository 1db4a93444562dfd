//! Stage 7: valid tables become the bytes of a baked file. `docs/format.md` specifies them.
//!
//! The bytes depend on the resolved values alone, so everything that has no order of its own is
//! sorted, and everything that can be left out is.

use std::collections::HashMap;
use std::rc::Rc;

use enfilade_runtime::tables::{Field, Kind, Scalar, format};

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
        let own_name =
            rows.table.is_own().then(|| format::OWN_PREFIX.to_owned() + rows.table.title());
        put_text(&mut body, &own_name.unwrap_or_else(|| rows.table.json_name()));
        put_count(&mut body, rows.sorted.len());
        body.extend(names().map(|name| name.len() as u8));
        names().for_each(|name| body.extend_from_slice(name.as_bytes()));
    }
    for rows in &filled {
        let (custom, mut built_in): (Vec<_>, Vec<_>) =
            (0..rows.fields.len()).partition(|&field| rows.fields[field].custom);
        built_in.retain(|&field| writer.differs_from_default(rows, field));
        put_count(&mut body, built_in.len());
        for field in built_in {
            put_text(&mut body, rows.fields[field].name);
            writer.put_column(&mut body, rows, field);
        }
        // A runtime does not know their defaults, so these are always written.
        put_count(&mut body, custom.len());
        for field in custom {
            put_text(&mut body, rows.fields[field].name);
            put_text(&mut body, rows.fields[field].unit);
            writer.put_column(&mut body, rows, field);
        }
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

/// A value as it is stored.
#[derive(PartialEq)]
enum Stored {
    Word(u32),
    /// A text or list, which the rows that have it share.
    Shared(Vec<u8>),
}

impl Writer {
    fn differs_from_default(&self, rows: &Rows<'_>, field: usize) -> bool {
        let declared = &rows.fields[field];
        let default = self.store(rows.default(field), declared);
        let differs = |&row: &u32| self.store(rows.value(row, field), declared) != default;
        declared.default.is_none() || rows.has_column(field) && rows.sorted.iter().any(differs)
    }

    fn put_column(&self, body: &mut Vec<u8>, rows: &Rows<'_>, field: usize) {
        let declared = &rows.fields[field];
        let (mut indices, mut shared) = (HashMap::new(), Vec::new());
        let is_optional = is_optional(declared);
        let is_null = |&row: &u32| is_optional && *rows.value(row, field) == Value::Nothing;
        let filler = filler(declared.kind);
        let values = rows
            .sorted
            .iter()
            .map(|row| if is_null(row) { &filler } else { rows.value(*row, field) });
        let words = values.map(|value| match self.store(value, declared) {
            Stored::Word(word) => word,
            Stored::Shared(bytes) => {
                let next = indices.len() as u32;
                *indices.entry(bytes).or_insert_with_key(|bytes| {
                    shared.extend_from_slice(bytes);
                    next
                })
            }
        });
        let words: Vec<u32> = words.collect();

        let code = format::code(declared.kind).expect("no field has a type that cannot be stored");
        body.push(code | if is_optional { format::OPTIONAL } else { 0 });
        if let Some(table) = declared.kind.refers_to().filter(|_| declared.custom) {
            put_count(body, table.index());
        }
        if declared.kind == Kind::TEXT || !declared.kind.is_scalar() {
            put_count(body, indices.len());
            body.extend(shared);
        }
        match words.iter().max().copied().unwrap_or(0) {
            0..=0xFF => put_words::<1>(body, &words),
            0x100..=0xFFFF => put_words::<2>(body, &words),
            _ => put_words::<4>(body, &words),
        }
        if is_optional {
            put_words::<1>(
                body,
                &Vec::from_iter(rows.sorted.iter().map(|row| (!is_null(row)).into())),
            );
        }
    }

    /// The position in the baked file of a row that a field names.
    fn place(&self, row: u32, field: &Field<'_>) -> u32 {
        field.kind.refers_to().map_or(0, |table| self.places[table.index()][row as usize])
    }

    fn store(&self, value: &Value, field: &Field<'_>) -> Stored {
        let (count, parts) = match (value, field.kind) {
            (Value::List(items), kind) => (items.len(), [kind.item(); 2]),
            (Value::Map(entries), Kind::Map(key, value)) => (entries.len(), [key, value]),
            (Value::Row(row), _) => return Stored::Word(self.place(*row, field) + 1),
            (scalar, kind) => return self.store_item(scalar, kind.item(), field),
        };
        let mut bytes = Vec::new();
        put_count(&mut bytes, count);
        for (item, scalar) in value.scalars().zip(parts.into_iter().cycle()) {
            match self.store_item(item, scalar, field) {
                Stored::Word(word) => bytes.extend(word.to_le_bytes()),
                Stored::Shared(text) => bytes.extend(text),
            }
        }
        Stored::Shared(bytes)
    }

    fn store_item(&self, value: &Value, scalar: Scalar, field: &Field<'_>) -> Stored {
        let number = value.number();
        Stored::Word(match scalar {
            Scalar::Number => number.map_or(format::ABSENT, float_word),
            Scalar::Integer => number.map_or(format::ABSENT, |number| number as i32 as u32),
            Scalar::Date => 0,
            Scalar::Flag => (*value == Value::Flag(true)).into(),
            Scalar::Reference(_) => value.row().map_or(0, |row| self.place(row, field)),
            Scalar::Text => {
                let mut bytes = Vec::new();
                put_text(&mut bytes, if let Value::Text(text) = value { text } else { "" });
                return Stored::Shared(bytes);
            }
        })
    }
}

/// What is stored in the place of a null.
fn filler(kind: Kind) -> Value {
    match kind {
        Kind::Scalar(scalar) if scalar.is_numeric() => Value::Number(0.0),
        Kind::Scalar(_) => Value::Nothing,
        Kind::List(_) => Value::List(Rc::default()),
        Kind::Map(..) => Value::Map(Rc::default()),
    }
}

/// Adding 0 turns the -0 that a tiny negative number narrows to into 0.
fn float_word(number: f64) -> u32 {
    (number as f32 + 0.0).to_bits()
}

fn put_words<const WIDTH: usize>(body: &mut Vec<u8>, words: &[u32]) {
    body.push(WIDTH as u8);
    body.reserve(WIDTH * words.len());
    words.iter().for_each(|word| body.extend_from_slice(&word.to_le_bytes()[..WIDTH]));
}

fn put_count(body: &mut Vec<u8>, count: usize) {
    body.extend((count as u32).to_le_bytes());
}

fn put_text(body: &mut Vec<u8>, text: &str) {
    put_count(body, text.len());
    body.extend_from_slice(text.as_bytes());
}
