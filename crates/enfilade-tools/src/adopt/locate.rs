//! Where the tables of each sheet are: where the bake finds them, or else where they seem to be.

use std::collections::{BTreeSet, HashSet};

use enfilade_bake::diagnostic::Report;
use enfilade_bake::find::{self, Block, Context, Header, Meaning};
use enfilade_bake::schema::{BuiltIn, Schema, Table, scaled_by};
use enfilade_bake::settings::Settings;
use enfilade_sheet::Sheet;

use super::layout::TableLayout;
use super::{built_in, constants, marked, regions};

/// The layouts of all sheets. Each sheet is left turned so that its headers run along a line.
pub(super) fn layouts(
    sheets: &mut [Sheet],
    schema: &Schema<'_>,
    settings: &Settings,
) -> Vec<TableLayout> {
    let numbers = Vec::from_iter(sheets.iter().map(|sheet| sheet.number));
    let context = Context::new(schema, settings);
    let blocks = find::find(sheets, &context, &mut Report::default());
    let (headers, mut layouts) = (AllHeaders::of(&blocks), Vec::new());
    for of_sheet in blocks.chunk_by(|a, b| a.sheet.number == b.sheet.number) {
        if of_sheet.iter().all(|block| headers.is_whole(block)) {
            let sheet = numbers.partition_point(|&number| number < of_sheet[0].sheet.number);
            layouts.extend(of_sheet.iter().map(|block| as_found(block, sheet)));
        }
    }
    let found = HashSet::<_>::from_iter(layouts.iter().map(|layout| layout.sheet));
    for (at, sheet) in sheets.iter_mut().enumerate() {
        if !found.contains(&at) {
            let regions = by_shape(sheet);
            layouts.extend(regions.into_iter().map(|layout| TableLayout { sheet: at, ..layout }));
        }
    }
    layouts.sort_by_key(|layout| layout.sheet);
    layouts
}

/// The tables of a sheet in which the bake finds none.
fn by_shape(sheet: &mut Sheet) -> Vec<TableLayout> {
    let upright = |sheet: &mut Sheet| {
        if sheet.grid.is_flipped() {
            sheet.grid.flip();
        }
    };
    upright(sheet);
    let whole = marked::layout(&mut sheet.grid).or_else(|| {
        upright(sheet);
        constants::layout(sheet)
    });
    whole.map_or_else(|| regions::of(&mut sheet.grid), |layout| vec![layout])
}

/// What the headers of all the blocks come to.
#[derive(Default)]
struct AllHeaders<'a> {
    /// Each table, with the position of each of its fields that has a column somewhere.
    fields: HashSet<(&'a Table, usize)>,
    /// The fields that Archetypes is about to get.
    of_enemies: HashSet<String>,
}

impl<'a> AllHeaders<'a> {
    fn of(blocks: &[Block<'a>]) -> Self {
        let mut all = Self::default();
        for block in blocks {
            let held = (0..block.fields.len()).filter(|&at| has_field(block, at));
            all.fields.extend(held.map(|at| (block.table, at)));
            if block.table.built_in == Some(BuiltIn::Archetypes) {
                all.of_enemies.extend(unknown_headers(block));
            }
        }
        all
    }

    /// Whether a block has a column for all that its table requires, or can inherit it.
    fn is_whole(&self, block: &Block<'a>) -> bool {
        let inherits = block.column(Meaning::Inherits).is_some();
        let has = |at| has_field(block, at) || inherits && self.fields.contains(&(block.table, at));
        !block.columns.is_empty()
            && built_in::lacking(block.fields, has).is_empty()
            && (block.table.built_in != Some(BuiltIn::Modifiers) || self.has_only_scales(block))
    }

    /// Whether each column that is no field yet scales one that Archetypes is about to get. With any
    /// other, a sheet called Modifiers is a table of the team's own.
    fn has_only_scales(&self, block: &Block<'_>) -> bool {
        unknown_headers(block)
            .all(|it| scaled_by(&it).is_some_and(|it| self.of_enemies.contains(it)))
    }
}

fn has_field(block: &Block<'_>, at: usize) -> bool {
    block.column(Meaning::Field(at)).is_some()
}

fn unknown_headers(block: &Block<'_>) -> impl Iterator<Item = String> {
    let cells = block.unknown.iter().filter_map(|at| block.header.get(at.column));
    cells.map(|cell| Header::new(&cell.shown()).stem().to_owned())
}

fn as_found(block: &Block<'_>, sheet: usize) -> TableLayout {
    let headed = block.header.cells().map(|cell| cell.position.column);
    let last = block.header.cells().last().map_or(0, |cell| cell.position.column);
    let filled = block.lines.iter().flat_map(|line| line.cells()).map(|cell| cell.position.column);
    let between = filled.filter(|column| (block.key..last).contains(column));
    let columns = BTreeSet::from_iter(headed.chain([block.key]).chain(between));
    let data = Vec::from_iter(block.lines.iter().map(|line| line.number));
    let first = data.first().copied().unwrap_or_default();
    TableLayout {
        sheet,
        header: block.header.number,
        columns: columns.into_iter().collect(),
        about: Vec::from_iter((block.header.number + 1..first).take(regions::MOST_HEADER_LINES)),
        data,
        found: Some((block.table.clone(), Some(block.key).filter(|_| !block.is_numbered))),
        ..TableLayout::default()
    }
}
