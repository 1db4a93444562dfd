//! Where the tables of each sheet are: where the bake finds them, or else where they seem to be.

use std::collections::BTreeSet;

use enfilade_bake::diagnostic::Report;
use enfilade_bake::find::{self, Block, Context, Header, Meaning};
use enfilade_bake::schema::{BuiltIn, Schema, scaled_by};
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
    let mut layouts = Vec::new();
    for of_sheet in blocks.chunk_by(|a, b| a.sheet.number == b.sheet.number) {
        if of_sheet.iter().all(|block| is_whole(block, &blocks)) {
            let sheet = numbers.partition_point(|&number| number < of_sheet[0].sheet.number);
            layouts.extend(of_sheet.iter().map(|block| as_found(block, sheet)));
        }
    }
    for (at, sheet) in sheets.iter_mut().enumerate() {
        if layouts.iter().all(|layout| layout.sheet != at) {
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

/// Whether a block has a column for all that its table requires, or can inherit it.
fn is_whole(block: &Block<'_>, all: &[Block<'_>]) -> bool {
    let inherits = block.column(Meaning::Inherits).is_some();
    let sources = || {
        all.iter()
            .filter(|other| std::ptr::eq(*other, block) || inherits && other.table == block.table)
    };
    let has = |at: usize| sources().any(|other| other.column(Meaning::Field(at)).is_some());
    !block.columns.is_empty()
        && built_in::lacking(block.fields, has).is_empty()
        && (block.table.built_in != Some(BuiltIn::Modifiers) || has_only_scales(block, all))
}

/// Whether each column that is no field yet scales one that Archetypes is about to get. With any
/// other, a sheet called Modifiers is a table of the team's own.
fn has_only_scales(block: &Block<'_>, all: &[Block<'_>]) -> bool {
    let unknown = |block: &Block<'_>| {
        let cells = block.unknown.iter().filter_map(|at| block.header.get(at.column));
        Vec::from_iter(cells.map(|cell| Header::new(&cell.shown()).stem().to_owned()))
    };
    let enemies = all.iter().filter(|it| it.table.built_in == Some(BuiltIn::Archetypes));
    let fields = Vec::from_iter(enemies.flat_map(unknown));
    unknown(block)
        .iter()
        .all(|it| scaled_by(it).is_some_and(|it| fields.iter().any(|own| own == it)))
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
