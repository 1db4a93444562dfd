//! One version of one sheet, and whether anyone has touched it.

use enfilade_bake::Table;
use enfilade_bake::sources::{SheetRows, Slot, Sources};
use enfilade_sheet::formula::{CellId, Workbook};
use enfilade_sheet::{Position, Sheet, Spot};

use crate::diff::cells::Layout;

pub(super) struct Page<'a> {
    pub sheet: Sheet,
    /// Empty until it is [laid out](Self::lay_out).
    pub layout: Layout,
    pub sources: Option<&'a Sources>,
    rows: Option<SheetRows<'a>>,
}

impl<'a> Page<'a> {
    pub(super) fn new(sheet: Sheet, sources: Option<&'a Sources>) -> Self {
        let rows = sources.map(|sources| sources.on_sheet(&sheet.file, &sheet.name));
        Self { sheet, layout: Layout::default(), sources, rows }
    }

    pub(super) fn lay_out(&mut self) {
        let corner = self.spot(Position::default());
        self.layout = Layout::new(&self.sheet.grid, self.book(), &corner, self.sources);
    }

    pub(super) fn spot(&self, position: Position) -> Spot {
        Spot::new(&self.sheet.file, &self.sheet.name, position)
    }

    pub(super) fn book(&self) -> Option<&Workbook> {
        self.sheet.formulas.as_ref().map(|it| &*it.calculation.book)
    }

    /// A cell as the workbook's formulas know it.
    pub(super) fn book_cell(&self, position: Position) -> Option<(&Workbook, CellId)> {
        let book = self.book()?;
        Some((book, book.cell_at(&self.spot(position))?))
    }

    /// The table of its first row.
    pub(super) fn table(&self) -> Option<&'a Table> {
        Some(self.rows?.iter().next()?.0)
    }

    /// The value that the bake reads from a cell.
    pub(super) fn slot(&self, position: Position) -> Option<Slot<'a>> {
        Some(self.rows?.at(position)?.1)
    }

    fn has_formulas(&self) -> bool {
        self.book().is_some_and(|book| book.formulas_on(&self.sheet.name).next().is_some())
    }

    /// Whether a merge has nothing to do in a sheet, and nothing to check. Besides its cells, the
    /// Fields table or the settings may change what ours mean, and a formula may use other sheets.
    pub(super) fn is_untouched([base, ours, theirs]: [&Self; 3]) -> bool {
        let means_the_same = |(old, new): (SheetRows<'_>, SheetRows<'_>)| {
            old.iter().len() == new.iter().len()
                && old.iter().zip(new.iter()).all(|((_, old), (_, new))| old.is_same(new))
        };
        [ours, theirs].iter().all(|page| page.sheet.grid == base.sheet.grid)
            && ![base, ours, theirs].into_iter().any(Self::has_formulas)
            && base.rows.zip(ours.rows).is_none_or(means_the_same)
    }

    /// Whether a cell in which all three have typed the same value also means the same in each.
    pub(super) fn is_untouched_at(pages: &[Self; 3], [old, own, other]: [Position; 3]) -> bool {
        let [base, ours, theirs] = pages;
        let means_the_same = |page: &Self, at: Position| match (base.slot(old), page.slot(at)) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        // Their format may be what changes its meaning.
        means_the_same(ours, own) && means_the_same(theirs, other)
    }
}
