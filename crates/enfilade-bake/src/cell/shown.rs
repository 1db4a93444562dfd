//! A cell whose format or rich text has a say in its value.

use enfilade_runtime::tables::Scalar;
use enfilade_sheet::{Cell, Content, Digits, Look, Marks, has_all_digits, is_dash};

use super::reader::{CellReader, flag};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::{Dimension, Unit};

const RETYPE: &str = "set the cell's format to General, and type the value as it is meant";

impl CellReader<'_> {
    /// A stored number as its format shows it, with the format's unit.
    pub(super) fn as_shown(&self, number: f64, look: &Look) -> Result<(f64, Option<Unit>), Fault> {
        if look.percent {
            // The stored number is the ratio itself.
            let suits = self.unit.dimension == Dimension::RATIO;
            return Ok((number, Some(if suits { Unit::RATIO } else { Unit::PERCENT })));
        }
        let Some(text) = look.unit().filter(|_| !is_abbreviated(look)) else {
            return Ok((number, None));
        };
        let has_unit = self.has_unit();
        let complaint = match (&look.digits, self.named_unit(text)) {
            (Digits::Unclear(format), _) if has_unit => {
                format!("is formatted as {}, which is not understood", quote(format))
            }
            (Digits::Unclear(_), _) => return Ok((number, None)),
            (_, Some(unit)) if !look.is_surrounded() => {
                return Ok((look.scaled(number), Some(unit)));
            }
            _ if !has_unit => return Ok((number, None)),
            _ if look.is_surrounded() => {
                let [before, after] = [&look.before, &look.after].map(|it| quote(it.trim()));
                format!("is formatted with both {before} and {after}, so its unit is unclear")
            }
            _ => {
                let complaint = format!("is formatted with the unknown unit {}", quote(text));
                return Err(Fault::new(Code::WrongUnit, complaint, self.unit_help()));
            }
        };
        Err(Fault::new(Code::WrongUnit, complaint, RETYPE))
    }

    /// `215` with its 2 struck through, or `10²`, is not the number that its digits spell.
    pub(super) fn refuse_rich_text(&self, cell: &Cell<'_>) -> Result<(), Fault> {
        let (what, help) = if cell.marks.has(Marks::PART_STRUCK) {
            ("struck through", "delete the part that is struck through")
        } else if cell.marks.has(Marks::PART_RAISED) {
            ("raised or lowered", "type the plain number, and move a footnote to a column of notes")
        } else {
            return Ok(());
        };
        let complaint = format!("is {}, part of which is {what}", quote(&cell.shown()));
        Err(Fault::new(Code::InvalidValue, complaint, help))
    }

    /// Why a cell that was read may still not show what is baked.
    pub fn doubt(&self, cell: &Cell<'_>) -> Option<Fault> {
        let item = self.field.kind.item();
        let is_measured = item.is_numeric() && self.field.key().is_none();
        match cell.content {
            Content::Date(_) => None,
            Content::Number(number) if is_measured => self.doubt_number(number, cell),
            // A format such as `"yes";;"no"` says the same in words.
            Content::Number(_) if item == Scalar::Flag => {
                let agrees = cell.look.digits != Digits::None
                    || flag(&cell.label()).ok() == flag(&cell.shown()).ok();
                (!agrees).then(|| unclear(cell, &format!("is shown as {}", quote(&cell.label()))))
            }
            _ => doubt_label(cell),
        }
    }

    fn doubt_number(&self, number: f64, cell: &Cell<'_>) -> Option<Fault> {
        let look = cell.look;
        let text = look.unit().filter(|_| !is_abbreviated(look));
        let is_unit = text.is_some_and(|text| self.named_unit(text).is_some())
            && !look.percent
            && !look.is_surrounded();
        let is_currency = text.is_some_and(|text| text.chars().all(|c| "$€£¥₩₽".contains(c)));
        let sign = look.sign(number).filter(|&sign| sign == '-' || !self.field.custom);
        let how = match &look.digits {
            // Accounts show 0 as a dash.
            Digits::None if number == 0.0 && is_dash(look.before.trim()) => {
                return reformatted(cell);
            }
            Digits::None | Digits::Unclear(_) => {
                return doubt_label(cell).or_else(|| {
                    Some(unclear(cell, &format!("is shown as {}", quote(&cell.label()))))
                });
            }
            _ if look.disputed => "has a format that spreadsheets show in different ways".into(),
            _ if number != 0.0 && sign != (number < 0.0).then_some('-') => {
                "is shown with another sign".into()
            }
            _ if look.thousands > 0 && !is_unit && !is_abbreviated(look) => {
                format!("is shown as {}", words::number(look.scaled(number)))
            }
            _ if text.is_some() && !is_unit && !is_currency => {
                format!("is shown with {}", quote(text?))
            }
            _ => return reformatted(cell),
        };
        Some(unclear(cell, &how))
    }
}

/// Why a cell that is read as a name or a text may not show just that.
pub fn doubt_label(cell: &Cell<'_>) -> Option<Fault> {
    let is_number = matches!(cell.content, Content::Number(_));
    let look = cell.look;
    if let Content::Number(number) = cell.content
        && !has_all_digits(number)
    {
        let help = "set the cell's format to Text, and type every digit again";
        return Some(Fault { help: help.into(), ..unclear(cell, "its last digits are not kept") });
    }
    let how = match &look.digits {
        Digits::Unclear(format) => {
            format!("is formatted as {}, which is not understood", quote(format))
        }
        Digits::None if look.before.trim().is_empty() => "is hidden by its format".into(),
        Digits::None if !is_number => format!("is shown as {}", quote(&look.before)),
        Digits::Recast => "is shown as a fraction, with an exponent or in groups".into(),
        _ => return reformatted(cell),
    };
    Some(unclear(cell, &how))
}

fn reformatted(cell: &Cell<'_>) -> Option<Fault> {
    let how = "may be shown in another way by conditional formatting";
    let help = "take the number format out of the rule, and type the value with its unit";
    cell.marks.has(Marks::REFORMATTED).then(|| Fault { help: help.into(), ..unclear(cell, how) })
}

fn unclear(cell: &Cell<'_>, how: &str) -> Fault {
    let stored = match cell.content {
        Content::Number(number) => words::number(number),
        _ => quote(&cell.shown()),
    };
    Fault::new(Code::UnclearFormat, format!("holds {stored}, but {how}"), RETYPE)
}

/// `1.5k` for 1500 is the stored number, shortened.
fn is_abbreviated(look: &Look) -> bool {
    matches!((look.thousands, look.unit()), (1, Some("k" | "K")) | (2, Some("M")))
        && !look.is_surrounded()
}
