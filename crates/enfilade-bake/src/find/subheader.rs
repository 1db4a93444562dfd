//! The lines about the columns that may follow a header: units, types and descriptions.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Preset, Scalar, TableId};
use enfilade_sheet::Line;

use super::block::Block;
use super::heading::{is_type_word, unit_text};
use super::line_kind::LineKind;
use super::word_list::is_one_of;
use crate::quantity::{Notation, Units, number};

/// Whether a table has a row of some name.
pub(super) type RowExists<'a> = &'a dyn Fn(TableId, &str) -> bool;

/// Whether a line gives units, types or descriptions; `None` if it is data. A line with a number
/// under a numeric field, or with a valid reference, is always data.
pub(super) fn kind_of(
    block: &Block<'_>,
    line: Line<'_>,
    units: &Units,
    exists: RowExists<'_>,
) -> Option<LineKind> {
    let (mut unit_count, mut types, mut prose, mut other_prose) = (0, 0, 0, 0);
    for (meaning, cell) in block.values(line).filter(|(_, cell)| !block.is_header_again(cell)) {
        let (text, field) = (cell.text()?, block.field(meaning));
        let names_a_row =
            |text: &str| field.kind.refers_to().is_some_and(|table| exists(table, text));
        let takes_none = field.custom
            && (field.default == Some(Preset::Nothing) || matches!(field.kind, Kind::List(_)));
        let is_value = match field.kind {
            _ if takes_none && name::matches(text, "none") => true,
            Kind::NUMBER | Kind::INTEGER => is_quantity(text, &field, units),
            Kind::List(item) if item.is_numeric() => text
                .split([',', ';', '|', ' ', '[', '('])
                .any(|item| is_quantity(item, &field, units)),
            Kind::Scalar(Scalar::Reference(_)) => names_a_row(text),
            Kind::List(_) | Kind::Map(Scalar::Reference(_), _) => {
                text.split([',', ';', ':']).any(names_a_row)
            }
            Kind::CURVE if field.is_curve() => {
                text.split_once(':').is_some_and(|(at, _)| is_quantity(at, &field, units))
            }
            _ => false,
        };
        let unit = unit_text(text);
        if is_value {
            return None;
        } else if block.takes_unit(meaning) && units.parse_for(unit, &field).is_some() {
            unit_count += 1;
        } else if is_type_word(unit) {
            types += usize::from(unit.contains(char::is_alphabetic));
        } else if block.is_numeric(meaning) {
            prose += 1;
        } else {
            other_prose += 1;
        }
    }
    // In a team's own table, `key | map` could be a real row if it fills only text fields.
    let mut kinds = block.values(line).map(|(meaning, _)| block.field(meaning).kind);
    let may_be_data = block.table.is_own() && kinds.all(|kind| kind == Kind::TEXT);
    let measured = block.columns.iter().filter(|column| block.is_numeric(column.meaning)).count();
    // Only a line with no name is skipped in silence: `sniper | n/a | n/a` is an unfinished enemy.
    let is_unnamed = line
        .get(block.key)
        .is_none_or(|cell| block.is_header_again(&cell) || cell.text().is_some_and(is_type_word));
    // One odd cell beside a plain name is a wrong value, not a row about the columns.
    let name = line.get(block.key).map(|cell| cell.shown()).unwrap_or_default();
    // One word under several columns, such as `TBD`, is a placeholder and no description.
    let words = || block.values(line).filter(|&(meaning, _)| block.is_numeric(meaning));
    let is_placeholder = unit_count == 0
        && words().count() > 1
        && words()
            .zip(words().skip(1))
            .all(|((_, a), (_, b))| a.content == b.content && !b.covered)
        && !words().any(|(_, cell)| cell.text().is_some_and(is_only_a_type));
    if !is_unnamed && (is_placeholder || !name.contains(' ') && unit_count + types + prose < 2) {
        None
    } else if unit_count > 0 && unit_count >= prose {
        Some(LineKind::Units)
    } else if is_unnamed && prose == 0 && types > other_prose {
        let is_jargon = line.cells().any(|cell| cell.text().is_some_and(is_only_a_type));
        Some(match (may_be_data, is_jargon) {
            (false, _) => LineKind::Types,
            (true, true) => LineKind::Descriptions,
            (true, false) => LineKind::TypesOrData,
        })
    } else {
        let describes = measured > 0 && 2 * (prose + unit_count + types) > measured;
        describes.then_some(LineKind::Descriptions)
    }
}

/// Whether a word for a type is one that no row would hold.
fn is_only_a_type(text: &str) -> bool {
    const EVERYDAY: &str = "- – — # n/a none key map list short long real name unit units type";
    is_type_word(text) && !is_one_of(EVERYDAY, text)
}

/// A number, or a change to one such as `*2`, which must be refused rather than skipped.
pub(super) fn is_quantity(text: &str, field: &Field<'_>, units: &Units) -> bool {
    let text = &*number::without_currency(text, field.unit);
    let operand = text.trim_start_matches(['*', '/', '÷', 'X', ' ']);
    let is_quantity = match number::parse(operand, Notation::DecimalPoint) {
        Ok((_, rest)) => rest.is_empty() || units.parse(&rest).is_some() && text != "1/s",
        Err(_) => false,
    };
    is_quantity || text.starts_with('=') || name::matches(text, "hitscan")
}
