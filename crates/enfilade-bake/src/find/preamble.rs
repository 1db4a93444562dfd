//! The lines about the columns that may stand next to a header: units, types and descriptions.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Kind, TableKind};

use super::columns::set_unit;
use super::heading::Remark;
use super::locate::Scout;
use super::rows::Sort;
use super::{Block, Column};
use crate::diagnostic::Report;
use crate::quantity::{Notation, Unit, Units, number};
use crate::sheet::{Cell, Line};

/// Whether a table has a row of some name.
pub(super) type Exists<'a> = &'a dyn Fn(TableKind, &str) -> bool;

/// A line with a number under a numeric field, or a valid reference, is always data.
pub(super) fn sort_of(
    block: &Block<'_>,
    line: Line<'_>,
    units: &Units,
    exists: Exists<'_>,
) -> Sort {
    let is_measured = |meaning| matches!(block.field(meaning).kind, Kind::Number | Kind::Integer);
    let (mut unit_count, mut types, mut prose, mut other_prose) = (0, 0, 0, 0);
    for (meaning, cell) in block.values(line).filter(|(_, cell)| !is_header_again(block, cell)) {
        let Some(text) = cell.text() else { return Sort::Data };
        let field = block.field(meaning);
        let is_value = match field.kind {
            Kind::Number | Kind::Integer => is_quantity(text, units),
            Kind::Reference(table) => exists(table, text),
            Kind::References(table) | Kind::Counts(table) => {
                text.split([',', ';', ':']).any(|item| exists(table, item))
            }
            _ => false,
        };
        let unit = unit_text(text);
        if is_value {
            return Sort::Data;
        } else if is_measured(meaning) && (units.parse(unit).is_some() || unit == field.unit) {
            unit_count += 1;
        } else if is_type_word(unit) {
            types += usize::from(unit.contains(char::is_alphabetic));
        } else if is_measured(meaning) {
            prose += 1;
        } else {
            other_prose += 1;
        }
    }
    let measured = block.columns.iter().filter(|column| is_measured(column.meaning)).count();
    // Only then is it skipped without a warning: `sniper | n/a | n/a` is an unfinished enemy.
    let is_unnamed = line
        .get(block.key)
        .is_none_or(|cell| is_header_again(block, &cell) || cell.text().is_some_and(is_type_word));
    // One odd cell beside a plain name is a wrong value, not a row about the columns.
    let name = line.get(block.key).map(|cell| cell.shown()).unwrap_or_default();
    if !is_unnamed && !name.contains(' ') && unit_count + types + prose < 2 {
        Sort::Data
    } else if unit_count > 0 && unit_count >= prose {
        Sort::Units
    } else if is_unnamed && prose == 0 && types > other_prose {
        Sort::Types
    } else if measured > 0 && 2 * (prose + unit_count + types) > measured {
        Sort::Descriptions
    } else {
        Sort::Data
    }
}

/// The lower half of a header that is merged two high.
fn is_header_again(block: &Block<'_>, cell: &Cell<'_>) -> bool {
    cell.covered
        && block.header.get(cell.position.column).is_some_and(|it| it.content == cell.content)
}

fn is_quantity(text: &str, units: &Units) -> bool {
    let is_quantity = match number::parse(text, Notation::DecimalPoint) {
        Ok((_, rest)) => rest.is_empty() || units.parse(&rest).is_some() && text != "1/s",
        Err(_) => false,
    };
    is_quantity || text.starts_with('=') || name::matches(text, "hitscan")
}

/// `cm`, of `cm`, `(cm)` or `float (cm)`.
fn unit_text(text: &str) -> &str {
    let bracketed = text.strip_suffix([')', ']']).and_then(|open| open.rsplit_once(['(', '[']));
    bracketed.map(|(_, inside)| inside.trim()).filter(|inside| !inside.is_empty()).unwrap_or(text)
}

/// What stands under a header to say its type, or that it has no unit.
pub(super) fn is_type_word(text: &str) -> bool {
    const WORDS: &str = "- – — # 0-1 0–1 0..1 n/a none int int32 integer uint u8 u16 u32 i32 long \
        short byte float f32 f64 double real decimal number num numeric bool boolean yes/no \
        string str text fstring fname name id key enum ref reference list array map optional required type unit units";
    let text = text.trim_end_matches(['[', ']', '?']);
    WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

/// The line right above the header, if it has nothing but units over the fields.
pub(super) fn units_above<'a>(block: &Block<'a>, units: &Units) -> Option<Line<'a>> {
    let above = block
        .sheet
        .grid
        .lines()
        .take(50)
        .take_while(|it| it.number < block.header.number)
        .last()?;
    let texts = || block.values(above).map(|(_, cell)| cell.text().map_or("", unit_text));
    let is_all_units = texts().all(|text| units.parse(text).is_some() || is_type_word(text));
    let measures = texts().any(|text| units.parse(text).is_some_and(|unit| unit != Unit::PLAIN));
    (above.number + 1 == block.header.number && is_all_units && measures).then_some(above)
}

/// In a line of units every word must be one. In any other line, only known units count.
pub(super) fn read_units(
    block: &Block<'_>,
    line: Line<'_>,
    is_of_units: bool,
    columns: &mut [Column],
    scout: &Scout<'_>,
    report: &mut Report,
) {
    let units = scout.headings[block.table as usize].units;
    for column in columns {
        let Some(cell) = line.get(column.index).filter(|cell| !cell.covered) else { continue };
        let text = cell.text().map_or("", unit_text);
        if !is_of_units
            && units.parse(text).is_none_or(|unit| unit == Unit::PLAIN || unit == Unit::RATIO)
        {
            continue;
        }
        let remark = units.parse(text).map_or_else(|| Remark::Other(text.into()), Remark::Unit);
        set_unit(column, block, &cell, &remark, scout, report);
    }
}

/// A repeated header is seldom followed by its row of units again.
pub(super) fn carry_units_down(blocks: &mut [Block<'_>]) {
    for at in 1..blocks.len() {
        let [above, below] = &mut blocks[at - 1..=at] else { continue };
        let header = below.header;
        for column in below.columns.iter_mut().filter(|column| column.unit.is_none()) {
            let same = above.column(column.meaning).filter(|own| {
                let text =
                    |line: Line<'_>, index| line.get(index).map(|cell| name::key(&cell.shown()));
                above.table == below.table
                    && text(above.header, own.index) == text(header, column.index)
            });
            column.unit = same.and_then(|own| own.unit);
        }
    }
}
