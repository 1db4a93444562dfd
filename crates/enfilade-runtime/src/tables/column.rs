//! A built-in column, on its way to typed rows: a word for each row, and the texts and lists that
//! words point to.
//!
//! A scalar's word is the bits of a number, the index of a text or of a choice, or a row's index
//! plus 1. The word of a list or a map is the index of a run of such words.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::names::Names;
use super::scalars::Scalars;
use super::values::Values;
use super::{Absent, Field, Kind, Preset, Scalar};
use crate::LoadError;
use crate::envelope::ensure;

/// The word of a number that is absent.
pub(super) const ABSENT: u32 = u32::MAX;

/// One column, as yet unchecked if it is from a file.
pub struct Column {
    words: Words,
    pub(super) shared: Shared,
}

enum Words {
    Constant(u32),
    Each(Vec<u32>),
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

    /// The word of each of some scalars. No built-in field has texts in two places.
    fn add(&mut self, scalars: &Scalars) -> Vec<u32> {
        self.texts.extend(scalars.texts.iter().cloned());
        if scalars.scalar == Scalar::Number {
            return (0..scalars.words.len()).map(|at| scalars.single(at).to_bits()).collect();
        }
        // No field allows `i32::MIN`, so the check refuses what does not fit.
        scalars.words.iter().map(|word| i32::try_from(word).unwrap_or(i32::MIN) as u32).collect()
    }
}

impl Column {
    pub(super) fn new(values: &Values, field: &Field<'_>) -> Result<Self, LoadError> {
        ensure(values.kind() == field.kind, "a column has the wrong type")?;
        let mut shared = Shared::default();
        let mut words = shared.add(&values.items);
        if !field.choices.is_empty() {
            let text = |word: u32| shared.texts.get(word as usize);
            words =
                words.into_iter().map(|word| choice(field, text(word).map(|it| &**it))).collect();
        }
        if let Some(lists) = &values.lists {
            let mut parts = 1;
            if let Some(keys) = &lists.keys {
                let entries = shared.add(keys).into_iter().zip(words);
                (words, parts) = (entries.flat_map(<[u32; 2]>::from).collect(), 2);
            }
            let list = |at| words[lists.span(at).start * parts..lists.span(at).end * parts].into();
            shared.lists = (0..lists.ends.len()).map(list).collect();
            words = lists.of_row.iter().map(|list| list as u32).collect();
        }
        if values.has_value.is_some() {
            ensure(field.kind.is_numeric(), "a column has the wrong type")?;
            for row in (0..words.len()).filter(|&row| values.is_null(row)) {
                words[row] = ABSENT;
            }
        }
        Ok(Self { words: Words::Each(words), shared })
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
            (_, Preset::Name(text)) if !field.choices.is_empty() => choice(field, Some(text)),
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
            Scalar::Text => Allowed::below(texts.len().max(field.choices.lines().count())),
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
                        && (key == Scalar::Text
                            || entries.is_sorted_by(|a, b| keys.is_before(a[0], b[0])))
                };
                self.all(|word| indices.has(word))
                    && lists.iter().all(|map| is_sound(map.as_chunks().0))
            }
        };
        ensure(valid, "a value is out of range, or refers to nothing")
    }

    /// Without an early exit, so that it vectorises.
    fn all(&self, holds: impl Fn(u32) -> bool) -> bool {
        match &self.words {
            Words::Constant(word) => holds(*word),
            Words::Each(words) => words.iter().fold(true, |all, &word| all & holds(word)),
        }
    }

    #[inline]
    pub(super) fn word(&self, row: usize) -> u32 {
        match &self.words {
            Words::Constant(word) => *word,
            Words::Each(words) => words[row],
        }
    }
}

/// The place of a text among a field's choices; if it is none of them, a word that the check refuses.
fn choice(field: &Field<'_>, text: Option<&str>) -> u32 {
    field.choices.lines().position(|it| Some(it) == text).map_or(ABSENT, |at| at as u32)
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
