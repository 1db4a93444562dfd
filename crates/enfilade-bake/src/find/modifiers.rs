//! Tells the Modifiers table from the other sheets that teams give that name: scratch lists of status
//! effects, and their difficulties.

use std::collections::{HashMap, HashSet};

use enfilade_sheet::{Grid, Line};

use super::heading::{Header, Headings, Meaning, cannot_be_header};
use crate::schema::scaled_by;

const DIFFICULTIES: [&str; 4] = ["easy", "normal", "medium", "hard"];

/// Whether a grid has the header of a scale, or a line or column of nothing but our headers. The
/// answer is the same once the grid is flipped, since it is asked again then.
pub(super) fn are_in(grid: &Grid, headings: &Headings<'_>) -> bool {
    let (mut has_scale, mut difficulties) = (false, HashSet::new());
    // For each line and each column, how many cells it has; `None` once one is no header of ours.
    let mut tally = HashMap::<(bool, u32), Option<usize>>::new();
    for cell in grid.lines().flat_map(Line::cells) {
        let header = cell.text().filter(|text| !cannot_be_header(text)).map(Header::new);
        let mut is_known = false;
        if let Some(header) = header {
            let meaning =
                headings.field(&header).or_else(|| headings.misspelled(&header, |_| true));
            if let Some((Meaning::Field(at), _)) = meaning {
                has_scale |= scaled_by(headings.fields[at].name).is_some();
            }
            if header.is_off() {
                continue;
            }
            is_known = meaning.is_some() || headings.key_rank(&header).is_some();
            difficulties.extend(DIFFICULTIES.into_iter().find(|&word| word == header.stem()));
        }
        for key in [(false, cell.position.line), (true, cell.position.column)] {
            let headers = tally.entry(key).or_insert(Some(0));
            *headers = headers.filter(|_| is_known).map(|count| count + 1);
        }
    }
    let has_header = tally.values().any(|&headers| headers >= Some(2));
    (has_scale || has_header) && difficulties.len() < 2
}
