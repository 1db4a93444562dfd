//! One column of a table that is being adopted.

use enfilade_runtime::name;

use super::layout::TableLayout;
use enfilade_bake::diagnostic::Fault;
use enfilade_bake::find::Header;
use enfilade_sheet::{Cell, Sheet};

pub(super) struct DataColumn<'a> {
    pub index: u32,
    /// Empty if it has none.
    pub header: String,
    /// Its cells between the header and the data.
    pub about: Vec<Cell<'a>>,
    /// Its cells of data, without blanks and dashes.
    pub cells: Vec<Cell<'a>>,
    pub blanks: usize,
    /// Another column has the same header.
    pub is_repeated: bool,
}

impl<'a> DataColumn<'a> {
    pub(super) fn all(sheet: &'a Sheet, layout: &TableLayout) -> Vec<Self> {
        let lines = |numbers: &[u32]| {
            Vec::from_iter(
                sheet.grid.lines().filter(|line| numbers.binary_search(&line.number).is_ok()),
            )
        };
        let (about, data) = (lines(&layout.about), lines(&layout.data));
        let header = |index| {
            let cell = sheet.grid.get((layout.header, index).into());
            cell.filter(|cell| Fault::of_any(cell).is_none()).map(|cell| cell.shown().into_owned())
        };
        let headers =
            Vec::from_iter(layout.columns.iter().map(|&index| header(index).unwrap_or_default()));
        let mut keys = Vec::from_iter(headers.iter().map(|header| name::key(header)));
        keys.sort();
        let column = |(&index, header): (&u32, String)| {
            let cells = data.iter().filter_map(|line| line.get(index));
            let cells = Vec::from_iter(cells.filter(|cell| !cell.is_dash()));
            let key = name::key(&header);
            let second = keys.get(keys.partition_point(|other| *other < key) + 1);
            Self {
                index,
                about: about.iter().filter_map(|line| line.get(index)).collect(),
                blanks: data.len() - cells.len(),
                cells,
                is_repeated: !header.is_empty() && second == Some(&key),
                header,
            }
        };
        layout.columns.iter().zip(headers).map(column).collect()
    }

    /// Whether it mostly says what another says on the same line: `Goblin` beside `goblin`.
    pub(super) fn echoes(&self, other: &Self) -> bool {
        let is_echo = |cell: &&Cell<'_>| {
            let at = other
                .cells
                .binary_search_by_key(&cell.position.line, |theirs| theirs.position.line);
            at.is_ok_and(|at| name::matches(&other.cells[at].label(), &cell.label()))
        };
        3 * self.cells.iter().filter(is_echo).count() > self.cells.len()
    }

    /// Whether it has a header of its own, by which the settings can name it, and is not switched
    /// off.
    pub(super) fn is_usable(&self) -> bool {
        let header = Header::new(&self.header);
        !self.header.is_empty() && !self.is_repeated && (!header.is_off() || header.is_notes())
    }
}

/// Whether some cells that do not fit a guess are few enough to be mistakes, for `check` to report.
pub(super) fn are_slips(misfits: usize, fits: usize) -> bool {
    misfits < fits && misfits <= (fits / 10).max(1)
}
