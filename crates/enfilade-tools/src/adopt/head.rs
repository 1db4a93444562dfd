//! What the lines at the top of a table look like: headers, types and units.

use std::collections::HashSet;

use enfilade_bake::find::{is_type_word, unit_text};
use enfilade_bake::quantity::Units;
use enfilade_bake::schema::UNREAL_KEY;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Line, is_off};

use super::naming::heads_names;
use super::stated::StatedType;

/// Whether cells could be a header: mostly distinct texts, a word such as Name followed by anything,
/// or any word followed by the levels 1, 2, 3.
pub(super) fn is_header(cells: &[Cell<'_>]) -> bool {
    let texts = cells.iter().filter(|cell| !cell.is_numeric()).filter_map(Cell::text);
    let distinct = HashSet::<_>::from_iter(texts).len();
    let counts_up = cells.len() > 3
        && !cells[0].is_numeric()
        && cells.iter().enumerate().skip(1).all(|(at, cell)| cell.shown() == at.to_string());
    cells.len() > 1 && (2 * distinct > cells.len() || counts_up || heads_names(&cells[0].shown()))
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
        let is_compound = text.contains(['[', '<', ',', '?']) && StatedType::of(text).is_some();
        is_type_word(word) && word.contains(char::is_alphabetic) && !is_header
            || is_compound
            || Units::default().parse(unit_text(text)).is_some_and(|unit| unit.is_telling())
    };
    let texts = || cells.iter().filter_map(Cell::text).filter(|text| !is_off(text));
    2 * texts().filter(is_type).count() > texts().count()
}

/// Types of which most are the team's own, such as `string | SpeakerType | Mood`. One must be a
/// word that only a programmer would use, and none of the others may be a value further `below`.
pub(super) fn is_of_own_types(cells: &[Cell<'_>], below: &[Line<'_>]) -> bool {
    const SURE: [&str; 9] =
        ["string", "str", "int", "int32", "int64", "uint", "bool", "fstring", "fname"];
    let is_sure = |cell: &Cell<'_>| SURE.iter().any(|word| cell.shown().eq_ignore_ascii_case(word));
    let could_be_type = |cell: &Cell<'_>| {
        let mut column = below.iter().filter_map(|line| line.get(cell.position.column));
        cell.text().is_some_and(|text| text.is_ascii() && !text.contains(' '))
            && column.all(|under| under.content != cell.content)
    };
    cells.iter().any(is_sure) && cells.iter().all(could_be_type)
}

/// Whether a line with these cells is the title of a section, and not a row that has only its
/// name. The bake warns of each title, so only what looks like an id is taken for a row.
pub(super) fn is_title(line: Line<'_>, cells: &[Cell<'_>], first_column: u32) -> bool {
    let [cell] = cells else { return false };
    let is_merged = line.get(cell.position.column + 1).is_some_and(|next| next.covered);
    let text = cell.shown();
    let is_id = !text.contains(' ')
        && (text.starts_with(char::is_lowercase)
            || text.contains(char::is_numeric)
            || text.trim_matches('_').contains('_'));
    is_merged || cell.position.column == first_column && !is_id
}

/// Designers fill a column with checkboxes far below their rows.
pub(super) fn is_unticked(cell: &Cell<'_>) -> bool {
    cell.shown().eq_ignore_ascii_case("false")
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
