//! The best few of a crowd, without sorting the crowd or keeping it.

use alloc::vec::Vec;

/// Keeps the least items offered to it.
#[derive(Clone, Debug)]
pub(crate) struct Shortlist<T> {
    items: Vec<T>,
    wanted: usize,
    /// Enough items are known to be less than this.
    cutoff: Option<T>,
}

impl<T> Default for Shortlist<T> {
    fn default() -> Self {
        Self { items: Vec::new(), wanted: 0, cutoff: None }
    }
}

impl<T: Ord + Copy> Shortlist<T> {
    /// Starts again, to find `wanted` among at most `crowd`.
    pub(crate) fn start(&mut self, wanted: usize, crowd: usize) {
        (self.wanted, self.cutoff) = (wanted.min(crowd), None);
        self.items.clear();
        self.items.reserve(self.room().min(crowd));
    }

    fn room(&self) -> usize {
        2 * self.wanted + 16
    }

    /// Whether an item could be among the least.
    #[inline]
    pub(crate) fn has_room_for(&self, item: &T) -> bool {
        self.cutoff.as_ref().is_none_or(|cutoff| item < cutoff)
    }

    #[inline]
    pub(crate) fn offer(&mut self, item: T) {
        if self.has_room_for(&item) {
            self.items.push(item);
            if self.items.len() >= self.room() {
                self.cull();
            }
        }
    }

    fn cull(&mut self) {
        self.cutoff = Some(*self.items.select_nth_unstable(self.wanted).1);
        self.items.truncate(self.wanted);
    }

    /// Gives the least items, the least last.
    pub(crate) fn finish(&mut self) -> &[T] {
        self.items.sort_unstable();
        self.items.truncate(self.wanted);
        self.items.reverse();
        &self.items
    }

    /// Takes the least item from a finished list.
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_sorting_everything() {
        let crowd = Vec::from_iter((0..500u32).map(|n| n * 7919 % 500));
        let mut list = Shortlist::default();
        for wanted in [0, 1, 3, 200, usize::MAX] {
            list.start(wanted, crowd.len());
            crowd.iter().for_each(|&item| list.offer(item));
            list.finish();
            assert!(core::iter::from_fn(|| list.pop()).eq((0..500).take(wanted)));
        }
    }
}
