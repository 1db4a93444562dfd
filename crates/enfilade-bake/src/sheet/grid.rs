//! The cells of one sheet that hold something. Blank cells cost nothing, wherever they are.

use std::borrow::Cow;

use super::{Area, Look, Position, column_letters, limits};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content<'a> {
    Number(f64),
    /// Trimmed, and never empty.
    Text(&'a str),
    Flag(bool),
    Date(&'a str),
    /// `#DIV/0!` and its kind.
    Error(&'a str),
    /// A formula with no result that can be trusted.
    Formula(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub position: Position,
    pub content: Content<'a>,
    pub look: &'a Look,
    /// It only repeats the first cell of the merged area that it is in.
    pub covered: bool,
}

impl<'a> Cell<'a> {
    pub(crate) fn text(&self) -> Option<&'a str> {
        match self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// About what the spreadsheet shows.
    pub(crate) fn shown(&self) -> Cow<'a, str> {
        match self.content {
            Content::Number(number) => self.look.show(number).into(),
            Content::Flag(flag) => if flag { "TRUE" } else { "FALSE" }.into(),
            Content::Formula(formula) => format!("={formula}").into(),
            Content::Text(text) | Content::Date(text) | Content::Error(text) => text.into(),
        }
    }
}

/// A [`Cell`] in 20 bytes: a large sheet has millions.
#[derive(Clone, Copy)]
struct Packed {
    position: Position,
    /// The halves of a number, or a span of the grid's text.
    payload: [u32; 2],
    look: u16,
    tag: Tag,
    covered: bool,
}

#[derive(Clone, Copy)]
enum Tag {
    Number,
    Text,
    Flag,
    Date,
    Error,
    Formula,
}

#[derive(Default)]
pub(crate) struct Grid {
    /// In reading order, once [`Self::finish`] has run.
    cells: Vec<Packed>,
    text: String,
    /// Indexed by a cell's style; a style past the end is plain.
    pub looks: Vec<Look>,
    lines: usize,
    /// Lines and columns are swapped, so that a table with one enemy a column reads like any other.
    flipped: bool,
    /// Cells were left out, because there were more than any table may have.
    pub overflowed: bool,
}

impl Grid {
    /// Adds a cell, in any order. Of two at one position the later counts.
    pub(crate) fn push(&mut self, position: Position, content: Content<'_>, look: usize) {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let (tag, payload) = match content {
            Content::Number(number) => {
                (Tag::Number, [number.to_bits() as u32, (number.to_bits() >> 32) as u32])
            }
            Content::Flag(flag) => (Tag::Flag, [flag.into(), 0]),
            Content::Text(text) => match text.trim_matches(is_blank) {
                "" => return,
                text if is_error(text) => (Tag::Error, self.store(text)),
                text => (Tag::Text, self.store(text)),
            },
            Content::Date(text) => (Tag::Date, self.store(text)),
            Content::Error(text) => (Tag::Error, self.store(text)),
            Content::Formula(text) => (Tag::Formula, self.store(text)),
        };
        let last_line = self.cells.last().map(|last| last.position.line);
        self.lines += usize::from(last_line.is_none_or(|last| last < position.line));
        self.overflowed |= self.lines > limits::LINES || self.cells.len() >= limits::CELLS;
        if !self.overflowed {
            let look = u16::try_from(look).unwrap_or(u16::MAX);
            self.cells.push(Packed { position, payload, look, tag, covered: false });
        }
    }

    fn store(&mut self, text: &str) -> [u32; 2] {
        self.overflowed |= (self.text.len() + text.len()) as u64 > limits::TEXT_BYTES;
        let start = self.text.len() as u32;
        if !self.overflowed {
            self.text.push_str(text);
        }
        [start, self.text.len() as u32]
    }

    /// Puts the cells in order, and copies each merged area's value into the cells that it covers.
    pub(crate) fn finish(&mut self, merged: &[Area]) {
        self.sort();
        if merged.is_empty() {
            return;
        }
        // Only where a line and a column hold something: an area may cover the whole sheet.
        let lines: Vec<u32> = self.lines().map(|line| line.number).collect();
        let mut columns: Vec<u32> = self.cells.iter().map(|cell| cell.position.column).collect();
        columns.sort_unstable();
        columns.dedup();

        let mut copies = Vec::new();
        for area in merged {
            let Some(&first) = self.packed(area.first) else { continue };
            for &line in between(&lines, area.first.line, area.last.line) {
                let columns = between(&columns, area.first.column, area.last.column);
                let covered = columns.iter().map(|&column| Position { line, column });
                let covered = covered.filter(|&position| position != area.first);
                copies.extend(covered.map(|position| Packed { position, covered: true, ..first }));
                if self.cells.len() + copies.len() > limits::CELLS {
                    self.overflowed = true;
                    return;
                }
            }
        }
        self.cells.append(&mut copies);
        self.sort();
    }

    fn sort(&mut self) {
        if !self.cells.is_sorted_by(|a, b| a.position < b.position) {
            self.cells.sort_by_key(|cell| cell.position);
            self.cells.dedup_by(|later, earlier| {
                let same = later.position == earlier.position;
                *earlier = if same { *later } else { *earlier };
                same
            });
        }
    }

    pub(crate) fn crop(&mut self, Area { first, last }: Area) {
        self.cells.retain(|&Packed { position: Position { line, column }, .. }| {
            (first.line..=last.line).contains(&line)
                && (first.column..=last.column).contains(&column)
        });
    }

    /// Swaps lines and columns. [`Self::place`] still gives the spreadsheet's own addresses.
    pub(crate) fn flip(&mut self) {
        self.flipped = !self.flipped;
        for Packed { position: Position { line, column }, .. } in &mut self.cells {
            std::mem::swap(line, column);
        }
        self.sort();
    }

    pub(crate) fn is_flipped(&self) -> bool {
        self.flipped
    }

    /// Where the spreadsheet has the cell at a position of this grid, and the reverse.
    pub(crate) fn place(&self, position: Position) -> Position {
        if self.flipped { (position.column, position.line).into() } else { position }
    }

    /// The lines that hold something.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.cells.chunk_by(|a, b| a.position.line == b.position.line);
        lines.map(|cells| Line { number: cells[0].position.line, cells, grid: self })
    }

    pub(crate) fn get(&self, position: Position) -> Option<Cell<'_>> {
        self.packed(position).map(|packed| self.unpack(packed))
    }

    fn packed(&self, position: Position) -> Option<&Packed> {
        let index = self.cells.binary_search_by_key(&position, |cell| cell.position).ok()?;
        Some(&self.cells[index])
    }

    #[inline]
    fn unpack(
        &self,
        &Packed { position, payload: [a, b], look, tag, covered }: &Packed,
    ) -> Cell<'_> {
        let text = || &self.text[a as usize..b as usize];
        let content = match tag {
            Tag::Number => Content::Number(f64::from_bits(u64::from(b) << 32 | u64::from(a))),
            Tag::Flag => Content::Flag(a != 0),
            Tag::Text => Content::Text(text()),
            Tag::Date => Content::Date(text()),
            Tag::Error => Content::Error(text()),
            Tag::Formula => Content::Formula(text()),
        };
        let look = self.looks.get(usize::from(look)).unwrap_or(Look::plain());
        Cell { position, content, look, covered }
    }

    /// `row 4` or `column D`, whichever a line is in the spreadsheet.
    pub(crate) fn line_name(&self, line: u32) -> String {
        axis_name(line, !self.flipped)
    }

    /// `column D` or `row 4`, whichever a column is in the spreadsheet.
    pub(crate) fn column_name(&self, column: u32) -> String {
        axis_name(column, self.flipped)
    }
}

fn axis_name(index: u32, is_row: bool) -> String {
    if is_row {
        format!("row {}", u64::from(index) + 1)
    } else {
        format!("column {}", column_letters(index))
    }
}

fn between(sorted: &[u32], first: u32, last: u32) -> &[u32] {
    let from_first = &sorted[sorted.partition_point(|&index| index < first)..];
    &from_first[..from_first.partition_point(|&index| index <= last)]
}

/// A formula's error as CSV files keep it, in any language: `#DIV/0!`, `#WERT!`, `Err:502`.
fn is_error(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some("N/A" | "NV" | "N/D") => true,
        Some(word) => word.strip_suffix(['!', '?']).is_some_and(|word| {
            word.len() >= 3 && word.chars().all(|c| c.is_uppercase() || "/0¡¿".contains(c))
        }),
        None => text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()),
    }
}

/// One line of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u32,
    cells: &'a [Packed],
    grid: &'a Grid,
}

impl<'a> Line<'a> {
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        self.cells.iter().map(|packed| self.grid.unpack(packed))
    }

    #[inline]
    pub(crate) fn get(self, column: u32) -> Option<Cell<'a>> {
        // Most lines have no gaps.
        let guess = column.checked_sub(self.cells[0].position.column)? as usize;
        let index = match self.cells.get(guess) {
            Some(cell) if cell.position.column == column => guess,
            _ => self.cells.binary_search_by_key(&column, |cell| cell.position.column).ok()?,
        };
        Some(self.grid.unpack(&self.cells[index]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_of_the_whole_sheet_fills_only_what_is_used() {
        let mut grid = Grid::default();
        grid.push((5, 0).into(), Content::Text("b"), 0);
        grid.push((0, 1).into(), Content::Number(2.0), 0);
        grid.finish(&[Area { first: (0, 1).into(), last: (1_048_575, 16_383).into() }]);
        assert_eq!(grid.cells.len(), 3);
        assert_eq!(grid.get((5, 1).into()).unwrap().content, Content::Number(2.0));
    }

    #[test]
    fn errors_are_told_from_switched_off_names() {
        assert!(
            ["#REF!", "#DIV/0!", "#NAME?", "#N/A", "#WERT!", "Err:502"].into_iter().all(is_error)
        );
        assert!(!["#flamer", "# TODO!", "#", "Err: none"].into_iter().any(is_error));
    }
}
