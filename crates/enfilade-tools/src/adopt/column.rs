//! One column of a table that is being adopted, with any others that continue its list.

use enfilade_bake::diagnostic::Fault;
use enfilade_bake::find::Header;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Line, Sheet};

use super::layout::TableLayout;
use super::stated::{Shape, StatedType};

#[derive(Clone, Default)]
pub(super) struct DataColumn<'a> {
    pub index: u32,
    /// The last column under its header.
    pub last: u32,
    /// Empty if it has none.
    pub header: String,
    /// Its cells between the header and the data.
    pub about: Vec<Cell<'a>>,
    pub stated: StatedType,
    /// What it has on a line that is captioned Unit.
    pub unit: Option<&'a str>,
    /// Its cells of data, without blanks and dashes.
    pub cells: Vec<Cell<'a>>,
    /// How many of those each row has that has any.
    counts: Vec<usize>,
    pub blanks: usize,
    /// Another column has the same header.
    pub is_repeated: bool,
    /// Some row's value goes on in further columns or lines, so only a list can hold it.
    pub is_spread: bool,
    /// A list would not say which cell each item came from: there is a blank before one, or they
    /// fill both columns and lines.
    pub is_ragged: bool,
    /// The next column has values and no header. The bake would add them to a list.
    pub adjoins_headless: bool,
}

impl<'a> DataColumn<'a> {
    pub(super) fn all(sheet: &'a Sheet, layout: &TableLayout) -> Vec<Self> {
        let lines = |numbers: &[u32]| {
            Vec::from_iter(
                sheet.grid.lines().filter(|line| numbers.binary_search(&line.number).is_ok()),
            )
        };
        let (about, data) = (lines(&layout.about), lines(&layout.data));
        let rows = data.chunk_by(|_, next| layout.continued.binary_search(&next.number).is_ok());
        let rows = Vec::from_iter(rows);
        let header_at = |index| sheet.grid.get((layout.header, index).into());

        let (mut columns, mut rest) = (Vec::<Self>::new(), &layout.columns[..]);
        while let [index, others @ ..] = rest {
            let header = header_at(*index).filter(|cell| Fault::of_any(cell).is_none());
            let about = Vec::from_iter(about.iter().filter_map(|line| line.get(*index)));
            let stated = about.iter().filter_map(Cell::text).find_map(StatedType::of);
            let mut column = Self {
                index: *index,
                header: header.map(|cell| cell.shown().into_owned()).unwrap_or_default(),
                stated: stated.unwrap_or_default(),
                unit: layout.units.and_then(|line| sheet.grid.get((line, *index).into())?.text()),
                about,
                ..Self::default()
            };
            let is_merged = |other: Cell<'_>| {
                other.covered && header.is_some_and(|own| own.content == other.content)
            };
            // A CSV file has no merges, and shows a list by a run of blank headers over numbers.
            let headless = others.iter().take_while(|&&other| header_at(other).is_none()).count();
            let is_run = header.is_some()
                && (2..others.len()).contains(&headless)
                && *index != layout.columns[0]
                && data.iter().all(|&line| has_numbers_in_a_row(line, &rest[..=headless]));
            let says_list = header.is_some() && column.stated.shape == Shape::List || is_run;
            let has_merge = others.first().and_then(|&next| header_at(next)).is_some_and(is_merged);
            let continues =
                |&&other: &&u32| header_at(other).map_or(says_list && !has_merge, is_merged);
            let (own, others) = rest.split_at(1 + others.iter().take_while(continues).count());
            column.last = own[own.len() - 1];
            rows.iter().for_each(|row| column.add_row(row, own));
            column.adjoins_headless =
                !has_merge && others.first().is_some_and(|&next| header_at(next).is_none());
            columns.push(column);
            rest = others;
        }

        let mut keys = Vec::from_iter(columns.iter().map(|column| name::key(&column.header)));
        keys.sort();
        for column in &mut columns {
            let key = name::key(&column.header);
            let second = keys.get(keys.partition_point(|other| *other < key) + 1);
            column.is_repeated = !column.header.is_empty() && second == Some(&key);
        }
        // A line with nothing but a note on it is no row, and so makes no field optional.
        let is_read = |column: &Self| column.is_usable() && !Header::new(&column.header).is_notes();
        let mut read = Vec::from_iter(columns.iter_mut().filter(|column| is_read(column)));
        let is_idle = |row: &&&[Line<'_>]| {
            let mut places = read.iter().flat_map(|column| column.index..=column.last);
            row[0].get(layout.columns[0]).is_none() && places.all(|at| row[0].get(at).is_none())
        };
        let idle = rows.iter().filter(is_idle).count();
        read.iter_mut().for_each(|column| column.blanks = column.blanks.saturating_sub(idle));
        columns
    }

    fn add_row(&mut self, lines: &[Line<'a>], columns: &[u32]) {
        let before = self.cells.len();
        let places = lines.iter().flat_map(|line| columns.iter().map(move |&at| (line, at)));
        for (place, (line, at)) in places.enumerate() {
            let is_value = |cell: &Cell<'_>| !cell.is_dash() && (place == 0 || !cell.covered);
            let Some(cell) = line.get(at).filter(is_value) else { continue };
            let is_plain_list = self.stated.shape == Shape::List && self.stated.item.is_some();
            self.is_spread |= place > 0;
            self.is_ragged |= place > self.cells.len() - before && !is_plain_list
                || columns.len() > 1 && place >= columns.len();
            self.cells.push(cell);
        }
        match self.cells.len() - before {
            0 => self.blanks += 1,
            count => self.counts.push(count),
        }
    }

    /// The cells of each row that has any.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell<'a>]> {
        let mut rest = &self.cells[..];
        self.counts.iter().filter_map(move |&count| rest.split_off(..count))
    }

    /// Adds the rows of the same field on another sheet, since one type must hold them all.
    pub(super) fn pool(&mut self, other: &Self) {
        self.cells.extend(&other.cells);
        self.counts.extend(&other.counts);
        self.is_spread |= other.is_spread;
        self.is_ragged |= other.is_ragged;
        self.adjoins_headless |= other.adjoins_headless;
    }

    /// Whether it mostly says what another says on the same line: `Goblin` beside `goblin`.
    pub(super) fn echoes(&self, other: &Self) -> bool {
        let is_echo = |cell: &&Cell<'_>| {
            let theirs = other.on_line(cell.position.line);
            theirs.is_some_and(|theirs| name::matches(&theirs.label(), &cell.label()))
        };
        3 * self.cells.iter().filter(is_echo).count() > self.cells.len()
    }

    /// Whether it has times with no day, and no dates.
    pub(super) fn has_times(&self) -> bool {
        let mut dates =
            self.cells.iter().filter(|it| matches!(it.content, Content::Date(_))).peekable();
        dates.peek().is_some() && dates.all(Cell::is_time)
    }

    pub(super) fn on_line(&self, line: u32) -> Option<&Cell<'a>> {
        let at = self.cells.binary_search_by_key(&line, |cell| cell.position.line);
        at.ok().map(|at| &self.cells[at])
    }

    /// Whether it has a header of its own, by which the settings can name it, and is not switched
    /// off.
    pub(super) fn is_usable(&self) -> bool {
        let header = Header::new(&self.header);
        !self.header.is_empty() && !self.is_repeated && (!header.is_off() || header.is_notes())
    }
}

/// Whether a line has only numbers in some columns, with no blank before one.
fn has_numbers_in_a_row(line: Line<'_>, columns: &[u32]) -> bool {
    let mut cells = columns.iter().map(|&column| line.get(column));
    let after = cells.find(|cell| !cell.is_some_and(|cell| cell.is_numeric()));
    after.flatten().is_none() && cells.all(|cell| cell.is_none())
}

/// Whether some cells that do not fit a guess are few enough to be mistakes, for `check` to report.
pub(super) fn are_slips(misfits: usize, fits: usize) -> bool {
    misfits < fits && misfits <= most_slips(fits)
}

/// How many cells may be mistakes beside so many that fit.
pub(super) fn most_slips(fits: usize) -> usize {
    (fits / 10).max(1)
}
