//! One cell in its three versions: whose the merge has, and what to put into ours for it.

use enfilade_bake::sources::{Slot, Sourced};
use enfilade_sheet::formula::Formula;
use enfilade_sheet::{Content, Entry, Position, Spot, Stored};

use super::formulas::{merge_ranges, uses_only_real_cells};
use super::places::{is_real, lacks_room};
use super::sheets::{MergedSheet, Sheets};
use super::{BASE, Choice, OURS, THEIRS};
use crate::diff::cells::{Axis, Typed};
use crate::write::entry::plain_entry;

/// One cell of the merged sheet.
pub(super) struct MergedCell<'s, 'a> {
    pub sheet: &'s MergedSheet<'a>,
    pub at: Position,
    /// Where each version that has something there has it.
    pub origins: [Option<Position>; 3],
    pub choice: Choice,
    /// Whether ours, and theirs, differs from base.
    changed: [bool; 2],
    /// If the choice is theirs: what to put there, or why it cannot be.
    pub entry: Result<Entry, &'static str>,
    /// Whether that has been put there.
    pub is_taken: bool,
    /// Whether each version has what ours has, once their formulas are moved here.
    is_as_ours: [bool; 3],
    /// Their formula, moved here.
    formula: Option<Formula>,
}

impl<'s, 'a> MergedCell<'s, 'a> {
    pub(super) fn new(
        sheet: &'s MergedSheet<'a>,
        at: Position,
        origins: [Option<Position>; 3],
        is_old_row: bool,
        sheets: &Sheets<'a>,
    ) -> Self {
        let mut cell = Self {
            sheet,
            at,
            origins,
            choice: Choice::Ours,
            changed: [false; 2],
            entry: Ok(Entry::Value(Stored::Blank)),
            is_taken: false,
            is_as_ours: [false; 3],
            formula: None,
        };
        let typed = [BASE, OURS, THEIRS]
            .map(|version| Some(&sheet.pages[version].layout.cells[&origins[version]?]));
        // A formula that cannot be moved is still the same as one that is written the same.
        let mut moved = [BASE, OURS, THEIRS].map(|version| {
            typed[version].map(|own| match own {
                Typed::Formula(formula) => {
                    let moved = origins[version]
                        .and_then(|from| sheets.moved(sheet, version, formula, [from, at]));
                    moved.map(Typed::Formula).ok_or(own)
                }
                Typed::Value(_) => Ok(own.clone()),
            })
        });
        let texts =
            [BASE, OURS, THEIRS].map(|version| cell.value(version).map(|value| &value.text));
        let is_read = (0..3).all(|version| texts[version].is_some() || typed[version].is_none());
        cell.choice = match Choice::among(&moved) {
            _ if typed[THEIRS] == typed[BASE] && moved.iter().flatten().any(Result::is_err) => {
                Choice::Ours
            }
            Choice::Conflict if is_read => Choice::among(&texts),
            Choice::Conflict => match widened(&moved, at) {
                Some(both) => {
                    moved[THEIRS] = Some(Ok(Typed::Formula(both)));
                    Choice::Theirs
                }
                None => Choice::Conflict,
            },
            choice => choice,
        };
        // Two new rows that only share a name must not be blended into one that nobody designed.
        let [_, our_row, their_row] = sheet.origins(sheet.rows_are(), at);
        let is_namesake = !is_old_row && our_row.is_some() && their_row.is_some();
        if is_namesake && typed[OURS].is_some() != typed[THEIRS].is_some() {
            cell.choice = Choice::Conflict;
        }
        cell.changed = [OURS, THEIRS].map(|version| {
            moved[version] != moved[BASE]
                && typed[version] != typed[BASE]
                && !(is_read && texts[version] == texts[BASE])
        });
        cell.is_as_ours = [BASE, OURS, THEIRS].map(|version| moved[version] == moved[OURS]);
        if cell.choice == Choice::Theirs {
            if let Some(Ok(Typed::Formula(formula))) = &moved[THEIRS] {
                cell.formula = Some(formula.clone());
            }
            let [_, _, theirs] = moved;
            cell.entry =
                cell.entry_for(theirs.transpose().map_err(
                    |_| "their formula uses cells that ours lacks, or has in another order",
                ));
        }
        cell
    }

    pub(super) fn spot(&self) -> Spot {
        self.sheet.pages[OURS].spot(self.at)
    }

    /// Where a version has it, filled or not, if that has its line and its column.
    pub(super) fn spot_in(&self, version: usize) -> Option<Spot> {
        let [line, column] = Axis::BOTH.map(|axis| self.sheet.origins(axis, self.at)[version]);
        Some(self.sheet.pages[version].spot(Position { line: line?, column: column? }))
    }

    /// Whether the merged cell ends up the same as this version's.
    pub(super) fn ends_as(&self, version: usize) -> bool {
        if self.is_taken { version == THEIRS } else { self.is_as_ours[version] }
    }

    pub(super) fn our_formula(&self) -> Option<&'s Formula> {
        match &self.sheet.pages[OURS].layout.cells[&self.origins[OURS]?] {
            Typed::Formula(formula) => Some(formula),
            Typed::Value(_) => None,
        }
    }

    /// Our formula, and what it has become if the merge only changed its ranges.
    pub(super) fn stretch(&self) -> Option<(&'s Formula, &Formula)> {
        let both = self.our_formula().zip(self.formula.as_ref());
        both.filter(|&(ours, new)| {
            self.is_taken && merge_ranges([ours, ours, new], self.at).is_some()
        })
    }

    pub(super) fn is_changed_by(&self, version: usize) -> bool {
        // A cell that goes with a deleted column is no edit of its row.
        let fields_are = self.sheet.rows_are().other();
        self.changed[version - 1] && self.sheet.origins(fields_are, self.at)[version].is_some()
    }

    /// What the bake makes of a version's cell, unless that has a formula.
    pub(super) fn value(&self, version: usize) -> Option<&'a Sourced> {
        let (page, origin) = (&self.sheet.pages[version], self.origins[version]?);
        let is_typed = matches!(page.layout.cells[&origin], Typed::Value(_));
        page.slot(origin).filter(|slot| is_typed && slot.is_own()).map(Slot::value)
    }

    pub(super) fn is_reformatted(&self) -> bool {
        let look = |version: usize| {
            Some(self.sheet.pages[version].sheet.grid.get(self.origins[version]?)?.look)
        };
        look(BASE).zip(look(THEIRS)).is_some_and(|(base, theirs)| !base.agrees_with(theirs))
    }

    /// Whether it heads a field that ours has no column for. Only the values under it are listed.
    pub(super) fn is_new_header(&self) -> bool {
        let layout = &self.sheet.pages[THEIRS].layout;
        let item = |axis: Axis| layout.items(axis).get(&axis.of(self.origins[THEIRS]?));
        let [row, field] = [layout.rows_are, layout.rows_are.other()]
            .map(|axis| item(axis).is_some_and(|it| it.table.is_some()));
        field && !row && !self.is_in_ours()
    }

    pub(super) fn is_in_ours(&self) -> bool {
        Axis::BOTH.iter().all(|&axis| self.sheet.origins(axis, self.at)[OURS].is_some())
    }

    fn entry_for(
        &self,
        theirs: Result<Option<Typed>, &'static str>,
    ) -> Result<Entry, &'static str> {
        let (Some(typed), Some(origin)) = (theirs?, self.origins[THEIRS]) else {
            return Ok(Entry::Value(Stored::Blank));
        };
        let [_, ours, theirs] = &self.sheet.pages;
        if lacks_room(self.at.line) || lacks_room(self.at.column) {
            return Err("something else stands where it would go: insert it by hand");
        } else if !is_real(self.at.line) || !is_real(self.at.column) {
            return Err("they filled in a row or a column that we deleted");
        }
        let shown = theirs.sheet.grid.get(origin);
        let is_date = |content| matches!(content, Content::Date(_));
        Ok(match typed {
            Typed::Formula(formula) if !ours.sheet.is_csv() => {
                let is_array =
                    theirs.book_cell(origin).is_some_and(|(book, cell)| book.is_array(cell));
                if !formula.is_understood() || is_array {
                    return Err(
                        "their formula is an array formula or links outside: copy it by hand",
                    );
                }
                if !uses_only_real_cells(&formula, self.at) {
                    return Err("their formula uses a cell that ours lacks");
                }
                Entry::Formula {
                    text: formula.text(self.at),
                    result: Some(theirs.sheet.grid.stored(origin)),
                }
            }
            Typed::Value(value) if theirs.sheet.is_csv() && !ours.sheet.is_csv() => {
                Entry::Value(plain_entry(&value.to_string()))
            }
            // A date is a bare count of days in a cell that has no date's format.
            Typed::Value(value)
                if !ours.sheet.is_csv()
                    && (!shown.is_some_and(|it| is_date(it.content))
                        || ours.sheet.grid.get(self.at).is_some_and(|it| is_date(it.content))) =>
            {
                Entry::Value(value)
            }
            _ => {
                Entry::Value(shown.map_or(Stored::Blank, |cell| Stored::Text(cell.shown().into())))
            }
        })
    }
}

/// Where both sides only grew a formula's ranges, as adding rows does, the formula with both growths.
fn widened(moved: &[Option<Result<Typed, &Typed>>; 3], at: Position) -> Option<Formula> {
    let [
        Some(Ok(Typed::Formula(base))),
        Some(Ok(Typed::Formula(ours))),
        Some(Ok(Typed::Formula(theirs))),
    ] = moved
    else {
        return None;
    };
    merge_ranges([base, ours, theirs], at)
}
