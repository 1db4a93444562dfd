//! From a value to its cell, and from a cell to its value or its formula.

use std::collections::HashMap;
use std::sync::Arc;

use enfilade_sheet::formula::{Calculation, CellId};
use enfilade_sheet::{Position, Spot, whole_sheet};

use super::{Row, Slot, Source, Sourced, Sources};
use crate::schema::Table;

/// By file and by sheet, where each row is, in order.
pub(super) type Lines = HashMap<String, HashMap<String, Vec<RowLine>>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RowLine {
    is_column: bool,
    line: u32,
    /// Sorting by table gives the enemy, and not its gun, the cell of the name that they share.
    table: u32,
    row: u32,
}

/// The rows that one sheet has.
#[derive(Clone, Copy)]
pub struct SheetRows<'a> {
    sources: &'a Sources,
    lines: &'a [RowLine],
}

impl<'a> SheetRows<'a> {
    /// In the order of their lines.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (&'a Table, &'a Row)> {
        self.lines.iter().map(move |line| self.row(line))
    }

    /// The value whose own cell this is.
    pub fn at(self, position: Position) -> Option<(&'a Table, Slot<'a>)> {
        let Position { line, column } = position;
        [(false, line, column), (true, column, line)].into_iter().find_map(|(way, line, column)| {
            let first = self.lines.partition_point(|it| (it.is_column, it.line) < (way, line));
            let on_it = self.lines[first..].iter();
            on_it.take_while(|it| (it.is_column, it.line) == (way, line)).find_map(|line| {
                let (table, row) = self.row(line);
                let at = *row.home.as_ref()?.0.by_index.get(&column)?;
                Some((table, Slot { row, at }))
            })
        })
    }

    fn row(self, line: &RowLine) -> (&'a Table, &'a Row) {
        let own = &self.sources.tables[line.table as usize];
        (&own.table, &own.rows[line.row as usize])
    }
}

impl Sources {
    /// The cell that a value comes from: the row's own, or an ancestor's.
    pub fn origin(&self, table: &Table, row: &Row, value: &Sourced) -> Option<Spot> {
        match &value.source {
            Source::Ancestor(name) => {
                let ancestor = self.row(table, name)?;
                ancestor.spot(ancestor.value(&value.field)?)
            }
            Source::Own(_) | Source::Default | Source::Setting(_) => row.spot(value),
        }
    }

    /// The rows that are read from a sheet.
    pub fn on_sheet(&self, file: &str, sheet: &str) -> SheetRows<'_> {
        let of_file = self.lines.get_or_init(|| self.find_lines()).get(file);
        let lines = of_file.and_then(|sheets| sheets.get(whole_sheet(sheet)));
        SheetRows { sources: self, lines: lines.map_or(&[], Vec::as_slice) }
    }

    /// The value whose own cell this is.
    pub fn read_at(&self, spot: &Spot) -> Option<(&Table, &Row, &Sourced)> {
        let (table, slot) = self.on_sheet(&spot.file, &spot.sheet).at(spot.position)?;
        Some((table, slot.row, slot.value()))
    }

    /// A cell as its file's formulas know it.
    pub fn cell_at(&self, spot: &Spot) -> Option<(&Calculation, CellId)> {
        let calculation = self.workbooks.get(&spot.file)?;
        Some((calculation, calculation.book.cell_at(spot)?))
    }

    fn find_lines(&self) -> Lines {
        let mut all = Lines::new();
        for (table, own) in (0..).zip(&self.tables) {
            let homes = (0..).zip(&own.rows).filter_map(|(at, row)| Some((at, row.home.as_ref()?)));
            let homes = Vec::from_iter(homes);
            for rows in homes.chunk_by(|(_, a), (_, b)| Arc::ptr_eq(&a.0, &b.0)) {
                let (_, (home, _)) = rows[0];
                let of_file = all.entry(home.file.clone()).or_default();
                let lines = of_file.entry(whole_sheet(&home.sheet).into()).or_default();
                let is_column = home.axes.is_flipped();
                lines.extend(rows.iter().map(|&(row, &(_, line))| RowLine {
                    is_column,
                    line,
                    table,
                    row,
                }));
            }
        }
        all.values_mut().flat_map(HashMap::values_mut).for_each(|lines| lines.sort_unstable());
        all
    }
}
