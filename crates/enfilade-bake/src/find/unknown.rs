//! Columns that hold something and are not read.

use std::collections::BTreeSet;

use super::block::Block;
use super::heading::Meaning;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};

/// One warning for all of a sheet's columns that hold something and are not read.
pub(super) fn report(blocks: &[Block<'_>], report: &mut Report) {
    let (mut names, mut first) = (Vec::new(), None);
    for block in blocks {
        let headless = headless_columns(block);
        for position in block
            .unknown
            .iter()
            .copied()
            .chain(headless.iter().map(|&column| block.header_cell(column)))
        {
            first.get_or_insert((block, position));
            names.push(match block.header.get(position.column) {
                Some(cell) => quote(&cell.shown()),
                None => format!(
                    "{} (which has no header)",
                    block.sheet.grid.column_name(position.column)
                ),
            });
        }
    }
    let Some((block, position)) = first else { return };
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));

    let verb = if names.len() == 1 { "is not a field" } else { "are not fields" };
    let message = format!(
        "{} {verb} of {}{}, and will not be baked",
        words::list(names, "and"),
        block.table.title(),
        if block.is_armed() { " or Weapons" } else { "" }
    );
    let fields = block.fields.iter().enumerate();
    let unset = fields
        .filter(|&(at, field)| {
            field.default.is_some() && block.column(Meaning::Field(at)).is_none()
        })
        .filter(|(_, field)| !(block.is_armed() && field.name == "weapon"));
    let mut help = String::from("start a header with # if it is scratch");
    if block.table.is_own() {
        help += ", or declare it in Fields";
    }
    if unset.clone().next().is_some() {
        help += &format!(
            "; left at their defaults are {}",
            words::list(unset.map(|(_, field)| field.name), "and")
        );
    }
    report
        .add(block.locate(position, Diagnostic::new(Code::UnknownColumn, message).with_help(help)));
}

/// Columns that have values and no header, inside the table or right beside it. What is further
/// off is scratch work.
fn headless_columns(block: &Block<'_>) -> BTreeSet<u32> {
    let last = block.header.cells().last().map_or(0, |cell| cell.position.column);
    let is_used = |&column: &u32| {
        block.lines.iter().any(|line| line.get(column).is_some_and(|cell| !cell.covered))
    };
    let beside = (!block.sheet.is_csv()).then_some(last.saturating_add(1));
    let blank = (block.key + 1..last)
        .chain(beside)
        .filter(|&column| block.header.get(column).is_none() && block.column_at(column).is_none());
    blank.take(32).filter(is_used).collect()
}
