//! Where cells are, and what a spreadsheet calls those places.

use std::fmt;

/// A cell's line and column, from 0. It displays as a spreadsheet's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

impl From<(u32, u32)> for Position {
    fn from((line, column): (u32, u32)) -> Self {
        Self { line, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letters(self.column), u64::from(self.line) + 1)
    }
}

pub(crate) fn column_letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// The cells from one corner to another, inclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub first: Position,
    pub last: Position,
}

#[cfg(test)]
mod tests {
    use super::Position;

    #[test]
    fn addresses_are_the_spreadsheets() {
        let addresses =
            [(0, 0), (6, 26), (1_048_575, 16_383)].map(|at| Position::from(at).to_string());
        assert_eq!(addresses, ["A1", "AA7", "XFD1048576"]);
    }
}
