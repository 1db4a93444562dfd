//! A column of one of the team's own fields, which the workbook's Fields table declares.

use alloc::boxed::Box;

use super::names::Names;
use super::scalars::Scalars;
use super::values::Values;
use super::{Field, Kind, Preset, Scalar, Value};
use crate::LoadError;
use crate::envelope::ensure;

/// The file keeps its name, type and unit; its range was checked by the bake.
#[derive(Debug)]
pub struct CustomColumn {
    name: Box<str>,
    unit: Box<str>,
    pub(super) values: Values,
    /// The rows that it refers to.
    referred: Option<Names>,
}

impl CustomColumn {
    pub(super) fn new(
        name: &str,
        unit: &str,
        mut values: Values,
        names: &[Names],
    ) -> Result<Self, LoadError> {
        let (kind, table) = (values.kind(), values.kind().refers_to());
        let referred = table.and_then(|table| names.get(table.index())).cloned();
        let has_one_table = kind.item().refers_to().is_none_or(|other| Some(other) == table);
        ensure(
            has_one_table && referred.is_some() == table.is_some(),
            "a column refers to no table",
        )?;
        let rows = referred.as_ref().map_or(0, Names::len);
        values.items.check(rows, kind.is_scalar())?;
        if let Some(keys) = values.lists.as_mut().and_then(|lists| lists.keys.as_mut()) {
            keys.check(rows, false)?;
        }
        let are_flags = values.has_value.as_ref().is_none_or(|flags| flags.all_below(2));
        ensure(are_flags, "a value is neither there nor null")?;
        Ok(Self { name: name.into(), unit: unit.into(), values, referred })
    }

    pub(super) fn field(&self) -> Field<'_> {
        let default = self.values.has_value.as_ref().map(|_| Preset::Nothing);
        let (name, unit) = (&*self.name, &*self.unit);
        Field { name, unit, default, custom: true, ..Field::of(self.values.kind()) }
    }

    pub(super) fn value(&self, row: usize) -> Option<Value<'_>> {
        let Some(span) = self.values.span(row) else {
            return (row < self.values.rows()).then_some(Value::Nothing);
        };
        let item = |at| self.scalar(&self.values.items, at);
        Some(match (self.values.kind(), self.values.keys()) {
            (Kind::Scalar(_), _) => item(row),
            (_, None) => Value::List(span.map(item).collect()),
            (_, Some(keys)) => {
                Value::Map(span.map(|at| (self.scalar(keys, at), item(at))).collect())
            }
        })
    }

    /// As [`View::entry`](super::View::entry).
    pub(super) fn entry(&self, row: usize, at: usize) -> Option<(Value<'_>, Value<'_>)> {
        let at = self.values.list(row)?.nth(at)?;
        let key = self.values.keys().map_or(Value::Nothing, |keys| self.scalar(keys, at));
        Some((key, self.scalar(&self.values.items, at)))
    }

    fn scalar<'a>(&'a self, scalars: &'a Scalars, at: usize) -> Value<'a> {
        match scalars.scalar {
            Scalar::Number => Value::Number(scalars.double(at)),
            Scalar::Integer => Value::Integer(scalars.words.get(at)),
            Scalar::Date => scalars.date(at).map_or(Value::Nothing, Value::Date),
            Scalar::Flag => Value::Flag(scalars.words.get(at) != 0),
            Scalar::Text => Value::Text(scalars.text(at)),
            Scalar::Reference(_) => {
                let name =
                    scalars.row(at).and_then(|row| self.referred.as_ref()?.get(row as usize));
                name.map_or(Value::Nothing, Value::Text)
            }
        }
    }
}
