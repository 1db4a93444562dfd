//! A formula can keep its cells and still come to something else: it may count columns, use its own
//! row's number, or land under another unit. So each is held to what its author's workbook makes of
//! the merged values.

use enfilade_bake::Code;
use enfilade_bake::sources::Sources;
use enfilade_sheet::formula::{Calculation, Results};
use enfilade_sheet::{Spot, Stored};

use super::cell::MergedCell;
use super::{BASE, Edit, OURS, THEIRS};

/// A conflict for each formula that the merge would make mean something else.
pub(super) fn changed_meanings(cells: &[MergedCell<'_, '_>], merged: &Sources) -> Vec<Edit> {
    let file = |cell: &MergedCell<'_, '_>| cell.sheet.pages[OURS].sheet.file.clone();
    let mut conflicts = Vec::new();
    for cells in cells.chunk_by(|a, b| file(a) == file(b)) {
        if let Some(calculation) = merged.workbooks.get(&file(&cells[0])) {
            conflicts.extend(misplaced(cells, calculation).into_iter().flatten());
            conflicts.extend(cells.iter().filter_map(|cell| in_another_unit(cell, merged)));
        }
    }
    conflicts
}

/// A workbook with some cells retyped.
struct Retyped<'a>(&'a Calculation, Results);

impl<'a> Retyped<'a> {
    fn new(calculation: &'a Calculation, typed: impl Iterator<Item = (Spot, Stored)>) -> Self {
        let typed =
            typed.filter_map(|(spot, value)| Some((calculation.book.cell_at(&spot)?, value)));
        Self(calculation, calculation.what_if(&Vec::from_iter(typed)))
    }

    /// `None` for a formula that feeds nothing, or has no result.
    fn result(&self, spot: &Spot) -> Option<Stored> {
        let cell = self.0.book.cell_at(spot).filter(|&cell| self.0.has(cell))?;
        self.1.0.get(&cell).map_or_else(|| Some(self.0.value(cell)), |result| result.clone().ok())
    }
}

/// Their formulas, in their layout and in the merged one, from the same values.
fn misplaced(cells: &[MergedCell<'_, '_>], merged: &Calculation) -> Option<Vec<Edit>> {
    let value = |cell: &MergedCell<'_, '_>| {
        merged.book.cell_at(&cell.spot()).map_or(Stored::Blank, |cell| merged.value(cell))
    };
    let others = |version: usize| cells.iter().filter(move |cell| !cell.ends_as(version));
    let trial = |version: usize| {
        let page = &cells[0].sheet.pages[version];
        let typed = others(version).filter_map(|cell| Some((cell.spot_in(version)?, value(cell))));
        Some(Retyped::new(page.sources?.workbooks.get(&page.sheet.file)?, typed))
    };
    let (base, theirs) = (trial(BASE), trial(THEIRS)?);
    // Their layout has no place for the lines that we added, so those are blank here.
    let typed = others(THEIRS)
        .map(|cell| (cell.spot(), cell.spot_in(THEIRS).map_or(Stored::Blank, |_| value(cell))));
    let merged = Retyped::new(merged, typed);

    let conflicts =
        cells.iter().filter(|cell| cell.ends_as(THEIRS)).filter_map(|cell| {
            let (meant, got) =
                (theirs.result(&cell.spot_in(THEIRS)?)?, merged.result(&cell.spot())?);
            // If it came to that in base too, it is our own layout that changes it.
            let old = base.as_ref().filter(|_| !cell.is_taken);
            let old = old.and_then(|base| base.result(&cell.spot_in(BASE)?));
            let is_meant = |other: &Stored| match (&meant, other) {
                (Stored::Number(meant), Stored::Number(other)) => is_near(*meant, *other),
                _ => meant == *other,
            };
            (!is_meant(&got) && !old.as_ref().is_some_and(is_meant)).then(|| {
            conflict(cell, Code::ConflictingValues, format!(
                "comes to {meant} in their workbook, but would come to {got} from the same values in \
                     ours: make their changes of layout or unit by hand, and merge again"
            ))
        })
        });
    Some(conflicts.collect())
}

/// A typed number is converted to the unit of its new cell, but a formula's result cannot be.
fn in_another_unit(cell: &MergedCell<'_, '_>, merged: &Sources) -> Option<Edit> {
    let of_version =
        |version: usize| reading(cell.sheet.pages[version].sources?, &cell.spot_in(version)?);
    let got = reading(merged, &cell.spot())?;
    // A rate may be typed as an interval, which is its inverse.
    let agree = |(a, as_a): (f64, f64), (b, as_b): (f64, f64)| {
        is_near(a * as_b, b * as_a) || is_near(a * as_a, b * as_b)
    };
    let they_changed_it =
        of_version(BASE).zip(of_version(THEIRS)).is_some_and(|(a, b)| !agree(a, b));
    let author = if cell.is_taken || cell.ends_as(BASE) && they_changed_it { THEIRS } else { OURS };
    (!agree(of_version(author)?, got)).then(|| {
        let complaint = "would be read in another unit: give this cell the same header and number \
                         format in both, and merge again";
        conflict(cell, Code::AmbiguousUnit, complaint.into())
    })
}

/// A formula's result, and the number that the bake reads it as.
fn reading(sources: &Sources, spot: &Spot) -> Option<(f64, f64)> {
    let calculation = sources.workbooks.get(&spot.file)?;
    let cell = calculation.book.cell_at(spot).filter(|&cell| calculation.has(cell))?;
    let Stored::Number(result) = calculation.value(cell) else { return None };
    Some((result, sources.read_at(spot)?.2.number?))
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

fn conflict(cell: &MergedCell<'_, '_>, code: Code, complaint: String) -> Edit {
    Edit { code: Some(code), message: Some(format!("this formula {complaint}")), ..cell.edit() }
}
