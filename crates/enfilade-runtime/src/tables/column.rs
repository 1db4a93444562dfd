//! A column of the baked file: a word for each row, and the texts and lists that words point to.
//!
//! A scalar's word is the bits of a number, the index of a text, or a row's index plus 1. The word
//! of a list or a map is the index of a run of such words.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::format::ABSENT;
use super::names::Names;
use super::{Absent, Field, Kind, Preset, Scalar};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

/// One column, as yet unchecked if it was parsed.
pub struct Column<'a> {
    words: Words<'a>,
    pub(super) shared: Shared,
}

enum Words<'a> {
    Constant(u32),
    Bytes(&'a [u8]),
    Shorts(&'a [[u8; 2]]),
    Longs(&'a [[u8; 4]]),
}

/// The distinct texts and lists of a column. Rows share them, so that loading allocates nothing
/// for each row.
#[derive(Debug, Default)]
pub(super) struct Shared {
    pub texts: Vec<Arc<str>>,
    /// A map is its first key, its first value, its second key, and so on.
    pub lists: Vec<Box<[u32]>>,
}

impl Shared {
    fn add_text(&mut self, text: &str) -> u32 {
        self.texts.push(text.into());
        self.texts.len() as u32 - 1
    }

    /// The word of one item of a list.
    fn parse_item(&mut self, file: &mut Reader<'_>, item: Scalar) -> Result<u32, LoadError> {
        Ok(match item {
            Scalar::Number | Scalar::Integer | Scalar::Flag | Scalar::Date => file.u32()?,
            Scalar::Text => self.add_text(file.text()?),
            Scalar::Reference(_) => file.u32()?.saturating_add(1),
        })
    }

    /// Lists whose every entry has these parts.
    fn parse_lists(&mut self, file: &mut Reader<'_>, parts: &[Scalar]) -> Result<(), LoadError> {
        for _ in 0..file.u32()? {
            let mut list = Vec::new();
            for _ in 0..file.u32()? {
                for &part in parts {
                    list.push(self.parse_item(file, part)?);
                }
            }
            self.lists.push(list.into());
        }
        Ok(())
    }
}

impl<'a> Column<'a> {
    pub(super) fn parse(file: &mut Reader<'a>, kind: Kind, rows: usize) -> Result<Self, LoadError> {
        let mut shared = Shared::default();
        match kind {
            Kind::TEXT => shared.texts = file.list(|file| file.text().map(Arc::from))?,
            Kind::Scalar(_) => {}
            Kind::List(item) => shared.parse_lists(file, &[item])?,
            Kind::Map(key, value) => shared.parse_lists(file, &[key, value])?,
        }
        let width = usize::from(file.u8()?);
        let bytes = file.bytes(rows.saturating_mul(width))?;
        let words = match width {
            1 => Words::Bytes(bytes),
            2 => Words::Shorts(bytes.as_chunks().0),
            4 => Words::Longs(bytes.as_chunks().0),
            _ => return Err(LoadError::Damaged("a column has an impossible width")),
        };
        Ok(Self { words, shared })
    }

    pub(super) fn constant(word: u32) -> Self {
        Self { words: Words::Constant(word), shared: Shared::default() }
    }

    /// The column that a file leaves out, or `None` if the field has no default.
    pub(super) fn of_default(field: &Field<'_>, names: &[Names]) -> Option<Self> {
        let mut column = Self::constant(0);
        let word = match (field.kind, field.default?) {
            (Kind::INTEGER, Preset::Number(number)) => number as u32,
            (_, Preset::Number(number)) => (number as f32).to_bits(),
            (_, Preset::Flag(flag)) => flag.into(),
            (Kind::Scalar(Scalar::Reference(table)), Preset::Name(name)) => {
                names.get(table.index())?.find(name)? as u32 + 1
            }
            (Kind::Scalar(_), Preset::Name(text)) => column.shared.add_text(text),
            (Kind::Scalar(scalar), Preset::Nothing) if scalar.is_numeric() => ABSENT,
            (Kind::Scalar(_), Preset::Nothing) => 0,
            (_, Preset::Name(only)) => {
                let entry = [column.shared.add_text(only), 1f32.to_bits()];
                column.shared.lists.push(entry.into());
                0
            }
            (_, Preset::Nothing) => {
                column.shared.lists.push(Box::default());
                0
            }
        };
        Some(Self { words: Words::Constant(word), ..column })
    }

    /// Checks every value against the field's range and the tables that it refers to.
    pub(super) fn check(&self, field: &Field<'_>, names: &[Names]) -> Result<(), LoadError> {
        let Shared { texts, lists } = &self.shared;
        let allowed = |scalar| match scalar {
            Scalar::Number => Allowed::Numbers(field.bounds()),
            Scalar::Integer | Scalar::Date => {
                Allowed::Integers((field.min as i32, field.max as i32))
            }
            Scalar::Flag => Allowed::below(2),
            Scalar::Text => Allowed::below(texts.len()),
            Scalar::Reference(table) => {
                Allowed::Integers((1, names.get(table.index()).map_or(0, Names::len) as i32))
            }
        };
        let (items, indices) = (allowed(field.kind.item()), Allowed::below(lists.len()));
        let valid = match field.kind {
            Kind::Scalar(scalar) => {
                let is_optional =
                    field.absent != Absent::Never || field.default == Some(Preset::Nothing);
                let none = if scalar.is_numeric() { ABSENT } else { 0 };
                self.all(|word| items.has(word) | is_optional & (word == none))
            }
            Kind::List(_) => {
                self.all(|word| indices.has(word))
                    && lists.iter().flatten().all(|&item| items.has(item))
            }
            Kind::Map(key, _) => {
                let is_curve = field.is_curve();
                let keys =
                    if is_curve { Allowed::Numbers((0.0, Kind::CURVE_END)) } else { allowed(key) };
                let is_sound = |entries: &[[u32; 2]]| {
                    entries.iter().all(|&[key, value]| keys.has(key) && items.has(value))
                        && entries.is_sorted_by(|a, b| keys.is_before(a[0], b[0]))
                };
                self.all(|word| indices.has(word))
                    && lists.iter().all(|map| is_sound(map.as_chunks().0))
            }
        };
        ensure(valid, "a value is out of range, or refers to nothing")
    }

    /// Without an early exit, so that it vectorises.
    fn all(&self, holds: impl Fn(u32) -> bool) -> bool {
        match self.words {
            Words::Constant(word) => holds(word),
            Words::Bytes(words) => words.iter().fold(true, |all, &word| all & holds(word.into())),
            Words::Shorts(words) => {
                words.iter().fold(true, |all, &word| all & holds(u16::from_le_bytes(word).into()))
            }
            Words::Longs(words) => {
                words.iter().fold(true, |all, &word| all & holds(u32::from_le_bytes(word)))
            }
        }
    }

    #[inline]
    pub(super) fn word(&self, row: usize) -> u32 {
        match self.words {
            Words::Constant(word) => word,
            Words::Bytes(words) => words[row].into(),
            Words::Shorts(words) => u16::from_le_bytes(words[row]).into(),
            Words::Longs(words) => u32::from_le_bytes(words[row]),
        }
    }
}

/// The least and the greatest value that a word may stand for.
#[derive(Clone, Copy)]
enum Allowed {
    Numbers((f32, f32)),
    Integers((i32, i32)),
}

impl Allowed {
    fn below(count: usize) -> Self {
        Self::Integers((0, count as i32 - 1))
    }

    #[inline]
    fn has(self, word: u32) -> bool {
        match self {
            Self::Numbers((min, max)) => {
                (f32::from_bits(word) >= min) & (f32::from_bits(word) <= max)
            }
            Self::Integers((min, max)) => (word as i32 >= min) & (word as i32 <= max),
        }
    }

    fn is_before(self, one: u32, other: u32) -> bool {
        match self {
            Self::Numbers(_) => f32::from_bits(one) < f32::from_bits(other),
            Self::Integers(_) => (one as i32) < other as i32,
        }
    }
}
