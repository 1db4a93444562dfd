//! What a field of a row holds on its way to the baked file.

use std::sync::Arc;

use enfilade_runtime::tables::{Date, Field};

/// Up to here an `f64` holds every whole number.
pub(super) const MOST_EXACT: i64 = 1 << 53;

/// It takes 16 bytes, since a large table has millions.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Blank,
    /// `-` where `none` could go: blank, unless there is something to inherit.
    Dash,
    /// It was wrong, and that has been reported. Nothing that depends on it is checked.
    Broken,
    /// `none` for a reference or an optional number, or `hitscan`.
    Nothing,
    /// A number, whole or not.
    Number(f64),
    /// A whole number that an `f64` cannot hold. Any that it can hold is a `Number`.
    Long(i64),
    Flag(bool),
    Date(Date),
    Text(Arc<String>),
    /// A row of the table that the field refers to.
    Row(u32),
    List(Arc<Vec<Value>>),
    /// In order of key; but an encounter's enemies are in their order round the player.
    Map(Arc<Vec<Entry>>),
}

/// One entry of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    /// The metres after its `@`, if it is one of an encounter's enemies.
    pub distance: Option<f64>,
    /// The rows of Modifiers after its `+`, likewise.
    pub modifiers: Box<[u32]>,
}

impl Entry {
    pub fn new(key: Value, value: Value) -> Self {
        Self { key, value, distance: None, modifiers: Box::default() }
    }
}

impl Value {
    pub fn integer(number: i64) -> Self {
        let fits = (-MOST_EXACT..=MOST_EXACT).contains(&number);
        if fits { Self::Number(number as f64) } else { Self::Long(number) }
    }

    /// A `Long` is rounded.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Long(number) => Some(number as f64),
            _ => None,
        }
    }

    /// A scalar other than a row as plain text, with every digit.
    pub fn plain(&self) -> Option<String> {
        Some(match self {
            Self::Number(number) => number.to_string(),
            Self::Long(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Date(date) => date.to_string(),
            Self::Text(text) => text.to_string(),
            _ => return None,
        })
    }

    /// Those of its scalars that the field's unit and range apply to: all but a map's keys.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        let is_map = usize::from(matches!(self, Self::Map(_)));
        self.scalars().skip(is_map).step_by(1 + is_map)
    }

    pub fn row(&self) -> Option<u32> {
        if let Self::Row(row) = *self { Some(row) } else { None }
    }

    /// The items of a list, the keys and values of a map by turns, or else the value itself.
    pub fn scalars(&self) -> impl Iterator<Item = &Self> {
        let (items, entries): (&[Self], &[Entry]) = match self {
            Self::List(items) => (items, &[]),
            Self::Map(entries) => (&[], entries),
            scalar => (std::slice::from_ref(scalar), &[]),
        };
        items.iter().chain(entries.iter().flat_map(|entry| [&entry.key, &entry.value]))
    }

    /// Whether it is a list or a map with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.scalars().next().is_none()
    }

    /// The rows that it names.
    pub fn rows(&self) -> impl Iterator<Item = u32> {
        self.scalars().filter_map(Self::row)
    }

    /// Its greatest number in the field's unit: in a curve, the furthest distance.
    pub fn extent(&self, field: &Field<'_>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Map(points) if field.is_curve() => points.last()?.key.number(),
            value => value.items().filter_map(Self::number).reduce(f64::max),
        }
    }
}
