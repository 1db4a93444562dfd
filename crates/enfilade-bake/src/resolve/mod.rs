//! Lines become named rows whose every field has a value, and remembers its cell.

mod bare_lengths;
mod catalogue;
mod column;
mod defaults;
mod doubts;
mod field_values;
mod guessed_tables;
mod guns;
mod inherit;
mod names;
mod relative;
mod rows;
mod sheet_defaults;
mod tables;
mod values;

use catalogue::Catalogue;
pub use column::Column;
use defaults::default_of;
use field_values::FieldValues;
pub use field_values::Origin;
pub use rows::{Parent, Row, Rows};
use sheet_defaults::SheetDefaults;
pub use tables::Resolved;
pub(crate) use tables::baked_number;
pub use values::reader;

use crate::diagnostic::Report;
use crate::find::Block;
use crate::schema::{BuiltIn, Schema};
use crate::settings::Settings;

pub fn resolve<'a>(
    blocks: &'a [Block<'a>],
    schema: &'a Schema<'a>,
    settings: &'a Settings,
    report: &mut Report,
) -> Resolved<'a> {
    let (rows, catalogue) = Catalogue::collect(blocks, schema, report);
    let (mut tables, mut enemy_order) = (Resolved(Vec::new()), Vec::new());
    for (table, rows) in schema.tables.iter().zip(rows) {
        let fields = schema.fields(table);
        let mut rows = Rows {
            table,
            fields,
            sorted: catalogue.baked_order(table, &rows),
            default_row: rows::default_row(table, &rows),
            values: fields
                .iter()
                .map(|it| FieldValues::new(default_of(it, &catalogue), rows.len()))
                .collect(),
            rows,
            schema,
            settings,
        };
        let sheet_defaults = SheetDefaults::read(&mut rows, &catalogue, report);
        values::read(&mut rows, &catalogue, report);
        doubts::report(&rows, report);
        if table.built_in == Some(BuiltIn::Weapons) {
            let enemies = &mut tables.0[schema.built_in_table(BuiltIn::Archetypes).index()];
            guns::hand_out(enemies, &enemy_order, &mut rows, &sheet_defaults, report);
        }
        let order = inherit::inherit(&mut rows, &sheet_defaults, report);
        if table.built_in == Some(BuiltIn::Archetypes) {
            enemy_order = order;
        }
        relative::refuse(&mut rows, &sheet_defaults, report);
        tables.0.push(rows);
    }
    guns::refuse_references(&mut tables, report);
    guessed_tables::refuse(&tables, blocks, report);
    tables
}
