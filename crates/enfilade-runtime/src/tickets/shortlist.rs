//! The best few of those who ask.

use alloc::vec::Vec;

/// Keeps so many of the least items, with the least last.
pub(crate) fn keep_least<T: Ord>(items: &mut Vec<T>, wanted: usize) {
    if wanted < items.len() {
        items.select_nth_unstable(wanted);
        items.truncate(wanted);
    }
    items.sort_unstable();
    items.reverse();
}
