//! Gives a sheet its table and its direction, or says why it has none.

use enfilade_runtime::name;
use enfilade_runtime::tables::Kind;
use enfilade_sheet::Sheet;

use super::context::Context;
use super::heading::{Header, Meaning};
use super::locate::{TableFinder, TableMatch};
use super::sections;
use crate::diagnostic::suggest::is_misspelling;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::{BuiltIn, Table, header_of};

/// Says which table a sheet holds, and turns the sheet so that its headers run along a line.
/// `named` are the tables that some sheet is named for.
pub(super) fn orient<'a>(
    sheet: &mut Sheet,
    context: &'a Context<'a>,
    named: &[&Table],
    report: &mut Report,
) -> Option<&'a Table> {
    let finder = context.finder(sheet);
    if finder.named.is_none() && finder.rules.is_some_and(|rules| rules.role.is_some()) {
        // The settings give it a table that there is not, and that has been reported.
        return None;
    }
    if let Some(range) = finder.rules.and_then(|rules| rules.range) {
        sheet.grid.crop(range);
    }
    match finder.best_table(&sheet.grid) {
        TableMatch::Table { .. } if sheet.grid.overflowed => {
            report.add_gap(too_large(&sheet.name).in_sheet(sheet))
        }
        TableMatch::Table { table, runs_down_a_column } => {
            if runs_down_a_column {
                sheet.grid.flip();
            }
            return Some(table);
        }
        TableMatch::Tie(one, other) => {
            let (one, other) = (one.title(), other.title());
            let message =
                format!("the headers of {} fit both {one} and {other}", quote(&sheet.name));
            let help =
                format!("name the sheet {one} or {other}, or give its table in enfilade.toml");
            report.add_gap(
                Diagnostic::new(Code::AmbiguousTable, message).with_help(help).in_sheet(sheet),
            );
        }
        TableMatch::TooFewFields(few_fields) => {
            report_near_miss(sheet, &few_fields, context, named, report)
        }
        TableMatch::Nothing if finder.named.is_none() && sheet.grid.lines().nth(1).is_some() => {
            report_near_miss(sheet, &[], context, named, report);
        }
        TableMatch::Nothing => report_no_table(sheet, &finder, context, report),
    }
    None
}

fn report_no_table(
    sheet: &Sheet,
    finder: &TableFinder<'_>,
    context: &Context<'_>,
    report: &mut Report,
) {
    report.summary.skip(format!("{}, which has no table", sheet.title()));
    let Some((table, first)) = finder.named.zip(sheet.grid.lines().next()) else { return };
    sections::check(sheet, table, &[first], finder, context.settings, report);
    let headers = context.schema.fields(table).iter().take(3).map(|field| header_of(field.name));
    let message = format!("{} has none of the headers of {}", quote(&sheet.name), table.title());
    let help = format!(
        "it needs headers such as Name, {}; start the sheet's name with # if it is no table",
        words::list(headers, "and")
    );
    report.add(Diagnostic::new(Code::SkippedSheet, message).with_help(help).in_sheet(sheet));
}

/// Reports a sheet that is not read, though its name or its headers suggest a table.
fn report_near_miss(
    sheet: &Sheet,
    few_fields: &[(&Table, Meaning)],
    context: &Context<'_>,
    named: &[&Table],
    report: &mut Report,
) {
    let is_meant = |table: &&Table| {
        if table.is_own() {
            return is_nearly_called(table, &sheet.name) && has_a_header(sheet, table, context);
        }
        if table.built_in == Some(BuiltIn::Modifiers) {
            return is_nearly_called(table, &sheet.name) && context.has_modifiers(sheet);
        }
        let has_a_field = few_fields.iter().any(|(own, _)| own == table);
        table.built_in.is_some_and(|built_in| built_in.is_misspelled_as(&sheet.name))
            && (has_a_field || !named.contains(table))
            || has_a_field
                && !named.contains(table)
                && table.built_in.is_some_and(|built_in| built_in.is_hinted_by(&sheet.name))
    };
    let only_enemies_have = |&(table, meaning): &(&Table, Meaning)| {
        table.built_in == Some(BuiltIn::Archetypes)
            && match meaning {
                Meaning::Inherits => true,
                Meaning::Field(at) => {
                    table.built_in_fields().get(at).is_some_and(|field| field.kind == Kind::NUMBER)
                }
            }
    };
    let meant = context.schema.tables.iter().find(is_meant);
    let modifiers = context.schema.built_in_table(BuiltIn::Modifiers);
    let (message, remedy) = if let Some(title) = meant.map(Table::title) {
        (format!("is not read, though its name is close to {title}"), format!("name it {title}"))
    } else if sheet.names().any(|name| modifiers.is_called(name)) {
        let why = "it has no scale, such as AccuracyScale, and so is no table of modifiers";
        return report.summary.skip(format!("{}: {why}", sheet.title()));
    } else if few_fields.iter().any(only_enemies_have) {
        let message = "looks like enemies, but has too few of their headers to be read";
        (message.into(), "check its headers' spelling".into())
    } else {
        return report.summary.skip(format!("{}, which has no table", sheet.title()));
    };
    let help = format!(
        "{remedy}, or give its table in enfilade.toml; start its name with # if it is no table"
    );
    let problem = Diagnostic::new(Code::SkippedSheet, format!("{} {message}", quote(&sheet.name)));
    let problem = problem.with_help(help).in_sheet(sheet);
    let is_doubt = meant.is_some_and(|it| it != modifiers && is_nearly_called(it, &sheet.name));
    report.add(if is_doubt { problem } else { problem.into_warning() });
}

/// Whether a sheet's name is a table's but for a slip or a number: `Tikets` or `Tickets (2)`, and
/// not `Weapon ideas`.
fn is_nearly_called(table: &Table, sheet: &str) -> bool {
    let bare = sheet.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let (key, title) = (name::key(bare), name::key(table.title()));
    table.is_called(bare)
        || is_misspelling(&key, &title)
        || table.built_in.is_some_and(|built_in| built_in.is_misspelled_as(sheet))
}

/// Whether one of a table's fields is among the first cells of a sheet.
fn has_a_header(sheet: &Sheet, table: &Table, context: &Context<'_>) -> bool {
    let headings = context.headings_of(table);
    let cells = sheet.grid.lines().flat_map(|line| line.cells()).take(1000);
    let mut headers = cells.filter_map(|cell| cell.text()).map(Header::new);
    headers.any(|header| matches!(headings.field(&header), Some((Meaning::Field(_), _))))
}

pub(super) fn too_large(table: &str) -> Diagnostic {
    let message =
        format!("{} is larger than a table may be: 250,000 rows of 80 columns", quote(table));
    Diagnostic::new(Code::TooLarge, message)
        .with_help("look for cells that were filled down by accident")
}
