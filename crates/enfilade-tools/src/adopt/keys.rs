//! Which column names a table's rows.

use std::collections::HashMap;

use enfilade_bake::cell::checked_name;
use enfilade_bake::schema::UNREAL_KEY;
use enfilade_runtime::name;
use enfilade_sheet::Cell;

use super::column::{DataColumn, are_slips};
use super::naming::{heads_names, is_singular_of, words};

/// A column that could hold the names, and those names by their keys.
pub(super) struct KeyCandidate {
    /// Its position among the table's columns.
    pub column: usize,
    pub names: HashMap<String, String>,
    /// Its header is a word for names. If not, it is only the first column, and may be a reference.
    pub is_headed: bool,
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
    let ranked = columns.iter().enumerate().filter_map(|(at, column)| {
        let is_text = !column.cells.iter().any(Cell::is_numeric);
        let rank = match rank(&column.header, title) {
            Some(rank) if column.is_usable() => rank,
            _ if first == Some(at) && (is_text || heads_names(&column.header)) => usize::MAX,
            _ => return None,
        };
        let candidate =
            KeyCandidate { is_headed: rank < usize::MAX, ..KeyCandidate::of(columns, at) };
        let faults = column.blanks + column.cells.len() - candidate.names.len();
        let is_sound =
            faults == 0 || candidate.is_headed && are_slips(faults, candidate.names.len());
        // A `#` surely switches a row off only on its name, so prefer the column that has the
        // marks.
        let is_unmarked = has_marks && first != Some(at);
        // Prefer an id such as `big_gun` to a display name such as `Big Gun`.
        let is_prose = candidate.names.values().any(|text| text.contains(' ')) && has_codes;
        is_sound.then_some(((faults > 0, is_unmarked, is_prose, rank), candidate))
    });
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|(order, candidate)| (!candidate.is_headed, *order));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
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
            names: names.map(|text| (name::key(&text), text)).collect(),
            is_headed: true,
        }
    }
}
