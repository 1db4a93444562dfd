//! One table of an ods file, whose rows and cells may each be repeated.

use super::cell::OdsCell;
use super::styles::{OdsStyles, Style};
use crate::formula::{Grammar, Page};
use crate::read::Styling;
use crate::read::results::{Freshness, SavedResult, SheetFormulas};
use crate::read::shown::Font;
use crate::read::xml::{Node, Tag};
use crate::{Area, Content, Formatting, Grid, Position, limits};

/// A table's rows are filled in as they come while it has no more cells than this for each that is written.
const MOST_REPEATS: usize = 8;

#[derive(Default)]
pub(super) struct OdsTable {
    pub name: String,
    /// It is hidden, or named as LibreOffice names its copy of a linked sheet: `'file:///…'#Sheet1`.
    pub is_invisible: bool,
    grid: Grid,
    merged: Vec<Area>,
    formulas: SheetFormulas,
    /// Where each run of columns ends, and the style of their cells.
    columns: Vec<(u32, Style)>,
    next: Position,
    row: OdsRow,
    cell: Option<OdsCell>,
    /// The fonts of the open paragraph, and of the open spans in it.
    fonts: Vec<Font>,
    /// How many spaces were written as counts, with which a few bytes could fill the memory.
    spaces: u64,
    /// How many cells it has once its repeats are filled in, and how many were written out.
    pub cell_count: usize,
    written_cells: usize,
    /// The rows that are not yet in the grid, each with its first line. A few bytes can stand for millions
    /// of cells, so those wait until the whole file is known to fit.
    waiting: Vec<(u32, OdsRow)>,
}

#[derive(Default)]
struct OdsRow {
    repeats: u32,
    style: Option<Style>,
    /// Those that hold something.
    cells: Vec<OdsCell>,
}

fn count(tag: Tag<'_>, name: &str) -> u32 {
    tag.number(name).unwrap_or(1).max(1)
}

impl OdsTable {
    pub(super) fn new(tag: Tag<'_>, styles: &OdsStyles) -> Self {
        let name = tag.get("name").unwrap_or_default().into_owned();
        let is_hidden = styles.get(tag.get("style-name")).is_some_and(|style| style.is_hidden);
        let is_invisible = is_hidden || name.starts_with('\'') && name.contains("'#");
        Self { name, is_invisible, ..Self::default() }
    }

    pub(super) fn visit(&mut self, node: Node<'_>, styles: &OdsStyles) {
        let cells_style = |tag: Tag<'_>| styles.get(tag.get("default-cell-style-name"));
        match node {
            Node::Open("table-column", tag) => {
                let start = self.columns.last().map_or(0, |&(end, _)| end);
                let end = start.saturating_add(count(tag, "number-columns-repeated"));
                self.columns.push((end, cells_style(tag).unwrap_or_default()));
            }
            Node::Open("table-row", tag) => {
                (self.row.repeats, self.row.style) =
                    (count(tag, "number-rows-repeated"), cells_style(tag));
            }
            Node::Close("table-row") => self.close_row(),
            Node::Open("table-cell" | "covered-table-cell", tag) => self.open_cell(tag, styles),
            Node::Close("table-cell" | "covered-table-cell") => {
                // A space that is repeated is a way to fill a sheet, and nothing that a formula is meant to see.
                let is_filler = |cell: &OdsCell, text: &str| {
                    text.trim().is_empty()
                        && cell.formula.is_none()
                        && cell.repeats.max(self.row.repeats) > 1
                };
                let cell = self.cell.take().filter(|cell| match cell.content() {
                    Some(Content::Text(text)) => !is_filler(cell, text),
                    content => content.is_some(),
                });
                self.row.cells.extend(cell);
            }
            Node::Open("p", _) => {
                self.cell.iter_mut().for_each(OdsCell::open_paragraph);
                self.fonts.push(Font::default());
            }
            Node::Open("span", tag) => {
                let outer = self.fonts.last().copied().unwrap_or_default();
                let own = styles.get(tag.get("style-name")).unwrap_or_default().font;
                self.fonts.push(Font {
                    struck: own.struck.or(outer.struck),
                    raised: own.raised || outer.raised,
                });
            }
            Node::Close("p" | "span") => drop(self.fonts.pop()),
            Node::Open("s", tag) => {
                let spaces = count(tag, "c");
                self.spaces += u64::from(spaces);
                self.grid.overflowed |= self.spaces > limits::TEXT_BYTES / 8;
                if !self.grid.overflowed {
                    self.add_text(&" ".repeat(spaces as usize));
                }
            }
            Node::Open("tab", _) => self.add_text("\t"),
            Node::Open("line-break", _) => self.add_text("\n"),
            Node::Text(text) => self.add_text(text),
            _ => {}
        }
    }

    fn open_cell(&mut self, tag: Tag<'_>, styles: &OdsStyles) {
        let first = self.next;
        let last = Position {
            line: first.line.saturating_add(count(tag, "number-rows-spanned") - 1),
            column: first.column.saturating_add(count(tag, "number-columns-spanned") - 1),
        };
        self.merged.extend((last != first).then_some(Area { first, last }));
        let mut cell = OdsCell::new(tag, first);
        (cell.column, cell.repeats) = (first.column, count(tag, "number-columns-repeated"));
        cell.style = styles.get(tag.get("style-name"));
        self.next.column = first.column.saturating_add(cell.repeats);
        self.cell = Some(cell);
    }

    fn add_text(&mut self, text: &str) {
        if let Some((cell, &font)) = self.cell.as_mut().zip(self.fonts.last()) {
            cell.add_text(text, font);
        }
    }

    fn close_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        let first = self.next.line;
        self.next = (first.saturating_add(row.repeats), 0).into();
        let across =
            row.cells.iter().fold(0usize, |sum, cell| sum.saturating_add(cell.repeats as usize));
        let down = (row.repeats as usize).min(limits::LINES + 1);
        self.cell_count = self.cell_count.saturating_add(across.saturating_mul(down));
        self.written_cells += row.cells.len();
        if self.waiting.is_empty() && self.cell_count / MOST_REPEATS <= self.written_cells {
            self.fill(first, &row);
        } else if across > 0 {
            self.waiting.push((first, row));
        }
    }

    fn fill(&mut self, first: u32, row: &OdsRow) {
        for line in (first..first.saturating_add(row.repeats)).take_while(|_| !row.cells.is_empty())
        {
            for cell in &row.cells {
                for column in cell.column..cell.column.saturating_add(cell.repeats) {
                    if self.grid.overflowed {
                        return;
                    }
                    self.push(Position { line, column }, cell, row.style);
                }
            }
        }
    }

    fn push(&mut self, position: Position, cell: &OdsCell, row_style: Option<Style>) {
        let Some(content) = cell.content() else { return };
        let column =
            self.columns.get(self.columns.partition_point(|&(end, _)| end <= position.column));
        let style =
            cell.style.or(row_style).or(column.map(|&(_, style)| style)).unwrap_or_default();
        let look = self.grid.intern(&cell.look(content, style));
        self.grid.push(position, content, Formatting { look, marks: cell.marks(style) });
        if let Some(stored) = cell.stored(content) {
            self.grid.keep(position, stored);
        }
        let saved = if matches!(content, Content::Formula(_)) {
            SavedResult::Nothing
        } else {
            SavedResult::Other
        };
        self.formulas.add(position, cell.formula.as_ref(), Grammar::OpenDocument, saved, None);
    }

    pub(super) fn finish(mut self) -> Page {
        std::mem::take(&mut self.waiting).iter().for_each(|(first, row)| self.fill(*first, row));
        let styling = Styling { merged: self.merged, ..Styling::default() };
        Page {
            name: self.name,
            grid: self.grid,
            formulas: self.formulas.finish(Freshness::Current),
            styling,
        }
        .finished(&[])
    }
}
