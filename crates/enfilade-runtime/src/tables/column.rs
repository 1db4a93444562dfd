//! A column of the baked file: a word for each row, and the lists or texts that words point to.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::format::ABSENT;
use super::names::Names;
use super::{Absent, ArchetypeId, AttackId, Field, Id, Kind, PoolId, Preset};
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

pub(super) type Weighted = (Arc<str>, f32);

/// The distinct values of a column whose words are indices. Rows share them, so that loading
/// allocates nothing for each row.
#[derive(Debug)]
pub(super) enum Shared {
    Nothing,
    Texts(Vec<Arc<str>>),
    References(Vec<Arc<[AttackId]>>),
    Weights(Vec<Arc<[Weighted]>>),
    Counts(Vec<Arc<[(PoolId, u32)]>>),
    Curves(Vec<Arc<[(f32, f32)]>>),
    Pairs(Vec<Arc<[(ArchetypeId, ArchetypeId)]>>),
}

impl<'a> Column<'a> {
    pub(super) fn parse(file: &mut Reader<'a>, kind: Kind, rows: usize) -> Result<Self, LoadError> {
        let shared =
            match kind {
                Kind::Number | Kind::Integer | Kind::Flag | Kind::Reference(_) => Shared::Nothing,
                Kind::Text => Shared::Texts(file.list(|file| file.text().map(Arc::from))?),
                Kind::References(_) => {
                    Shared::References(file.list(|file| file.list(|file| file.u32().map(Id::new)))?)
                }
                Kind::Weights => Shared::Weights(file.list(|file| {
                    file.list(|file| Ok((file.text()?.into(), f32::from_bits(file.u32()?))))
                })?),
                Kind::Counts(_) => Shared::Counts(
                    file.list(|file| file.list(|file| Ok((Id::new(file.u32()?), file.u32()?))))?,
                ),
                Kind::Curve => Shared::Curves(file.list(|file| {
                    file.list(|file| Ok((f32::from_bits(file.u32()?), f32::from_bits(file.u32()?))))
                })?),
                Kind::Pairs(_) => Shared::Pairs(file.list(|file| {
                    file.list(|file| Ok((Id::new(file.u32()?), Id::new(file.u32()?))))
                })?),
            };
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
        Self { words: Words::Constant(word), shared: Shared::Nothing }
    }

    /// The column that a file leaves out, or `None` if the field has no default.
    pub(super) fn of_default(field: &Field<'_>, names: &[Names]) -> Option<Self> {
        let mut shared = Shared::Nothing;
        let word = match (field.kind, field.default?) {
            (Kind::Number, Preset::Number(number)) => (number as f32).to_bits(),
            (Kind::Integer, Preset::Number(number)) => number as u32,
            (Kind::Number | Kind::Integer, Preset::Nothing) => ABSENT,
            (Kind::Flag, Preset::Flag(flag)) => flag.into(),
            (Kind::Reference(table), Preset::Name(name)) => {
                names.get(table as usize)?.find(name)? as u32 + 1
            }
            (kind, preset) => {
                shared = match (kind, preset) {
                    (Kind::References(_), _) => Shared::References(vec![Arc::default()]),
                    (Kind::Counts(_), _) => Shared::Counts(vec![Arc::default()]),
                    (Kind::Curve, _) => Shared::Curves(vec![Arc::default()]),
                    (Kind::Pairs(_), _) => Shared::Pairs(vec![Arc::default()]),
                    (Kind::Weights, Preset::Name(name)) => {
                        Shared::Weights(vec![[(name.into(), 1.0)].into()])
                    }
                    _ => Shared::Nothing,
                };
                0
            }
        };
        Some(Self { words: Words::Constant(word), shared })
    }

    /// Checks every value against the field's range and the tables that it refers to.
    pub(super) fn check(&self, field: &Field<'_>, names: &[Names]) -> Result<(), LoadError> {
        let rows = field.refers_to.and_then(|table| names.get(table.index())).map_or(0, Names::len);
        let (min, max) = field.bounds();
        let optional = field.absent != Absent::Never || field.default == Some(Preset::Nothing);
        let whole = |word: u32| (field.min as i32..=field.max as i32).contains(&(word as i32));
        let among = |count: usize| self.all(|word| (word as usize) < count);
        let valid = match (&self.shared, field.kind) {
            (Shared::Nothing, Kind::Number) => self.all(|word| {
                let number = f32::from_bits(word);
                (number >= min) & (number <= max) | optional & (word == ABSENT)
            }),
            (Shared::Nothing, Kind::Integer) => {
                self.all(|word| whole(word) | optional & (word == ABSENT))
            }
            (Shared::Nothing, Kind::Flag) => among(2),
            (Shared::Nothing, Kind::Reference(_)) => {
                among(rows + 1) && (optional || self.all(|word| word != 0))
            }
            // These always come with the texts or lists that their words point to.
            (
                Shared::Nothing,
                Kind::Text
                | Kind::References(_)
                | Kind::Weights
                | Kind::Counts(_)
                | Kind::Curve
                | Kind::Pairs(_),
            ) => false,
            (Shared::Texts(texts), _) => among(texts.len()),
            (Shared::References(lists), _) => {
                among(lists.len()) && entries(lists).all(|id| id.index() < rows)
            }
            (Shared::Weights(lists), _) => {
                among(lists.len()) && entries(lists).all(|&(_, weight)| field.allows(weight))
            }
            (Shared::Counts(lists), _) => {
                among(lists.len()) && entries(lists).all(|&(id, n)| id.index() < rows && whole(n))
            }
            (Shared::Curves(curves), _) => {
                let is_point = |&(distance, factor): &(f32, f32)| {
                    (0.0..=Kind::CURVE_END).contains(&distance) && field.allows(factor)
                };
                among(curves.len())
                    && entries(curves).all(is_point)
                    && curves.iter().all(|curve| curve.is_sorted_by(|a, b| a.0 < b.0))
            }
            (Shared::Pairs(lists), _) => {
                among(lists.len())
                    && entries(lists).all(|(one, other)| one.index().max(other.index()) < rows)
                    && lists.iter().all(|list| list.is_sorted_by(|a, b| a.0.index() < b.0.index()))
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

fn entries<T>(lists: &[Arc<[T]>]) -> impl Iterator<Item = &T> {
    lists.iter().flat_map(|list| list.iter())
}
