//! Columns headed like a field that the first release did not have. A team may have had one of its
//! own under that header, which was not baked.

use enfilade_runtime::tables::{Field, Kind};

use super::block::{Block, Column};
use crate::diagnostic::suggest::closest;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::settings::Settings;
use crate::sheet::{Cell, as_flag, is_none};

/// Makes an unknown column of each that plainly holds something else. One odd cell could be a slip.
pub(super) fn give_back(block: &mut Block<'_>) {
    let is_foreign = |column: &&Column| {
        let field = block.field(column.meaning);
        let says_something = |cell: &Cell<'_>| !cell.is_dash();
        let cells =
            || block.lines.iter().filter_map(|line| line.get(column.index)).filter(says_something);
        field.is_added && !cells().any(|it| could_be_value(&it, &field)) && cells().count() > 1
    };
    for Column { index, meaning, .. } in
        Vec::from_iter(block.columns.iter().filter(is_foreign).cloned())
    {
        let field = block.field(meaning).name;
        block.hints.push(format!(
            "if you meant the built-in {field}, mend its cells: none holds such a value."
        ));
        block.unknown.push(block.header_cell(index));
        block.columns.retain(|column| column.index != index);
    }
}

/// Whether a cell may have been meant for a field, be it right or wrong.
pub(crate) fn could_be_value(cell: &Cell<'_>, field: &Field<'_>) -> bool {
    let text = cell.shown();
    let is_empty = is_none(&text) || text == "()";
    Fault::of_any(cell).is_some()
        || match field.kind {
            Kind::Number | Kind::Integer | Kind::Curve => {
                is_empty || text.contains(char::is_numeric)
            }
            Kind::Flag => as_flag(&text).is_some(),
            Kind::Pairs(_) => is_empty || text.contains([':', '：', '=', '>', '→', '"']),
            Kind::Text if !field.choices.is_empty() => {
                closest(&text, field.choices.lines()).is_some()
            }
            _ => true,
        }
}

/// A team that has silenced `unknown-column` would not see that a column has come to be read.
pub(super) fn warn_of_claims(block: &Block<'_>, settings: &Settings, report: &mut Report) {
    if !settings.allow.contains(&Code::UnknownColumn) {
        return;
    }
    let is_claimed = |column: &&Column| {
        block.field(column.meaning).is_added
            && block.lines.iter().any(|it| it.get(column.index).is_some())
    };
    let headers =
        block.columns.iter().filter(is_claimed).filter_map(|it| block.header.get(it.index));
    let headers = Vec::from_iter(headers);
    let Some(first) = headers.first() else { return };
    let names = words::list(headers.iter().map(|cell| quote(&cell.shown())), "and");
    let what = if headers.len() == 1 {
        "is read as a built-in field"
    } else {
        "are read as built-in fields"
    };
    let help = "start a header with # if the column is your own, or declare it in Fields; if you \
                mean the built-in field, add \"claimed-column\" to allow in enfilade.toml";
    let problem = Diagnostic::new(
        Code::ClaimedColumn,
        format!("{names} {what}, which will change the fight"),
    );
    report.add(block.locate(first.position, problem.with_help(help)));
}
