//! The Rust types of the built-in fields, and how each is read from its column.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::column::{ABSENT, Column, Shared};
use super::names::Names;
use super::{Id, Row, Value, decimal};
use crate::SpreadShape;
use crate::enums::NamedEnum;

/// A Rust type that a built-in field can have.
pub(super) trait Cell: Sized {
    /// Gives the value of a row. Rows that have the same list share it.
    fn reader(column: &Column) -> impl Fn(usize) -> Self;
    fn value<'a>(&'a self, names: &'a [Names]) -> Value<'a>;

    /// The word that it was read from, if it is a number, a flag or a choice.
    fn word(&self) -> u32 {
        0
    }
}

/// A Rust type that one word stands for.
pub(super) trait Word: Sized {
    /// The word of `None`.
    const NONE: u32 = ABSENT;

    fn from_word(word: u32, shared: &Shared) -> Self;
    fn to_value<'a>(&'a self, names: &'a [Names]) -> Value<'a>;

    fn to_word(&self) -> u32 {
        0
    }
}

macro_rules! plain_words {
    ($($type:ty: $from:expr, $to:expr, $value:expr;)*) => {$(
        impl Word for $type {
            #[inline]
            fn from_word(word: u32, _: &Shared) -> Self {
                $from(word)
            }

            fn to_value<'a>(&'a self, _: &'a [Names]) -> Value<'a> {
                $value(*self)
            }

            fn to_word(&self) -> u32 {
                $to(*self)
            }
        }
    )*};
}

plain_words! {
    f32: f32::from_bits, f32::to_bits, |number| Value::Number(decimal(number));
    u32: u32::from, u32::from, |count| Value::Integer(i64::from(count));
    bool: |word| word != 0, u32::from, Value::Flag;
    SpreadShape: |word| SpreadShape::VARIANTS[word as usize], |shape| shape as u32,
        |shape: SpreadShape| Value::Text(shape.name());
}

impl Word for Arc<str> {
    fn from_word(word: u32, shared: &Shared) -> Self {
        shared.texts[word as usize].clone()
    }

    fn to_value<'a>(&'a self, _: &'a [Names]) -> Value<'a> {
        Value::Text(self)
    }
}

impl<R: Row> Word for Id<R> {
    const NONE: u32 = 0;

    #[inline]
    fn from_word(word: u32, _: &Shared) -> Self {
        Id::new(word - 1)
    }

    fn to_value<'a>(&'a self, names: &'a [Names]) -> Value<'a> {
        Value::Text(names[R::KIND as usize].get(self.index()).unwrap_or_default())
    }
}

impl<T: Word> Word for Option<T> {
    #[inline]
    fn from_word(word: u32, shared: &Shared) -> Self {
        (word != T::NONE).then(|| T::from_word(word, shared))
    }

    fn to_value<'a>(&'a self, names: &'a [Names]) -> Value<'a> {
        self.as_ref().map_or(Value::Nothing, |value| value.to_value(names))
    }

    fn to_word(&self) -> u32 {
        self.as_ref().map_or(T::NONE, T::to_word)
    }
}

impl<T: Word> Cell for T {
    fn reader(column: &Column) -> impl Fn(usize) -> Self {
        |row| T::from_word(column.word(row), &column.shared)
    }

    fn value<'a>(&'a self, names: &'a [Names]) -> Value<'a> {
        self.to_value(names)
    }

    fn word(&self) -> u32 {
        self.to_word()
    }
}

impl<T: Word> Cell for Arc<[T]> {
    fn reader(column: &Column) -> impl Fn(usize) -> Self {
        list_reader(column, |[item]| T::from_word(item, &column.shared))
    }

    fn value<'a>(&'a self, names: &'a [Names]) -> Value<'a> {
        Value::List(self.iter().map(|item| item.to_value(names)).collect())
    }
}

impl<K: Word, V: Word> Cell for Arc<[(K, V)]> {
    fn reader(column: &Column) -> impl Fn(usize) -> Self {
        let shared = &column.shared;
        list_reader(column, |[key, value]| (K::from_word(key, shared), V::from_word(value, shared)))
    }

    fn value<'a>(&'a self, names: &'a [Names]) -> Value<'a> {
        let entries = self.iter().map(|(key, value)| (key.to_value(names), value.to_value(names)));
        Value::Map(entries.collect())
    }
}

fn list_reader<T, const WORDS: usize>(
    column: &Column,
    entry: impl Fn([u32; WORDS]) -> T,
) -> impl Fn(usize) -> Arc<[T]> {
    let lists =
        column.shared.lists.iter().map(|list| list.as_chunks().0.iter().copied().map(&entry));
    let lists: Vec<Arc<[T]>> = lists.map(Iterator::collect).collect();
    move |row| lists[column.word(row) as usize].clone()
}
