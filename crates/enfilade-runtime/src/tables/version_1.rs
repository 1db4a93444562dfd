//! Reads a column of version 1 of the baked file, where every word has 32 bits at most.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::format::{OPTIONAL, table_of};
use super::packed::Packed;
use super::scalars::{Notation, Scalars, UNKNOWN_TYPE};
use super::values::{Lists, Values};
use super::{Kind, Scalar, TableId};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

/// The type that a code stands for. A reference is to `table`.
fn kind_of(code: u8, table: TableId) -> Option<Kind> {
    let row = Scalar::Reference(table);
    let kinds = [
        Kind::NUMBER,
        Kind::INTEGER,
        Kind::FLAG,
        Kind::TEXT,
        Kind::Scalar(row),
        Kind::List(row),
        Kind::WEIGHTS,
        Kind::Map(row, Scalar::Integer),
        Kind::CURVE,
        Kind::Map(row, row),
    ];
    kinds.get(usize::from(code)).copied()
}

pub(super) fn built_in(
    file: &mut Reader<'_>,
    kind: Kind,
    rows: usize,
) -> Result<Values, LoadError> {
    let stated = kind_of(file.u8()?, kind.refers_to().unwrap_or(TableId::at(0)));
    ensure(stated == Some(kind), "a column has the wrong type")?;
    values(file, kind, rows)
}

pub(super) fn custom(file: &mut Reader<'_>, rows: usize) -> Result<Values, LoadError> {
    let code = file.u8()?;
    let table = match code & !OPTIONAL {
        0..=3 => 0,
        4 | 5 => file.u32()?,
        _ => return Err(UNKNOWN_TYPE),
    };
    let kind = kind_of(code & !OPTIONAL, table_of(table)).ok_or(UNKNOWN_TYPE)?;
    let mut values = values(file, kind, rows)?;
    if code & OPTIONAL != 0 {
        values.has_value = Some(Packed::of_rows(&words(file, rows)?));
    }
    Ok(values)
}

fn values(file: &mut Reader<'_>, kind: Kind, rows: usize) -> Result<Values, LoadError> {
    let mut items = Unpacked::new(kind.item());
    let mut keys = if let Kind::Map(key, _) = kind { Some(Unpacked::new(key)) } else { None };
    if kind.is_scalar() {
        if kind == Kind::TEXT {
            items.texts = file.list(|file| file.text().map(Arc::from))?;
        }
        items.words = words(file, rows)?;
        return Ok(Values { has_value: None, lists: None, items: items.pack() });
    }
    let ends = file.list(|file| {
        file.list::<(), ()>(|file| {
            keys.iter_mut().chain([&mut items]).try_for_each(|part| part.read(file))
        })?;
        Ok(items.words.len() as u32)
    })?;
    let lists = Lists::new(Packed::of_rows(&words(file, rows)?), ends, keys.map(Unpacked::pack))?;
    Ok(Values { has_value: None, lists: Some(lists), items: items.pack() })
}

/// A width, and then a word for each row.
fn words(file: &mut Reader<'_>, rows: usize) -> Result<Vec<i64>, LoadError> {
    let width = usize::from(file.u8()?);
    ensure(matches!(width, 1 | 2 | 4), "a column has an impossible width")?;
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | i32::from(byte));
    Ok(file.bytes(rows.saturating_mul(width))?.chunks(width).map(word).map(i64::from).collect())
}

struct Unpacked {
    scalar: Scalar,
    words: Vec<i64>,
    texts: Vec<Arc<str>>,
}

impl Unpacked {
    fn new(scalar: Scalar) -> Self {
        Self { scalar, words: Vec::new(), texts: Vec::new() }
    }

    /// Reads one item of a list.
    fn read(&mut self, file: &mut Reader<'_>) -> Result<(), LoadError> {
        self.words.push(match self.scalar {
            Scalar::Text => {
                self.texts.push(file.text()?.into());
                self.texts.len() as i64 - 1
            }
            Scalar::Reference(_) => i64::from(file.u32()?) + 1,
            _ => (file.u32()? as i32).into(),
        });
        Ok(())
    }

    fn pack(self) -> Scalars {
        let Self { scalar, words, texts } = self;
        let words = Packed::of_rows(&words);
        Scalars { scalar, words, notation: Notation::Single, texts, fit_32_bits: false }
    }
}
