//! What the Data Tables and their row structs must agree on.

use enfilade_bake::quantity::is_in_metres;
use enfilade_bake::quantity::number::as_decimal;
use enfilade_bake::schema::header_of;
use enfilade_bake::{Baked, Table};
use enfilade_runtime::tables::{Field, View};

/// The tables that are exported, with their rows: those that are baked.
pub(crate) fn tables(baked: &Baked) -> impl Iterator<Item = (Table, View<'_>)> {
    baked.all_tables().into_iter().zip(baked.tables.views())
}

pub(crate) fn file_name(table: &Table) -> String {
    format!("{}.csv", header_of(table.title()))
}

pub(crate) fn struct_name(table: &Table) -> String {
    // The team gives no singular. A built-in table's is one of its names, so no other table has it.
    let row = if table.is_own() { table.title() } else { table.singular() };
    format!("FEnfilade{}Row", header_of(row))
}

/// A number in Unreal's centimetres, to 15 digits so that 0.07 m is 7 cm and not 7.000000000000001.
/// A field that the team declared in another unit keeps it.
pub(crate) fn in_unreal_units(number: f64, field: &Field<'_>) -> f64 {
    if is_in_metres(field) { as_decimal(number * 100.0) } else { number }
}

/// The same for a whole number; `None` if that overflows.
pub(crate) fn whole_in_unreal_units(number: i64, field: &Field<'_>) -> Option<i64> {
    number.checked_mul(if is_in_metres(field) { 100 } else { 1 })
}
