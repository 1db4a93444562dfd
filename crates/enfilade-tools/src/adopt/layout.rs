//! Where the tables of each sheet are: where the bake finds them, or else where they seem to be.

use enfilade_bake::diagnostic::Report;
use enfilade_bake::find::{self, Block, Context, Meaning};
use enfilade_bake::schema::{Schema, Table};
use enfilade_bake::settings::Settings;
use enfilade_runtime::name;
use enfilade_sheet::{Grid, Sheet};

use super::{built_in, regions};

/// One header and its data, as lines and columns of a grid that is turned the right way.
#[derive(Default)]
pub(super) struct Layout {
    /// Its position among the sheets.
    pub sheet: usize,
    pub header: u32,
    pub columns: Vec<u32>,
    /// The lines between the header and the data: types, units and descriptions.
    pub about: Vec<u32>,
    pub data: Vec<u32>,
    /// The table that the bake reads here without being told, and its column of names.
    pub found: Option<(Table, Option<u32>)>,
    /// The only cells to read, if the sheet has others.
    pub range: Option<String>,
    /// Its range ends, as another table follows.
    pub is_closed: bool,
    /// Rows of it are switched off by a `#` in their first cell.
    pub has_marks: bool,
    /// The text that stands alone over its header.
    pub title: Option<String>,
}

/// Leaves each sheet turned so that its headers run along a line.
pub(super) fn of(sheets: &mut [Sheet], schema: &Schema<'_>, settings: &Settings) -> Vec<Layout> {
    let numbers = Vec::from_iter(sheets.iter().map(|sheet| sheet.number));
    let context = Context::new(schema, settings);
    let blocks = find::find(sheets, &context, &mut Report::default());
    let mut layouts = Vec::new();
    for of_sheet in blocks.chunk_by(|a, b| a.sheet.number == b.sheet.number) {
        if of_sheet.iter().all(|block| is_whole(block, &blocks)) {
            let sheet = numbers.partition_point(|&it| it < of_sheet[0].sheet.number);
            layouts.extend(of_sheet.iter().map(|block| as_found(block, sheet)));
        }
    }
    for (at, sheet) in sheets.iter_mut().enumerate() {
        if layouts.iter().all(|it| it.sheet != at) {
            let regions = regions::of(&mut sheet.grid);
            layouts.extend(regions.into_iter().map(|it| Layout { sheet: at, ..it }));
        }
    }
    layouts.sort_by_key(|layout| layout.sheet);
    layouts
}

/// Whether a block has a column for all that its table requires, or can inherit it.
fn is_whole(block: &Block<'_>, all: &[Block<'_>]) -> bool {
    let inherits = block.column(Meaning::Inherits).is_some();
    let sources =
        || all.iter().filter(|it| std::ptr::eq(*it, block) || inherits && it.table == block.table);
    let has = |at: usize| sources().any(|it| it.column(Meaning::Field(at)).is_some());
    !block.columns.is_empty() && built_in::lacking(block.fields, has).is_empty()
}

fn as_found(block: &Block<'_>, sheet: usize) -> Layout {
    let headed = block.header.cells().map(|cell| cell.position.column);
    let mut columns = Vec::from_iter(headed.chain([block.key]));
    columns.sort_unstable();
    columns.dedup();
    let data = Vec::from_iter(block.lines.iter().map(|line| line.number));
    let first = data.first().copied().unwrap_or_default();
    Layout {
        sheet,
        header: block.header.number,
        columns,
        about: Vec::from_iter((block.header.number + 1..first).take(regions::MOST_HEADER_LINES)),
        data,
        found: Some((block.table.clone(), Some(block.key).filter(|_| !block.is_numbered))),
        ..Layout::default()
    }
}

impl Layout {
    /// Whether it is only another of the same sheet, with its header repeated.
    pub(super) fn repeats(&self, other: &Self, grid: &Grid) -> bool {
        let header = |layout: &Self, column| {
            grid.get((layout.header, column).into()).map(|cell| name::key(&cell.shown()))
        };
        self.columns == other.columns
            && self.columns.iter().all(|&it| header(self, it) == header(other, it))
    }
}
