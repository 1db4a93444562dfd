//! The team's own fields, read as Rust types.

use core::marker::PhantomData;

use super::custom::CustomColumn;
use super::{Id, Kind, Row, Scalar, Table, Value};
use crate::name;

/// A Rust type that a custom field can be read as: `f32` for a number, `i32` for an integer, `bool`
/// for yes or no, `str` for a text or a choice, a handle such as `ArchetypeId` or `OwnId` for a
/// reference, and a slice of those, such as `[OwnId]`, for references.
pub trait Custom: sealed::Typed {}

mod sealed {
    use super::{CustomColumn, Kind};

    pub trait Typed {
        type Read<'a>;
        fn is(kind: Kind) -> bool;
        fn read(column: &CustomColumn, row: usize) -> Option<Self::Read<'_>>;
    }
}

macro_rules! custom_types {
    ($($type:ty: $variant:ident => $read:ty = $convert:expr),*) => {$(
        impl Custom for $type {}

        impl sealed::Typed for $type {
            type Read<'a> = $read;

            fn is(kind: Kind) -> bool {
                kind == Kind::Scalar(Scalar::$variant)
            }

            fn read(column: &CustomColumn, row: usize) -> Option<Self::Read<'_>> {
                if let Value::$variant(value) = column.value(row)? { $convert(value) } else { None }
            }
        }
    )*};
}

custom_types!(f32: Number => f32 = |it| Some(it as f32), i32: Integer => i32 = |it| i32::try_from(it).ok(), bool: Flag => bool = Some, str: Text => &'a str = Some);

impl<R: Row> Custom for Id<R> {}

impl<R: Row> sealed::Typed for Id<R> {
    type Read<'a> = Self;

    fn is(kind: Kind) -> bool {
        matches!(kind, Kind::Scalar(Scalar::Reference(table)) if table.kind() == R::KIND)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<Self> {
        column.word(row)?.checked_sub(1).map(Id::new)
    }
}

impl<R: Row> Custom for [Id<R>] {}

impl<R: Row> sealed::Typed for [Id<R>] {
    type Read<'a> = Ids<'a, R>;

    fn is(kind: Kind) -> bool {
        matches!(kind, Kind::List(Scalar::Reference(table)) if table.kind() == R::KIND)
    }

    fn read(column: &CustomColumn, row: usize) -> Option<Ids<'_, R>> {
        column.list(row).map(|list| Ids(list.iter(), PhantomData))
    }
}

/// The rows that one cell names, in the designer's order.
#[derive(Clone, Debug)]
pub struct Ids<'a, R>(core::slice::Iter<'a, u32>, PhantomData<fn() -> R>);

impl<R> Iterator for Ids<'_, R> {
    type Item = Id<R>;

    fn next(&mut self) -> Option<Id<R>> {
        self.0.next().map(|word| Id::new(word - 1))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<R> ExactSizeIterator for Ids<'_, R> {}

/// A custom field of type `T` in the table of `R`, looked up once. Like an [`Id`], it belongs to
/// the tables that it came from.
#[derive(Debug)]
pub struct Key<R, T: ?Sized>(usize, PhantomData<fn(&R, &T)>);

impl<R, T: ?Sized> Copy for Key<R, T> {}

impl<R, T: ?Sized> Clone for Key<R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Table<R> {
    /// The key of a custom field; `None` if there is none of this name and type.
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
        let position =
            self.custom_position(field).filter(|&at| T::is(self.custom[at].field().kind))?;
        Some(Key(position, PhantomData))
    }

    /// A row's value of a custom field, in the unit that the field declares; `None` where an
    /// optional field is blank.
    pub fn custom<T: Custom + ?Sized>(&self, row: Id<R>, key: Key<R, T>) -> Option<T::Read<'_>> {
        T::read(self.custom.get(key.0)?, row.index())
    }

    /// A row's value of the custom field with this name, in any [spelling](crate::name).
    pub fn custom_by_name(&self, row: Id<R>, field: &str) -> Option<Value<'_>> {
        self.custom[self.custom_position(field)?].value(row.index())
    }

    fn custom_position(&self, field: &str) -> Option<usize> {
        self.custom.iter().position(|column| name::matches(column.field().name, field))
    }
}
