//! The unit that is written for one column: in its header, or in a line of units.

use std::collections::HashMap;

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;
use enfilade_sheet::{Cell, Line};

use super::block::{Block, FieldColumn};
use super::heading::{Remark, is_type_word, unit_text};
use super::word_list::is_one_of;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::quantity::{Unit, Units};
use crate::settings::Settings;

/// Gives a column the unit that a cell names for it.
pub(super) fn set(
    column: &mut FieldColumn,
    block: &Block<'_>,
    cell: &Cell<'_>,
    remark: &Remark,
    units: &Units,
    report: &mut Report,
) {
    let field = block.field(column.meaning);
    if !block.takes_unit(column.meaning) {
        return;
    }
    let own = units.of_field(&field);
    let (wanted, examples) = own.dimension.describe();
    let unit = match remark {
        Remark::None => return,
        Remark::Unit(unit) => Ok(*unit),
        Remark::Other(text) => units.parse_for(text, &field).ok_or(text),
    };
    let complaint = match unit {
        Ok(unit) if unit.convert(1.0, own).is_none() && !unit.is_interval_of(&field) => {
            format!("is {}, but the field is {wanted}", unit.dimension.describe().0)
        }
        Ok(unit) if column.unit.is_some_and(|other| other != unit) => {
            "is not the one in its header".into()
        }
        Ok(unit) => {
            if unit.is_interval_of(&field) {
                let (sheet, field) = (block.sheet.title(), field.name);
                report.summary.assume(format!("{sheet}: {field} is the time between shots"));
            }
            return column.unit = Some(unit);
        }
        Err(text) if is_harmless(text, &field) => return,
        Err(text) if own != Unit::PLAIN => format!("is {}, which is unknown", quote(text)),
        // Where the field's unit is only a word, another word may be a unit or a mere remark.
        Err(text) if is_qualifier(text) => return,
        Err(text) => {
            let problem = block.locate(cell.position, unconverted(text, &field));
            let may_convert = !field.unit.is_empty() || may_rescale(text);
            return report.add(if may_convert { problem } else { problem.into_warning() });
        }
    };
    column.broken = true;
    let problem =
        Diagnostic::new(Code::WrongUnit, format!("the unit of {} {complaint}", field.name))
            .with_help(format!("use {examples}, or define the unit in enfilade.toml"));
    report.add(block.locate(cell.position, problem.of_field(field.name)));
}

/// A remark that cannot be a unit: the field's own range, or a type.
fn is_harmless(remark: &str, field: &Field<'_>) -> bool {
    let bounds = remark.split(['-', '–', '…']).flat_map(|part| part.split(".."));
    let bounds = bounds.flat_map(|part| part.split("to")).map(|bound| bound.trim().parse().ok());
    remark.is_empty() || bounds.eq([Some(field.min), Some(field.max)]) || is_type_word(remark)
}

/// Words that change what a number means, by an amount that only the team knows.
pub fn is_unknown_unit(text: &str) -> bool {
    const WORDS: &str = "frames ticks turns beats tiles cells squares hexes blocks studs px pixels \
        k thousands x10 x100 x1000 dps + +/- ± delta";
    is_one_of(WORDS, text)
}

/// Whether a word beside a number may make it another number: `thousands`, `×10`, `ticks`.
pub(crate) fn may_rescale(text: &str) -> bool {
    const WORDS: &str = "hundred hundreds thousand million millions billion billions m mil mio mn b \
        bn percent pct permille bp bps tenths hundredths 百 千 万 萬 亿 億 만 тыс млн";
    let is_factor = |word: &str| {
        word.strip_prefix(['x', '×', '*', '/', '÷']).is_some_and(|rest| rest.parse::<f64>().is_ok())
    };
    text.split([' ', '$', '€', '£'])
        .any(|word| is_unknown_unit(word) || is_factor(word) || is_one_of(WORDS, word))
}

/// Words that say which number it is.
fn is_qualifier(text: &str) -> bool {
    const WORDS: &str = "base max total each new final raw default initial";
    is_one_of(WORDS, text)
}

pub(super) fn unconverted(unit: &str, field: &Field<'_>) -> Diagnostic {
    let own = match field.unit {
        "" | "ratio" => "as they stand".into(),
        unit => format!("as {unit}"),
    };
    let message =
        format!("{} is headed {}, but its numbers would be baked {own}", field.name, quote(unit));
    let help = "if that is their unit, convert them, or define it in enfilade.toml; if not, move it to a note";
    Diagnostic::new(Code::StrayUnit, message).with_help(help).of_field(field.name)
}

/// The line right above the header, if it has nothing but units over the fields.
pub(super) fn line_above<'a>(block: &Block<'a>, units: &Units) -> Option<Line<'a>> {
    let above = *block.above.last().filter(|line| line.number + 1 == block.header.number)?;
    let texts = || block.values(above).map(|(_, cell)| cell.text().unwrap_or_default());
    let unit = |text| units.parse(trim_brackets(text));
    let is_all_units = texts().all(|text| unit(text).is_some() || is_type_word(text));
    let measures = texts().any(|text| unit(text).is_some_and(|unit| unit != Unit::PLAIN));
    (is_all_units && measures).then_some(above)
}

/// `cm`, of `cm` or `(cm)`.
pub(super) fn trim_brackets(text: &str) -> &str {
    text.trim_matches(['(', ')', '[', ']'])
}

/// Gives each column the unit in its own cell of a line. In a line of units every word must be
/// one. In any other line, only known units count.
pub(super) fn read(
    block: &Block<'_>,
    line: Line<'_>,
    is_of_units: bool,
    columns: &mut [FieldColumn],
    units: &Units,
    report: &mut Report,
) {
    for column in columns {
        for cell in column.cells_on(line).filter(|cell| !cell.covered) {
            let text = cell.text().map_or("", unit_text);
            let unit = units.parse(text);
            if is_of_units || unit.is_some_and(Unit::is_telling) {
                let remark = unit.map_or_else(|| Remark::Other(text.into()), Remark::Unit);
                set(column, block, &cell, &remark, units, report);
            }
        }
    }
}

/// Gives the columns under a repeated header the units that they had above, which people seldom
/// type again. A unit that was part of the header above, and is left out of this one, is in doubt.
pub(super) fn carry_down(blocks: &mut [Block<'_>], settings: &Settings, report: &mut Report) {
    let mut latest = HashMap::new();
    for block in blocks {
        for at in 0..block.columns.len() {
            let FieldColumn { index, meaning, unit, broken, .. } = block.columns[at];
            let Some(header) = block.header.get(index) else { continue };
            let field = block.field(meaning);
            if let Some(unit) = unit {
                latest.insert((block.table, meaning), (header, unit));
            }
            let above = latest.get(&(block.table, meaning)).filter(|_| unit.is_none() && !broken);
            let Some(&(first, unit)) = above else { continue };
            let place = block.sheet.grid.place(first.position);
            let is_news = unit != settings.bare_unit(&field);
            if name::matches(&first.shown(), &header.shown()) {
                block.columns[at].unit = Some(unit);
                if is_news {
                    let (sheet, field) = (block.sheet.title(), field.name);
                    let note = format!("{sheet}: {field} keeps its unit from {place} further on");
                    report.summary.assume(note);
                }
            } else if is_news && has_plain_numbers(&block.lines, index) {
                let message = format!("{} has a unit at {place}, but none here", field.name);
                let problem = Diagnostic::new(Code::StrayUnit, message)
                    .with_help("give this header its own unit, whichever that is");
                report.add(block.locate(header.position, problem.of_field(field.name)));
            }
        }
    }
}

/// Whether any of a column's numbers has no unit of its own.
pub(super) fn has_plain_numbers(lines: &[Line<'_>], column: u32) -> bool {
    let mut cells = lines.iter().filter_map(|line| line.get(column));
    cells.any(|cell| cell.shown().ends_with(|c: char| c.is_ascii_digit()))
}
