//! Rows that add up the others.

use enfilade_runtime::name;

use super::Block;
use super::rows::Sort;
use crate::schema::Table;

/// A total closes the table or a section of it. Anywhere else it is an enemy called Average.
pub(super) fn mark(block: &Block<'_>, sorts: &mut [Sort]) {
    const WORDS: [&str; 9] =
        ["total", "totals", "subtotal", "grandtotal", "sum", "average", "averages", "avg", "mean"];
    let has_totals = block.table != Table::Difficulties && !block.from_unreal;
    let mut is_closing = has_totals;
    for (line, sort) in block.lines.iter().zip(sorts).rev() {
        let is_total = || {
            let name = line.get(block.key).and_then(|cell| cell.text()).unwrap_or_default();
            WORDS.contains(&&*name::key(name.trim_end_matches([':', '.'])))
        };
        match sort {
            Sort::Data if is_closing && is_total() => *sort = Sort::Total,
            Sort::Data => is_closing = false,
            Sort::Title => is_closing = has_totals,
            _ => {}
        }
    }
}
