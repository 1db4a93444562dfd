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
}

impl Names {
    pub(super) fn parse(file: &mut Reader<'_>, may_be_numbered: bool) -> Result<Self, LoadError> {
        let rows = file.u32()? as usize;
        let lengths = file.bytes(rows)?;
        let total = lengths.iter().fold(0usize, |sum, &length| sum.saturating_add(length.into()));
        let text = file.utf8(total)?;

        let mut ends = Vec::with_capacity(rows);
        let (mut rest, mut previous) = (text, "");
        let (mut is_sorted, mut is_numbered) = (true, may_be_numbered);
        for &length in lengths {
            let (next, after) = rest.split_at_checked(length.into()).unwrap_or_default();
            ensure((1..=name::MAX_BYTES).contains(&next.len()), "a name has a bad length")?;
            is_numbered = is_numbered && name::number(next) == Some(ends.len() + 1);
            is_sorted = is_sorted && name::compare(previous, next).is_lt();
            (rest, previous) = (after, next);
            ends.push((total - rest.len()) as u32);
        }
        ensure(is_sorted || is_numbered, "the names are out of order")?;
        Ok(Self { text: text.into(), ends: ends.into(), is_numbered })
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
            match name::compare(self.get(middle)?, wanted) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}
