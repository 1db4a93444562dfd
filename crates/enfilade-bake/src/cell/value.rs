//! What a field of a row holds on its way to the baked file.

use std::rc::Rc;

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
    Flag(bool),
    Text(Rc<String>),
    /// A row of the table that the field refers to.
    Row(u32),
    List(Rc<Vec<Value>>),
    /// In order of key; but an encounter's enemies are in their order round the player.
    Map(Rc<Vec<Entry>>),
}

/// One entry of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    /// The metres after its `@`, if it is one of an encounter's enemies.
    pub distance: Option<f64>,
}

impl Entry {
    pub fn new(key: Value, value: Value) -> Self {
        Self { key, value, distance: None }
    }
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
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

    /// A number, or the furthest distance of a curve.
    pub fn extent(&self) -> Option<f64> {
        match self {
            Self::Map(points) => points.last()?.key.number(),
            value => value.number(),
        }
    }
}
