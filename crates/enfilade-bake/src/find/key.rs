//! Which column holds the names.

use super::block::Block;
use super::heading::UnclaimedHeader;
use super::locate::TableFinder;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};

/// Takes the header of the names out of `cells`, and gives its column. The flag is set if there are
/// no names, so that the rows are numbered: the column is then the first field's.
pub(super) fn claim(
    block: &Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) -> Option<(u32, bool)> {
    let rank =
        |head: &UnclaimedHeader<'_>| finder.key_rank(block.table, &head.cell.shown(), &head.header);
    let Some(best) = cells.iter().filter_map(rank).min() else {
        return guess(block, cells, finder, report);
    };
    let mut keys =
        cells.extract_if(.., |head| rank(head) == Some(best)).map(|head| head.cell.position);
    let first = keys.next()?;
    for again in keys {
        report.add(block.duplicate("name", [again, first], first));
    }
    Some((first.column, false))
}

/// With no header such as Name, the names are in the first column, if that holds text and is no
/// field.
fn guess(
    block: &Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) -> Option<(u32, bool)> {
    let headings = finder.headings_of(block.table);
    let fields = Vec::from_iter(cells.iter().filter(|head| headings.field(&head.header).is_some()));
    let first_field = fields.first().map_or(u32::MAX, |field| field.cell.position.column);
    let is_off = |column: u32| {
        block.header.get(column).is_some()
            && cells.iter().all(|head| head.cell.position.column != column)
    };
    let under = || block.lines.iter().take(50).filter(|line| line.cells().nth(1).is_some());
    let used = under().flat_map(|line| line.cells()).map(|cell| cell.position.column);
    let first = used.filter(|&column| column < first_field && !is_off(column)).min();
    let holds_text = |&column: &u32| {
        under()
            .filter_map(|line| line.get(column))
            .any(|cell| cell.text().is_some() && !cell.is_numeric())
    };

    let (sheet, named) = (block.sheet, block.rules.is_some_and(|rules| rules.key.is_some()));
    let guess = first.filter(holds_text).filter(|_| !named);
    if let Some(column) = guess {
        let column_name = sheet.grid.column_name(column);
        report.summary.assume(format!("{}: {column_name} holds the names", sheet.title()));
    } else if named {
        // The settings' own line is at fault, and is reported.
        report.incomplete = true;
    } else if block.table.is_own() && !fields.is_empty() {
        report
            .summary
            .assume(format!("{}: no column holds names, so its rows are numbered", sheet.title()));
        return Some((first_field, true));
    } else if under().next().is_some() && (finder.named.is_some() || fields.len() > 2) {
        let message = format!("{} has no column of names", quote(&sheet.name));
        let problem = Diagnostic::new(Code::MissingColumn, message).with_help(
            "add one headed Name; or let `enfilade adopt FILE` draft settings that give its key",
        );
        report.add_gap(problem.in_sheet(sheet).of_field("name"));
    }
    cells.retain(|head| Some(head.cell.position.column) != guess);
    Some((guess?, false))
}
