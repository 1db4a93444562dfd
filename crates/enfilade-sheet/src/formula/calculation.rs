//! The formulas that matter, calculated and held against their saved results; and what they would
//! come to with other values in some cells.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::evaluate::{Values, evaluate};
use super::graph::Dependents;
use super::{CellId, Obstacle, Saved, Workbook, rounding};
use crate::read::NewContent;
use crate::{Marks, Position, Sheet, Stored};

/// Some programs save only ten digits of a result.
const TOLERANCE: f64 = 1e-9;

/// Each pass explains the first formula of a chain that was rounded to the other side, since the
/// formulas after it differ too until it is. After this many passes, the rest are trusted.
const MOST_PASSES: usize = 16;

/// A sheet's place in the calculation of its file.
#[derive(Clone)]
pub struct Formulas {
    pub calculation: Arc<Calculation>,
    pub(crate) page: usize,
    /// Why each result that is missing or doubted is so, as a clause for a message.
    pub(crate) remarks: Arc<HashMap<Position, String>>,
}

impl Formulas {
    /// The cell at a position of the spreadsheet.
    pub fn cell(&self, position: Position) -> CellId {
        CellId { page: self.page, position }
    }

    /// The sheet's cells that have formulas.
    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        self.calculation.book.formulas_of(self.page)
    }
}

pub struct Calculation {
    pub book: Arc<Workbook>,
    values: Values,
    /// The formulas that count as their saved results, which were rounded to the other side.
    kept: HashSet<CellId>,
    /// No saved result was found to be wrong. One wrong result casts doubt on all the others.
    is_sound: bool,
    dependents: OnceLock<Dependents>,
}

/// New values for some cells, and for the formulas that follow from them.
#[derive(Default)]
pub struct Results(pub BTreeMap<CellId, Result<Stored, Obstacle>>);

impl Calculation {
    /// Calculates some formulas, and those that feed them.
    pub fn new(book: Arc<Workbook>, wanted: &[CellId]) -> Self {
        let is_current = |cell| book.is_current(cell);
        let is_wrong = |(&cell, value): (&CellId, &Result<Stored, _>)| {
            is_current(cell) && value.as_ref().is_ok_and(|value| !agree(value, &book.stored(cell)))
        };
        let (mut formulas, mut kept) = (book.with_upstream(wanted), HashSet::new());
        let calculate = |formulas: &[CellId]| {
            evaluate(&book, formulas, &HashMap::new(), &HashMap::new(), is_current)
        };
        let mut values = calculate(&formulas);
        for pass in 0..=MOST_PASSES {
            let wrong = values.iter().filter(|&it| is_wrong(it)).map(|(&cell, _)| cell);
            let suspects = Vec::from_iter(wrong.filter(|&it| rounding::roundings(&book, it) > 0));
            let explained = match pass {
                MOST_PASSES => suspects.into_iter().collect(),
                _ => rounding::explained(&book, &suspects, &values, &kept),
            };
            if explained.is_empty() {
                break;
            }
            formulas.retain(|cell| !explained.contains(cell));
            kept.extend(explained);
            values = calculate(&formulas);
        }
        values.extend(kept.iter().map(|&cell| (cell, Ok(book.stored(cell)))));
        let is_sound = !values.iter().any(is_wrong);
        Self { book, values, kept, is_sound, dependents: OnceLock::new() }
    }

    /// Calculates every formula.
    pub fn of_all(book: Arc<Workbook>) -> Self {
        let all = Vec::from_iter((0..book.pages.len()).flat_map(|page| book.formulas_of(page)));
        Self::new(book, &all)
    }

    pub fn has(&self, formula: CellId) -> bool {
        self.values.contains_key(&formula)
    }

    /// Whether a result was calculated that the file did not have.
    pub fn has_news(&self) -> bool {
        self.values.iter().any(|(&cell, value)| value.is_ok() && !self.book.is_current(cell))
    }

    /// What a cell holds, or comes to.
    pub fn value(&self, cell: CellId) -> Stored {
        let calculated = self.values.get(&cell).and_then(|value| value.clone().ok());
        calculated.unwrap_or_else(|| self.book.stored(cell))
    }

    /// Gives a sheet, as it was read, the results of its formulas and the doubts about them.
    pub fn apply(self: &Arc<Self>, sheet: &mut Sheet) {
        let Some(page) = sheet.formulas.as_ref().map(|own| own.page) else { return };
        let (mut contents, mut doubts, mut remarks) = (Vec::new(), Vec::new(), HashMap::new());
        for (&cell, value) in self.values.iter().filter(|(cell, _)| cell.page == page) {
            let Some(own) = self.book.formula_cell(cell) else { continue };
            let (position, saved) = (cell.position, self.book.stored(cell));
            let formula = || own.shape.formula.shown(position);
            let remark = match (value, own.saved) {
                (Ok(value), Saved::Current) if agree(value, &saved) => continue,
                (Ok(value), Saved::Current) => {
                    // A saved blank has no cell to be doubted in.
                    contents.extend(
                        (saved == Stored::Blank).then_some((position, NewContent::Value(value))),
                    );
                    format!(
                        "was saved as {}, but {} comes to {}",
                        quoted(&saved),
                        formula(),
                        quoted(value)
                    )
                }
                (Ok(value), _) => {
                    contents.push((position, NewContent::Value(value)));
                    continue;
                }
                (Err(_), Saved::Current) if self.is_sound => continue,
                (Err(obstacle), Saved::Missing) => obstacle.to_string(),
                (Err(obstacle), _) => format!(
                    "is {}, in a workbook whose saved results are out of date, and cannot be calculated because {obstacle}",
                    formula()
                ),
            };
            doubts.extend((own.saved != Saved::Missing).then_some(position));
            remarks.insert(position, remark);
        }
        self.book.pages[page].fill(&mut sheet.grid, &contents);
        doubts
            .into_iter()
            .for_each(|position| sheet.grid.mark(position, |marks| marks.and(Marks::STALE)));
        self.mark_blank_links(sheet, page, &Results::default());
        sheet.formulas =
            Some(Formulas { calculation: self.clone(), page, remarks: remarks.into() });
    }

    /// A spreadsheet shows a link to a blank cell as 0, which nobody typed.
    fn mark_blank_links(&self, sheet: &mut Sheet, page: usize, results: &Results) {
        let target = |cell: CellId| {
            let is_link = self.book.compiled(cell)?.is_link;
            let (page, area) = self.book.areas(cell).next().filter(|_| is_link)?;
            Some(CellId { page, position: area.first })
        };
        let value = |cell| {
            results.0.get(&cell).and_then(|it| it.clone().ok()).unwrap_or_else(|| self.value(cell))
        };
        let mut known = HashMap::new();
        for &first in self.values.keys().filter(|cell| cell.page == page) {
            if target(first).is_none() || value(first) != Stored::Number(0.0) {
                continue;
            }
            // A link to such a link is blank too. The links of a chain count as not blank until its
            // end is known, so that a circle stops the walk.
            let (mut chain, mut cell) = (Vec::new(), first);
            while let Some(next) = target(cell).filter(|_| !known.contains_key(&cell)) {
                known.insert(cell, false);
                chain.push(std::mem::replace(&mut cell, next));
            }
            let is_blank = known.get(&cell).copied().unwrap_or_else(|| {
                value(cell) == Stored::Blank
                    && self.book.formula(cell).is_none()
                    && !self.book.pages[cell.page].grid.overflowed
            });
            known.extend(chain.into_iter().map(|link| (link, is_blank)));
            let mark = Marks::BLANK_LINK;
            sheet.grid.mark(first.position, |marks| marks.without(mark).and(mark.when(is_blank)));
        }
    }

    /// The calculated formulas that follow from some cells. A formula that may use any cell follows
    /// from all.
    fn following(&self, cells: &[CellId]) -> Vec<CellId> {
        let index = self
            .dependents
            .get_or_init(|| Dependents::new(&self.book, self.values.keys().copied()));
        let mut found = HashSet::<CellId>::from_iter(index.roaming.iter().copied());
        index.follow(&[cells, &index.roaming].concat(), |cell, _| found.insert(cell));
        found.into_iter().collect()
    }

    /// What the formulas come to that follow from some cells, with these values there. No saved
    /// result can stand in for one of them.
    pub fn what_if(&self, typed: &[(CellId, Stored)]) -> Results {
        let mut given = HashMap::<CellId, Stored>::from_iter(typed.iter().cloned());
        let mut formulas = self.following(&Vec::from_iter(given.keys().copied()));
        formulas.retain(|cell| !given.contains_key(cell));
        formulas.sort_unstable();
        for cell in self.book.with_upstream(&formulas) {
            given.entry(cell).or_insert_with(|| self.value(cell));
        }
        Results(evaluate(&self.book, &formulas, &given, &HashMap::new(), |_| false))
    }

    /// What some cells that were just edited come to, if they are formulas, and all that follows.
    pub fn after_edit(&self, edited: &[CellId]) -> Results {
        let stale = HashSet::<CellId>::from_iter(
            self.following(edited).into_iter().chain(edited.iter().copied()),
        );
        let formulas = Vec::from_iter(stale.iter().copied().filter(|&cell| self.has(cell)));
        let may_keep = |cell| !stale.contains(&cell) && self.book.is_current(cell);
        let mut needed = self.book.with_upstream(&formulas);
        needed.retain(|cell| stale.contains(cell) || !self.kept.contains(cell));
        let mut values = evaluate(&self.book, &needed, &HashMap::new(), &HashMap::new(), may_keep);
        values.retain(|cell, _| stale.contains(cell));
        Results(values)
    }

    /// Puts new results into a sheet to which this calculation was applied. Says whether any of
    /// them is on that sheet.
    pub fn apply_results(&self, results: &Results, sheet: &mut Sheet) -> bool {
        let Some(Formulas { page, remarks, .. }) = &mut sheet.formulas else { return false };
        let (page, mut contents) = (*page, Vec::new());
        for (&cell, value) in results.0.iter().filter(|(cell, _)| cell.page == page) {
            if let Err(obstacle) = value {
                Arc::make_mut(remarks).insert(cell.position, obstacle.to_string());
            }
            contents.push((
                cell.position,
                value.as_ref().map_or(NewContent::Unknown, NewContent::Value),
            ));
        }
        if !contents.is_empty() {
            self.book.pages[page].fill(&mut sheet.grid, &contents);
            self.mark_blank_links(sheet, page, results);
        }
        !contents.is_empty()
    }
}

fn quoted(value: &Stored) -> String {
    match value {
        Stored::Blank | Stored::Text(_) => format!("\"{value}\""),
        _ => value.to_string(),
    }
}

pub(super) fn agree(calculated: &Stored, saved: &Stored) -> bool {
    match (calculated, saved) {
        (Stored::Number(a), Stored::Number(b)) => {
            (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()).max(1e-3)
        }
        // To LibreOffice, a flag is a number with a format.
        (Stored::Flag(flag), Stored::Number(number))
        | (Stored::Number(number), Stored::Flag(flag)) => *flag == (*number != 0.0),
        (Stored::Text(text), Stored::Blank) => text.trim().is_empty(),
        // A number that is joined to a text takes the decimal mark of whoever saved it.
        (Stored::Text(a), Stored::Text(b)) => a.replace(',', ".") == b.replace(',', "."),
        (Stored::Error(_), Stored::Error(_)) => true,
        _ => calculated == saved,
    }
}
