//! What the lines at the top of a table look like: headers, types and units.

use std::collections::HashSet;

use enfilade_bake::find::{is_type_word, unit_text};
use enfilade_bake::quantity::Units;
use enfilade_bake::schema::UNREAL_KEY;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Line, is_off};

use super::naming::heads_names;

/// Whether cells could be a header: mostly distinct texts, or a word such as Name followed by
/// anything, such as levels.
pub(super) fn is_header(cells: &[Cell<'_>]) -> bool {
    let texts = cells.iter().filter(|cell| !cell.is_numeric()).filter_map(Cell::text);
    let distinct = HashSet::<_>::from_iter(texts).len();
    cells.len() > 1 && (2 * distinct > cells.len() || heads_names(&cells[0].shown()))
}

/// Ranks the lines that head a table. The best has the most identifiers, since that is the one that
/// the game's code uses.
pub(super) fn header_score(cells: &[Cell<'_>]) -> usize {
    let is_identifier = |text: &&str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let texts = Vec::from_iter(cells.iter().filter_map(Cell::text));
    let has_names = texts.iter().any(|text| heads_names(text));
    let identifiers = HashSet::<_>::from_iter(texts.into_iter().filter(is_identifier)).len();
    if is_of_types(cells) { 0 } else { 1 + identifiers + usize::from(has_names) * cells.len() }
}

/// Mostly types or units.
pub(super) fn is_of_types(cells: &[Cell<'_>]) -> bool {
    let is_type = |text: &&str| {
        let word = text.split(['<', '#', '&', ',', '(']).next().unwrap_or_default().trim();
        let is_header =
            ["name", "id", "type", "key"].iter().any(|header| name::matches(header, word));
        is_type_word(word) && word.contains(char::is_alphabetic) && !is_header
            || Units::default().parse(unit_text(text)).is_some_and(|unit| unit.is_telling())
    };
    let texts = || cells.iter().filter_map(Cell::text).filter(|text| !is_off(text));
    2 * texts().filter(is_type).count() > texts().count()
}

/// The cells of a line that do not only repeat a merged one.
pub(super) fn uncovered(line: Line<'_>) -> impl Iterator<Item = Cell<'_>> {
    line.cells().filter(|cell| !cell.covered)
}

/// What is typed where a value is yet to come.
pub(super) fn is_placeholder(cell: &Cell<'_>) -> bool {
    let text = cell.shown();
    !text.contains(char::is_alphanumeric) && text != UNREAL_KEY
        || ["tbd", "tbc", "todo", "n/a"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
