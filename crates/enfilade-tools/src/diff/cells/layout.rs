//! What is typed in a sheet, and what each of its lines and columns is called.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use enfilade_bake::Table;
use enfilade_bake::sources::Sources;
use enfilade_runtime::name;
use enfilade_sheet::formula::{Formula, Workbook};
use enfilade_sheet::{Grid, Position, Spot, Stored};

use super::Axis;

/// In a sheet that is not read, a header is looked for among this many lines.
const HEAD: usize = 20;

#[derive(Clone, PartialEq)]
pub(in crate::diff) enum Typed {
    Value(Stored),
    Formula(Formula),
}

/// A line or a column that holds something.
#[derive(Default)]
pub(in crate::diff) struct Item {
    /// Its name or its header, as it is shown.
    pub title: Option<String>,
    /// The same in any spelling.
    pub key: Option<String>,
    /// The table of which it is a row or a field.
    pub table: Option<Table>,
    /// A hash of each of its other cells, in order of value.
    pub contents: Vec<u64>,
}

impl Item {
    /// Whether it is a row that has only its place for a name.
    pub(in crate::diff) fn is_numbered(&self) -> bool {
        self.table.is_some() && self.key.is_none()
    }
}

#[derive(Default)]
pub(in crate::diff) struct Layout {
    pub cells: BTreeMap<Position, Typed>,
    items: [BTreeMap<u32, Item>; 2],
    /// Columns, where its table has one row to a column.
    pub rows_are: Axis,
    /// It has a line of texts alone, which may head its columns.
    pub has_header: bool,
}

impl Layout {
    /// A line or column that the bake reads goes by its row or its field; any other by its text in
    /// the column of names or the line of headers. `sheet` is any spot on it.
    pub(in crate::diff) fn new(
        grid: &Grid,
        book: Option<&Workbook>,
        sheet: &Spot,
        sources: Option<&Sources>,
    ) -> Self {
        let filled = grid.lines().flat_map(|line| line.cells()).filter(|cell| !cell.covered);
        let mut cells = BTreeMap::from_iter(
            filled.map(|cell| (cell.position, Typed::Value(grid.stored(cell.position)))),
        );
        for (book, cell) in book
            .iter()
            .flat_map(|book| book.formulas_on(&sheet.sheet).map(move |cell| (book, cell)))
        {
            cells.extend(
                book.formula(cell).map(|formula| (cell.position, Typed::Formula(formula.clone()))),
            );
        }
        let mut layout = Self { cells, ..Self::default() };
        let first_name = sources.and_then(|sources| layout.name_what_is_read(sheet, sources));
        let corner = layout.corner(first_name);
        let mut header = layout.cells.iter().filter(|(position, _)| position.line == corner.line);
        layout.has_header = first_name.is_some()
            || header.all(|(_, typed)| matches!(typed, Typed::Value(Stored::Text(_))));
        for (&position, typed) in &layout.cells {
            let hash = hash(typed);
            for axis in Axis::BOTH {
                let item = layout.items[axis as usize].entry(axis.of(position)).or_default();
                let is_title = axis.other().of(position) == axis.other().of(corner);
                match is_title.then(|| grid.get(position)).flatten() {
                    Some(_) if item.table.is_some() && !item.is_numbered() => {}
                    Some(cell) if item.table.is_none() && cell.text().is_some() => {
                        (item.key, item.title) =
                            (Some(name::key(&cell.shown())), Some(cell.shown().into()));
                    }
                    _ => item.contents.push(hash),
                }
            }
        }
        layout
            .items
            .iter_mut()
            .flat_map(BTreeMap::values_mut)
            .for_each(|item| item.contents.sort_unstable());
        layout
    }

    pub(in crate::diff) fn items(&self, axis: Axis) -> &BTreeMap<u32, Item> {
        &self.items[axis as usize]
    }

    /// Has its numbered rows go by their numbers, in place of their contents.
    pub(in crate::diff) fn name_rows_by_number(&mut self) {
        for item in self.items[self.rows_are as usize].values_mut().filter(|it| it.is_numbered()) {
            item.key = item
                .table
                .as_ref()
                .zip(item.title.as_ref())
                .map(|(table, number)| format!("{} {number}", table.title()));
        }
    }

    /// Gives the cell of the first row's name.
    fn name_what_is_read(&mut self, sheet: &Spot, sources: &Sources) -> Option<Position> {
        let rows = sources.on_sheet(&sheet.file, &sheet.sheet).iter();
        let rows =
            rows.filter_map(|(table, row)| Some((row.slots().next()?.position()?, table, row)));
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|&(name, ..)| name);
        self.rows_are = if rows.first()?.2.is_column() { Axis::Columns } else { Axis::Lines };
        for (at, &(name, table, row)) in rows.iter().enumerate() {
            let mut call = |axis: Axis, position, title: &str, key: &str| {
                self.items[axis as usize].entry(axis.of(position)).or_insert_with(|| Item {
                    title: Some(title.into()),
                    key: Some(format!("{} {key}", table.title())),
                    table: Some(table.clone()),
                    contents: Vec::new(),
                });
            };
            call(self.rows_are, name, &row.name, &row.key(table));
            // Where a sheet has several tables, the first to use a column names it.
            if at == 0 || rows[at - 1].1 != table {
                // A numbered row has no column for its name.
                let slots = row.slots().skip(row.is_numbered.into());
                for (field, cell) in slots.filter_map(|it| Some((it.field(), it.position()?))) {
                    call(self.rows_are.other(), cell, field, &name::key(field));
                }
            }
        }
        // A number is no name: it changes when a row is inserted above.
        for &(name, ..) in rows.iter().filter(|(.., row)| row.is_numbered) {
            let items = &mut self.items[self.rows_are as usize];
            items.entry(self.rows_are.of(name)).or_default().key = None;
        }
        Some(rows[0].0)
    }

    /// Where the line of headers meets the column of names: each is the first with the most texts.
    fn corner(&self, first_name: Option<Position>) -> Position {
        let [line, column] = Axis::BOTH.map(|axis| {
            let mut texts = BTreeMap::<u32, usize>::new();
            for (&position, _) in self
                .cells
                .iter()
                .filter(|(_, typed)| matches!(typed, Typed::Value(Stored::Text(_))))
            {
                *texts.entry(axis.of(position)).or_default() += 1;
            }
            let end = first_name.map_or(u32::MAX, |name| axis.of(name));
            let fullest =
                texts.range(..end).take(HEAD).max_by_key(|&(&index, &count)| (count, !index));
            if axis != self.rows_are && first_name.is_some() {
                end
            } else {
                fullest.map_or(u32::MAX, |(&index, _)| index)
            }
        });
        Position { line, column }
    }
}

/// All formulas count as alike, since their references shift.
fn hash(typed: &Typed) -> u64 {
    let mut hasher = DefaultHasher::new();
    match typed {
        Typed::Value(Stored::Number(number)) => number.to_bits().hash(&mut hasher),
        Typed::Value(Stored::Text(text)) => text.hash(&mut hasher),
        Typed::Value(value) => value.to_string().hash(&mut hasher),
        Typed::Formula(_) => {}
    }
    hasher.finish()
}
