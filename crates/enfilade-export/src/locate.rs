//! Puts what an export refuses on the cells where it was typed.

use enfilade_bake::Baked;
use enfilade_bake::Options;
use enfilade_bake::diagnostic::{Diagnostic, Report};
use enfilade_bake::field;
use enfilade_bake::resolve::Resolved;
use enfilade_bake::schema::{BuiltIn, Table};
use enfilade_runtime::tables::Field;

use crate::refusals;

/// A problem, and the cell that it is about.
pub(crate) struct Unexportable {
    pub table: Table,
    pub place: Place,
    pub problem: Diagnostic,
}

/// Rows and fields go by their positions in the baked table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    TableName,
    FieldName { field: usize },
    Choices { field: usize },
    RowName { row: usize },
    Value { row: usize, field: usize },
}

/// The bake's check for the exports in its options and its settings. `declared` is the Fields table.
pub fn check(
    baked: &Baked,
    options: &Options,
    tables: &Resolved<'_>,
    declared: &Resolved<'_>,
    report: &mut Report,
) {
    let mut formats = options.exports.clone();
    formats.extend(options.settings.exports.iter().map(|&(format, _)| format));
    let fields = &declared[BuiltIn::Fields];
    for Unexportable { table, place, problem } in refusals(baked, &formats) {
        let rows = &tables.0[table.index()];
        let declaration = |field| rows.schema.declaration(&table, field).expect("an own field").row;
        // A scale that is not baked has no place among the baked fields.
        let resolved = |field: usize| {
            let wanted = baked.baked_fields_of(&table)[field];
            let is_it = |it: &Field<'_>| (it.name, it.custom) == (wanted.name, wanted.custom);
            rows.fields.iter().position(is_it).unwrap_or(field)
        };
        report.add(match place {
            Place::TableName => {
                fields.locate(declaration(0), field!(Fields.table).position, problem)
            }
            Place::FieldName { field } => fields.locate_name(declaration(resolved(field)), problem),
            Place::Choices { field } => fields.locate(
                declaration(resolved(field)),
                field!(Fields.choices).position,
                problem,
            ),
            Place::RowName { row } => rows.locate_name(rows.sorted[row], problem),
            Place::Value { row, field } => rows.locate(rows.sorted[row], resolved(field), problem),
        });
    }
}
