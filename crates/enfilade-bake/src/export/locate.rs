//! Puts what an export refuses on the cells where it was typed.

use enfilade_runtime::name;

use super::refusals;
use crate::baked::Baked;
use crate::diagnostic::Report;
use crate::resolve::Resolved;
use crate::schema::Table;
use crate::settings::ExportFormat;

/// `declared` is the Fields table, which is resolved apart from the others.
pub(crate) fn check(
    baked: &Baked,
    formats: &[ExportFormat],
    tables: &Resolved<'_>,
    declared: &Resolved<'_>,
    report: &mut Report,
) {
    for refusal in refusals(baked, formats) {
        let rows = &if refusal.table == Table::Fields { declared } else { tables }[refusal.table];
        let place =
            rows.sorted.binary_search_by(|&row| name::compare(rows.name(row), &refusal.row));
        report.add(match (place.map(|at| rows.sorted[at]), refusal.field) {
            (Ok(row), Some(field)) => rows.locate(row, field, refusal.problem),
            (Ok(row), None) => rows.locate_name(row, refusal.problem),
            (Err(_), _) => refusal.problem,
        });
    }
}
