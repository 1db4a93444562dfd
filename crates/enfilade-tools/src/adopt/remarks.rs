//! Says what of a sheet the draft leaves out, so that nothing is lost in silence.

use enfilade_bake::diagnostic::words::{self, quote};
use enfilade_bake::find::Header;
use enfilade_bake::schema::scaled_by;
use enfilade_sheet::{Cell, Position, Sheet};

use super::column::DataColumn;
use super::head::uncovered;
use super::plan::TablePlan;

/// A sentence for each part of a sheet that holds something and will not be baked.
pub(super) fn of(sheet: &Sheet, plans: &[&TablePlan<'_>]) -> Vec<String> {
    let mut remarks = Vec::from_iter(outside(sheet, plans));
    for plan in plans {
        let is_baked = |at: usize| {
            plan.key() == Some(at)
                || plan.matches[at].is_some()
                || plan.is_of_modifiers()
                    && scaled_by(Header::new(&plan.columns[at].header).stem()).is_some()
                || plan.fields.iter().any(|field| field.column == at)
        };
        let is_left = |&(at, column): &(usize, &DataColumn<'_>)| {
            !is_baked(at) && !column.cells.is_empty() && plan.layout.has_column(column.index)
        };
        let left = plan.columns.iter().enumerate().filter(is_left);
        let left = Vec::from_iter(left.map(|(_, column)| column));
        let runs = left.chunk_by(|one, next| {
            one.header.is_empty() && next.header.is_empty() && one.last + 1 == next.index
        });
        remarks.extend(runs.map(|run| of_columns(run[0], run[run.len() - 1].last, plan)));
    }
    remarks
}

/// The cells that are in no table, other than a title or captions over one.
fn outside(sheet: &Sheet, plans: &[&TablePlan<'_>]) -> Option<String> {
    let is_left = |cell: &Cell<'_>| {
        plans.iter().map(|plan| &plan.layout).all(|layout| {
            let is_title = cell.position.line < layout.header
                && layout.title.as_deref().is_some_and(|title| cell.shown() == title);
            let is_caption = layout.is_constants && cell.position.column + 1 == layout.columns[0];
            !layout.contains(cell.position) && !is_title && !is_caption
        })
    };
    let cells = sheet.grid.lines().flat_map(uncovered).filter(is_left);
    let places = Vec::from_iter(cells.map(|cell| sheet.grid.place(cell.position)));
    let (lines, columns) =
        (places.iter().map(|place| place.line), places.iter().map(|place| place.column));
    let first = Position { line: lines.clone().min()?, column: columns.clone().min()? };
    let last = Position { line: lines.max()?, column: columns.max()? };
    let cells = match places.len() {
        1 => format!("{first} is"),
        count => format!("{count} cells within {first}:{last} are"),
    };
    let reason = match plans {
        [] => "a table takes a header, rows, and a column besides their names",
        _ => "no table reaches there",
    };
    Some(format!("{cells} not baked: {reason}"))
}

/// Why a column is left out, with those after it up to `last`.
fn of_columns(column: &DataColumn<'_>, last: u32, plan: &TablePlan<'_>) -> String {
    let (grid, header) = (&plan.sheet.grid, Header::new(&column.header));
    let mut place = grid.column_name(column.index);
    if last > column.index {
        place = format!("{place} to {}", grid.column_name(last));
    }
    let reason = if column.header.is_empty() {
        return format!("{place} is not baked: it has no header");
    } else if column.is_repeated {
        "another column has that header. Rename one, and declare both".into()
    } else if header.is_notes() {
        "it holds notes. Declare it if the game needs them".into()
    } else if header.is_off() {
        "its header switches it off".into()
    } else if !plan.tables[0].takes_own_fields() {
        format!("{} takes no fields of your own", plan.tables[0].title())
    } else if column.has_times() {
        "not all of it is durations. If it should be, format it as [h]:mm:ss; for times of day, type texts".into()
    } else {
        let cells = words::count(column.cells.len(), "cell", "cells");
        format!("no list keeps its {cells} apart. Give each of its columns a header")
    };
    format!("{} in {place} is not baked: {reason}", quote(&column.header))
}
