//! Edits to one sheet's part, made in a single pass down its rows.

use std::collections::BTreeSet;

use super::contents::Contents;
use super::formulas::Formulas;
use super::markup::{Element, named};
use super::obstacles::{self, within};
use super::rows::{CellElement, RowElement, rows};
use super::styles::Styles;
use super::tables::TablePart;
use crate::edit::patch::Patch;
use crate::edit::{CellRefusal, Entry, SheetEdits};
use crate::{Area, Position, Refusal};

const NO_FORMULA: CellRefusal = CellRefusal {
    reason: "has no formula to save a result for",
    help: "the file may have changed since it was read: try again",
};

/// What the workbook's other parts need to know of an edited sheet.
#[derive(Default)]
pub(super) struct Edited {
    pub has_lost_formula: bool,
    /// The cells of the edited rows that held something before.
    pub were_filled: BTreeSet<Position>,
    /// Tables, arrays and merged areas, none of which a table may grow into.
    pub taken: Vec<Area>,
}

pub(super) fn edit<'a>(
    name: &str,
    root: Element<'a>,
    tables: &[TablePart],
    edits: &SheetEdits,
    patch: &mut Patch<'a>,
) -> Result<Edited, Refusal> {
    let children = root.children()?;
    let data = named(&children, "sheetData").ok_or_else(|| {
        Refusal::unreadable(format!("has no cells in the sheet {name}"), "choose a worksheet")
    })?;
    let rows = rows(data)?;
    let formulas = Formulas::read(&rows, edits)?;
    let merged = named(&children, "mergeCells").map_or(Ok(Vec::new()), Element::children)?;
    let merged = Vec::from_iter(merged.into_iter().filter_map(Element::area));
    if let Some((position, obstacle)) = obstacles::find(edits, &formulas.arrays, &merged, tables) {
        return Err(obstacle.at(format!("{name}!{position}")));
    }

    let in_arrays = formulas.arrays.iter().flat_map(|&area| within(edits, area));
    let taken = tables.iter().map(|it| it.area).chain(merged).chain(formulas.arrays.clone());
    let mut pass = Pass {
        name,
        edits,
        patch,
        in_arrays: in_arrays.map(|(position, _)| position).collect(),
        styles: Styles::new(&children)?,
        edited: Edited { taken: taken.collect(), ..Edited::default() },
        formulas,
        added: Vec::new(),
    };
    pass.edit_rows(data, &rows)?;
    if let Some(dimension) = named(&children, "dimension") {
        pass.widen(dimension);
    }
    Ok(pass.edited)
}

struct Pass<'p, 'a> {
    name: &'p str,
    edits: &'p SheetEdits,
    patch: &'p mut Patch<'a>,
    formulas: Formulas,
    /// The edited cells that may have a result with no formula of their own.
    in_arrays: BTreeSet<Position>,
    styles: Styles,
    added: Vec<Position>,
    edited: Edited,
}

impl<'a> Pass<'_, 'a> {
    fn edit_rows(&mut self, data: Element<'a>, rows: &[RowElement<'a>]) -> Result<(), Refusal> {
        let lines = BTreeSet::from_iter(self.edits.cells.keys().map(|it| it.line));
        let (mut lines, mut previous) = (lines.into_iter().peekable(), None);
        for row in rows.iter().copied().map(Some).chain([None]) {
            while let Some(line) = lines.next_if(|&line| row.is_none_or(|row| line < row.line)) {
                let xml = self.new_row(line, data.prefix())?;
                self.patch.insert(data, previous, xml);
            }
            let Some(row) = row else { break };
            let cells = row.cells()?;
            if lines.next_if_eq(&row.line).is_some() {
                self.edit_row(row, &cells)?;
            }
            for &cell in &cells {
                if !self.edits.cells.get(&cell.position).is_some_and(Entry::overwrites) {
                    self.formulas.unshare(cell, self.patch)?;
                }
            }
            self.styles.pass(&cells);
            previous = Some(row.element);
        }
        Ok(())
    }

    fn new_row(&mut self, line: u32, x: &str) -> Result<String, Refusal> {
        let mut cells = String::new();
        for (position, entry) in self.edits.in_line(line) {
            let style = self.styles.of_new(None, position.column, true);
            cells += &self.new_cell(position, entry, style, x)?;
        }
        let number = line + 1;
        Ok(if cells.is_empty() {
            cells
        } else {
            format!(r#"<{x}row r="{number}">{cells}</{x}row>"#)
        })
    }

    fn edit_row(&mut self, row: RowElement<'a>, cells: &[CellElement<'a>]) -> Result<(), Refusal> {
        let filled = Vec::from_iter(cells.iter().filter(|it| it.is_filled()).map(|it| it.position));
        for (position, entry) in self.edits.in_line(row.line) {
            match cells.binary_search_by_key(&position, |cell| cell.position) {
                Ok(index) => self.edit_cell(cells[index], entry)?,
                Err(index) => {
                    let style = self.styles.of_new(Some(row), position.column, filled.is_empty());
                    let xml = self.new_cell(position, entry, style, row.element.prefix())?;
                    if !xml.is_empty() {
                        // It is only a hint, and may no longer be true.
                        self.patch.set(row.element, "spans", None);
                    }
                    self.patch.insert(row.element, cells[..index].last().map(|it| it.element), xml);
                }
            }
        }
        self.edited.were_filled.extend(filled);
        Ok(())
    }

    /// Nothing, if it would be empty.
    fn new_cell(
        &mut self,
        at: Position,
        entry: &Entry,
        style: u32,
        x: &str,
    ) -> Result<String, Refusal> {
        self.allow_without_formula(at, entry)?;
        let Contents { kind, xml } = Contents::of(entry, x);
        if xml.is_empty() {
            return Ok(xml);
        }
        self.added.push(at);
        let style = if style == 0 { String::new() } else { format!(r#" s="{style}""#) };
        let kind = kind.map_or(String::new(), |kind| format!(r#" t="{kind}""#));
        Ok(format!(r#"<{x}c r="{at}"{style}{kind}>{xml}</{x}c>"#))
    }

    fn edit_cell(&mut self, cell: CellElement<'a>, entry: &Entry) -> Result<(), Refusal> {
        let CellElement { position, element } = cell;
        let formula = cell.formula()?;
        match formula {
            Some(_) => self.edited.has_lost_formula |= matches!(entry, Entry::Value(_)),
            None => self.allow_without_formula(position, entry)?,
        }
        for child in element.children()? {
            if matches!(child.name(), "v" | "is") || child.name() == "f" && entry.overwrites() {
                self.patch.remove(child);
            }
        }
        let Contents { kind, xml } = Contents::of(entry, element.prefix());
        self.patch.set(element, "t", kind);
        // These point to more about the old value, such as a picture, and about the old formula.
        self.patch.set(element, "vm", None);
        if entry.overwrites() {
            self.patch.set(element, "cm", None);
        }
        self.patch.insert(element, formula.filter(|_| !entry.overwrites()), xml);
        Ok(())
    }

    /// A result must never replace what somebody typed.
    fn allow_without_formula(&self, position: Position, entry: &Entry) -> Result<(), Refusal> {
        if entry.overwrites() || self.in_arrays.contains(&position) {
            return Ok(());
        }
        Err(NO_FORMULA.at(format!("{}!{position}", self.name)))
    }

    fn widen(&mut self, dimension: Element<'a>) {
        let Some(old) = dimension.area() else { return };
        let new = self.added.iter().fold(old, |Area { first, last }, at| Area {
            first: (first.line.min(at.line), first.column.min(at.column)).into(),
            last: (last.line.max(at.line), last.column.max(at.column)).into(),
        });
        if new != old {
            self.patch.set_area(dimension, new);
        }
    }
}
