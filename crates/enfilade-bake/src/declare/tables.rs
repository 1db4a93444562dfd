//! The tables that the rows of Fields declare, by naming them.

use std::collections::BTreeMap;

use enfilade_sheet::{is_off, limits, switched_on};

use crate::cell::{Value, checked_name};
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Report};
use crate::field;
use crate::resolve::{Column, Resolved, Rows};
use crate::schema::{BuiltIn, Table, tables_with};

/// The table that a row of Fields gives a field to, or why it cannot; with no reason if that has
/// been said.
pub(super) fn of_row(rows: &Rows<'_>, row: u32) -> Result<Table, Option<(String, &'static str)>> {
    let Value::Text(text) = rows.column(field!(Fields.table)).value(row) else { return Err(None) };
    let table = Table::declared(text);
    let (flaw, help) = match checked_name(text) {
        Err(flaw) => (flaw, "use a short name, like Loot"),
        _ if is_off(text) || text.starts_with('_') => {
            ("starts with a mark", "to switch the field off, start its name with #")
        }
        _ if !table.takes_own_fields() => (
            "is a built-in table that takes no fields of your own",
            "use Archetypes, Weapons, Attacks or Difficulties, or another name for a table of your own",
        ),
        _ => return Ok(table),
    };
    Err(Some((format!("is {}, which {flaw}", quote(text)), help)))
}

/// Every table of the project; `None` past the limits.
pub(super) fn declared(rows: &Rows<'_>, report: &mut Report) -> Option<Vec<Table>> {
    let (column, mut counts) = (rows.column(field!(Fields.table)), BTreeMap::<Table, usize>::new());
    // In order of name, so that a table's spelling does not depend on the order of the rows.
    for &row in &rows.sorted {
        let table = match of_row(rows, row) {
            Ok(table) => table,
            Err(flaw) => {
                flaw.into_iter().for_each(|(flaw, help)| {
                    report.add(column.blame(row, Code::InvalidName, flaw, help))
                });
                continue;
            }
        };
        let (title, fields) = (quote(table.title()), counts.entry(table).or_default());
        *fields += 1;
        let excess = if *fields > limits::OWN_FIELDS {
            format!(
                "is {title}, which has more than the {} fields that can be declared for a table",
                limits::OWN_FIELDS
            )
        } else if counts.len() > limits::OWN_TABLES
            && counts.keys().filter(|it| it.is_own()).count() > limits::OWN_TABLES
        {
            format!(
                "is {title}, but a project can have only {} tables of its own",
                limits::OWN_TABLES
            )
        } else {
            continue;
        };
        report.add_gap(column.blame(
            row,
            Code::TooLarge,
            excess,
            "look for cells that were filled down by accident",
        ));
        return None;
    }
    let tables = tables_with(counts.into_keys());
    for table in tables.iter().filter(|table| table.is_renamed()) {
        report.summary.assume(format!(
            "the built-in table of {} is called {}, as Fields declares one of the team's own",
            table.baked_name().unwrap_or_default(),
            table.title()
        ));
    }
    Some(tables)
}

/// Checks what of the declarations only the other sheets can show: that each own table has a sheet,
/// and that each default names rows that exist.
pub(crate) fn check_against(
    tables: &Resolved<'_>,
    fields: &Rows<'_>,
    has_sheet: impl Fn(&Table) -> bool,
    left_out: &[Table],
    report: &mut Report,
) {
    for rows in tables.0.iter().filter(|rows| !left_out.contains(rows.table)) {
        let declarations = (0..rows.fields.len())
            .filter_map(|at| Some((at, rows.schema.declaration(rows.table, at)?)));
        for (at, declaration) in declarations {
            if *rows.default(at) == Value::Broken && !report.incomplete {
                let table =
                    declaration.kind.refers_to().map_or("", |id| rows.schema.table_at(id).title());
                let complaint = format!("names a row that {table} does not have");
                report.add(fields.column(field!(Fields.default)).blame(
                    declaration.row,
                    Code::UnknownReference,
                    complaint,
                    "name one that is baked",
                ));
            }
        }
        if let Some(first) = rows
            .schema
            .declaration(rows.table, 0)
            .filter(|_| rows.table.is_own() && !has_sheet(rows.table))
        {
            report_no_sheet(rows.table, fields.column(field!(Fields.table)), first.row, report);
        }
    }
}

/// A slip in a table's name must not quietly make a new table.
fn report_no_sheet(table: &Table, column: Column<'_>, row: u32, report: &mut Report) {
    let title = table.title();
    let sheets = Vec::from_iter(report.summary.sheets.iter().map(|(_, sheet)| sheet.clone()));
    if report.incomplete || sheets.iter().any(|it| table.is_called(switched_on(it))) {
        return;
    }
    let known = BuiltIn::ALL.iter().map(|it| it.title()).chain(sheets.iter().map(String::as_str));
    let complaint = format!("is {}, but no sheet has that name", quote(title));
    report.add(match did_you_mean(title, known) {
        Some(help) => column.blame(row, Code::UnknownReference, complaint, &help),
        None => {
            let help = "add a sheet or a CSV file of that name, with its headers; or switch its fields off with #";
            column.blame(row, Code::MissingTable, complaint, help)
        }
    });
}
