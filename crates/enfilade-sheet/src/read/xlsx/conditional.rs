//! Conditional formatting that replaces a number format. Only a rule that compares its cell with a
//! number is evaluated; any other is assumed to apply.

use std::sync::Arc;

use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::shown::{Condition, NumberFormat};
use crate::read::xml::{Node, walk};
use crate::{Area, Content, Grid, Marks};

/// The number format of each style that a rule can name, if it has one.
pub(super) fn formats(
    archive: &mut Archive<'_>,
    styles: &str,
) -> Result<Vec<Option<Arc<NumberFormat>>>, Refusal> {
    let (mut formats, mut inside) = (Vec::new(), false);
    walk(archive, styles, |node| match node {
        Node::Open("dxfs", _) | Node::Close("dxfs") => inside ^= true,
        Node::Open("dxf", _) if inside => formats.push(None),
        Node::Open("numFmt", tag) if inside => {
            if let Some(last) = formats.last_mut() {
                *last = tag.get("formatCode").map(|code| NumberFormat::new(&code).into());
            }
        }
        _ => {}
    })?;
    Ok(formats)
}

/// Some rules, and the cells that they are for.
#[derive(Default)]
pub(in crate::read) struct ConditionalRules {
    cells: String,
    rules: Vec<Rule>,
    /// The element whose text is being read.
    open: Option<RuleElement>,
}

enum RuleElement {
    Cells,
    Operand,
}

#[derive(Default)]
struct Rule {
    format: Option<Arc<NumberFormat>>,
    operator: String,
    operands: Vec<String>,
}

impl ConditionalRules {
    /// The range and the format are attributes in the older syntax, and elements in that of Excel
    /// 2010.
    pub(super) fn visit(&mut self, node: &Node<'_>, formats: &[Option<Arc<NumberFormat>>]) {
        match (node, self.rules.last_mut()) {
            (Node::Open("conditionalFormatting", tag), _) => {
                self.cells = tag.get("sqref").unwrap_or_default().into()
            }
            (Node::Open("cfRule", tag), _) => self.rules.push(Rule {
                format: tag.number("dxfId").and_then(|id| formats.get(id as usize)?.clone()),
                operator: tag
                    .get("operator")
                    .filter(|_| tag.get("type").is_some_and(|it| it == "cellIs"))
                    .unwrap_or_default()
                    .into(),
                operands: Vec::new(),
            }),
            (Node::Open("numFmt", tag), Some(rule)) => {
                rule.format = tag.get("formatCode").map(|code| NumberFormat::new(&code).into());
            }
            (Node::Open("formula" | "f", _), _) => self.open = Some(RuleElement::Operand),
            (Node::Open("sqref", _), _) => self.open = Some(RuleElement::Cells),
            (Node::Text(text), rule) => match (&self.open, rule) {
                (Some(RuleElement::Operand), Some(rule)) => rule.operands.push((*text).into()),
                (Some(RuleElement::Cells), _) => self.cells.push_str(text),
                _ => {}
            },
            _ => self.open = None,
        }
    }

    /// Marks the numbers that a rule may show with another size or unit than their own format's.
    pub(in crate::read) fn mark(&self, grid: &mut Grid) {
        for rule in &self.rules {
            let Some(format) = &rule.format else { continue };
            for area in self.cells.split_whitespace().filter_map(Area::parse) {
                let changed = grid.within(area).filter(|cell| match cell.content {
                    Content::Number(number) => {
                        rule.holds(number) != Some(false)
                            && !format.look(format.section_of(number)).agrees_with(cell.look)
                    }
                    _ => false,
                });
                for position in Vec::from_iter(changed.map(|cell| cell.position)) {
                    grid.mark(position, |marks| marks.and(Marks::REFORMATTED));
                }
            }
        }
    }
}

impl Rule {
    fn holds(&self, number: f64) -> Option<bool> {
        let is = |operator, operand: &str| Some(Condition::new(operator, operand)?.holds(number));
        match (&*self.operator, &self.operands[..]) {
            ("lessThan", [bound]) => is("<", bound),
            ("lessThanOrEqual", [bound]) => is("<=", bound),
            ("equal", [bound]) => is("=", bound),
            ("notEqual", [bound]) => is("<>", bound),
            ("greaterThanOrEqual", [bound]) => is(">=", bound),
            ("greaterThan", [bound]) => is(">", bound),
            (operator @ ("between" | "notBetween"), [a, b]) => {
                let is_between = is(">=", a)? && is("<=", b)? || is(">=", b)? && is("<=", a)?;
                Some(is_between == (operator == "between"))
            }
            _ => None,
        }
    }
}
