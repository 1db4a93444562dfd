//! Unreal's Data Tables and their row structs, and here what the two must agree on.

pub(crate) mod csv;
pub(crate) mod header;
pub(crate) mod names;

use enfilade_bake::Table;
use enfilade_bake::quantity::is_in_metres;
use enfilade_bake::quantity::number::as_decimal;
use enfilade_bake::schema::header_of;
use enfilade_runtime::tables::Field;

use crate::typed::type_stem;

fn file_name(table: &Table) -> String {
    format!("{}.csv", header_of(table.title()))
}

fn struct_name(table: &Table) -> String {
    // A built-in table's singular is one of its names, so no other table has it.
    format!("FEnfilade{}Row", header_of(type_stem(table)))
}

/// A number in Unreal's centimetres, to 15 digits so that 0.07 m is 7 cm and not 7.000000000000001.
/// A field that the team declared in another unit keeps it.
fn in_unreal_units(number: f64, field: &Field<'_>) -> f64 {
    if is_in_metres(field) { as_decimal(number * 100.0) } else { number }
}

/// The same for a whole number; `None` if that overflows.
fn whole_in_unreal_units(number: i64, field: &Field<'_>) -> Option<i64> {
    number.checked_mul(if is_in_metres(field) { 100 } else { 1 })
}
