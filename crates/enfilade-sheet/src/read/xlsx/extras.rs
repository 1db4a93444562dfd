//! A second pass over a sheet, for what calamine does not give: formulas, rich text, merged cells,
//! conditional formats and tables.

use std::collections::HashMap;
use std::sync::Arc;

use super::conditional::{self, ConditionalRules};
use super::package::Package;
use super::rich_text::{self, RichText};
use super::tables;
use crate::formula::{Grammar, Page};
use crate::read::book::Definitions;
use crate::read::results::{Freshness, SavedResult, SheetFormulas, WrittenFormula};
use crate::read::shown::{NumberFormat, TextRuns};
use crate::read::styles::Styles;
use crate::read::xml::{Node, Tag, walk};
use crate::read::{Refusal, Styling, archive};
use crate::{Grid, Position};

#[derive(Default)]
pub(super) struct FileExtras {
    pub sheets: Vec<Extras>,
    pub definitions: Definitions,
}

#[derive(Default)]
pub(super) struct Extras {
    formulas: SheetFormulas,
    results: Freshness,
    rich: Vec<(Position, TextRuns)>,
    styling: Styling,
}

impl Extras {
    pub(super) fn page(self, name: &str, grid: Grid, styles: Option<Arc<Styles>>) -> Page {
        let (formulas, styling) =
            (self.formulas.finish(self.results), Styling { styles, ..self.styling });
        Page { name: name.into(), grid, formulas, styling }.finished(&self.rich)
    }
}

/// Whether an uncompressed workbook may have any. Most large ones have none, and need no second pass.
pub(super) fn are_in(workbook: &[u8]) -> bool {
    let words = ["/f>", ":f>", "mergeCell", "rPr>", "conditionalFormatting", "totalsRowCount"];
    words.iter().any(|word| memchr::memmem::find(workbook, word.as_bytes()).is_some())
}

/// The extras of each of these sheets, and of the file.
pub(super) fn read(bytes: &[u8], sheets: &[String]) -> Result<FileExtras, Refusal> {
    let archive = &mut archive::open(bytes)?;
    let package = Package::read(archive)?;
    let strings = rich_text::shared(archive, &package.strings)?;
    let formats = conditional::formats(archive, &package.styles)?;
    let shared = SharedParts { strings, formats };
    let sheets = sheets.iter().map(|name| {
        let part =
            package.sheets.get(name).ok_or_else(|| Refusal::damaged("a sheet is missing"))?;
        let mut pass = SheetPass::default();
        (pass.extras.results, pass.extras.styling.is_1904) = (package.results, package.is_1904);
        walk(archive, part, |node| pass.visit(node, &shared))?;
        Ok(pass.extras)
    });
    let sheets = sheets.collect::<Result<_, Refusal>>()?;
    let mut definitions = Definitions { names: package.names, ..Definitions::default() };
    for (sheet, part) in &package.sheets {
        definitions.tables.extend(tables::read(archive, sheet, part)?);
    }
    definitions.rules = package.rules;
    Ok(FileExtras { sheets, definitions })
}

/// What all sheets share.
struct SharedParts {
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
    style: u32,
    formula: Option<WrittenFormula>,
    saved: Option<SavedResult>,
    string: RichText,
    open: Option<CellChild>,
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

enum CellChild {
    Formula,
    Value,
}

impl SheetPass {
    fn visit(&mut self, node: Node<'_>, shared: &SharedParts) {
        match (&node, &mut self.cell, &mut self.conditional) {
            (Node::Close("c"), Some(_), _) => self.close_cell(),
            (_, Some(cell), _) => cell.visit(&node, shared),
            (Node::Open("c", tag), ..) => self.open_cell(*tag),
            (Node::Open("row", tag), ..) => {
                self.next.line =
                    tag.number("r").map_or(self.next.line, |row| row.saturating_sub(1));
            }
            (Node::Close("row"), ..) => self.next = (self.next.line.saturating_add(1), 0).into(),
            (Node::Open("sheetCalcPr", tag), ..) if tag.flag("fullCalcOnLoad") == Some(true) => {
                self.extras.results = Freshness::Scripted;
            }
            (Node::Open("mergeCell", tag), ..) => {
                self.extras.styling.merged.extend(tag.area());
            }
            (Node::Close("conditionalFormatting"), _, rules) => {
                self.extras.styling.conditional.extend(rules.take())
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
        self.cell =
            Some(OpenCell { kind, style: tag.number("s").unwrap_or(0), ..OpenCell::default() });
    }

    fn close_cell(&mut self) {
        let Some(OpenCell { formula, saved, string, style, .. }) = self.cell.take() else { return };
        let saved = saved.unwrap_or(SavedResult::Nothing);
        self.extras.formulas.add(self.next, formula.as_ref(), Grammar::Excel, saved, Some(style));
        self.extras.rich.extend((!string.runs.is_plain()).then_some((self.next, string.runs)));
        self.next.column = self.next.column.saturating_add(1);
    }
}

impl OpenCell {
    fn visit(&mut self, node: &Node<'_>, shared: &SharedParts) {
        match (node, &self.open, &mut self.formula) {
            (Node::Open("f", tag), ..) => {
                (self.open, self.formula) =
                    (Some(CellChild::Formula), Some(WrittenFormula::new(*tag)))
            }
            (Node::Open("v" | "is", _), ..) if self.kind == ValueType::Text => {
                self.saved = Some(SavedResult::Other)
            }
            (Node::Open("v", _), ..) => self.open = Some(CellChild::Value),
            (Node::Close("f" | "v"), ..) => self.open = None,
            (Node::Text(text), Some(CellChild::Formula), Some(formula)) => {
                formula.text.push_str(text)
            }
            (Node::Text(text), Some(CellChild::Value), _) => {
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
