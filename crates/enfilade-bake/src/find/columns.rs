//! What each column under a header is: the names, a field, scratch, or a mistake.

use enfilade_sheet::{Cell, Content, Sheet};

use super::block::{Block, FieldColumn};
use super::context::Context;
use super::heading::{Meaning, Remark, UnclaimedHeader};
use super::locate::{HeadedLines, TableFinder};
use super::{constants, key, lists, units};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::quantity::Notation;
use crate::schema::{UNREAL_KEY, header_of};

/// Gives every column its meaning, or `None` if there is no column of names.
pub(super) fn assign<'a>(
    part: HeadedLines<'a>,
    sheet: &'a Sheet,
    finder: &TableFinder<'a>,
    context: &Context<'a>,
    report: &mut Report,
) -> Option<Block<'a>> {
    let HeadedLines { table, above, header, lines } = part;
    let mut block = Block {
        sheet,
        table,
        fields: &finder.headings_of(table).fields,
        rules: finder.rules,
        is_guessed: finder.named != Some(table) && finder.rules.is_none(),
        above,
        header,
        first_header: 0,
        key: 0,
        more_keys: Vec::new(),
        is_numbered: false,
        ids: None,
        constants: None,
        from_unreal: false,
        notation: Notation::Workbook,
        columns: Vec::new(),
        unknown: Vec::new(),
        has_unreadable_header: false,
        lines,
        off: Vec::new(),
        kinds: Vec::new(),
        continuations: Vec::new(),
        retyped: Vec::new(),
    };
    let (mut cells, mut off) = (Vec::<UnclaimedHeader<'a>>::new(), Vec::new());
    for cell in header.cells() {
        let text = cell.shown();
        let header = finder.header(&text);
        // A header that is merged over several columns counts once, unless the others have values
        // of their own and it is no list's.
        let is_list = || {
            let field = finder.headings_of(table).field(&header);
            field.is_some_and(|(meaning, _)| block.field(meaning).may_continue)
        };
        let repeats = cell.covered
            && cells.last().is_some_and(|left| left.cell.content == cell.content)
            && (is_list()
                || block
                    .lines
                    .iter()
                    .all(|line| line.get(cell.position.column).is_none_or(|under| under.covered)));
        let is_error = matches!(cell.content, Content::Error(_));
        // The team may have declared a field called Description.
        let is_declared = header.is_notes() && finder.headings_of(table).field(&header).is_some();
        if !is_error && (header.is_off() && !is_declared || context.settings.ignores_column(&text))
        {
            off.extend((!header.is_notes()).then(|| quote(&text)));
        } else if !repeats {
            cells.push(UnclaimedHeader { cell, header });
        }
    }
    if !off.is_empty() {
        let skipped = format!("{}: {}, switched off", sheet.title(), words::list(off, "and"));
        report.summary.skip(skipped);
    }

    if constants::claim(&mut block, &mut cells, finder) {
        report.summary.assume(format!("{}: it lists constants, as one row named 1", sheet.title()));
    } else {
        key::claim(&mut block, &mut cells, finder, report)?;
    }
    block.from_unreal = header.get(block.key).is_some_and(|cell| cell.text() == Some(UNREAL_KEY));
    claim_fields(&mut block, &mut cells, finder, report);
    claim_declared_keys(&mut block, finder, report);
    claim_misspellings(&mut block, &mut cells, finder, report);
    block.columns.sort_by_key(|column| column.index);
    lists::widen(&mut block);
    for UnclaimedHeader { cell, .. } in cells {
        match Fault::of_any(&cell).filter(|fault| fault.code != Code::DateValue) {
            Some(fault) => {
                report.add(block.locate(cell.position, fault.about("a header")));
                block.has_unreadable_header = true;
            }
            None => block.unknown.push(cell.position),
        }
    }
    Some(block)
}

fn claim_fields(
    block: &mut Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) {
    let headings = finder.headings_of(block.table);
    // `Accuracy (old)` is the field only if no plainer header is.
    for remarked in [false, true] {
        cells.retain(|UnclaimedHeader { cell, header }| {
            let Some((meaning, remark)) = headings.field(header) else { return true };
            let taken = block.column(meaning).map(|column| block.header_cell(column.index));
            if matches!(remark, Remark::Other(_)) && (!remarked || taken.is_some()) {
                return true;
            }
            match taken {
                Some(first) => {
                    let field = block.field(meaning).name;
                    report.add(block.duplicate(field, [cell.position, first], block.anchor()));
                }
                None => add_column(block, cell, meaning, &remark, finder, report),
            }
            false
        });
    }
}

/// A column that names the rows is also read as a field of the team's own that has no other.
fn claim_declared_keys(block: &mut Block<'_>, finder: &TableFinder<'_>, report: &mut Report) {
    for cell in Vec::from_iter(block.keys().filter_map(|column| block.header.get(column))) {
        let header = finder.header(&cell.shown());
        if let Some((meaning, remark)) = finder.headings_of(block.table).field(&header)
            && block.field(meaning).custom
            && block.column(meaning).is_none()
        {
            add_column(block, &cell, meaning, &remark, finder, report);
        }
    }
}

fn claim_misspellings(
    block: &mut Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
    report: &mut Report,
) {
    let headings = finder.headings_of(block.table);
    cells.retain(|UnclaimedHeader { cell, header }| {
        let is_free = |meaning| block.column(meaning).is_none();
        let Some((meaning, remark)) = headings.misspelled(header, is_free) else { return true };
        let field = block.field(meaning).name;
        let message =
            format!("the header {} looks like a misspelling of {field}", quote(&cell.shown()));
        let help = format!(
            "did you mean {}? If it is a column of your own, start it with #",
            header_of(field)
        );
        let problem = Diagnostic::new(Code::MisspelledColumn, message).with_help(help);
        report.add(block.locate(cell.position, problem.of_field(field)));
        // It is read as that field, so that its values are checked and none is missed.
        add_column(block, cell, meaning, &remark, finder, report);
        false
    });
}

fn add_column(
    block: &mut Block<'_>,
    cell: &Cell<'_>,
    meaning: Meaning,
    remark: &Remark,
    finder: &TableFinder<'_>,
    report: &mut Report,
) {
    let mut column = FieldColumn::new(cell.position.column, meaning);
    units::set(&mut column, block, cell, remark, finder.units(), report);
    block.columns.push(column);
}
