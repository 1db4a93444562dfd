//! A formula's pointer to a cell or a range.

use std::fmt::Write;

use crate::{Area, Position, column_letters};

/// A line or a column: its index if it has a `$`, and else its distance from the formula's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Coordinate {
    pub number: i64,
    pub is_fixed: bool,
}

impl Coordinate {
    pub(super) const OWN: Self = Self { number: 0, is_fixed: false };

    pub(super) fn fixed(index: u32) -> Self {
        Self { number: index.into(), is_fixed: true }
    }

    fn new(index: u32, is_fixed: bool, own: u32) -> Self {
        Self { number: i64::from(index) - if is_fixed { 0 } else { own.into() }, is_fixed }
    }

    fn index(self, own: u32) -> u32 {
        (self.number + if self.is_fixed { 0 } else { own.into() }).max(0) as u32
    }
}

/// From one line or column to another. `None` is all of them, as the lines of `B:B` are.
pub(super) type Span = Option<[Coordinate; 2]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// `None` for the formula's own.
    pub sheet: Option<String>,
    pub(super) lines: Span,
    pub(super) columns: Span,
}

impl Reference {
    /// `$B3`, `B3:C9`, `B:B` or `3:3`, in a formula at `own`.
    pub(super) fn parse(sheet: Option<String>, text: &str, own: Position) -> Option<Self> {
        let (first, last) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let first = corner(first, own)?;
        let last = match last {
            Some(last) => corner(last, own)?,
            None => Some(first).filter(|[line, column]| line.is_some() && column.is_some())?,
        };
        let span = |axis: usize| match (first[axis], last[axis]) {
            (Some(first), Some(last)) => Some(Some([first, last])),
            (None, None) => Some(None),
            _ => None,
        };
        Some(Self { sheet, lines: span(0)?, columns: span(1)? })
    }

    /// Whether it is into another workbook: `[1]Guns!B2`.
    pub(super) fn is_outside(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| sheet.contains('['))
    }

    pub fn is_one_cell(&self) -> bool {
        [self.lines, self.columns]
            .iter()
            .all(|span| span.is_some_and(|[first, last]| first == last))
    }

    /// Its cells, for a formula at `own`.
    pub fn area(&self, own: Position) -> Area {
        let ends = |span: Span, own, last| match span.map(|ends| ends.map(|end| end.index(own))) {
            Some([a, b]) => (a.min(b), a.max(b)),
            None => (0, last),
        };
        let (top, bottom) = ends(self.lines, own.line, Position::LAST.line);
        let (left, right) = ends(self.columns, own.column, Position::LAST.column);
        Area { first: (top, left).into(), last: (bottom, right).into() }
    }

    /// The same kind of reference to other cells, for a formula at `own`.
    pub fn moved_to(&self, Area { first, last }: Area, own: Position) -> Self {
        let moved = |span: Span, ends: [u32; 2], own| {
            span.map(|old| [0, 1].map(|end| Coordinate::new(ends[end], old[end].is_fixed, own)))
        };
        Self {
            sheet: self.sheet.clone(),
            lines: moved(self.lines, [first.line, last.line], own.line),
            columns: moved(self.columns, [first.column, last.column], own.column),
        }
    }

    /// Whether it takes in every line, and every column.
    pub fn is_whole(&self) -> [bool; 2] {
        [self.lines.is_none(), self.columns.is_none()]
    }

    /// As xlsx spells it.
    pub(super) fn write(&self, own: Position, text: &mut String) {
        write_sheet(self.sheet.as_deref(), text);
        let mark = |it: Coordinate| if it.is_fixed { "$" } else { "" };
        for end in 0..if self.is_one_cell() { 1 } else { 2 } {
            text.extend((end == 1).then_some(':'));
            if let Some(column) = self.columns.map(|ends| ends[end]) {
                text.extend([mark(column), &column_letters(column.index(own.column))]);
            }
            if let Some(line) = self.lines.map(|ends| ends[end]) {
                let _ = write!(text, "{}{}", mark(line), line.index(own.line) + 1);
            }
        }
    }
}

/// `Guns!` or `'Big guns'!`.
pub(super) fn write_sheet(sheet: Option<&str>, text: &mut String) {
    let Some(sheet) = sheet else { return };
    let is_word = sheet.len() > 1 && sheet.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    if is_word && !sheet.eq_ignore_ascii_case("RC") {
        text.extend([sheet, "!"]);
    } else {
        text.extend(["'", &sheet.replace('\'', "''"), "'!"]);
    }
}

/// The line and the column of `$B3`, of which one may be left out.
fn corner(text: &str, own: Position) -> Option<[Option<Coordinate>; 2]> {
    let after_mark = text.strip_prefix('$').unwrap_or(text);
    let letters = after_mark.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (column, line) = match letters {
        0 => ("", text),
        _ => text.split_at(text.len() - after_mark.len() + letters),
    };
    let address = [column, line].map(|part| part.strip_prefix('$').unwrap_or(part));
    let [letters, digits] = [(address[0], "A"), (address[1], "1")]
        .map(|(part, otherwise)| if part.is_empty() { otherwise } else { part });
    let at = Position::parse(&[letters, digits].concat())?;
    let is_valid = !text.is_empty()
        && !text.ends_with('$')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && at.is_on_a_sheet();
    let coordinate = |part: &str, index, own| {
        (!part.is_empty()).then(|| Coordinate::new(index, part.starts_with('$'), own))
    };
    is_valid
        .then(|| [coordinate(line, at.line, own.line), coordinate(column, at.column, own.column)])
}
