//! Where cells are, and what a spreadsheet calls those places.

use std::fmt;

/// A cell's line and column, from 0. It displays as a spreadsheet's address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// The last cell of a sheet in Excel.
    pub(crate) const LAST: Self = Self { line: (1 << 20) - 1, column: (1 << 14) - 1 };

    pub(crate) fn is_on_a_sheet(self) -> bool {
        self.line <= Self::LAST.line && self.column <= Self::LAST.column
    }

    /// `B3` or `$B$3`.
    pub fn parse(address: &str) -> Option<Self> {
        corner(address, None)
    }
}

/// `open_line` is the line of an address that has only letters.
fn corner(address: &str, open_line: Option<u32>) -> Option<Position> {
    let address = address.trim().trim_start_matches('$');
    let (letters, digits) =
        address.split_at(address.bytes().take_while(u8::is_ascii_alphabetic).count());
    let letters = (1..=3).contains(&letters.len()).then_some(letters)?.bytes();
    let column = letters
        .fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'A') + 1)
        - 1;
    let line = match digits.trim_start_matches('$') {
        "" => open_line?,
        digits if digits.starts_with('+') => return None,
        digits => digits.parse::<u32>().ok()?.checked_sub(1)?,
    };
    Some(Position { line, column })
}

impl From<Position> for (u32, u32) {
    fn from(Position { line, column }: Position) -> Self {
        (line, column)
    }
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

pub fn column_letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// The cells from one corner to another, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub first: Position,
    pub last: Position,
}

impl Area {
    /// `B3:K40` or `B3`. `B3:K` and `B:K` run to the last row.
    pub fn parse(text: &str) -> Option<Self> {
        let Some((first, last)) = text.split_once(':') else {
            return Position::parse(text).map(|only| Self { first: only, last: only });
        };
        let (first, last) = (corner(first, Some(0))?, corner(last, Some(u32::MAX))?);
        (first.line <= last.line && first.column <= last.column).then_some(Self { first, last })
    }

    /// How many cells it has.
    pub fn size(self) -> usize {
        let Self { first, last } = self;
        let [lines, columns] = [last.line - first.line, last.column - first.column];
        (lines as usize).saturating_add(1).saturating_mul(columns as usize + 1)
    }

    pub fn positions(self) -> impl Iterator<Item = Position> {
        let Self { first, last } = self;
        (first.line..=last.line).flat_map(move |line| {
            (first.column..=last.column).map(move |column| Position { line, column })
        })
    }

    pub fn contains(self, Position { line, column }: Position) -> bool {
        (self.first.line..=self.last.line).contains(&line)
            && (self.first.column..=self.last.column).contains(&column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_be_open_below() {
        let corners =
            |text| Area::parse(text).map(|area| (area.first.to_string(), area.last.column));
        assert_eq!(corners("$b$3:AA40"), Some(("B3".into(), 26)));
        assert_eq!(corners("B:K"), Some(("B1".into(), 10)));
        assert_eq!(
            ["K3:B4", "B0:C1", "3:4", "B", "B+3", "B3:Kx4é"].map(corners),
            [const { None }; 6]
        );
    }

    #[test]
    fn addresses_are_the_spreadsheets() {
        let addresses =
            [(0, 0), (6, 26), (1_048_575, 16_383)].map(|at| Position::from(at).to_string());
        assert_eq!(addresses, ["A1", "AA7", "XFD1048576"]);
    }
}
