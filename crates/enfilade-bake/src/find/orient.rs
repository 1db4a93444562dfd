//! Gives a sheet its table and its direction, or says why it has none.

use super::locate::{Found, Scout};
use super::{Context, adopt, too_large};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::{Table, header_of};
use crate::sheet::Sheet;

/// Says which table a sheet holds, and turns the sheet so that its headers run along a line.
pub(super) fn orient(
    sheet: &mut Sheet,
    context: &Context<'_>,
    report: &mut Report,
) -> Option<Table> {
    let scout = context.scout(sheet);
    if let Some(range) = scout.rules.and_then(|rules| rules.range) {
        sheet.grid.crop(range);
    }
    match scout.survey(&sheet.grid) {
        Found::Table { .. } if sheet.grid.overflowed => {
            report.add_gap(too_large(&sheet.name).in_sheet(sheet))
        }
        Found::Table { table, runs_down_a_column } => {
            if runs_down_a_column {
                sheet.grid.flip();
            }
            return Some(table);
        }
        Found::Tie(one, other) => {
            let (one, other) = (one.title(), other.title());
            let message =
                format!("the headers of {} fit both {one} and {other}", quote(&sheet.name));
            let help =
                format!("name the sheet {one} or {other}, or give its table in enfilade.toml");
            report.add_gap(
                Diagnostic::new(Code::AmbiguousTable, message).with_help(help).in_sheet(sheet),
            );
        }
        Found::Nearly => {
            let message = format!(
                "{} looks like enemies, but has too few of their headers to be read",
                quote(&sheet.name)
            );
            let help = "check its headers' spelling, or give its table in enfilade.toml; start its name with # if it is no table";
            report
                .add(Diagnostic::new(Code::SkippedSheet, message).with_help(help).in_sheet(sheet));
        }
        Found::Nothing => report_no_table(sheet, &scout, context, report),
    }
    None
}

fn report_no_table(sheet: &Sheet, scout: &Scout<'_>, context: &Context<'_>, report: &mut Report) {
    report.summary.skip(format!("{}, which has no table", sheet.title()));
    let Some((table, first)) = scout.named.zip(sheet.grid.lines().next()) else { return };
    adopt::check((sheet, table, &[first]), scout, context.schema, context.settings, report);
    let headers = table.fields().iter().take(3).map(|field| header_of(field.name));
    let message = format!("{} has none of the headers of {}", quote(&sheet.name), table.title());
    let help = format!(
        "it needs headers such as Name, {}; start the sheet's name with # if it is no table",
        words::list(headers, "and")
    );
    report.add(Diagnostic::new(Code::SkippedSheet, message).with_help(help).in_sheet(sheet));
}
