//! The team's own fields, read as Rust types.

use core::marker::PhantomData;
use core::ops::Range;

use super::custom::CustomColumn;
use super::scalars::Scalars;
use super::{Date, Id, Kind, Row, Scalar, Table, Value};
use crate::name;

/// A Rust type that a custom field can be read as.
///
/// | the field | the type |
/// |---|---|
/// | number | `f64`, or `f32`, which is rounded |
/// | integer | `i64` or `i32` |
/// | yes/no | `bool` |
/// | text, choice, file | `str`; in a list or a map, `&str` |
/// | date | [`Date`] |
/// | reference | a handle, such as `ArchetypeId` or `OwnId` |
/// | references, list | a slice of one of those, such as `[OwnId]` or `[f64]`, read as [`Items`] |
/// | map | a slice of pairs, such as `[(&str, i64)]`, read as [`Entries`] |
pub trait Custom: sealed::Field {}

/// A Rust type that a list's items, or a map's keys or values, can be read as.
pub trait Item: sealed::Item {}

impl<T: sealed::Field + ?Sized> Custom for T {}
impl<T: sealed::Item> Item for T {}

mod sealed {
    use super::{CustomColumn, Scalars};

    pub trait Field {
        type Read<'a>;
        fn holds(column: &CustomColumn) -> bool;
        fn read(column: &CustomColumn, row: usize) -> Option<Self::Read<'_>>;
    }

    pub trait Item {
        type Read<'a>;
        fn holds(scalars: &Scalars) -> bool;
        fn read(scalars: &Scalars, at: usize) -> Option<Self::Read<'_>>;
    }
}

macro_rules! items {
    ($($type:ty as $read:ty: $scalar:ident $(if $fits:ident)?, |$all:ident, $at:ident| $get:expr;)*) => {$(
        impl sealed::Item for $type {
            type Read<'a> = $read;

            fn holds(scalars: &Scalars) -> bool {
                scalars.scalar == Scalar::$scalar $(&& scalars.$fits)?
            }

            fn read($all: &Scalars, $at: usize) -> Option<Self::Read<'_>> {
                $get
            }
        }
    )*};
}

items! {
    f64 as f64: Number, |all, at| Some(all.double(at));
    f32 as f32: Number if fit_32_bits, |all, at| Some(all.single(at));
    i64 as i64: Integer, |all, at| Some(all.words.get(at));
    i32 as i32: Integer if fit_32_bits, |all, at| all.words.get(at).try_into().ok();
    bool as bool: Flag, |all, at| Some(all.words.get(at) != 0);
    Date as Date: Date, |all, at| all.date(at);
    &str as &'a str: Text, |all, at| Some(all.text(at));
}

impl<R: Row> sealed::Item for Id<R> {
    type Read<'a> = Self;

    fn holds(scalars: &Scalars) -> bool {
        scalars.scalar.refers_to().is_some_and(|table| table.kind() == R::KIND)
    }

    fn read(scalars: &Scalars, at: usize) -> Option<Self> {
        scalars.row(at).map(Id::new)
    }
}

impl<T: Item> sealed::Field for T {
    type Read<'a> = <T as sealed::Item>::Read<'a>;

    fn holds(column: &CustomColumn) -> bool {
        column.values.lists.is_none() && <T as sealed::Item>::holds(&column.values.items)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<Self::Read<'_>> {
        <T as sealed::Item>::read(&column.values.items, column.values.span(row)?.start)
    }
}

impl sealed::Field for str {
    type Read<'a> = &'a Self;

    fn holds(column: &CustomColumn) -> bool {
        <&Self as sealed::Field>::holds(column)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<&Self> {
        <&Self as sealed::Field>::read(column, row)
    }
}

impl<T: Item> sealed::Field for [T] {
    type Read<'a> = Items<'a, T>;

    fn holds(column: &CustomColumn) -> bool {
        matches!(column.values.kind(), Kind::List(_)) && T::holds(&column.values.items)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<Items<'_, T>> {
        Some(Items(&column.values.items, column.values.span(row)?, PhantomData))
    }
}

impl<K: Item, V: Item> sealed::Field for [(K, V)] {
    type Read<'a> = Entries<'a, K, V>;

    fn holds(column: &CustomColumn) -> bool {
        column.values.keys().is_some_and(K::holds) && V::holds(&column.values.items)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<Entries<'_, K, V>> {
        let keys = Items(column.values.keys()?, column.values.span(row)?, PhantomData);
        Some(keys.zip(<[V] as sealed::Field>::read(column, row)?))
    }
}

/// The items of one cell, in the designer's order.
#[derive(Debug)]
pub struct Items<'a, T>(&'a Scalars, Range<usize>, PhantomData<fn() -> T>);

/// The keys of one cell, each with its value.
pub type Entries<'a, K, V> = core::iter::Zip<Items<'a, K>, Items<'a, V>>;

// Deriving it would ask it of `T` too.
impl<T> Clone for Items<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone(), PhantomData)
    }
}

impl<'a, T: Item> Iterator for Items<'a, T> {
    type Item = <T as sealed::Item>::Read<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        T::read(self.0, self.1.next()?)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        T::read(self.0, self.1.nth(skipped)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1.size_hint()
    }
}

impl<T: Item> ExactSizeIterator for Items<'_, T> {}

/// A custom field of type `T` in the table of `R`, looked up once. Like an [`Id`], it belongs to
/// the tables that it came from.
#[derive(Debug)]
pub struct Key<R, T: ?Sized>(pub(super) usize, PhantomData<fn(&R, &T)>);

impl<R, T: ?Sized> Copy for Key<R, T> {}

impl<R, T: ?Sized> Clone for Key<R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Table<R> {
    /// The key of a custom field; `None` if there is none of this name and [type](Custom), or if
    /// any of its values is too large for an `i32` or an `f32` that was asked for.
    ///
    /// ```
    /// # let tables = enfilade_runtime::Tables::load(include_bytes!("../../tests/frozen/v1-custom.enf"))?;
    /// let archetypes = tables.archetypes();
    /// let health = archetypes.key::<i32>("health").ok_or("no such field")?;
    /// let sniper = archetypes.find("sniper").ok_or("no sniper")?;
    /// assert_eq!(archetypes.custom(sniper, health), Some(60));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key<T: Custom + ?Sized>(&self, field: &str) -> Option<Key<R, T>> {
        let position = self.custom_position(field).filter(|&at| T::holds(&self.custom[at]))?;
        Some(Key(position, PhantomData))
    }

    /// A row's value of a custom field, in the unit that the field declares; `None` where an
    /// optional field is blank.
    pub fn custom<T: Custom + ?Sized>(&self, row: Id<R>, key: Key<R, T>) -> Option<T::Read<'_>> {
        T::read(self.custom.get(key.0).filter(|column| T::holds(column))?, row.index())
    }

    /// A row's value of the custom field with this name, in any [spelling](crate::name).
    pub fn custom_by_name(&self, row: Id<R>, field: &str) -> Option<Value<'_>> {
        self.custom[self.custom_position(field)?].value(row.index())
    }

    pub(super) fn custom_position(&self, field: &str) -> Option<usize> {
        self.custom.iter().position(|column| name::matches(column.field().name, field))
    }
}
