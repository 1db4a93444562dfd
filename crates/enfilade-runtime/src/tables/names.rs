//! The names of one table's rows, in order.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::envelope::{Reader, ensure};
use crate::{LoadError, name};

#[derive(Clone, Debug, Default)]
pub struct Names {
    text: Arc<str>,
    ends: Arc<Vec<u32>>,
    /// They are 1, 2, 3 and so on, in that order rather than the order of their keys.
    is_numbered: bool,
    /// The rows in order of key, if that is not their own order. Version 1 of the file sorts by a
    /// key that has no separators at all.
    by_key: Option<Arc<[u32]>>,
}

impl Names {
    pub(super) fn parse(file: &mut Reader<'_>, may_be_numbered: bool) -> Result<Self, LoadError> {
        let rows = file.u32()? as usize;
        let lengths = file.bytes(rows)?;
        let total = lengths.iter().fold(0usize, |sum, &length| sum.saturating_add(length.into()));
        Self::new(file.utf8(total)?, lengths.iter().map(|&length| length.into()), may_be_numbered)
    }

    /// From the names end to end, and the length of each.
    pub(super) fn new(
        text: &str,
        lengths: impl ExactSizeIterator<Item = usize>,
        may_be_numbered: bool,
    ) -> Result<Self, LoadError> {
        let mut ends = Vec::with_capacity(lengths.len());
        let (mut rest, mut previous) = (text, "");
        let (mut is_sorted, mut is_numbered) = (true, may_be_numbered);
        for length in lengths {
            let (next, after) = rest.split_at_checked(length).unwrap_or_default();
            ensure((1..=name::MAX_BYTES).contains(&next.len()), "a name has a bad length")?;
            is_numbered = is_numbered && name::number(next) == Some(ends.len() + 1);
            is_sorted = is_sorted && name::compare(previous, next).is_lt();
            (rest, previous) = (after, next);
            ends.push((text.len() - rest.len()) as u32);
        }
        let mut names = Self { text: text.into(), ends: ends.into(), is_numbered, by_key: None };
        if !is_sorted && !is_numbered {
            names.by_key = Some(names.sort()?.into());
        }
        Ok(names)
    }

    fn sort(&self) -> Result<Vec<u32>, LoadError> {
        let name = |row: u32| self.get(row as usize).unwrap_or_default();
        let mut rows = Vec::from_iter(0..self.len() as u32);
        rows.sort_unstable_by(|&a, &b| name::compare(name(a), name(b)));
        let names = core::iter::once("").chain(rows.iter().map(|&row| name(row)));
        let are_distinct = names.is_sorted_by(|a, b| name::compare(a, b).is_lt());
        ensure(are_distinct, "a name is blank, or is there twice")?;
        Ok(rows)
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, row: usize) -> Option<&str> {
        let end = *self.ends.get(row)?;
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start as usize..end as usize)
    }

    pub(super) fn find(&self, wanted: &str) -> Option<usize> {
        if self.is_numbered {
            return name::number(wanted.trim())
                .filter(|&number| number <= self.len())
                .map(|it| it - 1);
        }
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            let row = self.by_key.as_ref().map_or(middle, |rows| rows[middle] as usize);
            match name::compare(self.get(row)?, wanted) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(row),
            }
        }
        None
    }
}
