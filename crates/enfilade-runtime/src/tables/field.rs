//! How a field is described: the one source of the loader's checks, the cell reader, the
//! schemas, the docs and the exports.

use super::{TableId, TableKind};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A number, kept as an `f32`.
    Number,
    /// A whole number, kept as an `i32`.
    Integer,
    /// Yes or no.
    Flag,
    /// Any text, or one of the field's choices.
    Text,
    /// A row of a table.
    Reference(TableKind),
    /// Rows of a table, in the designer's order.
    References(TableKind),
    /// Names that the game gives meaning to, each with a weight.
    Weights,
    /// Rows of a table, each with a count.
    Counts(TableKind),
    /// Distances in ascending order, each with a factor.
    Curve,
    /// Rows of a table, each with another row of it.
    Pairs(TableKind),
}

impl Kind {
    /// The furthest that a point of a curve can be, in metres.
    #[doc(hidden)]
    pub const CURVE_END: f32 = 10_000.0;

    /// The kind of table whose rows it names, if it names any. [`Field::refers_to`] says which.
    pub const fn table(self) -> Option<TableKind> {
        match self {
            Self::Reference(it) | Self::References(it) | Self::Counts(it) | Self::Pairs(it) => {
                Some(it)
            }
            Self::Number
            | Self::Integer
            | Self::Flag
            | Self::Text
            | Self::Weights
            | Self::Curve => None,
        }
    }

    /// Whether it is one number, whole or not.
    #[doc(hidden)]
    pub const fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Integer)
    }

    /// The type's number in the baked file.
    #[doc(hidden)]
    pub const fn code(self) -> u8 {
        match self {
            Self::Number => 0,
            Self::Integer => 1,
            Self::Flag => 2,
            Self::Text => 3,
            Self::Reference(_) => 4,
            Self::References(_) => 5,
            Self::Weights => 6,
            Self::Counts(_) => 7,
            Self::Curve => 8,
            Self::Pairs(_) => 9,
        }
    }
}

/// A field's default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Preset<'a> {
    /// No reference, no number, or an empty list.
    Nothing,
    /// A number, whole or not.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// A text, the name of a row, or the only name in a list.
    Name(&'a str),
}

/// When a required number may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Absent {
    /// Never.
    Never,
    /// When the archetype has no gun.
    WithoutGun,
    /// When the cell says `hitscan`.
    ForHitscan,
}

/// A column of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field<'a> {
    /// Its name in JSON and in the baked file.
    pub name: &'a str,
    /// What it holds.
    pub kind: Kind,
    /// The table whose rows it names, if it names any.
    pub refers_to: Option<TableId>,
    /// The unit of its numbers, or nothing; in a curve, of its distances.
    pub unit: &'a str,
    /// The least number allowed; in a list, the least weight, count or factor.
    pub min: f64,
    /// Whether `min` itself is refused.
    pub above_min: bool,
    /// The greatest number allowed.
    pub max: f64,
    /// The least and the greatest number that are usual. Any other is allowed, but is more often
    /// a slip of unit, so the bake warns of it.
    pub usual: Option<(f64, f64)>,
    /// What a blank cell means. `None` for a required field.
    pub default: Option<Preset<'a>>,
    /// When a required number may be absent.
    pub absent: Absent,
    /// The texts allowed, one to a line. Empty allows any.
    pub choices: &'a str,
    /// What it means, for a designer.
    pub help: &'a str,
    /// Whether the team declared it, rather than Enfilade.
    pub custom: bool,
}

impl<'a> Field<'a> {
    /// A required field with no name yet, which takes all that its kind can store.
    #[doc(hidden)]
    pub const fn of(kind: Kind) -> Self {
        let (min, max) = match kind {
            Kind::Integer => (i32::MIN as f64, i32::MAX as f64),
            _ => (f32::MIN as f64, f32::MAX as f64),
        };
        Self {
            name: "",
            kind,
            refers_to: if let Some(table) = kind.table() { table.id() } else { None },
            unit: "",
            min,
            above_min: false,
            max,
            usual: None,
            default: None,
            absent: Absent::Never,
            choices: "",
            help: "",
            custom: false,
        }
    }

    /// A required text that must be one of these lines.
    pub const fn choice(choices: &'a str) -> Self {
        Self { choices, ..Self::of(Kind::Text) }
    }

    /// A required number in a unit, from `min` to `max` inclusive.
    #[doc(hidden)]
    pub const fn number(unit: &'a str, min: f64, max: f64) -> Self {
        Self { unit, ..Self::of(Kind::Number).within(min, max) }
    }

    /// A required number in a unit, above 0 and up to `max`.
    #[doc(hidden)]
    pub const fn positive(unit: &'a str, max: f64) -> Self {
        Self { above_min: true, ..Self::number(unit, 0.0, max) }
    }

    /// A required field that names a row of a table, or with `is_list` several.
    #[doc(hidden)]
    pub const fn reference(table: TableId, is_list: bool) -> Self {
        let kind =
            if is_list { Kind::References(table.kind()) } else { Kind::Reference(table.kind()) };
        Self { refers_to: Some(table), ..Self::of(kind) }
    }

    /// This field, limited to a range.
    #[doc(hidden)]
    pub const fn within(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    /// This field, with a usual range.
    #[doc(hidden)]
    pub const fn usually(self, least: f64, most: f64) -> Self {
        Self { usual: Some((least, most)), ..self }
    }

    /// This field, with a default.
    #[doc(hidden)]
    pub const fn or(self, default: Preset<'a>) -> Self {
        Self { default: Some(default), ..self }
    }

    /// This field, with a name and help.
    #[doc(hidden)]
    pub const fn named(self, name: &'a str, help: &'a str) -> Self {
        Self { name, help: help.trim_ascii(), ..self }
    }

    pub(super) const fn absent(self, absent: Absent) -> Self {
        Self { absent, ..self }
    }

    /// Whether a stored number is in range. NaN never is.
    pub fn allows(&self, number: f32) -> bool {
        let (min, max) = self.bounds();
        (min..=max).contains(&number)
    }

    pub(super) fn bounds(&self) -> (f32, f32) {
        let min = self.min as f32;
        (if self.above_min { min.next_up() } else { min }, self.max as f32)
    }
}
