//! The one model of a field's type: a scalar, a list of one, or a map of two.
//!
//! These enums are exhaustive on purpose. Whatever reads, writes or describes a value matches them
//! with no wildcard, so a new type does not compile until all of those handle it.

use super::{TableId, TableKind};

/// A single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// A number: an `f64` in the team's own field, and an `f32` in a built-in one.
    Number,
    /// A whole number of 64 bits.
    Integer,
    /// Yes or no.
    Flag,
    /// Any text, one of the field's choices, or the name of a file.
    Text,
    /// A day and a time.
    Date,
    /// A row of this table.
    Reference(TableId),
}

impl Scalar {
    /// A row of a built-in table.
    pub const fn row_of(table: TableKind) -> Self {
        Self::Reference(TableId::at(table as usize))
    }

    /// Whether it is a number, whole or not, and so has a unit and a range.
    pub const fn is_numeric(self) -> bool {
        match self {
            Self::Number | Self::Integer => true,
            Self::Flag | Self::Text | Self::Date | Self::Reference(_) => false,
        }
    }

    /// The table whose row it is, if it is one.
    pub const fn refers_to(self) -> Option<TableId> {
        if let Self::Reference(table) = self { Some(table) } else { None }
    }
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One value.
    Scalar(Scalar),
    /// Any number of values, in the designer's order.
    List(Scalar),
    /// Keys, each once and each with a value.
    Map(Scalar, Scalar),
}

impl Kind {
    /// One number.
    pub const NUMBER: Self = Self::Scalar(Scalar::Number);
    /// One whole number.
    pub const INTEGER: Self = Self::Scalar(Scalar::Integer);
    /// Yes or no.
    pub const FLAG: Self = Self::Scalar(Scalar::Flag);
    /// One text.
    pub const TEXT: Self = Self::Scalar(Scalar::Text);
    /// One date.
    pub const DATE: Self = Self::Scalar(Scalar::Date);
    /// Names that the game gives meaning to, each with a weight.
    pub const WEIGHTS: Self = Self::Map(Scalar::Text, Scalar::Number);
    /// Distances, each with a factor.
    pub const CURVE: Self = Self::Map(Scalar::Number, Scalar::Number);
    /// The furthest that a point of a curve can be, in metres.
    pub const CURVE_END: f32 = 10_000.0;

    /// The scalar itself, a list's items, or a map's values: what the field's range applies to.
    pub const fn item(self) -> Scalar {
        match self {
            Self::Scalar(item) | Self::List(item) | Self::Map(_, item) => item,
        }
    }

    /// Whether it is one value, rather than a list or a map.
    pub const fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    /// Whether it is one number, whole or not.
    pub const fn is_numeric(self) -> bool {
        self.is_scalar() && self.item().is_numeric()
    }

    /// Whether it is one row of a table.
    pub const fn is_reference(self) -> bool {
        matches!(self, Self::Scalar(Scalar::Reference(_)))
    }

    /// The table whose rows it names, if it names any.
    pub const fn refers_to(self) -> Option<TableId> {
        match self {
            Self::Map(Scalar::Reference(table), _) => Some(table),
            _ => self.item().refers_to(),
        }
    }
}
