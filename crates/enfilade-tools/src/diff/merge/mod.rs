//! Two people edited one workbook: what to retype into ours to get their changes too, and what
//! would be wrong with the result.

mod check;
mod draft;
mod edit;
mod rows;

pub use edit::{Edit, Merge};
use rows::Choice;

use super::version::Version;
use crate::progress::Progress;

/// The versions are base, ours and theirs.
pub fn plan_merge(versions: [&Version; 3], progress: Progress<'_>) -> Merge {
    let rows = rows::merge(versions.map(|version| &version.sources));
    let mut merge = Merge::default();
    for row in &rows {
        let cells = row.cells.iter().map(|&(field, choice)| (Some(field), choice));
        for (field, choice) in
            row.whole.map_or_else(|| cells.collect(), |whole| vec![(None, whole)])
        {
            match choice {
                Choice::Ours => {}
                Choice::Theirs => merge.retype.push(Edit::of(row, field)),
                Choice::Conflict => merge.conflicts.push(Edit::of(row, field)),
            }
        }
    }
    merge.checked = versions.iter().all(|version| !version.is_baked);
    if merge.checked {
        check::check(&rows, versions, &mut merge, progress);
    }
    merge
}
