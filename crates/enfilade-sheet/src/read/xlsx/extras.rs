//! One pass over a sheet for all that calamine's pass over its values does not see.

use std::collections::HashMap;
use std::sync::Arc;

use super::conditional::{self, Conditional};
use super::formulas::{Formula, Formulas, Saved};
use super::package::{Package, relations};
use super::rich_text::{self, RichText};
use crate::read::Refusal;
use crate::read::archive::{self, Archive};
use crate::read::formula::Linked;
use crate::read::shown::{Format, Runs};
use crate::read::xml::{Node, Tag, walk};
use crate::{Area, Content, Formatting, Grid, Marks, Position, Sheet};

#[derive(Default)]
pub(super) struct Extras {
    formulas: Formulas,
    rich: Vec<(Position, Runs)>,
    merged: Vec<Area>,
    conditional: Vec<Conditional>,
    totals: Vec<Area>,
}

impl Extras {
    pub(super) fn apply(self, name: &str, mut grid: Grid) -> Linked {
        let Formulas { uncalculated, marks, links, .. } = self.formulas;
        for (position, formula) in uncalculated {
            grid.push(position, Content::Formula(&formula), Formatting::default());
        }
        grid.sort();
        for (position, more) in marks {
            grid.mark(position, |marks| marks.and(more));
        }
        for (position, runs) in self.rich {
            grid.mark(position, |it| {
                it.without(Marks::STRUCK).and(runs.marks(it.has(Marks::STRUCK)))
            });
        }
        self.conditional.iter().for_each(|rules| rules.mark(&mut grid));
        grid.finish(&self.merged);
        Linked { sheet: Sheet { totals: self.totals, ..Sheet::new(name, grid) }, links }
    }
}

/// The extras of each of these sheets.
pub(super) fn read(bytes: &[u8], sheets: &[String]) -> Result<Vec<Extras>, Refusal> {
    let archive = &mut archive::open(bytes)?;
    let package = Package::read(archive)?;
    let strings = rich_text::shared(archive, &package.strings)?;
    let formats = conditional::formats(archive, &package.styles)?;
    let book = Book { package, strings, formats };
    let sheets = sheets.iter().map(|name| {
        let part =
            book.package.sheets.get(name).ok_or_else(|| Refusal::damaged("a sheet is missing"))?;
        let mut pass = Pass::default();
        walk(archive, part, |node| pass.visit(node, &book))?;
        Ok(Extras { totals: totals(archive, part)?, ..pass.extras })
    });
    sheets.collect()
}

/// The totals rows that the sheet's tables declare.
fn totals(archive: &mut Archive<'_>, sheet: &str) -> Result<Vec<Area>, Refusal> {
    let mut found = Vec::new();
    for table in relations(archive, sheet)?.iter().filter(|it| it.kind == "table") {
        walk(archive, &table.part, |node| {
            if let Node::Open("table", tag) = node
                && tag.number("totalsRowCount").is_some_and(|count| count > 0)
                && let Some(Area { first, last }) = tag.get("ref").and_then(|it| Area::parse(&it))
            {
                found.push(Area { first: Position { line: last.line, ..first }, last });
            }
        })?;
    }
    Ok(found)
}

/// What all sheets share.
struct Book {
    package: Package,
    strings: HashMap<u32, Runs>,
    formats: Vec<Option<Arc<Format>>>,
}

#[derive(Default)]
struct Pass {
    extras: Extras,
    /// Where a cell with no address of its own is.
    next: Position,
    cell: Option<Cell>,
    conditional: Option<Conditional>,
}

#[derive(Default)]
struct Cell {
    kind: Kind,
    formula: Option<Formula>,
    saved: Option<Saved>,
    string: RichText,
    open: Option<Part>,
}

#[derive(Default, PartialEq)]
enum Kind {
    #[default]
    Number,
    SharedString,
    /// A formula's text, which may be empty and still be a result.
    Text,
    Other,
}

enum Part {
    Formula,
    Value,
}

impl Pass {
    fn visit(&mut self, node: Node<'_>, book: &Book) {
        match (&node, &mut self.cell, &mut self.conditional) {
            (Node::Close("c"), Some(_), _) => self.close_cell(book),
            (_, Some(cell), _) => cell.visit(&node, book),
            (Node::Open("c", tag), ..) => self.open_cell(*tag),
            (Node::Open("row", tag), ..) => {
                self.next.line =
                    tag.number("r").map_or(self.next.line, |row| row.saturating_sub(1));
            }
            (Node::Close("row"), ..) => self.next = (self.next.line.saturating_add(1), 0).into(),
            (Node::Open("mergeCell", tag), ..) => {
                self.extras.merged.extend(tag.get("ref").and_then(|area| Area::parse(&area)));
            }
            (Node::Close("conditionalFormatting"), _, rules) => {
                self.extras.conditional.extend(rules.take())
            }
            (Node::Open("conditionalFormatting", _), _, rules) | (_, _, rules @ Some(_)) => {
                rules.get_or_insert_default().visit(&node, &book.formats);
            }
            _ => {}
        }
    }

    fn open_cell(&mut self, tag: Tag<'_>) {
        self.next = tag.get("r").and_then(|address| Position::parse(&address)).unwrap_or(self.next);
        let kind = match tag.get("t").as_deref() {
            None | Some("n") => Kind::Number,
            Some("s") => Kind::SharedString,
            Some("str" | "inlineStr") => Kind::Text,
            Some(_) => Kind::Other,
        };
        self.cell = Some(Cell { kind, ..Cell::default() });
    }

    fn close_cell(&mut self, book: &Book) {
        let Some(Cell { formula, saved, string, .. }) = self.cell.take() else { return };
        self.extras.formulas.add(
            self.next,
            formula,
            saved.unwrap_or(Saved::Nothing),
            &book.package,
        );
        self.extras.rich.extend((!string.runs.is_plain()).then_some((self.next, string.runs)));
        self.next.column = self.next.column.saturating_add(1);
    }
}

impl Cell {
    fn visit(&mut self, node: &Node<'_>, book: &Book) {
        match (node, &self.open, &mut self.formula) {
            (Node::Open("f", tag), ..) => {
                (self.open, self.formula) = (Some(Part::Formula), Some(Formula::new(*tag)))
            }
            (Node::Open("v" | "is", _), ..) if self.kind == Kind::Text => {
                self.saved = Some(Saved::Other)
            }
            (Node::Open("v", _), ..) => self.open = Some(Part::Value),
            (Node::Close("f" | "v"), ..) => self.open = None,
            (Node::Text(text), Some(Part::Formula), Some(formula)) => formula.text.push_str(text),
            (Node::Text(text), Some(Part::Value), _) => {
                let is_zero = self.kind == Kind::Number && text.trim().parse() == Ok(0.0);
                self.saved = Some(if is_zero { Saved::Zero } else { Saved::Other });
                if self.kind == Kind::SharedString {
                    let runs =
                        text.trim().parse().ok().and_then(|number| book.strings.get(&number));
                    self.string.runs = runs.copied().unwrap_or_default();
                }
            }
            _ => self.string.visit(node),
        }
    }
}
