//! Lists that take one item from each of several columns or lines.

use std::collections::BTreeSet;

use enfilade_sheet::{Cell, Line, Marks, Position, switched_on};

use super::block::{Block, FieldColumn};
use super::checkboxes::is_unticked;
use super::line_kind::LineKind;

/// How far up a merge is followed to the cell that it copies.
const TALLEST_MERGE: usize = 1000;

impl<'a> Block<'a> {
    /// The filled cells of one row's field, in reading order. Only a list can have several.
    pub fn cells_of(&self, line: Line<'a>, column: &FieldColumn) -> impl Iterator<Item = Cell<'a>> {
        let first = Position { line: line.number, column: column.index };
        let may_continue = (column.last > column.index || !self.continuations.is_empty())
            && self.field(column.meaning).may_continue
            && !self.retyped.contains(&first);
        let more = may_continue.then(|| self.further_items(line, column));
        line.get(column.index).into_iter().chain(more.into_iter().flatten())
    }

    fn further_items(&self, line: Line<'a>, column: &FieldColumn) -> Vec<Cell<'a>> {
        let beside = column.cells_on(line).filter(|cell| cell.position.column > column.index);
        let mut items = Vec::from_iter(beside.filter(|cell| !self.repeats_its_left(line, cell)));
        let start = self.continuations.partition_point(|&(row, _)| row < line.number);
        let below = self.continuations[start..].iter().take_while(|&&(row, _)| row == line.number);
        for &(_, continuation) in below {
            items.extend(column.cells_on(continuation).filter(|cell| !cell.covered));
        }
        items
    }

    /// Whether a cell is merged with the one to its left. One that is merged only with the row above
    /// is an item of both rows.
    fn repeats_its_left(&self, line: Line<'_>, cell: &Cell<'_>) -> bool {
        let is_same = |other: &Cell<'_>| other.content == cell.content;
        let left = line.get(cell.position.column - 1).filter(|left| cell.covered && is_same(left));
        let starts_above = || {
            let lines = (0..line.number).rev().take(TALLEST_MERGE);
            let above = lines.map(|line| self.sheet.grid.get(Position { line, ..cell.position }));
            above.map_while(|other| other.filter(is_same)).any(|other| !other.covered)
        };
        left.is_some_and(|left| !left.covered || !starts_above())
    }

    /// Whether a column is one of a list that may go on.
    pub(super) fn continues_at(&self, column: u32) -> bool {
        self.column_at(column).is_some_and(|column| self.field(column.meaning).may_continue)
    }
}

/// Gives each list the columns that its header is merged over, or else the blank ones after it.
pub(super) fn widen(block: &mut Block<'_>) {
    for at in 0..block.columns.len() {
        let FieldColumn { index, meaning, .. } = block.columns[at];
        if block.field(meaning).may_continue && block.keys().all(|key| key != index) {
            block.columns[at].last = last_column(block, index);
        }
    }
}

fn last_column(block: &Block<'_>, first: u32) -> u32 {
    let own = block.header.get(first).map(|cell| cell.content);
    let further = || block.header.cells().filter(|cell| cell.position.column > first);
    if let Some(copy) =
        further().take_while(|cell| cell.covered && Some(cell.content) == own).last()
    {
        return copy.position.column;
    }
    if let Some(next) = further().next() {
        return next.position.column - 1;
    }
    // After the last header, the list ends where a whole column is empty.
    let mut used = BTreeSet::new();
    for cell in block.lines.iter().flat_map(|line| line.cells()) {
        used.extend(Some(cell.position.column).filter(|&column| column > first));
    }
    (first + 1..).take_while(|column| used.contains(column)).last().unwrap_or(first)
}

/// Marks the nameless lines that go on with the lists of the row above them. Under a row that is
/// switched off, they are off too.
pub(super) fn mark_continuations(block: &Block<'_>, kinds: &mut [LineKind]) {
    if block.is_numbered || !block.fields.iter().any(|field| field.may_continue) {
        return;
    }
    // The line that a nameless one would go on with.
    let mut row = None;
    for (at, &line) in block.lines.iter().enumerate() {
        let names = || block.keys().filter_map(|column| line.get(column));
        // A bare `#` in place of the name switches off one line of items, and not their row.
        let is_mark = |name: Cell<'_>| name.text().is_some_and(|text| switched_on(text).is_empty());
        if names().any(|name| !name.covered && !is_mark(name)) {
            row = Some(at);
            continue;
        }
        let is_merged = names().any(|name| name.covered);
        let is_joined = is_merged || at > 0 && block.lines[at - 1].number + 1 == line.number;
        if names().any(|name| !name.covered) {
            row = row.filter(|_| is_joined && has_only_lists(block, line));
            continue;
        }
        let adds_nothing = is_merged && kinds[at] == LineKind::Scratch;
        row = row.filter(|_| is_joined && (adds_nothing || holds_only_items(block, line)));
        let Some(row) = row.filter(|_| kinds[at] == LineKind::Data) else { continue };
        match kinds[row] {
            LineKind::Data | LineKind::Title => {
                (kinds[row], kinds[at]) = (LineKind::Data, LineKind::Continuation);
            }
            LineKind::Skipped => kinds[at] = LineKind::Off,
            // With nothing but items, it may be a remark in the middle of another row's list.
            LineKind::Off if is_merged || !has_only_lists(block, block.lines[row]) => {
                kinds[at] = LineKind::Off;
            }
            _ => {}
        }
    }
}

fn has_only_lists(block: &Block<'_>, line: Line<'_>) -> bool {
    block.values(line).all(|(meaning, _)| block.field(meaning).may_continue)
}

/// Whether a line has items of lists, and nothing else but what is switched off.
pub(super) fn holds_only_items(block: &Block<'_>, line: Line<'_>) -> bool {
    let mut has_items = false;
    for cell in line.cells().filter(|cell| !cell.covered && !cell.is_dash()) {
        let column = cell.position.column;
        let is_off = || {
            block.header.get(column).is_some()
                && block.column_at(column).is_none()
                && !block.unknown.contains(&block.header_cell(column))
        };
        if block.continues_at(column) && !cell.marks.has(Marks::SUMMARY) {
            has_items = true;
        } else if !is_unticked(block, &cell) && !is_off() {
            return false;
        }
    }
    has_items
}
