//! Sheets as they were typed, and which cell of one version is which cell of another.

mod layout;
mod pairing;

pub(super) use layout::{Item, Layout, Typed};
pub(super) use pairing::pair;

use enfilade_sheet::Position;

/// Lines and columns are matched by the same code.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Axis {
    #[default]
    Lines,
    Columns,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Lines, Self::Columns];

    pub(super) fn of(self, position: Position) -> u32 {
        match self {
            Self::Lines => position.line,
            Self::Columns => position.column,
        }
    }

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
