//! The formulas that reach beyond their own cell: arrays, and those that several cells share.

use std::collections::HashMap;

use super::contents::escape;
use super::rows::{CellElement, RowElement};
use crate::edit::patch::Patch;
use crate::edit::{Entry, SheetEdits};
use crate::formula::{Formula, Grammar};
use crate::{Area, Refusal};

#[derive(Default)]
pub(super) struct Formulas {
    /// What array formulas and data tables fill.
    pub arrays: Vec<Area>,
    /// The shared formulas whose text is in a cell that is overwritten, by their number.
    orphaned: HashMap<u32, Formula>,
}

impl Formulas {
    pub(super) fn read(rows: &[RowElement<'_>], edits: &SheetEdits) -> Result<Self, Refusal> {
        let mut found = Self::default();
        let may_have_any = |row: &&RowElement<'_>| {
            ["ref", "shared"].iter().any(|it| row.element.inner().contains(it))
        };
        for row in rows.iter().filter(may_have_any) {
            for cell in row.cells()? {
                let Some(formula) = cell.formula()? else { continue };
                let goes = edits.cells.get(&cell.position).is_some_and(Entry::overwrites);
                match (formula.get("t").as_deref(), formula.number("si")) {
                    (Some("array" | "dataTable"), _) => found.arrays.extend(formula.area()),
                    (Some("shared"), Some(number)) if goes && !formula.inner().is_empty() => {
                        found.orphaned.entry(number).or_insert(Formula::parse(
                            &formula.text()?,
                            cell.position,
                            Grammar::Excel,
                        ));
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }

    /// Gives a cell a formula of its own, if the one that it shares is about to go.
    pub(super) fn unshare<'a>(
        &self,
        cell: CellElement<'a>,
        patch: &mut Patch<'a>,
    ) -> Result<(), Refusal> {
        if !self.orphaned.is_empty()
            && let Some(formula) = cell.formula()?
            && formula.get("t").as_deref() == Some("shared")
            && let Some(shared) = formula.number("si").and_then(|it| self.orphaned.get(&it))
        {
            ["t", "si", "ref"].iter().for_each(|name| patch.set(formula, name, None));
            if formula.inner().is_empty() {
                patch.set_inner(formula, escape(&shared.text(cell.position)));
            }
        }
        Ok(())
    }
}
