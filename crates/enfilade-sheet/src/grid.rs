//! The cells of one sheet that hold something. Blank cells cost nothing, wherever they are.

use std::collections::{HashMap, HashSet};

use crate::{
    Area, Cell, Content, Look, Marks, Position, Stored, column_letters, has_all_digits, is_error,
    limits,
};

/// The index of a [`Look`] in its grid. The default is [`Look::plain`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LookId(u16);

/// What a cell has besides its content.
#[derive(Clone, Copy, Default)]
pub struct Formatting {
    pub look: LookId,
    pub marks: Marks,
}

/// A [`Cell`] in 20 bytes: a large sheet has millions.
#[derive(Clone, Copy, PartialEq)]
struct PackedCell {
    position: Position,
    /// The bits of a number or a flag, or the start and end of a span of the grid's text.
    payload: [u32; 2],
    look: LookId,
    tag: Tag,
}

/// A cell's marks, with the kind of its content in the bits above them.
#[derive(Clone, Copy, PartialEq)]
struct Tag(u16);

impl Tag {
    const MARK_BITS: u32 = 13;

    fn new(kind: ContentKind, marks: Marks) -> Self {
        Self((kind as u16) << Self::MARK_BITS | marks.0)
    }

    fn kind(self) -> ContentKind {
        use ContentKind::*;
        const KINDS: &[ContentKind] = &[Number, Text, Flag, Date, Error, Formula];
        KINDS[usize::from(self.0 >> Self::MARK_BITS)]
    }

    fn marks(self) -> Marks {
        Marks(self.0 & ((1 << Self::MARK_BITS) - 1))
    }
}

#[derive(Clone, Copy)]
enum ContentKind {
    Number,
    Text,
    Flag,
    Date,
    Error,
    Formula,
}

/// Two that were read from the same cells are equal.
#[derive(Clone, Default, PartialEq)]
pub struct Grid {
    /// In reading order, once [`Self::finish`] has run.
    cells: Vec<PackedCell>,
    text: String,
    /// Each distinct look once. `LookId(n)` is `looks[n - 1]`, since 0 is the plain look.
    looks: Vec<Look>,
    look_ids: HashMap<Look, LookId>,
    /// What the file stores where that is not the content: a date's count of days, or a text with
    /// its spaces and without its format's words.
    stored: HashMap<Position, Stored>,
    stored_bytes: usize,
    /// The last line and the last column that any cell has had.
    end: Position,
    /// The union of all marks that any cell has had.
    marks: Marks,
    lines: usize,
    /// Lines and columns are swapped, so that a table with one enemy a column reads like any other.
    flipped: bool,
    /// Cells were left out, because there were more than any table may have.
    pub overflowed: bool,
}

impl Grid {
    /// How many cells hold something.
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Adds a cell, in any order. Of two at one position the later counts.
    pub fn push(&mut self, position: Position, content: Content<'_>, formatting: Formatting) {
        let (kind, payload) = match content {
            Content::Number(number) => {
                (ContentKind::Number, [number.to_bits() as u32, (number.to_bits() >> 32) as u32])
            }
            Content::Flag(flag) => (ContentKind::Flag, [flag.into(), 0]),
            Content::Text(text) => match trimmed(text) {
                "" => return,
                text if is_error(text) => (ContentKind::Error, self.store(text)),
                text => (ContentKind::Text, self.store(text)),
            },
            Content::Date(text) => (ContentKind::Date, self.store(text)),
            Content::Error(text) => (ContentKind::Error, self.store(text)),
            Content::Formula(text) => (ContentKind::Formula, self.store(text)),
        };
        let last_line = self.cells.last().map(|last| last.position.line);
        self.lines += usize::from(last_line.is_none_or(|last| last < position.line));
        self.overflowed |= self.lines > limits::LINES || self.cells.len() >= limits::CELLS;
        if !self.overflowed {
            let Formatting { mut look, marks } = formatting;
            if matches!(content, Content::Number(number) if !has_all_digits(number)) {
                look = self.intern(&self.look(look).without_exact_digits());
            }
            self.marks = self.marks.and(marks);
            self.end =
                (self.end.line.max(position.line), self.end.column.max(position.column)).into();
            self.cells.push(PackedCell { position, payload, look, tag: Tag::new(kind, marks) });
        }
    }

    /// Adds a cell of another grid, with its look and its marks.
    pub fn push_cell(&mut self, cell: &Cell<'_>) {
        let look = self.intern(cell.look);
        self.push(cell.position, cell.content, Formatting { look, marks: cell.marks });
    }

    /// Adds all the cells of another grid.
    pub(crate) fn append(&mut self, other: &Self) {
        let mut looks = vec![LookId::default()];
        looks.extend(other.looks.iter().map(|look| self.intern(look)));
        self.cells.reserve_exact(other.cells.len());
        for packed in &other.cells {
            let (cell, look) = (other.unpack(packed), looks[usize::from(packed.look.0)]);
            self.push(cell.position, cell.content, Formatting { look, marks: cell.marks });
        }
        other.stored.iter().for_each(|(&position, stored)| self.keep(position, stored.clone()));
        self.overflowed |= other.overflowed;
    }

    pub fn intern(&mut self, look: &Look) -> LookId {
        if look.is_plain() {
            return LookId::default();
        }
        if let Some(&id) = self.look_ids.get(look) {
            return id;
        }
        // Once the ids run out, all further looks share the last, which is unclear, so that no cell
        // is misread in silence.
        match u16::try_from(self.looks.len() + 1) {
            Ok(u16::MAX) => self.looks.push(Look::unclear("…")),
            Ok(id) => {
                self.looks.push(look.clone());
                self.look_ids.insert(look.clone(), LookId(id));
            }
            Err(_) => {}
        }
        LookId(self.looks.len() as u16)
    }

    fn look(&self, id: LookId) -> &Look {
        id.0.checked_sub(1).map_or(Look::plain(), |at| &self.looks[usize::from(at)])
    }

    /// Whether no cell has a look or a mark of its own, as in a CSV file.
    pub fn is_bare(&self) -> bool {
        self.looks.is_empty() && self.marks == Marks::NONE
    }

    /// Replaces a cell, in a grid that is in order. A blank text clears it.
    pub fn replace(&mut self, cell: &Cell<'_>) {
        self.cells.retain(|old| old.position != cell.position);
        self.push_cell(cell);
        self.sort();
    }

    /// Gives some cells the contents that they have in another grid, in a grid that is in order.
    pub(crate) fn overwrite(&mut self, positions: impl Iterator<Item = Position>, new: &Self) {
        let positions = HashSet::<Position>::from_iter(positions);
        if positions.is_empty() {
            return;
        }
        self.cells.retain(|old| !positions.contains(&old.position));
        self.stored.retain(|position, _| !positions.contains(position));
        self.stored.extend(new.stored.clone());
        let lines = std::mem::take(&mut self.lines);
        for cell in new.lines().flat_map(Line::cells) {
            self.push_cell(&cell);
        }
        self.lines = lines;
        self.sort();
    }

    /// Notes that a cell stores something else than its content.
    pub(crate) fn keep(&mut self, position: Position, stored: Stored) {
        self.stored_bytes +=
            size_of::<Stored>() + if let Stored::Text(text) = &stored { text.len() } else { 0 };
        self.overflowed |= self.stored_bytes as u64 > limits::TEXT_BYTES;
        if !self.overflowed {
            self.stored.insert(position, stored);
        }
    }

    /// What a formula sees in a cell, in a grid that is not flipped.
    pub fn stored(&self, position: Position) -> Stored {
        let content =
            || self.get(position).filter(|cell| !cell.covered).map(|cell| cell.content.into());
        self.stored.get(&position).cloned().or_else(content).unwrap_or_default()
    }

    /// The same for each cell that is wanted. Of two at one position the later counts.
    pub(crate) fn all_stored(
        &self,
        wants: impl Fn(Position) -> bool + Copy,
    ) -> impl Iterator<Item = (Position, Stored)> {
        let cells = self
            .cells
            .iter()
            .filter(move |cell| wants(cell.position))
            .map(|cell| self.unpack(cell));
        let kept = self.stored.iter().filter(move |(position, _)| wants(**position));
        let cells =
            cells.filter(|cell| !cell.covered).map(|cell| (cell.position, cell.content.into()));
        cells.chain(kept.map(|(&position, stored)| (position, stored.clone())))
    }

    /// No cell is below or to the right of this, in a grid that is not flipped.
    pub fn end(&self) -> Position {
        self.end
    }

    /// Changes the marks of a cell, in a grid that is in order.
    pub fn mark(&mut self, position: Position, change: impl FnOnce(Marks) -> Marks) {
        if let Ok(index) = self.index(position) {
            let tag = &mut self.cells[index].tag;
            *tag = Tag::new(tag.kind(), change(tag.marks()));
            self.marks = self.marks.and(tag.marks());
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
    pub fn finish(&mut self, merged: &[Area]) {
        self.sort();
        if merged.is_empty() {
            return;
        }
        // An area may cover the whole sheet, so fill only the lines and columns that are in use.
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
                let tag = Tag::new(first.tag.kind(), first.tag.marks().and(Marks::COVERED));
                copies.extend(covered.map(|position| PackedCell { position, tag, ..first }));
                if self.cells.len() + copies.len() > limits::CELLS {
                    self.overflowed = true;
                    return;
                }
            }
        }
        self.cells.append(&mut copies);
        self.sort();
    }

    /// Puts the cells in reading order.
    pub fn sort(&mut self) {
        if !self.cells.is_sorted_by(|a, b| a.position < b.position) {
            self.cells.sort_by_key(|cell| cell.position);
            self.cells.dedup_by(|later, earlier| {
                let same = later.position == earlier.position;
                *earlier = if same { *later } else { *earlier };
                same
            });
        }
    }

    pub fn crop(&mut self, area: Area) {
        self.cells.retain(|cell| area.contains(cell.position));
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = Cell<'_>> {
        let from_first = self.cells[self.index(area.first).unwrap_or_else(|at| at)..].iter();
        let near = from_first.take_while(move |cell| cell.position <= area.last);
        near.filter(move |cell| area.contains(cell.position)).map(|cell| self.unpack(cell))
    }

    /// Swaps lines and columns. [`Self::place`] still gives the spreadsheet's own addresses.
    pub fn flip(&mut self) {
        self.flipped = !self.flipped;
        for PackedCell { position: Position { line, column }, .. } in &mut self.cells {
            std::mem::swap(line, column);
        }
        self.sort();
    }

    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    /// Where the spreadsheet has the cell at a position of this grid, and the reverse.
    pub fn place(&self, position: Position) -> Position {
        if self.flipped { (position.column, position.line).into() } else { position }
    }

    /// The lines that hold something.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.cells.chunk_by(|a, b| a.position.line == b.position.line);
        lines.map(|cells| Line { number: cells[0].position.line, cells, grid: self })
    }

    pub fn get(&self, position: Position) -> Option<Cell<'_>> {
        self.packed(position).map(|packed| self.unpack(packed))
    }

    /// The nearest text before a cell on its line, which usually says what the cell is.
    pub fn text_left_of(&self, Position { line, column }: Position) -> Option<&str> {
        (0..column).rev().find_map(|column| self.get(Position { line, column })?.text())
    }

    fn packed(&self, position: Position) -> Option<&PackedCell> {
        Some(&self.cells[self.index(position).ok()?])
    }

    fn index(&self, position: Position) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&position, |cell| cell.position)
    }

    #[inline]
    fn unpack(
        &self,
        &PackedCell { position, payload: [a, b], look, tag }: &PackedCell,
    ) -> Cell<'_> {
        let text = || &self.text[a as usize..b as usize];
        let content = match tag.kind() {
            ContentKind::Number => {
                Content::Number(f64::from_bits(u64::from(b) << 32 | u64::from(a)))
            }
            ContentKind::Flag => Content::Flag(a != 0),
            ContentKind::Text => Content::Text(text()),
            ContentKind::Date => Content::Date(text()),
            ContentKind::Error => Content::Error(text()),
            ContentKind::Formula => Content::Formula(text()),
        };
        let (look, marks) = (self.look(look), tag.marks());
        Cell { position, content, look, marks, covered: marks.has(Marks::COVERED) }
    }

    /// `row 4` or `column D`, whichever a line is in the spreadsheet.
    pub fn line_name(&self, line: u32) -> String {
        axis_name(line, !self.flipped)
    }

    /// `column D` or `row 4`, whichever a column is in the spreadsheet.
    pub fn column_name(&self, column: u32) -> String {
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

/// A text as a cell holds it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

fn between(sorted: &[u32], first: u32, last: u32) -> &[u32] {
    let from_first = &sorted[sorted.partition_point(|&index| index < first)..];
    &from_first[..from_first.partition_point(|&index| index <= last)]
}

/// One line of a grid.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    cells: &'a [PackedCell],
    grid: &'a Grid,
}

impl<'a> Line<'a> {
    pub fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        self.cells.iter().map(|packed| self.grid.unpack(packed))
    }

    #[inline]
    pub fn get(self, column: u32) -> Option<Cell<'a>> {
        // Most lines have no gaps, so try a direct index before searching.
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
        grid.push((5, 0).into(), Content::Text("b"), Formatting::default());
        grid.push((0, 1).into(), Content::Number(2.0), Formatting::default());
        grid.finish(&[Area { first: (0, 1).into(), last: (1_048_575, 16_383).into() }]);
        assert_eq!(grid.cells.len(), 3);
        assert_eq!(grid.get((5, 1).into()).unwrap().content, Content::Number(2.0));
    }
}
