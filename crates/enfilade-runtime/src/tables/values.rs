//! The values of one column, from a file of any version. They take about as much memory as they
//! do in the file, and nothing for each row where all rows agree.

use alloc::vec::Vec;
use core::ops::Range;

use super::Kind;
use super::format::{LIST, MAP, ONE, OPTIONAL};
use super::packed::{Count, Packed};
use super::scalars::{Scalars, UNKNOWN_TYPE};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

#[derive(Debug)]
pub(super) struct Values {
    /// 0 for each row that is null, if the column is optional.
    pub has_value: Option<Packed>,
    pub lists: Option<Lists>,
    /// One for each row; or the items of all the lists, or the values of all the maps.
    pub items: Scalars,
}

/// The distinct lists or maps of a column, which its rows share.
#[derive(Debug)]
pub(super) struct Lists {
    /// Which one each row has.
    pub of_row: Packed,
    /// Where the items of each one end.
    pub ends: Vec<u32>,
    pub keys: Option<Scalars>,
}

impl Lists {
    pub(super) fn new(
        of_row: Packed,
        ends: Vec<u32>,
        keys: Option<Scalars>,
    ) -> Result<Self, LoadError> {
        ensure(of_row.all_below(ends.len()), "a row has a list that is not there")?;
        Ok(Self { of_row, ends, keys })
    }

    pub(super) fn span(&self, list: usize) -> Range<usize> {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[list] as usize
    }
}

impl Values {
    pub(super) fn parse(file: &mut Reader<'_>, rows: usize) -> Result<Self, LoadError> {
        let (shape, rows) = (file.u8()?, Count::Rows(rows));
        let has_value = (shape & OPTIONAL != 0).then(|| Packed::parse(file, rows)).transpose()?;
        let is_map = match shape & !OPTIONAL {
            ONE => return Ok(Self { has_value, lists: None, items: Scalars::parse(file, rows)? }),
            LIST => false,
            MAP => true,
            _ => return Err(UNKNOWN_TYPE),
        };
        let of_row = Packed::parse(file, rows)?;
        let distinct = Count::Items(file.u32()? as usize);
        let (mut ends, mut total) = (Vec::new(), 0u32);
        for length in Packed::parse(file, distinct)?.iter() {
            let end = u32::try_from(length).ok().and_then(|length| total.checked_add(length));
            total = end.ok_or(LoadError::Damaged("a list has an impossible length"))?;
            ends.push(total);
        }
        let total = Count::Items(total as usize);
        let keys = is_map.then(|| Scalars::parse(file, total)).transpose()?;
        let lists = Some(Lists::new(of_row, ends, keys)?);
        Ok(Self { has_value, lists, items: Scalars::parse(file, total)? })
    }

    pub(super) fn kind(&self) -> Kind {
        match (&self.lists, self.keys()) {
            (None, _) => Kind::Scalar(self.items.scalar),
            (Some(_), None) => Kind::List(self.items.scalar),
            (Some(_), Some(keys)) => Kind::Map(keys.scalar, self.items.scalar),
        }
    }

    pub(super) fn keys(&self) -> Option<&Scalars> {
        self.lists.as_ref()?.keys.as_ref()
    }

    pub(super) fn rows(&self) -> usize {
        self.lists.as_ref().map_or(&self.items.words, |lists| &lists.of_row).len()
    }

    pub(super) fn is_null(&self, row: usize) -> bool {
        self.has_value.as_ref().is_some_and(|has_value| has_value.get(row) == 0)
    }

    /// As [`Self::span`], but `None` too if the column has no lists or maps.
    pub(super) fn list(&self, row: usize) -> Option<Range<usize>> {
        self.span(row).filter(|_| self.lists.is_some())
    }

    /// Where a row's value is among the items and keys; `None` if it is null, or there is no such row.
    pub(super) fn span(&self, row: usize) -> Option<Range<usize>> {
        if row >= self.rows() || self.is_null(row) {
            return None;
        }
        Some(match &self.lists {
            Some(lists) => lists.span(lists.of_row.get(row) as usize),
            None => row..row + 1,
        })
    }
}
