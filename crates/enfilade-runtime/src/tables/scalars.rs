//! A run of values of one scalar type: a column's, or the items, keys or values of all its lists.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::packed::{Count, Packed};
use super::{Date, Scalar, TableId, decimal, format};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

/// How a word stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// It is the number's digits, of which this many follow the point.
    Decimal(u8),
    /// It is the bits of an `f32`.
    Single,
    /// It is the bits of an `f64`.
    Double,
}

/// Those that an `f64` holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

impl Notation {
    /// The decimal notations, from the shortest.
    pub fn decimals() -> impl Iterator<Item = Self> {
        (0..POWERS_OF_TEN.len() as u8).map(Self::Decimal)
    }

    /// Its number in the baked file.
    pub fn code(self) -> u8 {
        match self {
            Self::Decimal(places) => places,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    /// The word that is nearest to a number.
    pub fn word(self, number: f64) -> i64 {
        match self {
            Self::Decimal(places) => libm::rint(number * POWERS_OF_TEN[usize::from(places)]) as i64,
            Self::Single => (number as f32).to_bits().into(),
            Self::Double => number.to_bits() as i64,
        }
    }

    /// The number that a word stands for.
    #[inline]
    pub fn number(self, word: i64) -> f64 {
        match self {
            Self::Decimal(places) => word as f64 / POWERS_OF_TEN[usize::from(places)],
            Self::Single => f32::from_bits(word as u32).into(),
            Self::Double => f64::from_bits(word as u64),
        }
    }
}

#[derive(Debug)]
pub struct Scalars {
    pub(super) scalar: Scalar,
    /// A number in the notation, a whole number, 1 or 0, seconds, the index of a text, or a row's
    /// index plus 1.
    pub(super) words: Packed,
    pub(super) notation: Notation,
    pub(super) texts: Vec<Arc<str>>,
    /// Whether [`Self::check`] found that an `f32` or an `i32` can take every one.
    pub(super) fit_32_bits: bool,
}

impl Scalars {
    pub(super) fn parse(file: &mut Reader<'_>, count: Count) -> Result<Self, LoadError> {
        let scalar = parse_scalar(file)?;
        let (mut notation, mut texts) = (Notation::Double, Vec::new());
        if scalar == Scalar::Number {
            let code = file.u8()?;
            let mut all = Notation::decimals().chain([Notation::Single, Notation::Double]);
            notation = all.find(|known| known.code() == code).ok_or(UNKNOWN_TYPE)?;
        } else if scalar == Scalar::Text {
            let count = Count::Items(file.u32()? as usize);
            for length in Packed::parse(file, count)?.iter() {
                texts.push(file.utf8(length.try_into().unwrap_or(usize::MAX))?.into());
            }
        }
        Ok(Self { scalar, words: Packed::parse(file, count)?, notation, texts, fit_32_bits: false })
    }

    /// Checks that each word is a value of the type. `rows` is the length of the table that they
    /// refer to.
    pub(super) fn check(&mut self, rows: usize, may_be_none: bool) -> Result<(), LoadError> {
        let (words, mut fit) = (&self.words, true);
        let are_valid = match self.scalar {
            Scalar::Number => words.all(|word| {
                let number = self.notation.number(word);
                fit &= (number as f32).is_finite();
                number.is_finite()
            }),
            Scalar::Integer => {
                fit = words.all(|word| i32::try_from(word).is_ok());
                true
            }
            Scalar::Flag => words.all_below(2),
            Scalar::Text => words.all_below(self.texts.len()),
            Scalar::Date => words.all(|word| Date::from_seconds(word).is_some()),
            Scalar::Reference(_) => {
                words.all(|word| (i64::from(!may_be_none)..=rows as i64).contains(&word))
            }
        };
        self.fit_32_bits = fit;
        ensure(are_valid, "a value is out of range, or refers to nothing")
    }

    #[inline]
    pub(super) fn single(&self, at: usize) -> f32 {
        self.notation.number(self.words.get(at)) as f32
    }

    #[inline]
    pub(super) fn double(&self, at: usize) -> f64 {
        match self.notation {
            Notation::Single => decimal(self.single(at)),
            notation => notation.number(self.words.get(at)),
        }
    }

    pub(super) fn date(&self, at: usize) -> Option<Date> {
        Date::from_seconds(self.words.get(at))
    }

    pub(super) fn text(&self, at: usize) -> &str {
        &self.texts[self.words.get(at) as usize]
    }

    pub(super) fn row(&self, at: usize) -> Option<u32> {
        (self.words.get(at) as u32).checked_sub(1)
    }
}

pub(super) const UNKNOWN_TYPE: LoadError = LoadError::Damaged("a column has an unknown type");

fn parse_scalar(file: &mut Reader<'_>) -> Result<Scalar, LoadError> {
    let code = file.u8()?;
    let plain = [Scalar::Number, Scalar::Integer, Scalar::Flag, Scalar::Text, Scalar::Date];
    match plain.into_iter().find(|&scalar| format::code(scalar) == code) {
        Some(scalar) => Ok(scalar),
        None if code == format::code(Scalar::Reference(TableId::at(0))) => {
            Ok(Scalar::Reference(format::table_of(file.u32()?)))
        }
        None => Err(UNKNOWN_TYPE),
    }
}
