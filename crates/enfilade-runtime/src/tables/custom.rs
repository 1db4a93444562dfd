//! The team's own fields, which the workbook's Fields table declares.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::column::{Column, Shared};
use super::{Field, Id, Kind, Table, Value};
use crate::envelope::Reader;
use crate::{LoadError, name};

/// A custom column. The file keeps its name, type and unit; its range was checked by the bake.
#[derive(Debug)]
pub(super) struct CustomColumn {
    name: Box<str>,
    unit: Box<str>,
    kind: Kind,
    words: Vec<u32>,
    texts: Vec<Arc<str>>,
}

impl CustomColumn {
    pub(super) fn parse(file: &mut Reader<'_>, rows: usize) -> Result<Self, LoadError> {
        let (name, unit, code) = (file.text()?, file.text()?, file.u8()?);
        let kinds = [Kind::Number, Kind::Integer, Kind::Flag, Kind::Text];
        let kind = kinds.into_iter().find(|kind| kind.code() == code);
        let kind = kind.ok_or_else(|| LoadError::NewerField(name.into()))?;
        let column = Column::parse(file, kind, rows)?;
        column.check(&Field::of(kind), &[])?;
        let words = (0..rows).map(|row| column.word(row)).collect();
        let texts = if let Shared::Texts(texts) = column.shared { texts } else { Vec::new() };
        Ok(Self { name: name.into(), unit: unit.into(), kind, words, texts })
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field { name: &self.name, unit: &self.unit, custom: true, ..Field::of(self.kind) }
    }

    pub(super) fn value(&self, row: usize) -> Option<Value<'_>> {
        let word = *self.words.get(row)?;
        Some(match self.kind {
            Kind::Number => Value::Number(f32::from_bits(word)),
            Kind::Integer => Value::Integer(word as i32),
            Kind::Flag => Value::Flag(word != 0),
            _ => Value::Text(self.texts.get(word as usize)?),
        })
    }
}

/// A Rust type that a custom field can be read as: `f32` for a number, `i32` for an integer, `bool`
/// for yes or no, and `str` for a text or a choice.
pub trait Custom: sealed::Typed {}

mod sealed {
    use super::{Kind, Value};

    pub trait Typed {
        const KIND: Kind;
        type Read<'a>;
        fn read(value: Value<'_>) -> Option<Self::Read<'_>>;
    }
}

macro_rules! custom_types {
    ($($type:ty: $variant:ident => $read:ty),*) => {$(
        impl Custom for $type {}

        impl sealed::Typed for $type {
            const KIND: Kind = Kind::$variant;
            type Read<'a> = $read;

            fn read(value: Value<'_>) -> Option<Self::Read<'_>> {
                if let Value::$variant(value) = value { Some(value) } else { None }
            }
        }
    )*};
}

custom_types!(f32: Number => f32, i32: Integer => i32, bool: Flag => bool, str: Text => &'a str);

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
        let position = self.custom_position(field).filter(|&at| self.custom[at].kind == T::KIND)?;
        Some(Key(position, PhantomData))
    }

    /// A row's value of a custom field, in the unit that the field declares.
    pub fn custom<T: Custom + ?Sized>(&self, row: Id<R>, key: Key<R, T>) -> Option<T::Read<'_>> {
        T::read(self.custom.get(key.0)?.value(row.index())?)
    }

    /// A row's value of the custom field with this name, in any [spelling](crate::name).
    pub fn custom_by_name(&self, row: Id<R>, field: &str) -> Option<Value<'_>> {
        self.custom[self.custom_position(field)?].value(row.index())
    }

    fn custom_position(&self, field: &str) -> Option<usize> {
        self.custom.iter().position(|column| name::matches(&column.name, field))
    }
}
