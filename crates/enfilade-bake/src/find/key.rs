//! Which column holds the names.

use enfilade_runtime::name;

use super::block::Block;
use super::heading::UnclaimedHeader;
use super::locate::TableFinder;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};

/// Headers of ids, which count only over a table's first column. Id and Name count anywhere.
const ID_WORDS: &str =
    "key code index idx no no. nr nr. num number uid guid 编号 序号 番号 번호 номер";

/// Takes the headers of the names out of `cells`, and gives the block their columns. If it has no
/// names and cannot be numbered, this gives `None`.
pub(super) fn claim(
    block: &mut Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) -> Option<()> {
    let table = block.table;
    let rank =
        |head: &UnclaimedHeader<'_>| finder.key_rank(table, &head.cell.shown(), &head.header);
    let Some(best) = cells.iter().filter_map(rank).min() else {
        return guess(block, cells, finder, report);
    };
    let parts = block.rules.map_or(&[][..], |rules| &rules.key);
    let mut columns = Vec::new();
    for wanted in if parts.is_empty() { best..best + 1 } else { 0..parts.len() } {
        let mut heads = cells.extract_if(.., |head| rank(head) == Some(wanted));
        let Some(first) = heads.next().map(|head| head.cell.position) else {
            // If no header of the sheet has that part, the settings' own line is reported.
            if !report.incomplete {
                let message = format!("this header lacks {}", quote(&parts[wanted].value));
                let problem = Diagnostic::new(Code::MissingColumn, message)
                    .with_help("add that column: the settings make it a part of the rows' names");
                let start = block.header.cells().next()?.position;
                report.add_gap(problem.at(block.sheet, start, start));
            }
            return None;
        };
        for again in heads {
            report.add(block.duplicate("name", [again.cell.position, first], first));
        }
        columns.push(first.column);
    }
    (block.key, block.more_keys) = (columns.remove(0), columns);
    Some(())
}

/// With no header such as Name, the names are in the first column, if that holds text and is no
/// field. Failing that, the rows of a table of the team's own are numbered.
fn guess(
    block: &mut Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) -> Option<()> {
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

    let (sheet, named) = (block.sheet, block.rules.is_some_and(|rules| !rules.key.is_empty()));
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
        let ids = cells.iter().find(|head| heads_ids(block, head, first_field));
        block.ids = ids.map(|head| head.cell.position.column).or(first);
        (block.key, block.is_numbered) = (first_field, true);
        return Some(());
    } else if under().next().is_some() && (finder.named.is_some() || fields.len() > 2) {
        let message = format!("{} has no column of names", quote(&sheet.name));
        let problem = Diagnostic::new(Code::MissingColumn, message).with_help(
            "add one headed Name; or let `enfilade adopt FILE` draft settings that give its key",
        );
        report.add_gap(problem.in_sheet(sheet).of_field("name"));
    }
    cells.retain(|head| Some(head.cell.position.column) != guess);
    block.key = guess?;
    Some(())
}

/// Whether a header is that of the table's own ids: `Id`, or `Item` or `ItemId` in Items.
fn heads_ids(block: &Block<'_>, head: &UnclaimedHeader<'_>, first_field: u32) -> bool {
    let (stem, is_first) = (head.header.stem(), head.cell.position.column <= first_field);
    let is_own_word = |word: &str| !word.is_empty() && block.table.heads_its_names(word);
    let is_id = |word: &str| {
        let owner = stem.strip_suffix(word);
        owner.is_some_and(|owner| is_own_word(owner) || owner.is_empty() && is_first)
    };
    matches!(stem, "id" | "name" | "rowname")
        || is_own_word(stem)
        || ID_WORDS.split(' ').chain(["id", "name"]).any(is_id)
        || is_first && head.cell.text().is_some_and(ends_in_id) && !is_reference(block, stem)
}

/// `UnitID` or `unit_id`, but not `Grid`.
fn ends_in_id(text: &str) -> bool {
    ["ID", "Id", "_id", " id"].iter().any(|ending| text.ends_with(ending))
}

fn is_reference(block: &Block<'_>, header: &str) -> bool {
    let mut fields = block.fields.iter();
    fields.any(|field| name::matches(field.name, header) && field.kind.refers_to().is_some())
}
