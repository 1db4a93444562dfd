//! Which column holds the names.

use super::block::Block;
use super::heading::Unclaimed;
use super::locate::Recogniser;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};

/// Gives the column, and whether it is only the first of a table whose rows are numbered.
pub(super) fn claim(
    block: &Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    recogniser: &Recogniser<'_>,
    report: &mut Report,
) -> Option<(u32, bool)> {
    let rank = |it: &Unclaimed<'_>| recogniser.key_rank(block.table, &it.cell.shown(), &it.header);
    let Some(best) = cells.iter().filter_map(rank).min() else {
        return guess(block, cells, recogniser, report);
    };
    let mut keys = cells.extract_if(.., |it| rank(it) == Some(best)).map(|it| it.cell.position);
    let first = keys.next()?;
    for again in keys {
        report.add(block.duplicate("name", [again, first], first));
    }
    Some((first.column, false))
}

/// The table's first column, if it holds text and no field claims it.
fn guess(
    block: &Block<'_>,
    cells: &mut Vec<Unclaimed<'_>>,
    recogniser: &Recogniser<'_>,
    report: &mut Report,
) -> Option<(u32, bool)> {
    let headings = recogniser.headings_of(block.table);
    let fields = Vec::from_iter(cells.iter().filter(|it| headings.field(&it.header).is_some()));
    let first_field = fields.first().map_or(u32::MAX, |it| it.cell.position.column);
    let is_off = |column: u32| {
        block.header.get(column).is_some()
            && cells.iter().all(|it| it.cell.position.column != column)
    };
    let under = || block.lines.iter().take(50).filter(|line| line.cells().nth(1).is_some());
    let used = under().flat_map(|line| line.cells()).map(|cell| cell.position.column);
    let first = used.filter(|&column| column < first_field && !is_off(column)).min();
    let holds_text = |&column: &u32| {
        under()
            .filter_map(|line| line.get(column))
            .any(|it| it.text().is_some() && !it.is_numeric())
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
    } else if under().next().is_some() && (recogniser.named.is_some() || fields.len() > 2) {
        let message = format!("{} has no column of names", quote(&sheet.name));
        let problem = Diagnostic::new(Code::MissingColumn, message).with_help(
            "add one headed Name; or let `enfilade adopt FILE` draft settings that give its key",
        );
        report.add_gap(problem.in_sheet(sheet).of_field("name"));
    }
    cells.retain(|it| Some(it.cell.position.column) != guess);
    Some((guess?, false))
}
