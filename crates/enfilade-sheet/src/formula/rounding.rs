//! Saved results that differ from ours only by the side to which a number was rounded.
//!
//! `50*1.15` is 57.49999999999999 in binary. We round that to 58, and LibreOffice to 57. So a formula
//! that disagrees is calculated again, with each number that it rounds nudged down and up.

use std::collections::{HashMap, HashSet};

use super::calculation::agree;
use super::compile::compile;
use super::evaluate::{Values, evaluate};
use super::graph::Dependents;
use super::{CellId, Workbook};

/// LibreOffice takes all past 12 digits for noise in some functions.
const NOISE: f64 = 1e-11;
/// This many roundings of one formula are nudged in every combination. Any more repeat them.
const MOST_APART: usize = 4;

/// Which way each rounding of a formula is nudged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Nudges {
    /// A bit for each rounding: 1 is away from zero.
    outwards: usize,
    /// Even a number that is exact in binary is nudged. A saved result feeds the formula, and
    /// saving has rounded its noise away.
    pub doubts_exact: bool,
}

impl Nudges {
    pub(super) fn factor(self, rounding: usize) -> f64 {
        if self.outwards >> (rounding % MOST_APART) & 1 == 1 { 1.0 + NOISE } else { 1.0 - NOISE }
    }
}

pub(super) fn roundings(book: &Workbook, cell: CellId) -> usize {
    book.compiled(cell).map_or(0, |it| it.roundings)
}

/// Those of some formulas that come to their saved results when they are nudged. The formulas in
/// `kept` are known to, and count as those results.
pub(super) fn explained(
    book: &Workbook,
    suspects: &[CellId],
    values: &Values,
    kept: &HashSet<CellId>,
) -> HashSet<CellId> {
    let (formulas, saved): (Vec<_>, Vec<_>) = (book.with_upstream(suspects).into_iter())
        .partition(|cell| !kept.contains(cell) && values.get(cell).is_some_and(Result::is_ok));
    let mut after_saved = HashSet::new();
    Dependents::new(book, formulas.iter().copied()).follow(&saved, |it, _| after_saved.insert(it));
    let most = suspects.iter().map(|&cell| roundings(book, cell)).max().unwrap_or(0);
    let mut explained = HashSet::new();
    for outwards in 0..1 << most.min(MOST_APART) {
        let key = |cell: CellId| {
            let nudges = Nudges { outwards, doubts_exact: after_saved.contains(&cell) };
            Some((cell.page, book.formula(cell)?, nudges))
        };
        let mut texts = HashMap::new();
        for &cell in suspects {
            if let Some((key, own)) = key(cell).zip(book.formula_cell(cell)) {
                let text = || compile(book, cell.page, &own.shape, Some(key.2)).text;
                texts.entry(key).or_insert_with(text);
            }
        }
        let text_of = |&cell: &CellId| Some((cell, texts.get(&key(cell)?)?.as_deref().ok()?));
        let respelled = suspects.iter().filter_map(text_of).collect();
        let nudged = evaluate(book, &formulas, &HashMap::new(), &respelled, |_| true);
        explained.extend(suspects.iter().filter(|&cell| {
            matches!(nudged.get(cell), Some(Ok(value)) if agree(value, &book.stored(*cell)))
        }));
    }
    explained
}
