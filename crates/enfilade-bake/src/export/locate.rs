//! Puts what an export refuses on the cells where it was typed.

use super::unreal_names::{Place, Refusal, refusals};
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
    let fields = &declared[Table::Fields];
    for Refusal { table, place, problem } in refusals(baked, formats) {
        let rows = &tables.0[table.index()];
        let declaration = |field| rows.schema.declaration(&table, field).expect("an own field").row;
        report.add(match place {
            Place::TableName => fields.locate(declaration(0), fields.position("table"), problem),
            Place::FieldName { field } => fields.locate_name(declaration(field), problem),
            Place::RowName { row } => rows.locate_name(rows.sorted[row], problem),
            Place::Value { row, field } => rows.locate(rows.sorted[row], field, problem),
        });
    }
}
