//! The lines about the columns that may follow a header: units, types and descriptions.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Kind, Preset, Scalar, TableId};
use enfilade_sheet::Line;

use super::block::Block;
use super::heading::{is_type_word, unit_text};
use crate::quantity::{Notation, Units, number};

/// Whether a table has a row of some name.
pub(super) type Exists<'a> = &'a dyn Fn(TableId, &str) -> bool;

/// What a line says of each column.
pub(super) enum Preamble {
    Units,
    Types,
    Descriptions,
}

/// `None` for data. A line with a number under a numeric field, or a valid reference, always is.
pub(super) fn of(
    block: &Block<'_>,
    line: Line<'_>,
    units: &Units,
    exists: Exists<'_>,
) -> Option<Preamble> {
    let (mut unit_count, mut types, mut prose, mut other_prose) = (0, 0, 0, 0);
    for (meaning, cell) in block.values(line).filter(|(_, cell)| !block.is_header_again(cell)) {
        let (text, field) = (cell.text()?, block.field(meaning));
        let names_a_row =
            |text: &str| field.kind.refers_to().is_some_and(|table| exists(table, text));
        let takes_none = field.custom
            && (field.default == Some(Preset::Nothing) || matches!(field.kind, Kind::List(_)));
        let is_value = match field.kind {
            _ if takes_none && name::matches(text, "none") => true,
            Kind::NUMBER | Kind::INTEGER => is_quantity(text, units),
            Kind::Scalar(Scalar::Reference(_)) => names_a_row(text),
            Kind::List(_) | Kind::Map(Scalar::Reference(_), _) => {
                text.split([',', ';', ':']).any(names_a_row)
            }
            Kind::CURVE => text.split_once(':').is_some_and(|(at, _)| is_quantity(at, units)),
            _ => false,
        };
        let unit = unit_text(text);
        if is_value {
            return None;
        } else if block.takes_unit(meaning) && units.parse_for(unit, &field).is_some() {
            unit_count += 1;
        } else if is_type_word(unit) {
            types += usize::from(unit.contains(char::is_alphabetic));
        } else if block.is_measured(meaning) {
            prose += 1;
        } else {
            other_prose += 1;
        }
    }
    // In an own table `key | text` may be a row. It is not if a text could be none of its values.
    let mut kinds = block.values(line).map(|(meaning, _)| block.field(meaning).kind);
    let may_be_data = block.table.is_own() && kinds.all(|kind| kind == Kind::TEXT);
    let measured = block.columns.iter().filter(|column| block.is_measured(column.meaning)).count();
    // Only then is it skipped without a warning: `sniper | n/a | n/a` is an unfinished enemy.
    let is_unnamed = line
        .get(block.key)
        .is_none_or(|cell| block.is_header_again(&cell) || cell.text().is_some_and(is_type_word));
    // One odd cell beside a plain name is a wrong value, not a row about the columns.
    let name = line.get(block.key).map(|cell| cell.shown()).unwrap_or_default();
    if !is_unnamed && !name.contains(' ') && unit_count + types + prose < 2 {
        None
    } else if unit_count > 0 && unit_count >= prose {
        Some(Preamble::Units)
    } else if is_unnamed && prose == 0 && types > other_prose {
        Some(if may_be_data { Preamble::Descriptions } else { Preamble::Types })
    } else {
        let describes = measured > 0 && 2 * (prose + unit_count + types) > measured;
        describes.then_some(Preamble::Descriptions)
    }
}

/// A number, or a change to one such as `*2`, which must be refused rather than skipped.
fn is_quantity(text: &str, units: &Units) -> bool {
    let operand = text.trim_start_matches(['*', '/', '÷', 'X', ' ']);
    let is_quantity = match number::parse(operand, Notation::DecimalPoint) {
        Ok((_, rest)) => rest.is_empty() || units.parse(&rest).is_some() && text != "1/s",
        Err(_) => false,
    };
    is_quantity || text.starts_with('=') || name::matches(text, "hitscan")
}
