//! Which cells feed a formula, and which formulas follow from a cell.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{CellId, Workbook};
use crate::{Area, Position};

/// A range of up to this many cells is indexed by each of them.
const SMALL: usize = 64;

/// Cells from which all those of an area can be taken, at a cost that ignores its blank ones.
#[derive(Default)]
struct Unvisited(HashMap<usize, BTreeSet<(u32, u32)>>);

impl Unvisited {
    /// `fill` gives the cells of a page, when that is first asked for.
    fn take(
        &mut self,
        page: usize,
        area: Area,
        fill: impl FnOnce() -> Vec<Position>,
    ) -> Vec<CellId> {
        let by_column =
            |cells: Vec<Position>| cells.iter().map(|it| (it.column, it.line)).collect();
        let unvisited = self.0.entry(page).or_insert_with(|| by_column(fill()));
        let (mut taken, mut from) = (Vec::new(), (area.first.column, area.first.line));
        while let Some(&(column, line)) = unvisited.range(from..).next()
            && column <= area.last.column
        {
            if area.contains(Position { line, column }) {
                unvisited.remove(&(column, line));
                taken.push(CellId { page, position: Position { line, column } });
            } else {
                from = (column + u32::from(line > area.last.line), area.first.line);
            }
        }
        taken
    }
}

impl Workbook {
    /// The areas that a formula uses, each with its page.
    pub(super) fn areas(&self, cell: CellId) -> impl Iterator<Item = (usize, Area)> {
        let uses = self.compiled(cell).into_iter().flat_map(|compiled| &compiled.uses);
        uses.map(move |(page, reference)| (*page, reference.area(cell.position)))
    }

    /// About how many cells the engine visits for a formula: the longer side of each of its ranges.
    pub(super) fn cells_searched(&self, cell: CellId) -> usize {
        let length = |(page, Area { first, last }): (usize, Area)| {
            let end = self.pages[page].grid.end();
            let lines = last.line.min(end.line).saturating_sub(first.line);
            lines.max(last.column.min(end.column).saturating_sub(first.column)) as usize
        };
        self.areas(cell).map(length).filter(|&length| length > SMALL).sum()
    }

    /// The cell above a running total, if it has the same formula over one line less.
    pub(super) fn copy_above(&self, cell: CellId) -> Option<CellId> {
        let position = Position { line: cell.position.line.checked_sub(1)?, ..cell.position };
        let above = CellId { position, ..cell };
        let [(_, shorter), (_, own)] = [self.areas(above).next()?, self.areas(cell).next()?];
        let grows = shorter.first == own.first && shorter.last.line + 1 == own.last.line;
        (grows && self.formula(above) == self.formula(cell)).then_some(above)
    }

    /// The cells of `among` that some formulas use, directly or through others of them.
    fn upstream(&self, cells: &[CellId], among: impl Fn(usize) -> Vec<Position>) -> Vec<CellId> {
        let (mut unvisited, mut found, mut waiting) =
            (Unvisited::default(), Vec::new(), cells.to_vec());
        while let Some(cell) = waiting.pop() {
            for (page, area) in self.areas(cell) {
                let taken = unvisited.take(page, area, || among(page));
                waiting.extend(&taken);
                found.extend(taken);
            }
        }
        found.sort_unstable();
        found
    }

    /// Some formulas, and all those that feed them.
    pub(super) fn with_upstream(&self, cells: &[CellId]) -> Vec<CellId> {
        let mut all =
            self.upstream(cells, |page| self.pages[page].formulas.keys().copied().collect());
        all.extend(cells);
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The typed cells that feed some formulas, in reading order.
    pub fn feeders(&self, cells: &[CellId]) -> Vec<CellId> {
        let mut found = self.upstream(cells, |page| {
            let (grid, formulas) = (&self.pages[page].grid, &self.pages[page].formulas);
            let filled = grid.lines().flat_map(|line| line.cells()).filter(|cell| !cell.covered);
            filled.map(|cell| cell.position).chain(formulas.keys().copied()).collect()
        });
        found.retain(|&cell| self.formula(cell).is_none());
        found
    }

    /// What a formula itself points at: each a cell, or else the address of a range.
    pub fn operands(&self, cell: CellId) -> Vec<Result<CellId, String>> {
        let mut seen = HashSet::new();
        let areas = self.areas(cell).filter(|&used| seen.insert(used));
        let operand = |(page, area): (usize, Area)| match area.first == area.last {
            true => Ok(CellId { page, position: area.first }),
            false => {
                let end = self.pages[page].grid.end();
                let last = (area.last.line.min(end.line), area.last.column.min(end.column));
                Err(self.range_address(page, Area { last: area.first.max(last.into()), ..area }))
            }
        };
        areas.map(operand).collect()
    }
}

/// For some formulas, which of them use each cell.
#[derive(Default)]
pub(super) struct Dependents {
    of_cells: HashMap<CellId, Vec<CellId>>,
    of_ranges: Vec<(usize, Area, Vec<CellId>)>,
    /// Those that may use any cell.
    pub roaming: Vec<CellId>,
}

impl Dependents {
    pub(super) fn new(book: &Workbook, formulas: impl Iterator<Item = CellId>) -> Self {
        let (mut index, mut ranges) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for formula in formulas {
            index.roaming.extend(book.compiled(formula).filter(|it| it.roams).map(|_| formula));
            for (page, area) in book.areas(formula) {
                if area.size() > SMALL {
                    ranges.entry((page, area.first, area.last)).or_default().push(formula);
                    continue;
                }
                for position in area.positions() {
                    index.of_cells.entry(CellId { page, position }).or_default().push(formula);
                }
            }
        }
        let ranges = ranges.into_iter();
        index.of_ranges = ranges
            .map(|((page, first, last), users)| (page, Area { first, last }, users))
            .collect();
        index
    }

    /// Visits each formula that follows from some cells, once, with a cell that leads to it. Where
    /// `visit` answers no, nothing is taken to follow from that formula.
    pub(super) fn follow(&self, cells: &[CellId], mut visit: impl FnMut(CellId, CellId) -> bool) {
        let (mut seen, mut waiting) = (HashSet::new(), cells.to_vec());
        let mut ranges = Vec::from_iter(&self.of_ranges);
        while let Some(cell) = waiting.pop() {
            let hit = ranges.extract_if(.., |(page, area, _)| {
                *page == cell.page && area.contains(cell.position)
            });
            let users = self.of_cells.get(&cell).into_iter().chain(hit.map(|(.., users)| users));
            waiting.extend(users.flatten().filter(|&&user| seen.insert(user) && visit(user, cell)));
        }
    }
}
