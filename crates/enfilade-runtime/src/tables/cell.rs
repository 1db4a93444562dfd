//! The Rust types of the built-in fields, and how each is read from its column.

use alloc::sync::Arc;

use super::column::{Column, Shared, Weighted};
use super::format::ABSENT;
use super::{ArchetypeId, AttackId, Id, PoolId, Tables, Value, WeaponId};

/// A Rust type that a built-in field can have.
pub(super) trait Cell {
    fn read(column: &Column<'_>, row: usize) -> Self;
    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a>;
    /// The inverse of `read`, for the types that need no tables.
    fn word(&self) -> u32 {
        0
    }
}

impl Cell for f32 {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        Self::from_bits(column.word(row))
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        Value::Number(*self)
    }

    fn word(&self) -> u32 {
        self.to_bits()
    }
}

impl Cell for Option<f32> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        Some(column.word(row)).filter(|&word| word != ABSENT).map(f32::from_bits)
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        self.map_or(Value::Nothing, Value::Number)
    }

    fn word(&self) -> u32 {
        self.map_or(ABSENT, f32::to_bits)
    }
}

impl Cell for u32 {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        column.word(row)
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        Value::Integer(*self as i32)
    }

    fn word(&self) -> u32 {
        *self
    }
}

impl Cell for Option<u32> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        Some(column.word(row)).filter(|&word| word != ABSENT)
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        self.map_or(Value::Nothing, |count| Value::Integer(count as i32))
    }

    fn word(&self) -> u32 {
        self.unwrap_or(ABSENT)
    }
}

impl Cell for bool {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        column.word(row) != 0
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        Value::Flag(*self)
    }

    fn word(&self) -> u32 {
        (*self).into()
    }
}

impl Cell for PoolId {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        Id::new(column.word(row) - 1)
    }

    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a> {
        Value::Text(tables.pools().name(*self))
    }
}

impl Cell for Option<WeaponId> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        column.word(row).checked_sub(1).map(Id::new)
    }

    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a> {
        self.map_or(Value::Nothing, |id| Value::Text(tables.weapons().name(id)))
    }
}

impl Cell for Arc<[AttackId]> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        let Shared::References(lists) = &column.shared else { return Self::default() };
        lists[column.word(row) as usize].clone()
    }

    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a> {
        Value::Names(self.iter().map(|&id| tables.attacks().name(id)).collect())
    }
}

impl Cell for Arc<[Weighted]> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        let Shared::Weights(lists) = &column.shared else { return Self::default() };
        lists[column.word(row) as usize].clone()
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        Value::Amounts(self.iter().map(|(task, weight)| (&**task, *weight)).collect())
    }
}

impl Cell for Arc<[(PoolId, u32)]> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        let Shared::Counts(lists) = &column.shared else { return Self::default() };
        lists[column.word(row) as usize].clone()
    }

    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a> {
        let sizes = self.iter().map(|&(id, size)| (tables.pools().name(id), size as f32));
        Value::Amounts(sizes.collect())
    }
}

impl Cell for Arc<[(f32, f32)]> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        let Shared::Curves(curves) = &column.shared else { return Self::default() };
        curves[column.word(row) as usize].clone()
    }

    fn value<'a>(&'a self, _: &'a Tables) -> Value<'a> {
        Value::Curve(self.to_vec())
    }
}

impl Cell for Arc<[(ArchetypeId, ArchetypeId)]> {
    #[inline]
    fn read(column: &Column<'_>, row: usize) -> Self {
        let Shared::Pairs(lists) = &column.shared else { return Self::default() };
        lists[column.word(row) as usize].clone()
    }

    fn value<'a>(&'a self, tables: &'a Tables) -> Value<'a> {
        let name = |id| tables.archetypes().name(id);
        Value::Pairs(self.iter().map(|&(one, other)| (name(one), name(other))).collect())
    }
}
