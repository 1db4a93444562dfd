//! Types into copies of the sheets, once their tables have been found. The later stages cannot tell
//! such a cell from one that was saved, so every rule holds for it.

use std::collections::BTreeMap;

use enfilade_sheet::{Cell, Content, Line, Position, Sheet};

use super::block::{Block, FieldColumn};
use super::heading::Meaning;
use crate::quantity::{Notation, number};
use crate::schema::{Table, header_of};

/// A text for one cell.
pub struct Typing<'a> {
    pub table: &'a Table,
    /// The row's number in its table, in reading order.
    pub row: usize,
    pub meaning: Meaning,
    pub text: &'a str,
}

/// The copies of the sheets that were typed in, and what that did to each of their blocks.
#[derive(Default)]
pub(crate) struct Retyped {
    sheets: BTreeMap<usize, Sheet>,
    added: BTreeMap<usize, Vec<FieldColumn>>,
    typed: BTreeMap<usize, Vec<Position>>,
}

/// Where a table's row is: the index of its block, and its line.
pub fn home_of<'a>(blocks: &[Block<'a>], table: &Table, row: usize) -> Option<(usize, Line<'a>)> {
    let own = blocks.iter().enumerate().filter(|(_, block)| block.table == table);
    own.flat_map(|(at, block)| block.lines.iter().map(move |&line| (at, line))).nth(row)
}

/// The cell that typing `text` over `old` gives. As in a spreadsheet, a plain number takes the unit
/// of the cell's format.
pub fn typed<'a>(position: Position, old: Option<Cell<'a>>, text: &'a str) -> Cell<'a> {
    let cell = Cell::typed(position, text);
    let look = old.map(|old| old.look).filter(|look| look.unit().is_some() && !look.percent);
    match (look, number::parse(text, Notation::Workbook)) {
        (Some(look), Ok((number, unit))) if unit.is_empty() => {
            Cell { content: Content::Number(number), look, ..cell }
        }
        _ => cell,
    }
}

impl Retyped {
    /// Passes over the rows that are not in these blocks.
    pub(crate) fn new(blocks: &[Block<'_>], typings: &[Typing<'_>]) -> Self {
        let mut retyped = Self::default();
        for &Typing { table, row, meaning, text } in typings {
            let Some((at, line)) = home_of(blocks, table, row) else { continue };
            let (block, added) = (&blocks[at], retyped.added.entry(at).or_default());
            let copy = retyped.sheets.entry(block.sheet.number);
            let grid = &mut copy.or_insert_with(|| block.sheet.clone()).grid;
            let known =
                block.columns.iter().chain(&*added).find(|column| column.meaning == meaning);
            let column = known.map(|column| column.index).unwrap_or_else(|| {
                let used = grid.lines().flat_map(Line::cells).map(|cell| cell.position.column);
                let index = used.max().map_or(0, |last| last + 1);
                let header = header_of(block.field(meaning).name);
                grid.replace(&Cell::typed(block.header_cell(index), &header));
                added.push(FieldColumn::new(index, meaning));
                index
            });
            let position = Position { line: line.number, column };
            // In a list, `1,2` is not a number for the cell's format to give a unit to.
            let is_several = block.field(meaning).may_continue && text.contains([',', ' ']);
            grid.replace(&typed(position, line.get(column).filter(|_| !is_several), text));
            retyped.typed.entry(at).or_default().push(position);
        }
        retyped
    }

    /// The same blocks, over the copies.
    pub(crate) fn apply<'a>(&'a self, mut blocks: Vec<Block<'a>>) -> Vec<Block<'a>> {
        for (at, block) in blocks.iter_mut().enumerate() {
            let Some(sheet) = self.sheets.get(&block.sheet.number) else { continue };
            let copies = BTreeMap::from_iter(sheet.grid.lines().map(|line| (line.number, line)));
            for line in block.lines.iter_mut().chain([&mut block.header]) {
                *line = copies.get(&line.number).copied().unwrap_or(*line);
            }
            block.sheet = sheet;
            block.retyped.extend(self.typed.get(&at).into_iter().flatten());
            block.columns.extend(self.added.get(&at).into_iter().flatten().cloned());
        }
        blocks
    }
}
