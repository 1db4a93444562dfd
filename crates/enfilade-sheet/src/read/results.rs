//! What the formulas of an Excel sheet say of their saved results.

use std::collections::HashMap;

use super::formula::{Link, is_summary};
use super::xml::Tag;
use crate::{Area, Content, Formatting, Grid, Marks, Position, limits};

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

/// What a workbook says of all its formulas.
#[derive(Clone, Copy)]
pub(super) struct Calculation<'a> {
    pub results: Freshness,
    /// What each defined name stands for, by the name in lower case.
    pub names: &'a HashMap<String, String>,
}

/// A cell's formula.
#[derive(Default)]
pub(super) struct Formula {
    pub text: String,
    /// The number by which cells share one formula. Only the first of them has its text.
    pub shared: Option<u32>,
    /// The cells that an array formula fills. Only the first of them has an `f`.
    pub filled: Option<Area>,
}

impl Formula {
    /// From the `f` element of xlsx.
    pub(super) fn new(tag: Tag<'_>) -> Self {
        let is_array = tag.get("t").is_some_and(|kind| kind == "array" || kind == "dataTable");
        let filled = tag.get("ref").filter(|_| is_array).and_then(|area| Area::parse(&area));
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
pub(super) struct Formulas {
    uncalculated: Vec<(Position, String)>,
    marks: Vec<(Position, Marks)>,
    links: Vec<Link>,
    shared: HashMap<u32, SharedFormula>,
    /// By column, the last line that an array formula fills there.
    arrays: HashMap<u32, u32>,
}

struct SharedFormula {
    first: Position,
    text: String,
    is_summary: bool,
}

impl Formulas {
    /// Call this for every cell, in reading order: one with no formula may be filled by an array
    /// formula.
    pub(super) fn add(
        &mut self,
        at: Position,
        formula: Option<Formula>,
        saved: SavedResult,
        calculation: Calculation<'_>,
    ) {
        let is_filled = || self.arrays.get(&at.column).is_some_and(|&last| at.line <= last);
        let Some(formula) = formula.or_else(|| is_filled().then(Formula::default)) else { return };
        if self.uncalculated.len() + self.marks.len() + self.links.len() > limits::CELLS {
            return;
        }
        if let Some(Area { first, last }) = formula.filled {
            self.arrays.extend((first.column..=last.column).map(|column| (column, last.line)));
        }
        let is_own_summary = is_summary(&formula.text, at);
        let shared = formula.shared.map(|number| {
            let first = || SharedFormula {
                first: at,
                text: formula.text.clone(),
                is_summary: is_own_summary,
            };
            &*self.shared.entry(number).or_insert_with(first)
        });
        let text = || match shared.filter(|_| formula.text.is_empty()) {
            Some(it) => calamine::expand_shared_formula(&it.text, it.first.into(), at.into())
                .unwrap_or_default(),
            None => formula.text.clone(),
        };

        if saved == SavedResult::Nothing
            || saved == SavedResult::Zero && calculation.results == Freshness::Scripted
        {
            let text = text();
            return self.uncalculated.push((at, if text.is_empty() { "…".into() } else { text }));
        }
        if saved == SavedResult::Zero {
            let text = text();
            self.links.extend(Link::new(
                at,
                calculation.names.get(&text.to_lowercase()).unwrap_or(&text),
            ));
        }
        let marks = Marks::STALE
            .when(calculation.results != Freshness::Current)
            .and(Marks::SUMMARY.when(shared.map_or(is_own_summary, |it| it.is_summary)));
        self.marks.extend((marks != Marks::NONE).then_some((at, marks)));
    }

    /// Puts what was found into the grid, which it leaves in order, and gives the links to follow.
    pub(super) fn apply(self, grid: &mut Grid) -> Vec<Link> {
        for (position, formula) in self.uncalculated {
            grid.push(position, Content::Formula(&formula), Formatting::default());
        }
        grid.sort();
        for (position, more) in self.marks {
            grid.mark(position, |marks| marks.and(more));
        }
        self.links
    }
}
