//! Which column names a table's rows.

use std::collections::{HashMap, HashSet};

use enfilade_bake::cell::checked_name;
use enfilade_bake::schema::UNREAL_KEY;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content};

use super::column::{DataColumn, are_slips};
use super::naming::{heads_names, is_singular_of, lists, words};

/// A column that could hold the names, and those names by their keys.
pub(super) struct KeyCandidate {
    /// Its position among the table's columns.
    pub column: usize,
    /// The column that tells apart the rows that have one name, as Level does beside Id.
    pub second: Option<usize>,
    pub names: HashMap<String, String>,
    /// Its header is a word for names. If not, it is only the first column, and may be a reference.
    pub is_headed: bool,
    /// Some name is blank or repeated.
    pub is_flawed: bool,
}

/// The best first: one with no name blank or repeated, and then the plainest header.
pub(super) fn candidates(
    columns: &[DataColumn<'_>],
    title: &str,
    has_marks: bool,
) -> Vec<KeyCandidate> {
    let first = columns.iter().position(|column| column.is_usable() || column.header.is_empty());
    let has_codes = columns.iter().any(|column| {
        name::matches(&column.header, "id") && !column.cells.iter().any(Cell::is_numeric)
    });
    let inherits = columns.iter().any(|column| name::matches(&column.header, "inherits"));
    let ranked = columns.iter().enumerate().filter_map(|(at, column)| {
        // Such a name would make a template of its row, or be an error.
        let is_no_name = |cell: &Cell<'_>| {
            matches!(cell.content, Content::Date(_)) || cell.shown().starts_with('_') && !inherits
        };
        let off = column.cells.iter().filter(|cell| cell.is_off()).count();
        if column.is_spread || 2 * off > column.cells.len() || column.cells.iter().any(is_no_name) {
            return None;
        }
        let is_text = !column.cells.iter().any(Cell::is_numeric);
        let is_id = heads_names(&column.header) || name::matches(&column.header, "rowname");
        let rank = match rank(&column.header, title) {
            // Numbers under Experience are amounts, though the sheet has that name too.
            Some(rank) if column.is_usable() && (is_text || is_id || first == Some(at)) => rank,
            _ if first == Some(at) && (is_text || is_id) => usize::MAX,
            _ => return None,
        };
        let mut candidate =
            KeyCandidate { is_headed: rank < usize::MAX, ..KeyCandidate::of(columns, at) };
        let mut faults = column.blanks + column.cells.len() - candidate.names.len();
        if faults > 0 && (candidate.is_headed || is_id) {
            candidate.second = second_key(columns, at);
            faults *= usize::from(candidate.second.is_none());
        }
        candidate.is_flawed = faults > 0;
        let is_sound =
            faults == 0 || candidate.is_headed && are_slips(faults, candidate.names.len());
        // A `#` surely switches a row off only on its name, so prefer the column that has the
        // marks.
        let is_unmarked = has_marks && first != Some(at);
        // A sheet with lines of types is a programmer's, so its Id is a better key than its Name.
        let is_label = !column.about.is_empty() && name::matches(&column.header, "name");
        // Prefer an id such as `big_gun` to a display name such as `Big Gun`.
        let is_prose = candidate.names.values().any(|text| text.contains(' ')) && has_codes;
        is_sound.then_some((
            (faults > 0, candidate.second.is_some(), is_unmarked, is_prose || is_label, rank),
            candidate,
        ))
    });
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|(order, candidate)| (!candidate.is_headed, *order));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A column such as Level that, with the one at `first`, gives each row a name of its own.
fn second_key(columns: &[DataColumn<'_>], first: usize) -> Option<usize> {
    const STEPS: &str = "level lv lvl rank tier stage step phase grade star wave index variant";
    let names_rows = |second: &DataColumn<'_>| {
        let names = columns[first].cells.iter().zip(&second.cells).filter_map(|(one, other)| {
            Some(name::key(&checked_name(&format!("{}_{}", one.label(), other.label())).ok()?))
        });
        words(&second.header).last().is_some_and(|word| lists(STEPS, word))
            && second.is_usable()
            && !second.is_spread
            && second.blanks + columns[first].blanks == 0
            && HashSet::<_>::from_iter(names).len() == second.cells.len()
    };
    (first + 1..columns.len()).find(|&at| names_rows(&columns[at]))
}

/// `Name`, `Id`, or in Enemies `Enemy` and `EnemyId`.
fn rank(header: &str, title: &str) -> Option<usize> {
    let plain = [UNREAL_KEY, "name", "id", "rowname", "key"]
        .iter()
        .position(|&word| header == word || word != UNREAL_KEY && name::matches(header, word));
    let mut words = words(header);
    words.pop_if(|word| heads_names(word));
    plain.or_else(|| is_singular_of(&words.concat(), title).then_some(5))
}

impl KeyCandidate {
    pub(super) fn of(columns: &[DataColumn<'_>], column: usize) -> Self {
        let names =
            columns[column].cells.iter().filter_map(|cell| checked_name(&cell.label()).ok());
        Self {
            column,
            second: None,
            names: names.map(|text| (name::key(&text), text)).collect(),
            is_headed: true,
            is_flawed: false,
        }
    }
}
