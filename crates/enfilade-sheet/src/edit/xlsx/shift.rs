//! A formula as it reads when it is copied to another cell.
//!
//! calamine's `expand_shared_formula` also shifts the Q1 of `'Q1 costs'!A1` and of `Units[Q1]`.

use crate::edit::{COLUMNS, LINES};
use crate::{Position, column_letters};

pub(super) fn shift(formula: &str, from: Position, to: Position) -> String {
    let tokens = tokens(formula);
    let token = |index: usize| tokens.get(index).copied().unwrap_or_default();
    let reference = |index: usize| {
        let is_name = token(index.wrapping_add(1)).starts_with(['(', '!', '[']);
        Reference::parse(token(index)).filter(|_| !is_name)
    };
    let shifted = (0..tokens.len()).map(|index| {
        // Letters or digits alone are a reference only in a pair: `A:C`, `2:5`.
        let pairs_with = |own: &Reference, step: isize| {
            token(index.wrapping_add_signed(step)) == ":"
                && reference(index.wrapping_add_signed(2 * step))
                    .is_some_and(|other| other.shape() == own.shape())
        };
        reference(index)
            .filter(|it| it.shape() == (true, true) || pairs_with(it, -1) || pairs_with(it, 1))
            .map_or_else(|| token(index).into(), |it| it.moved(from, to))
    });
    shifted.collect()
}

/// Words, whatever is in quotes or square brackets, and single characters.
fn tokens(mut formula: &str) -> Vec<&str> {
    let is_word = |it: char| it.is_ascii_alphanumeric() || !it.is_ascii() || "$_.\\?".contains(it);
    let mut tokens = Vec::new();
    while let Some(first) = formula.chars().next() {
        let length = match first {
            // A doubled quote makes two tokens, which does no harm.
            '"' | '\'' => formula[1..].find(first).map(|at| at + 2),
            '[' => bracketed_length(formula),
            _ if is_word(first) => formula.find(|it| !is_word(it)),
            _ => Some(1),
        };
        let token;
        (token, formula) = formula.split_at(length.unwrap_or(formula.len()));
        tokens.push(token);
    }
    tokens
}

fn bracketed_length(text: &str) -> Option<usize> {
    let (mut bytes, mut depth) = (text.bytes().enumerate(), 0);
    loop {
        match bytes.next()? {
            (_, b'\'') => drop(bytes.next()),
            (_, b'[') => depth += 1,
            (at, b']') if depth == 1 => return Some(at + 1),
            (_, b']') => depth -= 1,
            _ => {}
        }
    }
}

/// `B$3`, or one end of `B:D` or of `3:5`.
struct Reference {
    column: Option<Coordinate>,
    line: Option<Coordinate>,
}

#[derive(Clone, Copy)]
struct Coordinate {
    index: u32,
    is_fixed: bool,
}

impl Reference {
    fn parse(word: &str) -> Option<Self> {
        let (letters, digits) =
            word.split_at(word.rfind(|it: char| it.is_ascii_alphabetic()).map_or(0, |at| at + 1));
        let coordinate = |text: &str, index| Coordinate { index, is_fixed: text.starts_with('$') };
        let mut reference = Self { column: None, line: None };
        if !letters.is_empty() {
            let column = Position::parse(&format!("{letters}1"))?.column;
            reference.column = Some(coordinate(letters, (column < COLUMNS).then_some(column)?));
        }
        if !digits.is_empty() {
            let line = Position::parse(&format!("A{digits}"))?.line;
            reference.line = Some(coordinate(digits, (line < LINES).then_some(line)?));
        }
        Some(reference)
    }

    fn shape(&self) -> (bool, bool) {
        (self.column.is_some(), self.line.is_some())
    }

    fn moved(&self, from: Position, to: Position) -> String {
        let column =
            self.column.map(|it| it.moved(from.column, to.column, COLUMNS, column_letters));
        let number = |line: u32| (line + 1).to_string();
        let line = self.line.map(|it| it.moved(from.line, to.line, LINES, number));
        column.into_iter().chain(line).collect()
    }
}

impl Coordinate {
    /// One that leaves the sheet comes back at the other edge, as in Excel's shared formulas.
    fn moved(self, from: u32, to: u32, size: u32, spell: impl Fn(u32) -> String) -> String {
        if self.is_fixed {
            format!("${}", spell(self.index))
        } else {
            spell(self.index.wrapping_add(to).wrapping_sub(from) % size)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::shift;

    #[test]
    fn only_relative_references_move() {
        for (formula, moved) in [
            ("A1+$A1+A$1+$A$1", "B3+$A3+B$1+$A$1"),
            ("SUM(A:B,$A:B,1:2,$1:2,A1:B2)", "SUM(B:C,$A:C,3:4,$1:4,B3:C4)"),
            (r#"'Q1 ''A1'' "'!A1&"A1 ""B2"" '"&A1"#, r#"'Q1 ''A1'' "'!B3&"A1 ""B2"" '"&B3"#),
            ("Q1!A1:Q1!B2+[1]Q1!A1", "Q1!B3:Q1!C4+[1]Q1!B3"),
            ("T1[[#This Row],[Q1 ']]]+A1", "T1[[#This Row],[Q1 ']]]+B3"),
            ("LOG10(A1:INDEX(A:A,2))", "LOG10(B3:INDEX(B:B,2))"),
            ("1E5+1.5E+3+HP+éA1+A1_b+a.B2+ZZZ1+#REF!", "1E5+1.5E+3+HP+éA1+A1_b+a.B2+ZZZ1+#REF!"),
            ("XFD1+\"open", "A3+\"open"),
        ] {
            assert_eq!(shift(formula, (1, 1).into(), (3, 2).into()), moved);
        }
    }
}
