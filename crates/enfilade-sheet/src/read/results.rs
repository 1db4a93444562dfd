//! Gathers the formulas of a sheet, and what their file says of their saved results.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::xml::Tag;
use crate::formula::{Formula, FormulaCell, Grammar, Saved, Shape};
use crate::{Area, Position, limits};

/// How far the saved results of formulas can be trusted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Freshness {
    #[default]
    Current,
    /// Cells may have changed since they were calculated.
    Stale,
    /// A script wrote them, and put 0 for those that it was not given.
    Scripted,
}

impl Freshness {
    pub(super) fn new(is_scripted: bool, is_stale: bool) -> Self {
        match (is_scripted, is_stale) {
            (true, _) => Self::Scripted,
            (false, true) => Self::Stale,
            (false, false) => Self::Current,
        }
    }
}

/// A cell's formula as its file has it.
#[derive(Clone, Default)]
pub(super) struct WrittenFormula {
    pub text: String,
    /// The number by which cells share one formula. Only the first of them has its text.
    pub shared: Option<u32>,
    /// The cells that an array formula fills. Only the first of them has a formula.
    pub filled: Option<Area>,
}

impl WrittenFormula {
    /// From the `f` element of xlsx.
    pub(super) fn new(tag: Tag<'_>) -> Self {
        let is_array = tag.get("t").is_some_and(|kind| kind == "array" || kind == "dataTable");
        let filled = if is_array { tag.area() } else { None };
        Self { text: String::new(), shared: tag.number("si"), filled }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SavedResult {
    Nothing,
    Zero,
    Other,
}

#[derive(Default)]
pub(super) struct SheetFormulas {
    cells: Vec<(Position, Arc<Shape>, SavedResult, Option<u32>)>,
    shapes: HashMap<(Formula, Option<usize>), Arc<Shape>>,
    shared: HashMap<u32, Arc<Shape>>,
    /// By column, the array formula that last filled cells there.
    arrays: HashMap<u32, Arc<WrittenFormula>>,
}

impl SheetFormulas {
    /// Call this for every cell, in reading order: one with no formula may be filled by an array
    /// formula.
    pub(super) fn add(
        &mut self,
        at: Position,
        written: Option<&WrittenFormula>,
        grammar: Grammar,
        saved: SavedResult,
        style: Option<u32>,
    ) {
        let array = self
            .arrays
            .get(&at.column)
            .filter(|it| it.filled.is_some_and(|area| area.contains(at)))
            .cloned();
        let Some(own) = written.or(array.as_deref()) else { return };
        if self.cells.len() >= limits::CELLS {
            return;
        }
        if let Some(Area { first, last }) = written.and_then(|it| it.filled) {
            let array = Arc::new(own.clone());
            self.arrays.extend((first.column..=last.column).map(|column| (column, array.clone())));
        }
        let known =
            own.shared.filter(|_| own.text.is_empty()).and_then(|number| self.shared.get(&number));
        let shape = known.cloned().unwrap_or_else(|| {
            let key = (Formula::parse(&own.text, at, grammar), own.filled.map(Area::size));
            let shape = self
                .shapes
                .entry(key)
                .or_insert_with_key(|(formula, array)| Shape::new(formula.clone(), *array).into());
            self.shared.extend(own.shared.map(|number| (number, shape.clone())));
            shape.clone()
        });
        self.cells.push((at, shape, saved, style));
    }

    pub(super) fn finish(self, results: Freshness) -> BTreeMap<Position, FormulaCell> {
        let cells = self.cells.into_iter().map(|(at, shape, saved, style)| {
            let saved = match (saved, results) {
                (SavedResult::Nothing, _) | (SavedResult::Zero, Freshness::Scripted) => {
                    Saved::Missing
                }
                (_, Freshness::Current) => Saved::Current,
                (_, Freshness::Stale | Freshness::Scripted) => Saved::Stale,
            };
            (at, FormulaCell { shape, saved, style })
        });
        cells.collect()
    }
}
