//! A second pass over a sheet, for what calamine does not give: formulas, rich text, merged cells,
//! conditional formats and totals rows.

use std::collections::HashMap;
use std::sync::Arc;

use super::conditional::{self, ConditionalRules};
use super::package::Package;
use super::rich_text::{self, RichText};
use crate::read::Refusal;
use crate::read::archive::{self, Archive};
use crate::read::formula::SheetWithLinks;
use crate::read::relations::relations;
use crate::read::results::{Calculation, Formula, Formulas, SavedResult};
use crate::read::shown::{NumberFormat, TextRuns};
use crate::read::xml::{Node, Tag, walk};
use crate::{Area, Grid, Position, Sheet};

#[derive(Default)]
pub(super) struct Extras {
    formulas: Formulas,
    rich: Vec<(Position, TextRuns)>,
    merged: Vec<Area>,
    conditional: Vec<ConditionalRules>,
    totals: Vec<Area>,
}

impl Extras {
    pub(super) fn apply(self, name: &str, mut grid: Grid) -> SheetWithLinks {
        let links = self.formulas.apply(&mut grid);
        for (position, runs) in self.rich {
            grid.mark(position, |marks| runs.over(marks));
        }
        self.conditional.iter().for_each(|rules| rules.mark(&mut grid));
        grid.finish(&self.merged);
        SheetWithLinks { sheet: Sheet { totals: self.totals, ..Sheet::new(name, grid) }, links }
    }
}

/// The extras of each of these sheets.
pub(super) fn read(bytes: &[u8], sheets: &[String]) -> Result<Vec<Extras>, Refusal> {
    let archive = &mut archive::open(bytes)?;
    let package = Package::read(archive)?;
    let strings = rich_text::shared(archive, &package.strings)?;
    let formats = conditional::formats(archive, &package.styles)?;
    let shared = SharedParts { package, strings, formats };
    let sheets = sheets.iter().map(|name| {
        let part = shared
            .package
            .sheets
            .get(name)
            .ok_or_else(|| Refusal::damaged("a sheet is missing"))?;
        let mut pass = SheetPass::default();
        walk(archive, part, |node| pass.visit(node, &shared))?;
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
struct SharedParts {
    package: Package,
    strings: HashMap<u32, TextRuns>,
    formats: Vec<Option<Arc<NumberFormat>>>,
}

#[derive(Default)]
struct SheetPass {
    extras: Extras,
    /// The position of the next cell, since a cell may leave out its address.
    next: Position,
    cell: Option<OpenCell>,
    conditional: Option<ConditionalRules>,
}

#[derive(Default)]
struct OpenCell {
    kind: ValueType,
    formula: Option<Formula>,
    saved: Option<SavedResult>,
    string: RichText,
    open: Option<CellElement>,
}

#[derive(Default, PartialEq)]
enum ValueType {
    #[default]
    Number,
    SharedString,
    /// A formula's text, which may be empty and still be a result.
    Text,
    Other,
}

enum CellElement {
    Formula,
    Value,
}

impl SheetPass {
    fn visit(&mut self, node: Node<'_>, shared: &SharedParts) {
        match (&node, &mut self.cell, &mut self.conditional) {
            (Node::Close("c"), Some(_), _) => self.close_cell(shared),
            (_, Some(cell), _) => cell.visit(&node, shared),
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
                rules.get_or_insert_default().visit(&node, &shared.formats);
            }
            _ => {}
        }
    }

    fn open_cell(&mut self, tag: Tag<'_>) {
        self.next = tag.get("r").and_then(|address| Position::parse(&address)).unwrap_or(self.next);
        let kind = match tag.get("t").as_deref() {
            None | Some("n") => ValueType::Number,
            Some("s") => ValueType::SharedString,
            Some("str" | "inlineStr") => ValueType::Text,
            Some(_) => ValueType::Other,
        };
        self.cell = Some(OpenCell { kind, ..OpenCell::default() });
    }

    fn close_cell(&mut self, shared: &SharedParts) {
        let Some(OpenCell { formula, saved, string, .. }) = self.cell.take() else { return };
        self.extras.formulas.add(
            self.next,
            formula,
            saved.unwrap_or(SavedResult::Nothing),
            Calculation { results: shared.package.results, names: &shared.package.names },
        );
        self.extras.rich.extend((!string.runs.is_plain()).then_some((self.next, string.runs)));
        self.next.column = self.next.column.saturating_add(1);
    }
}

impl OpenCell {
    fn visit(&mut self, node: &Node<'_>, shared: &SharedParts) {
        match (node, &self.open, &mut self.formula) {
            (Node::Open("f", tag), ..) => {
                (self.open, self.formula) = (Some(CellElement::Formula), Some(Formula::new(*tag)))
            }
            (Node::Open("v" | "is", _), ..) if self.kind == ValueType::Text => {
                self.saved = Some(SavedResult::Other)
            }
            (Node::Open("v", _), ..) => self.open = Some(CellElement::Value),
            (Node::Close("f" | "v"), ..) => self.open = None,
            (Node::Text(text), Some(CellElement::Formula), Some(formula)) => {
                formula.text.push_str(text)
            }
            (Node::Text(text), Some(CellElement::Value), _) => {
                let is_zero = self.kind == ValueType::Number && text.trim().parse() == Ok(0.0);
                self.saved = Some(if is_zero { SavedResult::Zero } else { SavedResult::Other });
                if self.kind == ValueType::SharedString {
                    let runs =
                        text.trim().parse().ok().and_then(|number| shared.strings.get(&number));
                    self.string.runs = runs.copied().unwrap_or_default();
                }
            }
            _ => self.string.visit(node),
        }
    }
}
