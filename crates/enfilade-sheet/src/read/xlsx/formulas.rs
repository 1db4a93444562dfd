//! What a sheet's formulas say of their saved results.

use std::collections::HashMap;

use super::package::{Freshness, Package};
use crate::read::formula::{Link, is_summary};
use crate::read::xml::Tag;
use crate::{Area, Marks, Position, limits};

/// The `f` element of a cell.
#[derive(Default)]
pub(super) struct Formula {
    pub text: String,
    /// The number by which cells share one formula. Only the first of them has its text.
    shared: Option<u32>,
    /// The cells that an array formula fills. Only the first of them has an `f`.
    filled: Option<Area>,
}

impl Formula {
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
    pub uncalculated: Vec<(Position, String)>,
    pub marks: Vec<(Position, Marks)>,
    pub links: Vec<Link>,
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
        package: &Package,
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
            || saved == SavedResult::Zero && package.results == Freshness::Scripted
        {
            let text = text();
            return self.uncalculated.push((at, if text.is_empty() { "…".into() } else { text }));
        }
        if saved == SavedResult::Zero {
            let text = text();
            self.links
                .extend(Link::new(at, package.names.get(&text.to_lowercase()).unwrap_or(&text)));
        }
        let marks = Marks::STALE
            .when(package.results != Freshness::Current)
            .and(Marks::SUMMARY.when(shared.map_or(is_own_summary, |it| it.is_summary)));
        self.marks.extend((marks != Marks::NONE).then_some((at, marks)));
    }
}
