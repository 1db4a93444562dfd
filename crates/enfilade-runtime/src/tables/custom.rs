//! A column of one of the team's own fields, which the workbook's Fields table declares.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::column::{Column, Shared};
use super::format::{self, OPTIONAL};
use super::names::Names;
use super::{Date, Field, Kind, Preset, Scalar, TableId, Value, decimal};
use crate::LoadError;
use crate::envelope::Reader;

/// The file keeps its name, type and unit; its range was checked by the bake.
#[derive(Debug)]
pub struct CustomColumn {
    name: Box<str>,
    unit: Box<str>,
    /// Its type, and whether it is optional.
    shape: Field<'static>,
    /// `None` for null.
    words: Vec<Option<u32>>,
    shared: Shared,
    /// The rows that it refers to.
    referred: Names,
}

impl CustomColumn {
    pub(super) fn parse(
        file: &mut Reader<'_>,
        rows: usize,
        names: &[Names],
    ) -> Result<Self, LoadError> {
        let (name, unit, code) = (file.text()?, file.text()?, file.u8()?);
        let kind = match code & !OPTIONAL {
            4 => Kind::Scalar(Scalar::Reference(TableId::at(file.u32()? as usize))),
            5 => Kind::List(Scalar::Reference(TableId::at(file.u32()? as usize))),
            code => [Kind::NUMBER, Kind::INTEGER, Kind::FLAG, Kind::TEXT]
                .into_iter()
                .find(|&kind| format::code(kind) == Some(code))
                .ok_or_else(|| LoadError::NewerField(name.into()))?,
        };
        let referred = match kind.refers_to() {
            Some(table) => names.get(table.index()).cloned(),
            None => Some(Names::default()),
        };
        let referred = referred.ok_or(LoadError::Damaged("a column refers to no table"))?;
        let (column, mut shape) = (Column::parse(file, kind, rows)?, Field::of(kind));
        // The word 0 of a reference is `none`.
        column
            .check(&if kind.is_reference() { shape.or(Preset::Nothing) } else { shape }, names)?;
        let mut has_value = Column::constant(1);
        if code & OPTIONAL != 0 {
            (shape, has_value) =
                (shape.or(Preset::Nothing), Column::parse(file, Kind::FLAG, rows)?);
            has_value.check(&Field::of(Kind::FLAG), names)?;
        }
        let words =
            (0..rows).map(|row| (has_value.word(row) == 1).then(|| column.word(row))).collect();
        Ok(Self {
            name: name.into(),
            unit: unit.into(),
            shape,
            words,
            shared: column.shared,
            referred,
        })
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field { name: &self.name, unit: &self.unit, custom: true, ..self.shape }
    }

    pub(super) fn value(&self, row: usize) -> Option<Value<'_>> {
        let Some(word) = *self.words.get(row)? else { return Some(Value::Nothing) };
        let list = || self.shared.lists.get(word as usize);
        Some(match self.shape.kind {
            Kind::Scalar(scalar) => self.scalar(scalar, word),
            Kind::List(item) => {
                Value::List(list()?.iter().map(|&word| self.scalar(item, word)).collect())
            }
            Kind::Map(key, value) => {
                let entries = list()?.as_chunks().0.iter();
                Value::Map(
                    entries.map(|&[k, v]| (self.scalar(key, k), self.scalar(value, v))).collect(),
                )
            }
        })
    }

    fn scalar(&self, scalar: Scalar, word: u32) -> Value<'_> {
        match scalar {
            Scalar::Number => Value::Number(decimal(f32::from_bits(word))),
            Scalar::Integer => Value::Integer((word as i32).into()),
            Scalar::Date => Date::from_seconds(word.into()).map_or(Value::Nothing, Value::Date),
            Scalar::Flag => Value::Flag(word != 0),
            Scalar::Text => Value::Text(&self.shared.texts[word as usize]),
            Scalar::Reference(_) => {
                let name = word.checked_sub(1).and_then(|row| self.referred.get(row as usize));
                name.map_or(Value::Nothing, Value::Text)
            }
        }
    }

    /// A row's word, unless it is null.
    pub(super) fn word(&self, row: usize) -> Option<u32> {
        *self.words.get(row)?
    }

    /// The words of a row's list, unless it is null.
    pub(super) fn list(&self, row: usize) -> Option<&[u32]> {
        self.shared.lists.get(self.word(row)? as usize).map(|list| &**list)
    }
}
