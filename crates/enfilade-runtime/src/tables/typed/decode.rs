//! The Rust types that a generated field can have, and how each is read from [`Cells`](super::Cells).

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use super::{RowOf, TableName};
use crate::tables::{Date, Id};

/// A scalar.
pub trait Part: Clone {
    /// Its type, as the Fields table spells it.
    const NAME: &str;
    /// The table that it is a row of.
    const TABLE: Option<TableName<'static>> = None;
    /// The choices that it is one of.
    const CHOICES: &[&str] = &[];

    /// The value that a word stands for.
    fn of_word(word: i64, texts: &[Arc<str>]) -> Self;
}

macro_rules! parts {
    ($($type:ty = $name:literal, |$word:ident, $texts:pat_param| $value:expr;)*) => {$(
        impl Part for $type {
            const NAME: &str = $name;

            #[inline]
            fn of_word($word: i64, $texts: &[Arc<str>]) -> Self {
                $value
            }
        }
    )*};
}

parts! {
    f64 = "number", |word, _| Self::from_bits(word as u64);
    i64 = "integer", |word, _| word;
    bool = "yes/no", |word, _| word != 0;
    Arc<str> = "text", |word, texts| texts[word as usize].clone();
    Date = "date", |word, _| Self::from_seconds(word).unwrap_or(Self::MIN);
}

impl<R: RowOf> Part for Id<R> {
    const NAME: &str = "reference";
    const TABLE: Option<TableName<'static>> = Some(R::TABLE);

    fn of_word(word: i64, _: &[Arc<str>]) -> Self {
        Self::new(word as u32)
    }
}

/// A scalar, a list or a map.
pub trait Content: Clone {
    /// The table whose rows it has, if any.
    const TABLE: Option<TableName<'static>>;
    /// The choices that it has some of.
    const CHOICES: &[&str];

    /// As [`Declared::type_name`](super::Declared::type_name).
    fn type_name() -> String;
    /// Takes one value off the front of some words.
    fn read(words: &mut &[i64], texts: &[Arc<str>]) -> Self;
}

#[inline]
fn next(words: &mut &[i64]) -> i64 {
    words.split_off_first().copied().unwrap_or_default()
}

impl<T: Part> Content for T {
    const TABLE: Option<TableName<'static>> = T::TABLE;
    const CHOICES: &[&str] = T::CHOICES;

    fn type_name() -> String {
        T::NAME.into()
    }

    fn read(words: &mut &[i64], texts: &[Arc<str>]) -> Self {
        T::of_word(next(words), texts)
    }
}

impl<T: Part> Content for Arc<[T]> {
    const TABLE: Option<TableName<'static>> = T::TABLE;
    const CHOICES: &[&str] = T::CHOICES;

    fn type_name() -> String {
        format!("list of {}", T::NAME)
    }

    fn read(words: &mut &[i64], texts: &[Arc<str>]) -> Self {
        (0..next(words)).map(|_| T::of_word(next(words), texts)).collect()
    }
}

/// A map whose keys are numbers, which a `BTreeMap` cannot order.
impl<K: Part, V: Part> Content for Arc<[(K, V)]> {
    const TABLE: Option<TableName<'static>> = if K::TABLE.is_some() { K::TABLE } else { V::TABLE };
    const CHOICES: &[&str] = if K::CHOICES.is_empty() { V::CHOICES } else { K::CHOICES };

    fn type_name() -> String {
        format!("map of {} to {}", K::NAME, V::NAME)
    }

    fn read(words: &mut &[i64], texts: &[Arc<str>]) -> Self {
        entries(words, texts)
    }
}

impl<K: Part + Ord, V: Part> Content for Arc<BTreeMap<K, V>> {
    const TABLE: Option<TableName<'static>> = <Arc<[(K, V)]>>::TABLE;
    const CHOICES: &[&str] = <Arc<[(K, V)]>>::CHOICES;

    fn type_name() -> String {
        <Arc<[(K, V)]>>::type_name()
    }

    fn read(words: &mut &[i64], texts: &[Arc<str>]) -> Self {
        Self::new(entries(words, texts))
    }
}

fn entries<K: Part, V: Part, All: FromIterator<(K, V)>>(
    words: &mut &[i64],
    texts: &[Arc<str>],
) -> All {
    (0..next(words))
        .map(|_| (K::of_word(next(words), texts), V::of_word(next(words), texts)))
        .collect()
}

/// A [`Content`], or an `Option` of one.
pub trait FieldType {
    /// That content.
    type Content: Content;
    /// Whether it can be blank.
    const IS_OPTIONAL: bool;

    /// One of some values, by its index in [`Cells::of_row`](super::Cells::of_row).
    fn of(values: &[Self::Content], index: u32) -> Self;
}

impl<T: Content> FieldType for T {
    type Content = T;
    const IS_OPTIONAL: bool = false;

    fn of(values: &[T], index: u32) -> Self {
        values[index as usize].clone()
    }
}

impl<T: Content> FieldType for Option<T> {
    type Content = T;
    const IS_OPTIONAL: bool = true;

    fn of(values: &[T], index: u32) -> Self {
        values.get(index as usize).cloned()
    }
}
