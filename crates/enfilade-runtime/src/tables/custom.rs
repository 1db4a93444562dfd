//! A column of one of the team's own fields, which the workbook's Fields table declares.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::column::{Column, Shared};
use super::format::OPTIONAL;
use super::names::Names;
use super::{AttackId, Field, Kind, Preset, TableId, TableKind, Value};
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
        let own = TableKind::Own;
        let kinds = [
            Kind::Number,
            Kind::Integer,
            Kind::Flag,
            Kind::Text,
            Kind::Reference(own),
            Kind::References(own),
        ];
        let kind = kinds.into_iter().find(|kind| kind.code() == code & !OPTIONAL);
        let kind = kind.ok_or_else(|| LoadError::NewerField(name.into()))?;
        let (mut shape, mut referred) = (Field::of(kind), Names::default());
        if kind.table().is_some() {
            let table = TableId::at(file.u32()? as usize);
            referred = names
                .get(table.index())
                .ok_or(LoadError::Damaged("a column refers to no table"))?
                .clone();
            shape = Field::reference(table, kind == Kind::References(own));
        }

        let column = Column::parse(file, kind, rows)?;
        // The word 0 of a reference is `none`.
        column.check(
            &if kind.table().is_some() { shape.or(Preset::Nothing) } else { shape },
            names,
        )?;
        let mut has_value = Column::constant(1);
        if code & OPTIONAL != 0 {
            (shape, has_value) =
                (shape.or(Preset::Nothing), Column::parse(file, Kind::Flag, rows)?);
            has_value.check(&Field::of(Kind::Flag), names)?;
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
        let name = |row: usize| self.referred.get(row).unwrap_or_default();
        Some(match (self.shape.kind, &self.shared) {
            (Kind::Number, _) => Value::Number(f32::from_bits(word)),
            (Kind::Integer, _) => Value::Integer(word as i32),
            (Kind::Flag, _) => Value::Flag(word != 0),
            (Kind::Reference(_), _) => {
                self.reference(row).map_or(Value::Nothing, |it| Value::Text(name(it as usize)))
            }
            (_, Shared::Texts(texts)) => Value::Text(texts.get(word as usize)?),
            _ => Value::Names(self.references(row)?.iter().map(|it| name(it.index())).collect()),
        })
    }

    /// The position of the row that a reference names.
    pub(super) fn reference(&self, row: usize) -> Option<u32> {
        (*self.words.get(row)?)?.checked_sub(1)
    }

    /// The rows that a list names. They are stored as attacks are, whatever their table.
    pub(super) fn references(&self, row: usize) -> Option<&[AttackId]> {
        let Shared::References(lists) = &self.shared else { return None };
        lists.get((*self.words.get(row)?)? as usize).map(|list| &**list)
    }
}
