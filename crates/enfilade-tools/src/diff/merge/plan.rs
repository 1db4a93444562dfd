//! Goes through a sheet row by row, and gathers the edits and the conflicts.

use std::collections::{BTreeMap, HashSet};

use enfilade_bake::sources::Sourced;
use enfilade_sheet::{Entry, Position, Spot};

use super::cell::MergedCell;
use super::page::Page;
use super::sheets::{MergedSheet, Sheets};
use super::{BASE, Choice, Edit, Merge, OURS, THEIRS};
use crate::diff::cells::{Axis, Typed};
use crate::write::draft::Draft;

pub(super) struct Plan<'a> {
    pub merge: Merge,
    pub draft: Draft<'a>,
    /// The values that either side changed, each at its merged cell, and whose it is.
    pub expected: Vec<(Spot, &'a Sourced, Choice, Edit)>,
    /// Our cells that go with a line or a column that they deleted.
    pub deleted: Vec<Spot>,
    /// Our cells that stay although they changed or deleted them.
    pub disputed: HashSet<Spot>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(draft: Draft<'a>) -> Self {
        Self {
            merge: Merge::default(),
            draft,
            expected: Vec::new(),
            deleted: Vec::new(),
            disputed: HashSet::new(),
        }
    }

    /// Gives the cells that have a formula, or that some version has otherwise.
    pub(super) fn merge_sheet<'s>(
        &mut self,
        sheet: &'s MergedSheet<'a>,
        sheets: &Sheets<'a>,
    ) -> Vec<MergedCell<'s, 'a>> {
        let rows_are = sheet.rows_are();
        let mut notable = Vec::new();
        for (row, cells) in touched_cells(sheet) {
            let has = sheet.places[rows_are as usize].origins[&row].map(|origin| origin.is_some());
            let mut cells = Vec::from_iter(
                cells
                    .into_iter()
                    .map(|(at, origins)| MergedCell::new(sheet, at, origins, has[BASE], sheets)),
            );
            match has {
                _ if !sheet.is_mergeable => {}
                [_, true, true] => cells.iter_mut().for_each(|cell| self.merge_cell(cell)),
                _ => self.merge_row(&mut cells, has),
            }
            let disputed =
                cells.iter().filter(|cell| !cell.is_taken && cell.choice != Choice::Ours);
            self.disputed.extend(disputed.map(MergedCell::spot));
            cells.retain(|cell| {
                cell.our_formula().is_some() || !cell.ends_as(BASE) || !cell.ends_as(THEIRS)
            });
            notable.append(&mut cells);
        }
        self.stretch_our_new_rows(&notable);
        notable
    }

    /// Where a column's formula now takes in their new rows, so must its copies in our new rows.
    fn stretch_our_new_rows(&mut self, cells: &[MergedCell<'_, 'a>]) {
        let field = |cell: &MergedCell<'_, '_>| cell.sheet.rows_are().other().of(cell.at);
        let mut stretches = BTreeMap::<u32, Vec<_>>::new();
        for (cell, stretch) in cells.iter().filter_map(|cell| Some((cell, cell.stretch()?))) {
            let known = stretches.entry(field(cell)).or_default();
            known.extend(Some(stretch).filter(|stretch| known.last() != Some(stretch)));
        }
        for cell in cells.iter().filter(|cell| cell.spot_in(BASE).is_none() && !cell.is_taken) {
            let mut known = stretches.get(&field(cell)).into_iter().flatten();
            if let Some((_, new)) = known.find(|(old, _)| Some(*old) == cell.our_formula()) {
                self.merge.retype.push(Edit { theirs: Some(new.shown(cell.at)), ..cell.edit() });
                self.draft
                    .put(&cell.spot(), Entry::Formula { text: new.text(cell.at), result: None });
            }
        }
    }

    fn merge_cell(&mut self, cell: &mut MergedCell<'_, 'a>) {
        match (cell.choice, &cell.entry) {
            (Choice::Ours, _) => {}
            (Choice::Theirs, Ok(_)) if cell.is_new_header() => {}
            (Choice::Theirs, Ok(_)) => self.merge.retype.push(cell.edit()),
            (Choice::Theirs, &Err(why)) => {
                self.merge.conflicts.push(Edit { message: Some(why.into()), ..cell.edit() })
            }
            (Choice::Conflict, _) => self.merge.conflicts.push(cell.edit()),
        }
        self.apply(cell);
    }

    /// A row that one side lacks is taken or left whole.
    fn merge_row(&mut self, cells: &mut [MergedCell<'_, 'a>], has: [bool; 3]) {
        let is_changed_by = |version: usize| cells.iter().any(|cell| cell.is_changed_by(version));
        let obstacle = cells
            .iter()
            .filter(|cell| cell.choice == Choice::Theirs)
            .find_map(|cell| cell.entry.as_ref().err().copied());
        match has {
            [true, true, false] if is_changed_by(OURS) => {
                self.merge.conflicts.push(Edit::of_row(cells))
            }
            [true, false, true] if is_changed_by(THEIRS) => {
                self.merge.conflicts.push(Edit::of_row(cells))
            }
            [true, false, _] => {}
            [false, true, _] => cells.iter_mut().for_each(|cell| self.apply(cell)),
            _ => match obstacle {
                Some(why) => self
                    .merge
                    .conflicts
                    .push(Edit { message: Some(why.into()), ..Edit::of_row(cells) }),
                None => {
                    self.merge.retype.push(Edit::of_row(cells));
                    cells.iter_mut().for_each(|cell| self.apply(cell));
                }
            },
        }
    }

    fn apply(&mut self, cell: &mut MergedCell<'_, 'a>) {
        cell.is_taken = cell.choice == Choice::Theirs && cell.entry.is_ok();
        let spot = || cell.spot();
        if let (Choice::Theirs, Ok(entry)) = (cell.choice, &cell.entry) {
            self.draft.put(&spot(), entry.clone());
            let [line_goes, column_goes] =
                Axis::BOTH.map(|axis| cell.sheet.origins(axis, cell.at)[THEIRS].is_none());
            self.deleted.extend((line_goes || column_goes).then(spot));
            let ours = &cell.sheet.pages[OURS];
            if line_goes && ours.layout.rows_are == Axis::Lines && ours.sheet.is_csv() {
                self.draft.sheet(&spot()).removed_lines.insert(cell.at.line);
            }
        }
        let values = [BASE, OURS, THEIRS].map(|version| cell.value(version));
        let texts = values.map(|value| value.map(|value| &value.text));
        // A format can change what a cell means, with nothing typed.
        let is_reformatted = cell.choice == Choice::Ours
            && Choice::among(&texts) == Choice::Theirs
            && cell.is_reformatted();
        if cell.is_taken || is_reformatted {
            let Some(value) = values[THEIRS] else { return };
            self.draft.meant.extend(
                value
                    .literal
                    .as_deref()
                    .filter(|_| value.number.is_some())
                    .map(|it| (spot(), it.into())),
            );
            self.merge.retype.extend(is_reformatted.then(|| cell.edit()));
            self.expected.push((spot(), value, Choice::Theirs, cell.edit()));
        } else if let Some(value) =
            values[OURS].filter(|_| cell.choice == Choice::Ours && texts[OURS] != texts[BASE])
        {
            self.expected.push((spot(), value, Choice::Ours, cell.edit()));
        }
    }
}

/// A cell's place in the merged sheet, and in each version that has something there.
type Origins = (Position, [Option<Position>; 3]);

/// By row, the cells that may need merging.
fn touched_cells(sheet: &MergedSheet<'_>) -> BTreeMap<u32, Vec<Origins>> {
    let mut all = Vec::new();
    for (version, page) in sheet.pages.iter().enumerate() {
        for (&own, typed) in &page.layout.cells {
            let [line, column] =
                Axis::BOTH.map(|axis| sheet.places[axis as usize].of(version, axis.of(own)));
            all.push((Position { line, column }, version, own, typed));
        }
    }
    all.sort_by_key(|&(at, ..)| at);
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for versions in all.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, BASE, old, typed), (_, OURS, own, ours), (_, THEIRS, other, theirs)] = versions
            && matches!(typed, Typed::Value(_))
            && [ours, theirs] == [typed; 2]
            && Page::is_untouched_at(&sheet.pages, [old, own, other])
        {
            continue;
        }
        let (at, mut origins) = (versions[0].0, [None; 3]);
        versions.iter().for_each(|&(_, version, own, _)| origins[version] = Some(own));
        rows.entry(sheet.rows_are().of(at)).or_default().push((at, origins));
    }
    rows
}
